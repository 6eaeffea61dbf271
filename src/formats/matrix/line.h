/* One line of a matrix, split into fields. Whether it is data or a header is decided
 * later, so this keeps the counts that the decision needs. A line may be very long, so of most
 * fields it keeps only the state. */
#ifndef BG_FORMATS_MATRIX_LINE_H
#define BG_FORMATS_MATRIX_LINE_H

#include "io/source.h"

typedef enum bg_matrix_field_kind {
    BG_FIELD_CELL,   /* a state of the rule, however it is spelt */
    BG_FIELD_NUMBER, /* any other number, or NA */
    BG_FIELD_WORD,   /* text that is quoted or starts with a letter */
    BG_FIELD_OTHER,
    BG_FIELD_ROW_LABEL,   /* R's [3,] */
    BG_FIELD_COLUMN_LABEL /* R's [,3] */
} bg_matrix_field_kind;

typedef struct bg_matrix_field {
    bg_matrix_field_kind kind;
    bool quoted;
    uint8_t state; /* of a cell */
    char text[40];
} bg_matrix_field;

/* Starts as all zeros but for `states`, and is used again for each line. */
typedef struct bg_matrix_line {
    unsigned states; /* of the rule */
    uint64_t number;
    int separator;         /* a comma, a semicolon or a tab; 0 if there are only blanks */
    bool packed;           /* digits alone, such as 00110, with a cell for each */
    uint64_t leading_gaps; /* empty fields before the first */
    bool has_inner_gap;    /* an empty field between two others */
    bool has_inner_end;    /* a row ends inside it, as in [[0, 1], [1, 0]] or 0 1; 1 0 */
    uint64_t fields, cells, numbers, quoted; /* how many fields, and how many of each sort */
    uint64_t words, default_names;           /* R's [,3], V3 and X3 count as both */
    bool counts_up;                          /* whether the fields are 0 1 2 ... or 1 2 3 ... */
    bg_matrix_field first;
    bg_matrix_field stray; /* the next field that is not a cell; without text if there is none */
    uint64_t *bits;        /* one for each field, set for a live cell */
    size_t capacity;
    uint8_t *bytes; /* instead, with more than two states: each field's state */
    size_t byte_capacity;
} bg_matrix_line;

/* Reads the next line with anything on it. At the end of the source, that has no fields. */
bg_status bg_read_matrix_line(bg_source *source, const bg_runtime *runtime, bg_matrix_line *line,
                              bg_error *error);

void bg_matrix_line_free(bg_matrix_line *line);

#endif
