/* The rows of one report or several, as a plot that says where they came from. */
#ifndef BG_CLI_BENCH_PLOTTING_H
#define BG_CLI_BENCH_PLOTTING_H

#include "cli/bench/report.h"

/* Each report has a row or more. */
bg_status plot_reports(const bench_report *reports, size_t count, const char *path,
                       bg_error *error);

#endif
