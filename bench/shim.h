/* Google Benchmark, for benchmarks that are written in C. */
#ifndef BENCH_SHIM_H
#define BENCH_SHIM_H

#ifdef __cplusplus
extern "C" {
#endif

/* Takes Google Benchmark's own flags out of the arguments. */
void shim_initialize(int *argc, char **argv);

/* `measure` runs once for each repetition, sets the seconds that it timed, and returns a figure. */
void shim_register(const char *name, double (*measure)(void *context, double *seconds),
                   void *context);

/* Five repetitions of everything, shuffled together, unless the flags say otherwise. */
void shim_run(void);

#ifdef __cplusplus
}
#endif

#endif
