/* Measuring all that was asked for, in rounds. Each round times every row once, so a slow spell of
 * the machine shows as a wide range in many rows, and not as a wrong rate in one. */
#ifndef BG_CLI_BENCH_ROUNDS_H
#define BG_CLI_BENCH_ROUNDS_H

#include "cli/bench/report.h"
#include "cli/bench/request.h"

/* Adds the rows of the boards and of the tour to the report; if it fails, from the repeats that
 * were finished. The report borrows from the request. */
bg_status measure_in_rounds(const bench_request *request, bench_report *report, bg_error *error);

/* Gives the rows with the same instruction set, threads and ranks the highest of their ceilings.
 * Whatever disturbs a sample can only lower it. */
void unify_ceilings(bench_row *rows, size_t count);

#endif
