/* Boards as text grids: a row to a line. grid_legend.h says what the marks mean. */
#include "mines/files/board_files.h"
#include "mines/files/grid_legend.h"

#include <inttypes.h>
#include <string.h>

typedef struct grid_row {
    uint64_t mines[BG_LONGEST_MINEFIELD_SIDE / 64];
    uint32_t width;
} grid_row;

static void skip_line(bg_source *source)
{
    bg_source_read_line(source, (char[1]){0}, 1);
}

/* Stops at the end of the line, so that a fault in the row is blamed on it. */
static bg_status read_row(bg_source *source, bg_grid_legend *legend, grid_row *row, bg_error *error)
{
    row->width = 0;
    for (int c; (c = bg_source_peek(source)) != '\n' && c != BG_END;) {
        const bg_mark mark = c < 0x80 ? *source->at++ : bg_take_mark(source);
        bool mine = false;
        if (!bg_is_blank(c))
            BG_TRY(bg_read_grid_mark(legend, mark, &mine, error));
        else if (legend->empty != BG_BLANK)
            continue;
        if (row->width == BG_LONGEST_MINEFIELD_SIDE)
            return BG_FAIL(error, BG_ERROR_INPUT, "the row has more than %d cells",
                           BG_LONGEST_MINEFIELD_SIDE);
        if (row->width % 64 == 0)
            row->mines[row->width / 64] = 0;
        if (mine)
            bg_set_bit(row->mines, row->width);
        row->width++;
    }
    return BG_OK;
}

static bg_status add_row(bg_board_list *list, const grid_row *row, bg_field_shape *shape,
                         bg_error *error)
{
    uint64_t *words;
    if (shape->width != 0 && row->width != shape->width)
        return BG_FAIL(error, BG_ERROR_INPUT, "row %u has %u cells, but the board is %u wide",
                       shape->height, row->width, shape->width);
    *shape = bg_shape_of(row->width, shape->height + 1);
    BG_TRY(bg_check_field_size(shape->width, shape->height, error));
    BG_TRY(bg_list_words(list, shape->stride, &words, error));
    memcpy(words, row->mines, shape->stride * sizeof *words);
    return BG_OK;
}

static bool starts_row(bg_source *source, const bg_grid_legend *legend, uint32_t width)
{
    const size_t ready = bg_source_look(source, bg_max(width + 1, 256));
    size_t blanks = 0;
    while (blanks < ready && bg_is_blank(source->at[blanks]))
        blanks++;
    if (blanks < ready ? source->at[blanks] != '\n' : !source->ended)
        return true;
    return legend->empty == BG_BLANK && blanks > 0 && (width == 0 || blanks == width);
}

static bg_survey survey_grid(bg_source *source, uint64_t most_rows)
{
    const bg_source ahead = bg_source_ahead(source);
    return bg_survey_grid(ahead, bg_sees_end(&ahead), most_rows);
}

bg_status bg_read_grid(bg_board_list *list, bg_source *source, uint64_t most_rows,
                       bg_field_shape *shape, bg_error *error)
{
    const bg_survey grid = survey_grid(source, most_rows);
    bg_grid_legend legend;
    BG_TRY(bg_choose_grid_legend(&grid, &legend, error));
    shape->height = 0;
    for (grid_row row; shape->height < most_rows && starts_row(source, &legend, shape->width);
         skip_line(source)) {
        BG_TRY(read_row(source, &legend, &row, error));
        BG_TRY(add_row(list, &row, shape, error));
    }
    if (shape->height == 0)
        return BG_FAIL(error, BG_ERROR_INPUT, "the board has no rows");
    return bg_list_board(list, *shape, NULL, error);
}

uint64_t bg_count_listed_mines(const bg_board_list *list, size_t first_word)
{
    uint64_t mines = 0;
    for (size_t i = first_word; i < list->word_count; i++)
        mines += bg_count_bits(list->words[i]);
    return mines;
}

/* A line above a grid, as programming contests have it: the two sides, and perhaps the mines. */
typedef struct size_line {
    uint64_t numbers[3];
    size_t count;
} size_line;

/* Returns a count of 0 unless the next line is two or three numbers. */
static size_line scan_size(bg_source *ahead)
{
    char text[64];
    size_line size = {0};
    const bool is_short = bg_source_read_line(ahead, text, sizeof text) < sizeof text;
    const char *at = text;
    while (size.count < BG_COUNT_OF(size.numbers) &&
           bg_scan_unsigned(&at, &size.numbers[size.count]))
        size.count++;
    return is_short && size.count > 1 && !*bg_skip_blanks(at) ? size : (size_line){0};
}

/* Such a line may also be the first row of a narrow grid with numbers. It is one if it is as long
 * as the next line, unless it gives the size of rows that show no numbers. */
static size_line find_size(bg_source *source)
{
    bg_source ahead = bg_source_ahead(source);
    const bool is_whole = bg_sees_end(&ahead);
    const bg_survey line = bg_survey_grid(ahead, is_whole, 1);
    const size_line size = scan_size(&ahead);
    if (size.count == 0)
        return size;
    const bg_survey next = bg_survey_grid(ahead, is_whole, 1);
    const uint64_t rows = size.numbers[next.cells == size.numbers[0]],
                   columns = size.numbers[next.cells != size.numbers[0]];
    const bg_survey rest = bg_survey_grid(ahead, is_whole, rows);
    const bool shows_numbers = bg_survey_has(&rest, "23456789") ||
                               (bg_survey_has(&rest, "01") && bg_survey_has(&rest, "*bBxX"));
    const bool fits = rows > 0 && rest.lines == rows && rest.cells == columns && !shows_numbers;
    return next.cells > 0 && (fits || next.cells != line.cells) ? size : (size_line){0};
}

/* The sides may come in either order, and the first row's width tells which. */
static bg_status read_sized_grid(bg_board_list *list, bg_source *source, size_line size,
                                 bg_error *error)
{
    const uint64_t line = source->line, *sides = size.numbers;
    const size_t first_word = list->word_count;
    skip_line(source);
    const bg_survey first = survey_grid(source, 1);
    const bool rows_first = first.cells != sides[0] || (first.touching && first.length == sides[1]);
    bg_field_shape shape = {0};
    BG_TRY(bg_read_grid(list, source, sides[!rows_first], &shape, error));
    const uint64_t mines = bg_count_listed_mines(list, first_word);
    if (shape.height == sides[!rows_first] && shape.width == sides[rows_first] &&
        (size.count == 2 || mines == size.numbers[2]))
        return BG_OK;
    source->line = line;
    return BG_FAIL(
        error, BG_ERROR_INPUT,
        "this line is neither a row of the grid below it nor its size, which is %u rows, "
        "%u columns and %" PRIu64 " mines",
        shape.height, shape.width, mines);
}

/* After a grid with a size comes a gap or another size. The size 0 0 ends a contest's input. */
static bg_status end_sized_grid(bg_source *source, bg_error *error)
{
    const uint64_t line = source->line;
    bg_source_skip_space(source);
    bg_source ahead = bg_source_ahead(source);
    const size_line next = scan_size(&ahead);
    if (next.count == 2 && next.numbers[0] == 0 && next.numbers[1] == 0)
        skip_line(source);
    else if (next.count == 0 && source->line == line && bg_source_peek(source) != BG_END)
        return BG_FAIL(error, BG_ERROR_INPUT, "the grid has more rows than its size says");
    return BG_OK;
}

/* Takes the lines before the next grid. Lines of blanks stay if they could be its first rows. */
static void skip_to_grid(bg_source *source)
{
    const bg_grid_legend spaced = {.empty = '.'};
    uint64_t surveyed = 0; /* lines that are known not to be rows */
    while (bg_source_peek(source) != BG_END && !starts_row(source, &spaced, 0)) {
        if (surveyed == 0 && bg_source_peek(source) != '\n') {
            const bg_survey grid = survey_grid(source, UINT64_MAX);
            if (grid.kinds > 0 && !grid.ragged && bg_dead_mark(&grid) == BG_BLANK &&
                !bg_survey_has(&grid, "bB"))
                return;
            surveyed = grid.lines;
        }
        surveyed -= surveyed > 0;
        skip_line(source);
    }
}

bg_status bg_read_grids(bg_board_list *list, bg_source *source, bg_error *error)
{
    while (skip_to_grid(source), bg_source_peek(source) != BG_END) {
        const size_line size = find_size(source);
        if (size.count == 0) {
            BG_TRY(bg_read_grid(list, source, UINT64_MAX, &(bg_field_shape){0}, error));
        } else {
            BG_TRY(read_sized_grid(list, source, size, error));
            BG_TRY(end_sized_grid(source, error));
        }
    }
    return BG_OK;
}

bool bg_starts_with_grid_size(bg_source *source)
{
    bg_source ahead = bg_source_ahead(source);
    return scan_size(&ahead).count > 0;
}
