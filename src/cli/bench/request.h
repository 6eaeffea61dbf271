/* What `bench` has been asked to measure. */
#ifndef BG_CLI_BENCH_REQUEST_H
#define BG_CLI_BENCH_REQUEST_H

#include "cli/core/values.h"

#include <bitgrid/rule.h>
#include <bitgrid/world.h>

#define BENCH_DENSITY 0.37

enum { LONGEST_BENCH_LIST = 256, MOST_REPEATS = 1000 };

typedef struct bench_request {
    bg_runtime runtime;
    bg_world_options options;
    bg_rule_info *rule;
    bg_size sizes[LONGEST_BENCH_LIST];
    uint64_t threads[LONGEST_BENCH_LIST];
    bg_isa isas[LONGEST_BENCH_LIST];
    size_t size_count, thread_count, isa_count;
    uint64_t repeats, seed;
    uint64_t generations; /* 0 to suit each size */
    uint64_t ranks;
    bool weak, has_tour;
} bench_request;

/* Refuses now what would fail partway through the measurements. Free the request's rule even if
 * this fails. */
bg_status read_bench_request(const arguments *given, bench_request *request, bg_error *error);

/* `threads` are those of all the ranks together. */
bg_world_options bench_board(const bench_request *request, bg_size size, uint64_t threads);

/* For BG_ISA_AUTO it is the widest. A narrow board is stored in narrower vectors, but is folded
 * into the widest to be stepped. */
const char *name_bench_isa(const bench_request *request, bg_isa isa);

#endif
