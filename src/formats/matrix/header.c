#include "formats/matrix/header.h"

#include "base/numbers.h"

#include <string.h>

/* Whether the line certainly starts with a row's label: R's [3,], or the only quoted field, since R
 * quotes a row's name and not its values. */
static bool has_marked_label(const bg_matrix_line *line)
{
    return line->first.kind == BG_FIELD_ROW_LABEL ||
           (line->first.quoted && line->quoted == 1 && line->fields > 1);
}

/* Whether the line is all words, and the first two differ. Columns have different names, whereas a
 * row that was typed with the letter O for 0 repeats it. */
static bool is_names(const bg_matrix_line *line)
{
    return line->words == line->fields && strcmp(line->first.text, line->stray.text) != 0;
}

/* Whether the line leaves room above a column of row names: an empty first field or, in a file with
 * tabs, one field too few. */
static bool has_empty_corner(const bg_matrix_line *line, const bg_matrix_line *next)
{
    return line->leading_gaps > next->leading_gaps ||
           (line->separator == '\t' && line->fields + 1 == next->fields);
}

/* Whether the line has more names than the next has values. It must then count as a header, so that
 * the short row is reported; under a mere title, that row would pass for a whole one. */
static bool has_spare_names(const bg_matrix_line *line, const bg_matrix_line *next)
{
    return line->separator && line->separator == next->separator && next->cells > 0 &&
           line->fields > next->fields;
}

static bool has_numbered_row(const bg_matrix_line *line, const bg_matrix_line *next)
{
    return line->fields + 1 == next->fields && strcmp(line->first.text, next->first.text) == 0;
}

/* Whether the numbers of the columns would be a faultless row. That takes more than two states. */
static bool counts_in_states(const bg_matrix_line *line, const bg_matrix_line *next)
{
    return line->counts_up && line->cells == line->fields && line->fields > 2 &&
           line->leading_gaps == next->leading_gaps && !has_numbered_row(line, next);
}

bool bg_is_row_or_header(const bg_matrix_header *header, const bg_matrix_line *line,
                         const bg_matrix_line *next)
{
    return header->kind == BG_HEADER_TITLE && counts_in_states(line, next) && !line->packed &&
           !has_marked_label(line) && next->fields == line->fields;
}

/* 0 1 2 may be pandas' column numbers, or a row with one slip. So it takes two of these signs to be
 * a header: the numbers reach 2, they reach 3, the corner is empty, or the rows are numbered
 * too. */
static bool is_column_numbers(const bg_matrix_line *line, const bg_matrix_line *next)
{
    if (!line->counts_up || counts_in_states(line, next))
        return false;
    const uint64_t last = line->fields - (line->first.text[0] == '0');
    return (last >= 2) + (last >= 3) + (line->leading_gaps > next->leading_gaps) +
               has_numbered_row(line, next) >=
           2;
}

/* Whether a line might be a row, perhaps a faulty one: it is all numbers or mostly cells, it is the
 * last line and has a cell, it is a label and cells, or it has as many fields as a row below it. */
static bool could_be_row(const bg_matrix_header *above, const bg_matrix_line *line,
                         const bg_matrix_line *next)
{
    if (line->cells + line->numbers == line->fields || 2 * line->cells > line->fields)
        return true;
    if (line->cells > 0 && next->fields == 0)
        return true;
    if (line->cells + 1 == line->fields && line->cells > 0 && bg_has_row_label(above, line, next))
        return true;
    const bool has_row_below = next->cells > 0 && !has_marked_label(next);
    return has_row_below && line->fields == next->fields;
}

/* Whether the line might be a mistyped row of digits without blanks, such as O10 above 010. */
static bool could_be_packed_row(const bg_matrix_line *line, const bg_matrix_line *next)
{
    return next->packed && next->fields > 1 && line->fields == 1 &&
           strlen(line->first.text) == bg_min(next->fields, sizeof line->first.text - 1) &&
           strpbrk(line->first.text, "01");
}

bool bg_take_matrix_header(bg_matrix_header *header, const bg_matrix_line *line,
                           const bg_matrix_line *next)
{
    if (header->kind == BG_HEADER_COLUMNS || has_marked_label(line) ||
        could_be_packed_row(line, next))
        return false;
    const bool names = is_names(line);
    if (is_column_numbers(line, next) || line->default_names == line->fields ||
        (names && (has_empty_corner(line, next) || has_spare_names(line, next))))
        header->kind = BG_HEADER_COLUMNS;
    else if (names)
        header->kind = BG_HEADER_WORDS;
    else if (!could_be_row(header, line, next))
        header->kind = BG_HEADER_TITLE;
    else
        return false;
    header->fields = line->fields;
    return true;
}

bool bg_starts_matrix_block(const bg_matrix_line *line, const bg_matrix_line *next)
{
    return line->first.kind == BG_FIELD_COLUMN_LABEL ||
           (is_names(line) && line->fields + 1 == next->fields);
}

bool bg_has_row_label(const bg_matrix_header *header, const bg_matrix_line *row,
                      const bg_matrix_line *next)
{
    if (has_marked_label(row))
        return true;
    const bool one_more = row->fields == header->fields + 1;
    if (header->kind == BG_HEADER_COLUMNS)
        return one_more;
    const bool above_cell = next->fields > 0 && next->first.kind == BG_FIELD_CELL;
    return header->kind == BG_HEADER_WORDS && !above_cell && row->first.kind == BG_FIELD_WORD &&
           row->fields > 1 && (one_more || row->fields == header->fields);
}
