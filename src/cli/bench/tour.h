/* The end of the default tour: a fixed piece of work for each of the other parts of bitgrid. */
#ifndef BG_CLI_BENCH_TOUR_H
#define BG_CLI_BENCH_TOUR_H

#include <bitgrid/runtime.h>

typedef struct workload {
    const char *name;
    const char *command; /* that does the same work */
    const char *unit;
    uint64_t amount; /* of that unit */
    /* The result is a count that the command prints too, and shows that the work was the same. */
    bg_status (*run)(uint64_t amount, const bg_runtime *runtime, uint64_t *result, bg_error *error);
} workload;

enum { WORKLOADS = 5 };

extern const workload workloads[WORKLOADS];

#endif
