/* Reading a report that any release has saved as JSON. */
#ifndef BG_CLI_COMPARE_READER_H
#define BG_CLI_COMPARE_READER_H

#include "cli/bench/report.h"

/* Reads what a comparison needs, and borrows `path`. Free the report even if this fails. */
bg_status read_report(const char *path, bench_report *report, bg_error *error);

#endif
