/* A comparison of reports, as a table and as JSON. */
#ifndef BG_CLI_BENCH_SIDE_BY_SIDE_H
#define BG_CLI_BENCH_SIDE_BY_SIDE_H

#include "cli/bench/matching.h"

void print_comparison(const comparison *matched);
record describe_comparison(const comparison *matched);

#endif
