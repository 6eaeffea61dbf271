/* A fresh report on standard output, as a table or as CSV. */
#ifndef BG_CLI_BENCH_PRINTING_H
#define BG_CLI_BENCH_PRINTING_H

#include "cli/bench/report.h"

/* All but the machine, which is printed before the work. */
void print_report_table(const bench_report *report);

/* The columns are those of the first release, so unreliable rows are named in remarks. */
void print_report_csv(const bench_report *report);

bg_phrase describe_billions(double rate); /* "153.2", "0.152" */

/* What follows a figure in a table. */
static inline char reliability_mark(bool is_unreliable)
{
    return is_unreliable ? '!' : ' ';
}

#endif
