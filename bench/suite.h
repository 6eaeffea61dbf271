/* The table of benchmarks. Each row is the best of its repetitions, and most are compared with
 * another row of the same run, since machines differ from hour to hour. */
#ifndef BENCH_SUITE_H
#define BENCH_SUITE_H

#include "base/error.h"

#include <bitgrid/world.h>

typedef struct bench_case bench_case;

typedef enum comparison {
    AS_SHARE,    /* figure / reference, as a percentage */
    AS_SPEEDUP,  /* how many times better the figure is */
    AS_MULTIPLE, /* seconds * the reference's rate / `scale`; less is better */
} comparison;

struct bench_case {
    /* Cases with the same name make one row, which shows the worst of them. */
    const char *name;
    /* A unit that ends in "/s" is better when larger; any other when smaller. */
    const char *unit;
    /* Returns the figure, and sets the seconds that were timed. */
    double (*measure)(const bench_case *self, double *seconds);

    /* What `measure` works on. */
    bg_isa isa;
    uint32_t threads;
    uint64_t size, count;
    const char *text;
    int variant;
    const bg_randomness *randomness;

    const char *against; /* the name of the reference row, or NULL */
    comparison compared;
    double scale;
    const char *ratio_unit; /* NULL for "x" */
};

void add_case(bench_case added);
bool has_row(const char *name);

/* Adds the ceiling's row, unless it is there already, and returns its name. */
const char *ceiling_row(bg_isa isa, uint32_t threads);

/* The same for Life on a dense 65536² torus, whose generations are a unit of time. */
const char *huge_board_row(void);
#define HUGE_BOARD_GIGACELLS (65536.0 * 65536.0 / 1e9)

/* AVX2, which the peers use too; a processor without it is measured with its widest. */
bg_isa target_isa(void);

bg_runtime case_runtime(const bench_case *self);

/* The path given as --peer NAME=PATH, or NULL. */
const char *peer_path(const char *name);

/* A string that lasts until the program ends. */
const char *text_of(const char *format, ...) BG_PRINTF(1);

/* Ends the program, since no figure can be trusted after a failure. */
_Noreturn void give_up(const char *cause);

#define MUST(call)                                                                                 \
    do {                                                                                           \
        bg_error error;                                                                            \
        if ((call) != BG_OK)                                                                       \
            give_up(error.message);                                                                \
    } while (0)

void set_peer(const char *name_and_path);
void run_suite(void);

/* Measures that several groups use. The first steps a dense soup of side `size`, in the rule `text`
 * with the edges `variant` and any `randomness`, for `count` generations or a default. The second
 * gives the milliseconds of the command `text`. */
double measure_stepping(const bench_case *self, double *seconds);
double measure_process(const bench_case *self, double *seconds);

/* The groups. */
void add_dense_cases(void);
void add_rule_cases(void);
void add_state_cases(void);
void add_tile_cases(void);
void add_hash_cases(void);
void add_sweep_cases(void);
void add_measure_cases(void);
void add_census_cases(void);
void add_identify_cases(void);
void add_judge_cases(void);
void add_board_cases(void);
void add_env_cases(void);
void add_long_run_cases(void);
void add_python_cases(void);

#endif
