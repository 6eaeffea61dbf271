/* Boards in the classroom format. */
#include "mines/files/board_files.h"
#include "mines/files/game_text.h"

#include <inttypes.h>
#include <string.h>

/* The start of a line, without its blanks. */
typedef struct line_start {
    char text[24];
    size_t length; /* of all of it */
} line_start;

static line_start next_line(bg_source *ahead)
{
    line_start line = {0};
    bg_source_skip_space(ahead);
    for (int c; (c = bg_source_peek(ahead)) != '\n' && c != BG_END; ahead->at++) {
        if (!bg_is_blank(c) && line.length + 1 < sizeof line.text)
            line.text[line.length] = (char)c;
        line.length += !bg_is_blank(c);
    }
    return line;
}

static bool has_only(const line_start *line, const char *characters)
{
    return strspn(line->text, characters) == line->length;
}

/* The classroom format starts with a count and a size. A text grid may start with two rows of
 * digits too, but then they are equally long, and so is its third row if it has one. */
bool bg_is_classroom(bg_source *source)
{
    bg_source ahead = bg_source_ahead(source);
    const line_start count = next_line(&ahead), size = next_line(&ahead), row = next_line(&ahead);
    if (count.length == 0 || !has_only(&count, "0123456789") || !has_only(&size, "0123456789xX"))
        return false;
    const bool like_rows = count.length > 1 && size.length == count.length &&
                           (row.length == count.length || row.length == 0);
    return !like_rows || !has_only(&size, "0123456789");
}

static bg_status read_game(bg_board_list *list, bg_source *source, const bg_kernel *kernel,
                           bg_error *error)
{
    bg_field_shape shape;
    uint64_t *mines, moves;
    bg_move first, later;
    BG_TRY(bg_read_field_size(source, false, &shape, error));
    BG_TRY(bg_list_words(list, bg_field_words(shape), &mines, error));
    BG_TRY(bg_read_field(source, kernel, shape, mines, error));
    BG_TRY(bg_read_number(source, "the number of moves", &moves, error));
    for (uint64_t i = 0; i < moves; i++) {
        bg_move *move = i == 0 ? &first : &later;
        BG_TRY(bg_read_move(source, shape, move, error));
        if (list->loaded.count + 1 == list->wanted)
            BG_TRY(bg_list_move(list, *move, error));
    }
    return bg_list_board(list, shape, moves > 0 ? &first : NULL, error);
}

bg_status bg_read_classroom(bg_board_list *list, bg_source *source, bg_error *error)
{
    const bg_kernel *kernel;
    uint64_t games;
    BG_TRY(bg_kernel_find(list->runtime->isa, &kernel, error));
    BG_TRY(bg_read_number(source, "the number of games", &games, error));
    for (uint64_t done = 0; done < games; done++) {
        const bg_status status = read_game(list, source, kernel, error);
        if (status != BG_OK) {
            bg_error_locate_game(error, done + 1);
            return status;
        }
        if (list->loaded.count == list->wanted)
            return BG_OK;
    }
    bg_source_skip_space(source);
    if (bg_source_peek(source) != BG_END)
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "there is more after the %" PRIu64
                       " games; check the number of games and of their moves",
                       games);
    return BG_OK;
}
