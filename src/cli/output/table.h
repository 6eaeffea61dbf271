/* Rows that stream out as CSV, or as the objects of an array in one JSON object. Nothing is written
 * before the first row, so a command that is refused prints nothing. */
#ifndef BG_CLI_OUTPUT_TABLE_H
#define BG_CLI_OUTPUT_TABLE_H

#include "cli/output/json.h"
#include "io/output.h"

typedef struct table {
    bg_output *output;
    const char *path;
    const char *columns;   /* as in the CSV header */
    const char *json_name; /* of the array, or NULL for CSV */
    const char *column;    /* the next to fill; NULL between rows */
    uint64_t count;        /* of the rows so far */
    bool on_terminal, failed;
    /* Row after row may have the same figure, and printing it takes as long as a small run. */
    double last_figure;
    int last_digits;
    char last_text[32];
} table;

/* `path` may be NULL for standard output. */
bg_status open_table(table *rows, const char *path, const char *columns, const char *json_name,
                     bg_error *error);

/* Each fills the next column, and the last column ends the row. NULL and NaN leave it empty. */
void table_text(table *rows, const char *text);
void table_count(table *rows, uint64_t count);
void table_figure(table *rows, double figure, int digits);

/* Whether writing still works. */
bool table_is_sound(const table *rows);

/* As finish_results. JSON ends with the fields of `rest`, which is freed. */
void close_table(ending *end, table *rows, record *rest);

#endif
