/* A board on some threads, while its repeats are being timed. */
#ifndef BG_CLI_BENCH_TRIAL_H
#define BG_CLI_BENCH_TRIAL_H

#include "cli/bench/report.h"
#include "cli/bench/request.h"

typedef struct trial {
    bench_row row; /* its ceiling is the best of this trial's own samples */
    bg_world_options options;
    bg_runtime runtime;
    bg_world *world; /* NULL between repeats, unless it is kept */
    bool keeps_world, has_died_out;
    timing *repeats; /* the caller's, with room for all */
    size_t repeat_count;
} trial;

/* On one rank unless `is_spread`, and then on that rank's share of the board, since the whole might
 * not fit. */
trial plan_trial(const bench_request *request, bg_size size, bg_isa isa, uint64_t threads,
                 bool is_spread);

/* Roughly what its world takes. */
double trial_bytes(const trial *planned, const bench_request *request);

/* Samples the ceiling, and times one more repeat. */
bg_status repeat_trial(trial *timed, const bench_request *request, bg_error *error);

void free_trial_world(trial *timed);

#endif
