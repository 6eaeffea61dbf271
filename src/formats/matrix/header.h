/* Tells a matrix's titles, column names and row names from its data.
 *
 * Dropping a faulty row as if it were a title would give a wrong matrix in silence, so a line that
 * could be either counts as data, and its fault is reported. */
#ifndef BG_FORMATS_MATRIX_HEADER_H
#define BG_FORMATS_MATRIX_HEADER_H

#include "formats/matrix/line.h"

/* What the last line above the data is. All zeros if there is no such line. */
typedef struct bg_matrix_header {
    enum {
        BG_HEADER_TITLE,
        BG_HEADER_WORDS,  /* the names of columns, or a title */
        BG_HEADER_COLUMNS /* certainly one name or number for each column */
    } kind;
    uint64_t fields;
} bg_matrix_header;

/* Returns whether `line`, which has no data above it, is a title or a header, and if so describes
 * it in `header`. `next` is the line after it, which has no fields at the end of the file. */
bool bg_take_matrix_header(bg_matrix_header *header, const bg_matrix_line *line,
                           const bg_matrix_line *next);

/* Whether such a line counts 0 1 2 ... or 1 2 3 ... in states that the rule has, with no sign of
 * whether it is a row or numbers the columns. */
bool bg_is_row_or_header(const bg_matrix_header *header, const bg_matrix_line *line,
                         const bg_matrix_line *next);

/* Whether `line`, which has data above it, is the header of a further block of a matrix that R has
 * wrapped. */
bool bg_starts_matrix_block(const bg_matrix_line *line, const bg_matrix_line *next);

/* Whether the first row starts with its name or number. */
bool bg_has_row_label(const bg_matrix_header *header, const bg_matrix_line *row,
                      const bg_matrix_line *next);

#endif
