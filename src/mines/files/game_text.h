/* Reading the parts of a game in the classroom format. A failure says what is wrong, and leaves the
 * source on the line at fault; the caller adds which file, line and game that is. */
#ifndef BG_MINES_FILES_GAME_TEXT_H
#define BG_MINES_FILES_GAME_TEXT_H

#include "base/text.h"
#include "io/source.h"
#include "kernel/kernel.h"
#include "mines/board/field.h"

/* Puts "game N: " before the message. */
void bg_error_locate_game(bg_error *error, uint64_t number);

/* Skips white space and reads a number; one that is too large becomes UINT64_MAX. `what` names it
 * in a message. */
bg_status bg_read_number(bg_source *source, const char *what, uint64_t *number, bg_error *error);

/* Reads a side, or WxH. With `classroom`, only the sizes that the exercise allows are accepted. */
bg_status bg_read_field_size(bg_source *source, bool classroom, bg_field_shape *shape,
                             bg_error *error);

/* Reads the rows of b and x into `mines`, which must be all zeros. */
bg_status bg_read_field(bg_source *source, const bg_kernel *kernel, bg_field_shape shape,
                        uint64_t *mines, bg_error *error);

/* Reads a row and a column, with any white space around them. */
bg_status bg_read_any_move(bg_source *source, bg_field_shape shape, bg_move *move, bg_error *error);

/* Reads a number of one or two digits at `at` and returns what follows it. It has no branch on the
 * number of digits, which could not be predicted. If there is no digit, *number is too large for
 * any board. */
static inline const unsigned char *bg_scan_two_digits(const unsigned char *at, uint32_t *number)
{
    const uint32_t first = at[0] - (uint32_t)'0', second = at[1] - (uint32_t)'0';
    const uint32_t two = second < 10;
    *number = (first + ((9 * first + second) & -two)) | -(uint32_t)(first >= 10);
    return at + 1 + two;
}

/* Nearly every move is a line with two numbers below 100 and one blank between them. This reads
 * those quickly, and leaves all others, and every fault, to bg_read_any_move. */
static inline bg_status bg_read_move(bg_source *source, bg_field_shape shape, bg_move *move,
                                     bg_error *error)
{
    if (source->end - source->at >= 8 && source->at[0] == '\n') {
        const unsigned char *blank = bg_scan_two_digits(source->at + 1, &move->row);
        const unsigned char *end = bg_scan_two_digits(blank + 1, &move->column);
        if (*blank == ' ' && *end == '\n' && move->row < shape.height &&
            move->column < shape.width) {
            source->at = end;
            source->line++;
            return BG_OK;
        }
    }
    return bg_read_any_move(source, shape, move, error);
}

#endif
