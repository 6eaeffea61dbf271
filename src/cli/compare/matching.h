/* Which rows of several reports stand side by side. */
#ifndef BG_CLI_COMPARE_MATCHING_H
#define BG_CLI_COMPARE_MATCHING_H

#include "cli/bench/report.h"

/* One report's part in a line: a board's row or one of the tour. All zeros if it has none. */
typedef struct compared_cell {
    const bench_row *row;
    const tour_row *work;
    const bench_rate *rate;
    const char *isa;
    double ratio;        /* to the first report's rate; NaN if that has none */
    bool results_differ; /* it should have ended as the first report's did, but did not */
} compared_cell;

typedef struct compared_line {
    compared_cell first; /* of those that are there; it says what the line is about */
    compared_cell cells[MOST_REPORTS];
} compared_line;

/* Starts as all zeros, but for the reports. The caller frees the lines. */
typedef struct comparison {
    const bench_report *reports;
    size_t report_count;
    compared_line *lines; /* the rows, and then the tour */
    size_t line_count, capacity;
} comparison;

/* Rows match if they have the same rule, size, threads and ranks. The instruction sets must agree
 * only if a report has several for that, so that unlike processors can be compared. */
bg_status match_reports(comparison *matched, bg_error *error);

#endif
