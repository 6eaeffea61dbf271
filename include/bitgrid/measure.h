/* Measurements: averages over many runs of fixed length, on finite boards. */
#ifndef BITGRID_MEASURE_H
#define BITGRID_MEASURE_H

#include <bitgrid/sweep.h>

/* What a measurement will report. */
typedef struct bg_measurement_layout {
    uint64_t point_count;
    const uint64_t *generations; /* in rising order; for time averages, just the last */
    size_t generation_count;
    const char *const *measures; /* their names, in the order in which they were asked for */
    size_t measure_count;
} bg_measurement_layout;

/* Over the runs of a point. With one run, all but the mean are NaN. This struct never grows. */
typedef struct bg_estimate {
    double mean, sd; /* the deviation is the sample's */
    double ci95;     /* half the width of the mean's interval, by Student's t */
} bg_estimate;

/* The results for one combination of a rule, a size, a start, a synchrony and a noise. */
typedef struct bg_measurement {
    const bg_measurement_layout *layout;
    const bg_sweep_point *point;
    double synchrony, noise;
    uint64_t runs;
    const bg_estimate *estimates; /* measure m at generation g is [g * measure_count + m] */
    double cell_updates;          /* cells x generations x runs; twice that with "damage" */
} bg_measurement;

/* For bg_measure. The struct bg_measure_options, in mines.h, is for bg_mines_measure. */
typedef struct bg_measurement_options {
    size_t struct_size;
    /* The boards, as in bg_sweep_options. The default size is 64x64, and without patterns the
     * default density is 0.5. */
    const char *const *rules;
    size_t rule_count;
    const bg_size *sizes;
    size_t size_count;
    const double *densities;
    size_t density_count;
    const char *const *patterns;
    size_t pattern_count;
    bg_size fill;
    bg_edges edges;
    /* In each generation a cell follows the rule with the probability `synchrony` (default 1), and
     * then flips with the probability `noise` (default 0). */
    const double *synchronies;
    size_t synchrony_count;
    const double *noises;
    size_t noise_count;
    /* Run r of every point takes its board and its draws from the seed `seed` + r * 2^32, modulo
     * 2^64. There are fewer than 2^32 runs; by default 100, or 1 if nothing is random. */
    uint64_t runs, seed;
    uint64_t generations; /* it has no default, so 0 means 0 */
    /* Names with commas between them. The default is "live".
     *   live      the share of cells in state 1
     *   activity  the share that differ from the generation before; 0 at generation 0
     *   entropy   Shannon's, in bits, of the overlapping 2x2 blocks of live and other cells
     *   damage    the share that differ from a twin that began with cell (0, 0) flipped
     *   extent    the share of the board that the bounding box covers */
    const char *of;
    /* The generations to report, with commas between them. "every:N" stands for the multiples of N
     * from 0; "log:N" for N generations, among them 0 and the last, evenly spaced on a log axis.
     * The default is "log:50". */
    const char *at;
    /* Instead of `at`, if not NULL: each run gives its mean over the generations from *burn_in to
     * the last, both included. */
    const uint64_t *burn_in;
    /* `on_layout` is called once, after the checks and before the work. The points come after the
     * work: by rule, then size, density or pattern, synchrony and noise. If the work is cancelled
     * they still come, with the runs that were finished, unless there are none. What a callback
     * gets is borrowed until it returns; returning false ends the call with BG_CANCELLED. Either
     * may be NULL. They run on the thread that called the library. */
    bool (*on_layout)(void *context, const bg_measurement_layout *layout);
    bool (*on_point)(void *context, const bg_measurement *measurement);
    void *context;
    /* May be NULL. A larger `runs` extends a checkpoint. `keep_partial` applies. */
    const bg_long_job *long_job;
} bg_measurement_options;

/* Checks every option, loads every pattern and takes the memory for its sums before the first run.
 * Memory grows with points x generations reported x measures, and not with the runs. Any thread
 * may call it. */
BG_API bg_status bg_measure(const bg_measurement_options *options, const bg_runtime *runtime,
                            bg_error *error);

#endif
