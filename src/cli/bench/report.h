/* What `bench` has measured, just now or in a run that was saved. Its texts are borrowed. Those of
 * a saved report may hold anything, so print them through `printable`. */
#ifndef BG_CLI_BENCH_REPORT_H
#define BG_CLI_BENCH_REPORT_H

#include "cli/bench/rate.h"
#include "cli/output/figures.h"
#include "cli/output/json.h"

/* A board on some threads. A number that is unknown, or would mean nothing, is NaN. */
typedef struct bench_row {
    bg_size size;
    const char *rule, *isa;
    /* Of the threads that were asked for: those that the system gave, and those that the board
     * used. */
    uint64_t threads_asked, threads, threads_used;
    uint64_t ranks, generations;
    bench_rate rate; /* of cell updates */
    double efficiency, ceiling, share_of_ceiling;
    bool is_efficiency_reliable, is_weak;
    bg_phrase digest;
} bench_row;

/* The rate of a workload: see tour.h. */
typedef struct tour_row {
    const char *name, *command, *unit, *isa;
    bench_rate rate;
    uint64_t result;
} tour_row;

/* Starts as all zeros. */
typedef struct bench_report {
    json_t *machine;
    bench_row *rows;
    tour_row *tour;
    size_t row_count, tour_count;
    /* Only of a saved report: its file, and the JSON that holds its texts. */
    const char *path;
    json_t *source;
    bool is_partial;
} bench_report;

/* Makes room for both kinds of row, but leaves their counts at 0. */
bg_status reserve_report(bench_report *report, size_t rows, size_t tour_rows, bg_error *error);
void free_report(bench_report *report);

record describe_report(const bench_report *report);

/* True, false or null. */
json_t *json_reliability(reliability verdict);

/* Adds `reliable` and `reason`. */
void put_verdict(record *into, const bench_rate *rate);

bg_excerpt printable(const char *text);

/* Reports that are compared go by the letters. */
enum { MOST_REPORTS = 26 };

static inline char report_letter(size_t index)
{
    return (char)('A' + index);
}

#endif
