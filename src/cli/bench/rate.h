/* The repeats of one piece of work, summed up as a rate and judged. */
#ifndef BG_CLI_BENCH_RATE_H
#define BG_CLI_BENCH_RATE_H

#include <stddef.h>
#include <stdint.h>

/* What one repeat took, in seconds. */
typedef struct timing {
    double wall;
    /* Summed over the threads: the time that they were watched, and that they ran. */
    double thread_time, cpu_time;
    /* The longest that one of them was ready to run, but had no CPU. */
    double longest_wait;
    /* Summed over the machine's CPUs: the time that they had work, and the part of it for which the
     * host of a virtual machine ran something else. */
    double machine_busy, machine_stolen;
} timing;

typedef struct cpu_budget {
    uint64_t threads, cpus;
    double quota; /* in CPUs, or infinity */
} cpu_budget;

/* A report of the first release judges nothing. */
typedef enum reliability { UNJUDGED, RELIABLE, UNRELIABLE } reliability;

typedef struct bench_rate {
    double median, least, most; /* work a second */
    uint64_t repeats;
    double cpu_share;
    reliability verdict;
    char reason[256]; /* if it is unreliable */
} bench_rate;

/* Each of the `count` repeats, at least one, did so much `work`. Sorts them. */
bench_rate judge_repeats(double work, timing *repeats, size_t count, cpu_budget budget);

/* Marks the rate if those of two repeats lie too far apart. */
void judge_range(bench_rate *rate, double low, double high);

/* Adds to any reason that the rate has already. */
void mark_unreliable(bench_rate *rate, const char *reason);

#endif
