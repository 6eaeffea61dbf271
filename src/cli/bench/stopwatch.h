/* Times work that runs on OpenMP's threads, and notes how much of the CPUs they had. */
#ifndef BG_CLI_BENCH_STOPWATCH_H
#define BG_CLI_BENCH_STOPWATCH_H

#include "cli/bench/rate.h"

typedef struct machine_times {
    double busy, stolen; /* seconds, as in a timing */
} machine_times;

/* From a file like /proc/stat; zeros if it cannot be read. */
machine_times read_machine_times(const char *path);

typedef struct stopwatch {
    uint32_t threads;
    machine_times machine;
    double start;
} stopwatch;

/* Only one may run at a time. `threads` are those that the work will use. */
stopwatch start_stopwatch(uint64_t threads);
timing stop_stopwatch(const stopwatch *watch);

#endif
