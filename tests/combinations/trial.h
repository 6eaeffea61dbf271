/* One case, with the rule and the board that were drawn for its features. */
#ifndef TESTS_COMBINATIONS_TRIAL_H
#define TESTS_COMBINATIONS_TRIAL_H

#include "combinations/features.h"
#include "support/chance_model.h"
#include "support/long_jobs.h"
#include "support/surface_model.h"
#include "support/worlds.h"

#include <inttypes.h>
#include <string.h>

typedef struct trial {
    features set;
    features conflicts; /* not 0 if it must be refused */
    rng random;
    model_rule rule;
    const char *rule_text; /* without a suffix */
    surface board;
} trial;

static inline bool has(const trial *test, feature one)
{
    return test->set & WITH(one);
}

static inline bool one_in(trial *test, unsigned times)
{
    return rng_next(&test->random) % times == 0;
}

static inline unsigned between(trial *test, unsigned least, unsigned most)
{
    return (unsigned)rng_between(&test->random, least, most);
}

static inline bool is_finite(const trial *test)
{
    return test->board.width && test->board.height;
}

/* rules.c */

/* Under a rule that `settles`, most small patterns soon do. */
void draw_rule(trial *test, bool settles);
void draw_board(trial *test, unsigned longest_side);
const char *rule_with_board(const trial *test);

/* Returns the options for it, the seed among them if there is noise. */
const char *draw_chance(trial *test, model_chance *chance);
void step_model(const trial *test, model *cells, model_chance chance, uint64_t from,
                uint64_t count);

/* files.c */

typedef struct start {
    model *cells;
    uint64_t generation;
    const char *file;
    bool has_rule; /* whether the file states the rule and the board */
} start;

/* Random cells, in a file of a random format. They take up to `longest` of an infinite side. */
start write_start(trial *test, unsigned longest);

/* The file, and whatever else gives its rule and board. */
const char *start_arguments(const trial *test, start first);
model *draw_cells(trial *test, unsigned longest);
const char *rle_of(const trial *test, const model *cells, bg_rect area, uint64_t generation);
void expect_saved(const trial *test, const char *path, model *cells, uint64_t generation);

/* launch.c */

typedef struct job {
    const char *arguments;
    const char *form; /* "--json" or "" */
    /* With a checkpoint, a shorter job that this one extends; if NULL, it is interrupted. */
    const char *shorter;
} job;

/* Runs the job with the case's checkpoint, shards and ranks, and returns its results. If the case
 * must be refused, this checks the refusal and returns NULL. */
const char *launch(trial *test, job what);

/* The generations or runs to ask for. A case that must be refused asks for more than could be done,
 * so that it ends only if it is refused before the work. */
uint64_t amount_of_work(const trial *test, uint64_t usual);

/* Field `n` of a line of CSV, counting back from the last, which is 0. */
const char *field_from_end(const char *line, unsigned n);
const char *nth_line(const char *text, size_t n);

/* boards.c, sweeps.c and objects.c */

void check_run(trial *test);
void check_convert(trial *test);
void check_sweep(trial *test);
void check_exhaustive(trial *test);
void check_measure(trial *test);
void check_identify(trial *test);
void check_each(trial *test);
void check_box(trial *test);
void check_census(trial *test);

#endif
