/* Where a report, or a comparison of reports, goes. */
#ifndef BG_CLI_BENCH_OUTPUTS_H
#define BG_CLI_BENCH_OUTPUTS_H

#include "cli/core/arguments.h"
#include "cli/output/extensions.h"
#include "cli/output/json.h"

typedef struct bench_outputs {
    report_style style;    /* of standard output */
    const char *json_path; /* a file that gets the JSON as well, or NULL */
    const char *plot_path; /* or NULL */
} bench_outputs;

/* Fails for a file that could not be written. */
bg_status read_bench_outputs(const arguments *given, bench_outputs *outputs, bg_error *error);

/* Writes the object to those outputs that take JSON, and frees it. */
void write_bench_json(ending *end, record *done, const bench_outputs *outputs);

#endif
