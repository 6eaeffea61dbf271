/* Matrices of 0 and 1: as R prints them, wrapped into blocks of columns or not; as R, pandas, NumPy
 * and spreadsheets save them, with or without labels and a title; or bare. */
#include "base/text.h"
#include "formats/format.h"
#include "formats/matrix_line.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The last line before a block's data. */
typedef struct column_heading {
    uint64_t fields, leading_gaps;
    bool names_every_column; /* as R's do */
} column_heading;

typedef struct matrix {
    bg_reading *reading;
    bg_matrix_line line;
    column_heading heading;
    uint64_t left, height; /* of the blocks before this one */
    /* This block, whose first row sets the pattern for the others. */
    uint64_t rows, columns, leading_gaps;
    bool labelled;
} matrix;

#define FAIL_HERE(table, error, ...)                                                               \
    BG_FAIL_AT((table)->reading->source, (table)->line.number, error, __VA_ARGS__)

static bool has_digit_field(const bg_source *source, size_t ready)
{
    for (size_t i = 0; i < ready; i++) {
        const unsigned char c = source->at[i], before = i > 0 ? source->at[i - 1] : '\n';
        const bool word =
            ready - i >= 4 &&
            (memcmp(source->at + i, "TRUE", 4) == 0 || memcmp(source->at + i, "FALS", 4) == 0 ||
             memcmp(source->at + i, "True", 4) == 0 || memcmp(source->at + i, "Fals", 4) == 0);
        if ((bg_is_digit(c) || word) && strchr("\n\t ,;\"[", before))
            return true;
    }
    return false;
}

/* The last resort for text, so that a matrix with a mistake is told what the mistake is. */
static bool recognises(bg_source *source)
{
    const size_t ready = bg_source_look(source, BG_SOURCE_WINDOW);
    return !memchr(source->at, 0, ready) && has_digit_field(source, ready);
}

/* A line that is mostly cells is data, so that a mistake in the first row is not taken for a title.
 */
static bool is_heading(const matrix *table)
{
    const bg_matrix_line *line = &table->line;
    if (line->first.kind == BG_FIELD_ROW_LABEL)
        return false;
    if (line->counts_up &&
        (line->fields > 2 || (line->leading_gaps > 0 && table->rows == 0 &&
                              !table->heading.fields && line->first.text[0] == '0')))
        return table->rows == 0 && !table->heading.names_every_column &&
               !(line->first.text[0] == '1' && table->heading.fields + 1 == line->fields);
    if (table->rows > 0)
        return line->texts == line->fields && table->labelled;
    const bool label_and_cell =
        line->fields == 2 && line->cells == 1 &&
        (line->first.quoted || table->heading.fields == 1 || table->heading.fields == 2);
    return line->texts > 0 && 2 * line->cells <= line->fields && !label_and_cell;
}

static bool starts_with_label(const matrix *table)
{
    const bg_matrix_line *line = &table->line;
    const column_heading *heading = &table->heading;
    if (line->first.kind >= BG_FIELD_TEXT)
        return true;
    const bool numbered = line->first.kind == BG_FIELD_CELL || line->first.kind == BG_FIELD_NUMBER;
    return numbered && line->fields > 1 && heading->fields + 1 == line->fields &&
           (line->first.quoted || heading->leading_gaps > line->leading_gaps ||
            heading->names_every_column);
}

static bg_status end_block(matrix *table, bg_error *error)
{
    if (table->left > 0 && table->rows != table->height)
        return FAIL_HERE(table, error,
                         "a block of columns ends after %" PRIu64
                         " rows, but the first has %" PRIu64,
                         table->rows, table->height);
    table->left += table->columns;
    table->height = table->rows;
    table->rows = 0;
    return BG_OK;
}

static bool is_made_up_name(const char *text)
{
    return (text[0] == 'V' || text[0] == 'X') && bg_is_digit(text[1]);
}

static bg_status take_heading(matrix *table, bg_error *error)
{
    const bg_matrix_line *line = &table->line;
    if (table->rows > 0)
        BG_TRY(end_block(table, error));
    const bool labels = line->first.kind == BG_FIELD_COLUMN_LABEL;
    const char *number = line->first.text + strlen("[,");
    uint64_t column = 0;
    if (labels && bg_scan_unsigned(&number, &column) && column != table->left + 1)
        return FAIL_HERE(table, error, "this block starts at column %" PRIu64 ", not at %" PRIu64,
                         column, table->left + 1);
    table->heading = (column_heading){line->fields, line->leading_gaps,
                                      labels || is_made_up_name(line->first.text)};
    return BG_OK;
}

static bg_status check_row(const matrix *table, bg_error *error)
{
    const bg_matrix_line *line = &table->line;
    const char *wrong =
        !table->labelled && line->first.kind != BG_FIELD_CELL ? line->first.text : line->stray.text;
    if (*wrong)
        return FAIL_HERE(table, error, "'%s' is neither 0 nor 1", wrong);
    if (line->has_inner_gap || line->leading_gaps != table->leading_gaps)
        return FAIL_HERE(table, error, "a cell is empty; write 0 or 1 in each");
    if (line->fields - table->labelled != table->columns)
        return FAIL_HERE(table, error,
                         "this row has %" PRIu64 " values, but the matrix has %" PRIu64 " columns",
                         line->fields - table->labelled, table->columns);
    return BG_OK;
}

static bg_status take_row(matrix *table, bg_error *error)
{
    const bg_matrix_line *line = &table->line;
    if (table->rows == 0) {
        table->labelled = starts_with_label(table);
        table->leading_gaps = line->leading_gaps;
        table->columns = table->heading.names_every_column ? table->heading.fields
                                                           : line->fields - table->labelled;
    }
    BG_TRY(check_row(table, error));
    for (uint64_t x = 0; x < table->columns; x += 64) {
        const uint64_t cells =
            bg_get_bits(line->bits, table->labelled + x, bg_min(table->columns - x, 64));
        BG_TRY(bg_builder_word(&table->reading->builder, (int64_t)(table->left + x),
                               (int64_t)table->rows, cells, error));
    }
    table->rows++;
    return BG_OK;
}

static bg_status read_lines(matrix *table, bg_error *error)
{
    bg_source *source = table->reading->source;
    while (bg_source_peek(source) != BG_END) {
        BG_TRY(bg_read_matrix_line(source, table->reading->runtime, &table->line, error));
        const bool prompt = table->line.first.text[0] == '>'; /* copied from R's console */
        if (table->line.fields > 0 && !prompt)
            BG_TRY(is_heading(table) ? take_heading(table, error) : take_row(table, error));
    }
    BG_TRY(end_block(table, error));
    if (table->left == 0)
        return BG_FAIL_AT(source, 0, error, "this is no pattern format that bitgrid knows");
    const bg_heading heading = {.width = table->left, .height = table->height};
    return table->reading->begin(table->reading, &heading, error);
}

static bg_status read_matrix(bg_reading *reading, bg_error *error)
{
    matrix table = {.reading = reading};
    const bg_status status = read_lines(&table, error);
    free(table.line.bits);
    return status;
}

const bg_format bg_matrix_format = {.recognises = recognises, .read = read_matrix};
