#include "mines/files/game_text.h"

#include <inttypes.h>
#include <stdio.h>

enum { CLASSROOM_SHORTEST = 2, CLASSROOM_LONGEST = 100, MOST_DIGITS = 1000 };

void bg_error_locate_game(bg_error *error, uint64_t number)
{
    char game[32];
    snprintf(game, sizeof game, "game %" PRIu64, number);
    bg_error_locate(error, game, 0);
}

static bg_status fail_expecting(bg_source *source, const char *what, bg_error *error)
{
    const int c = bg_source_peek(source);
    if (c == BG_END)
        return BG_FAIL(error, BG_ERROR_INPUT, "the input ends before %s", what);
    if (c == '\n')
        return BG_FAIL(error, BG_ERROR_INPUT, "the line ends before %s", what);
    return BG_FAIL(error, BG_ERROR_INPUT, "expected %s, but found %s", what,
                   bg_describe_character((unsigned char)c).text);
}

static bg_status read_digits(bg_source *source, const char *what, uint64_t *number, bg_error *error)
{
    if (!bg_is_digit(bg_source_peek(source)))
        return fail_expecting(source, what, error);
    uint64_t value = 0;
    for (int c, digits = 0; bg_is_digit(c = bg_source_peek(source)); source->at++) {
        if (++digits > MOST_DIGITS)
            return BG_FAIL(error, BG_ERROR_INPUT, "%s has more than %d digits", what, MOST_DIGITS);
        value = bg_append_digit(value, c);
    }
    *number = value;
    return BG_OK;
}

/* An input that ends early is blamed on its last line with anything on it. */
static void skip_to_content(bg_source *source)
{
    const uint64_t line = source->line;
    bg_source_skip_space(source);
    if (bg_source_peek(source) == BG_END)
        source->line = line;
}

bg_status bg_read_number(bg_source *source, const char *what, uint64_t *number, bg_error *error)
{
    skip_to_content(source);
    BG_TRY(read_digits(source, what, number, error));
    const int c = bg_source_peek(source);
    if (c != '\n' && c != BG_END && !bg_is_blank(c))
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "%s is followed by %s; only white space may follow it", what,
                       bg_describe_character((unsigned char)c).text);
    return BG_OK;
}

static bg_status check_size(uint64_t width, uint64_t height, bool classroom, bool has_height,
                            bg_error *error)
{
    if (classroom && has_height)
        return BG_FAIL(error, BG_ERROR_LIMIT,
                       "the exercise has one side, not a width and a height");
    if (classroom && (width < CLASSROOM_SHORTEST || width > CLASSROOM_LONGEST))
        return BG_FAIL(error, BG_ERROR_LIMIT, "the side is %" PRIu64 ", not from %d to %d", width,
                       CLASSROOM_SHORTEST, CLASSROOM_LONGEST);
    return bg_check_field_size(width, height, error);
}

bg_status bg_read_field_size(bg_source *source, bool classroom, bg_field_shape *shape,
                             bg_error *error)
{
    uint64_t width = 0;
    skip_to_content(source);
    BG_TRY(read_digits(source, "the board's side", &width, error));
    uint64_t height = width;
    bg_source_skip_blanks(source);
    const bool has_height = bg_lower(bg_source_peek(source)) == 'x';
    if (has_height) {
        source->at++;
        bg_source_skip_blanks(source);
        BG_TRY(read_digits(source, "the board's height", &height, error));
        bg_source_skip_blanks(source);
    }
    BG_TRY(check_size(width, height, classroom, has_height, error));
    if (bg_source_peek(source) != '\n' && bg_source_peek(source) != BG_END)
        return fail_expecting(source, "a new line after the board's size", error);
    *shape = bg_shape_of((uint32_t)width, (uint32_t)height);
    return BG_OK;
}

static bg_status end_row(bg_letter_rows *rows, uint64_t number, bg_error *error)
{
    if (rows->column != rows->width)
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "row %" PRIu64 " is too short: it has %" PRIu64 " of %" PRIu64 " cells",
                       number, rows->column, rows->width);
    rows->column = 0;
    rows->row += rows->stride;
    rows->rows_left--;
    return BG_OK;
}

/* Reads one byte of a board. This is the slow path, for what the kernel leaves: the last bytes of a
 * buffer, and anything that is wrong. */
static bg_status read_byte(bg_source *source, bg_letter_rows *rows, uint64_t number,
                           bg_error *error)
{
    const int c = bg_source_peek(source);
    if (c == '\n' || c == BG_END) {
        if (rows->column > 0)
            BG_TRY(end_row(rows, number, error));
        else if (c == BG_END)
            return BG_FAIL(error, BG_ERROR_INPUT, "the input ends before row %" PRIu64, number);
        rows->line++;
    } else if (bg_lower(c) == 'b' || bg_lower(c) == 'x') {
        if (rows->column == rows->width)
            return BG_FAIL(error, BG_ERROR_INPUT,
                           "row %" PRIu64 " is too long: it has more than %" PRIu64 " cells",
                           number, rows->width);
        rows->row[rows->column / 64] |= (uint64_t)(bg_lower(c) == 'b') << rows->column % 64;
        rows->column++;
    } else if (!bg_is_blank(c)) {
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "row %" PRIu64 " has %s, but a cell is b (a mine) or x (empty)", number,
                       bg_describe_character((unsigned char)c).text);
    }
    source->at += c != BG_END;
    return BG_OK;
}

bg_status bg_read_field(bg_source *source, const bg_kernel *kernel, bg_field_shape shape,
                        uint64_t *mines, bg_error *error)
{
    bg_letter_rows rows = {mines, shape.stride, shape.width, 0, shape.height, source->line};
    bg_status status = BG_OK;
    while (status == BG_OK && rows.rows_left > 0) {
        source->at = kernel->read_letters(&rows, source->at, source->end);
        if (rows.rows_left > 0)
            status = read_byte(source, &rows, shape.height - rows.rows_left, error);
    }
    /* An input that ends here is not blamed on a line that it does not have. */
    const bool ended = rows.column == 0 && bg_source_peek(source) == BG_END;
    source->line = bg_max(source->line, rows.line - ended);
    return status;
}

static bg_status read_coordinate(bg_source *source, const char *what, uint32_t side,
                                 uint32_t *coordinate, bg_error *error)
{
    uint64_t value = 0;
    skip_to_content(source);
    const bool negative = bg_source_peek(source) == '-';
    source->at += negative;
    BG_TRY(bg_read_number(source, what, &value, error));
    if (value >= side || negative)
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "%s is %s%" PRIu64 ", which is off the board; it must be from 0 to %u", what,
                       negative ? "-" : "", value, side - 1);
    *coordinate = (uint32_t)value;
    return BG_OK;
}

bg_status bg_read_any_move(bg_source *source, bg_field_shape shape, bg_move *move, bg_error *error)
{
    BG_TRY(read_coordinate(source, "a move's row", shape.height, &move->row, error));
    return read_coordinate(source, "a move's column", shape.width, &move->column, error);
}
