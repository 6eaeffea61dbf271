/* A comparison of reports, as a table and as JSON. */
#ifndef BG_CLI_COMPARE_SIDE_BY_SIDE_H
#define BG_CLI_COMPARE_SIDE_BY_SIDE_H

#include "cli/compare/matching.h"

void print_comparison(const comparison *matched);
record describe_comparison(const comparison *matched);

#endif
