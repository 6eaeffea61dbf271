/* Reads a matrix of states, usually 0 and 1: bare, as R prints it, or as R, pandas, NumPy and
 * spreadsheets save it.
 *
 * There may be a title, a header that names the columns, and a label before each row. R also wraps
 * a wide matrix into blocks of columns, each with a header of its own and all the rows again:
 *
 *          [,1] [,2]
 *     [1,]    0    1
 *     [2,]    1    1
 *          [,3]
 *     [1,]    0
 *     [2,]    1
 *
 * line.c splits each line into fields, and header.c decides whether a line is data,
 * for which it needs to see the next line too. This file puts the rows together. The first row of a
 * block settles how many columns there are and whether rows have labels, and every other row must
 * agree. So a slip is reported with its line, and does not shift the cells. */
#include "base/runtime.h"
#include "base/text.h"
#include "formats/format.h"
#include "formats/matrix/header.h"
#include "grid/states.h"

#include <inttypes.h>
#include <string.h>

typedef struct matrix_reader {
    bg_reading *reading;
    bg_matrix_line line, next; /* the line being judged, and the one after it */
    bg_matrix_header header;
    bg_matrix_field first_name; /* of the first column; to see it again means a second matrix */
    uint64_t left, height;      /* the columns and rows of the earlier blocks */
    /* This block, whose first row sets the pattern for the others. */
    uint64_t rows, columns, leading_gaps;
    bool labelled;
    uint64_t last_line, adjacent_rows; /* of the last row, and how many stand together up to it */
    bool has_warned;
    uint64_t next_label; /* the least that the next row's number can be */
} matrix_reader;

#define FAIL_HERE(in, error, ...)                                                                  \
    BG_FAIL_AT((in)->reading->source, (in)->line.number, error, __VA_ARGS__)

/* Whether any field in the first `ready` bytes starts like a number or a truth value. */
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

/* This format is tried last, and accepts nearly any text with a number in it, so that a matrix with
 * a mistake gets a message about that mistake. */
static bool recognises(bg_source *source)
{
    const size_t ready = bg_source_look(source, BG_SOURCE_WINDOW);
    return !memchr(source->at, 0, ready) && has_digit_field(source, ready);
}

static bg_status end_block(matrix_reader *in, bg_error *error)
{
    if (in->left > 0 && in->rows != in->height)
        return FAIL_HERE(in, error,
                         "a block of columns ends after row %" PRIu64
                         ", but the first after row %" PRIu64,
                         in->rows, in->height);
    in->left += in->columns;
    in->height = in->rows;
    in->rows = 0;
    return BG_OK;
}

/* The number in R's [3,] or [,3]. */
static uint64_t label_number(const bg_matrix_field *label)
{
    const char *digits = label->text + strspn(label->text, "[,");
    uint64_t number = 0;
    bg_scan_unsigned(&digits, &number);
    return number;
}

static bg_status check_header(matrix_reader *in, bg_error *error)
{
    const bg_matrix_field *name = &in->line.first;
    if (name->kind == BG_FIELD_COLUMN_LABEL && label_number(name) != in->left + 1)
        return FAIL_HERE(in, error, "this block starts at column %" PRIu64 ", not at %" PRIu64,
                         label_number(name), in->left + 1);
    if (in->left == 0)
        in->first_name = *name;
    else if (strcmp(name->text, in->first_name.text) == 0)
        return FAIL_HERE(in, error, "a second matrix starts here; keep one to a file");
    return BG_OK;
}

/* R's labels must count up by one, which catches a lost row. A label that is a bare state must be
 * greater than the one before, as row numbers are; if it is not, the column holds cells, and was
 * wrongly taken for labels. */
static bg_status check_label(matrix_reader *in, bg_error *error)
{
    const bg_matrix_field *label = &in->line.first;
    const bool is_bare_cell = label->kind == BG_FIELD_CELL && !label->quoted;
    const uint64_t least = in->next_label;
    if (label->kind == BG_FIELD_ROW_LABEL) {
        in->next_label = label_number(label) + 1;
        if (in->rows > 0 && label_number(label) != least)
            return FAIL_HERE(in, error, "expected row [%" PRIu64 ",], but found %s", least,
                             label->text);
    } else if (is_bare_cell) {
        in->next_label = label->state + 1U;
        if (in->next_label <= least)
            return FAIL_HERE(in, error,
                             "the first column holds neither cells alone nor the rows' names; "
                             "check it, and that the heading names every column");
    } else if (label->kind != BG_FIELD_CELL && label->kind != BG_FIELD_NUMBER) {
        in->next_label = UINT64_MAX;
    }
    return BG_OK;
}

/* A bad value in the first row may mean that the line is a title or a header, so the message then
 * says how to mark it as one. */
static bg_status fail_at_value(const matrix_reader *in, const char *value, bg_error *error)
{
    const bool on_top = in->rows == 0 && in->header.kind == BG_HEADER_TITLE;
    const char *hint = on_top ? "; if this line is a heading, start it with #" : "";
    if (in->line.states > 2)
        return FAIL_HERE(in, error, "'%s' is no state of the rule, which has 0 to %u%s", value,
                         in->line.states - 1, hint);
    return FAIL_HERE(in, error, "'%s' is neither 0 nor 1%s", value, hint);
}

static bg_status check_row(const matrix_reader *in, bg_error *error)
{
    const bg_matrix_line *line = &in->line;
    const char *wrong =
        !in->labelled && line->first.kind != BG_FIELD_CELL ? line->first.text : line->stray.text;
    if (*wrong)
        return fail_at_value(in, wrong, error);
    if (line->has_inner_end)
        return FAIL_HERE(in, error, "a row seems to end inside this line; give each its own");
    if (line->has_inner_gap || line->leading_gaps != in->leading_gaps)
        return FAIL_HERE(in, error, "a cell is empty; write %s in each",
                         line->states > 2 ? "a state" : "0 or 1");
    if (line->fields - in->labelled != in->columns)
        return FAIL_HERE(in, error,
                         "this row has %" PRIu64 " values, but the matrix has %" PRIu64 " columns",
                         line->fields - in->labelled, in->columns);
    return BG_OK;
}

/* Rows may have empty lines between them. But a break after rows that had none, where no label says
 * that the matrix goes on, is how a series of generations is printed. */
static void warn_of_break(matrix_reader *in)
{
    const bool is_break = in->line.number > in->last_line + 1;
    if (is_break && in->adjacent_rows > 1 && !in->labelled && !in->has_warned) {
        bg_warn(in->reading->runtime,
                "%s:%" PRIu64 ": a second matrix seems to start here, and is put below the first",
                in->reading->source->name, in->line.number);
        in->has_warned = true;
    }
    in->adjacent_rows = is_break ? 1 : in->adjacent_rows + 1;
    in->last_line = in->line.number;
}

static bg_status send_row(const matrix_reader *in, bg_error *error)
{
    const bg_matrix_line *line = &in->line;
    bg_builder *builder = &in->reading->builder;
    if (line->states > 2)
        return bg_send_states(bg_scalar_kernel(), bg_builder_sink(builder), (int64_t)in->left,
                              (int64_t)in->rows, line->bytes + in->labelled, in->columns, error);
    for (uint64_t x = 0; x < in->columns; x += 64) {
        const uint64_t cells =
            bg_get_bits(line->bits, in->labelled + x, bg_min(in->columns - x, 64));
        BG_TRY(bg_builder_word(builder, (int64_t)(in->left + x), (int64_t)in->rows, cells, error));
    }
    return BG_OK;
}

static bg_status take_row(matrix_reader *in, bg_error *error)
{
    const bg_matrix_line *line = &in->line;
    if (in->rows == 0) {
        in->labelled = bg_has_row_label(&in->header, line, &in->next);
        in->next_label = 0;
        in->leading_gaps = line->leading_gaps;
        in->columns =
            in->header.kind == BG_HEADER_COLUMNS ? in->header.fields : line->fields - in->labelled;
    }
    BG_TRY(check_row(in, error));
    warn_of_break(in);
    if (in->labelled)
        BG_TRY(check_label(in, error));
    BG_TRY(send_row(in, error));
    in->rows++;
    return BG_OK;
}

static bg_status take_line(matrix_reader *in, bg_error *error)
{
    if (in->rows > 0 && in->labelled && bg_starts_matrix_block(&in->line, &in->next)) {
        BG_TRY(end_block(in, error));
        in->header = (bg_matrix_header){BG_HEADER_COLUMNS, in->line.fields};
        return check_header(in, error);
    }
    if (in->rows == 0 && bg_is_row_or_header(&in->header, &in->line, &in->next))
        return FAIL_HERE(in, error,
                         "this line could be the numbers of the columns or a row of states; delete "
                         "it if it is a heading, or else put a line of names above it");
    if (in->rows == 0 && bg_take_matrix_header(&in->header, &in->line, &in->next))
        return check_header(in, error);
    return take_row(in, error);
}

static bg_status read_lines(matrix_reader *in, bg_error *error)
{
    bg_source *source = in->reading->source;
    BG_TRY(bg_read_matrix_line(source, in->reading->runtime, &in->next, error));
    while (in->next.fields > 0) {
        const bg_matrix_line spent = in->line;
        in->line = in->next;
        in->next = spent;
        BG_TRY(bg_read_matrix_line(source, in->reading->runtime, &in->next, error));
        BG_TRY(take_line(in, error));
    }
    BG_TRY(end_block(in, error));
    if (in->left == 0)
        return BG_FAIL_AT(source, 0, error, "this is no pattern format that bitgrid knows");
    const bg_pattern_header header = {.width = in->left, .height = in->height};
    return in->reading->begin(in->reading, &header, error);
}

static bg_status read_matrix(bg_reading *reading, bg_error *error)
{
    matrix_reader in = {
        .reading = reading, .line.states = reading->states, .next.states = reading->states};
    const bg_status status = read_lines(&in, error);
    bg_matrix_line_free(&in.line);
    bg_matrix_line_free(&in.next);
    return status;
}

const bg_format bg_matrix_format = {.recognises = recognises, .read = read_matrix};
