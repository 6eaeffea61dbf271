/* What a pattern is or becomes, in any rule without B0.
 *
 * Objects are named by their apgcodes, and are the smallest parts of the ash that evolve the same
 * alone as together. Any thread may call these functions. */
#ifndef BITGRID_IDENTIFY_H
#define BITGRID_IDENTIFY_H

#include <bitgrid/files.h>
#include <bitgrid/long_job.h>

enum { BG_CENSUS_SAMPLES = 10 };

typedef struct bg_object_count {
    const char *code;
    uint64_t count;
    uint64_t samples[BG_CENSUS_SAMPLES]; /* the first soups, or patterns of a batch, with it */
    size_t sample_count;
} bg_object_count;

typedef enum bg_kind {
    BG_KIND_UNSETTLED = 0,
    BG_KIND_STILL_LIFE = 1,
    BG_KIND_OSCILLATOR = 2,
    BG_KIND_SPACESHIP = 3,
    BG_KIND_SETTLES = 4,
    BG_KIND_DIES = 5,
    BG_KIND_GROWS = 6
} bg_kind;

/* Endless growth is observed over many generations, and not proved. */
typedef enum bg_growth {
    BG_GROWTH_NONE = 0,
    BG_GROWTH_LINEAR = 1,     /* as of a gun, a puffer or a rake */
    BG_GROWTH_REPLICATOR = 2, /* slower, with a population that collapses again and again */
    BG_GROWTH_QUADRATIC = 3,  /* orderly, as of a breeder */
    BG_GROWTH_EXPLOSIVE = 4   /* faster than linear, and chaotic or less than quadratic */
} bg_growth;

typedef struct bg_identity {
    bg_kind kind;
    /* For a still life, oscillator or spaceship. Beyond range 1, one that is too large for
     * apgsearch has its name for that, such as "ov_q6", in place of a code. */
    uint64_t period;
    int64_t dx, dy;
    const char *apgcode;
    /* For a pattern that settles or dies: the first generation that is nothing but its final
     * objects, escaping ships included; its population then; and those objects, the commonest
     * first. Beyond range 1 a pattern settles only by coming to repeat as a whole. That is then its
     * one object, and `period`, `dx` and `dy` are set too. */
    uint64_t lifespan, final_population;
    const bg_object_count *objects;
    size_t object_count;
    /* For a pattern that grows. `apgcode` is then apgsearch's name for the growth, `period` that of
     * linear growth if it is regular, and `objects` has that name and the ash beside it. */
    bg_growth growth;
    /* On a finite board, the generations after which all of it repeats; otherwise 0. There every
     * pattern that is not unsettled has a lifespan and objects, `period` is the board's unless the
     * pattern is one spaceship, and `apgcode` is NULL unless it is one object. */
    uint64_t board_period;
    /* For a still life, oscillator or spaceship on the unbounded plane: the least and the greatest
     * Hensel rule in which it has the same phases. NULL if its own rule is in no such range. */
    const char *min_rule, *max_rule;
    /* For a still life there, with range 1: "strict", "pseudo", "quasi", "constellation" or, if
     * the search for a split took too long, "undecided". Otherwise NULL. */
    const char *still_life;
    /* For a pattern that is unsettled: its population at the limit and at half of it, and "rising"
     * or "falling" if the first differs from the second by more than a tenth, or else "steady". */
    uint64_t limit_population, halfway_population;
    const char *trend;
} bg_identity;

/* Leaves the world as it is, and uses its runtime. A pattern whose lifespan is more than `limit` is
 * unsettled. A bounded world must be a finite torus or plane, with a rule of range 1 and no chance.
 * The caller frees the result with bg_identity_free. */
BG_API bg_status bg_identify_fully(bg_world *world, uint64_t limit, bg_identity **identity,
                                   bg_error *error);

/* The same, but it never gives BG_KIND_GROWS, which programs for the first release do not know. A
 * pattern that grows is BG_KIND_UNSETTLED, with no other field set but `growth`. */
BG_API bg_status bg_identify(bg_world *world, uint64_t limit, bg_identity **identity,
                             bg_error *error);

/* Accepts NULL. */
BG_API void bg_identity_free(bg_identity *identity);

enum { BG_IDENTIFY_LONGEST = 10, BG_MOST_BOX_CELLS = 40 };

/* In a batch, a pattern is unsettled once it has gained this many cells, unless it was seen to
 * grow without end before. So one that explodes does not use up the memory of the others. */
enum { BG_IDENTIFY_GAIN = 200000 };

/* One pattern of a batch. */
typedef struct bg_identify_row {
    uint64_t index; /* from 0 */
    /* Its cells as one line of RLE, with no header; on a finite board, from the board's corner. */
    const char *pattern;
    /* As from bg_identify_fully, but without the fields from `min_rule` on. A pattern that repeats
     * has `objects` too: the parts that it is made of. */
    const bg_identity *identity;
} bg_identify_row;

/* Give either `each` or a box. */
typedef struct bg_identify_options {
    size_t struct_size;
    /* A file, or its bytes in memory: RLEs one after another, or apgcodes one to a line. All are
     * read before the first is run. `crop` and `own_size` apply to each. */
    const bg_pattern *each;
    /* Every pattern whose bounding box is exactly this, with up to BG_MOST_BOX_CELLS cells; but
     * only one of those that the box's mirrors and rotations, as far as the rule has them, turn
     * into each other. */
    uint64_t box_width, box_height;
    const char *rule; /* default: each pattern's own, or "B3/S23" */
    uint64_t limit;   /* as for bg_identify; default 1,000,000 */
    /* May be NULL. Gets the patterns in order, on the thread that called the library. The row is
     * borrowed until it returns; returning false ends the call with BG_CANCELLED. */
    bool (*on_pattern)(void *context, const bg_identify_row *row);
    void *context;
    const bg_long_job *long_job; /* may be NULL; `keep_partial` applies */
} bg_identify_options;

/* This struct never grows. */
typedef struct bg_pattern_lifespan {
    uint64_t index;
    const char *pattern;
    uint64_t lifespan, final_population;
} bg_pattern_lifespan;

typedef struct bg_identify_result {
    uint64_t patterns;     /* those that were finished */
    const uint64_t *kinds; /* for each bg_kind, how many of them are of it */
    size_t kind_count;
    const bg_object_count *objects; /* of all the rows, the commonest first */
    size_t object_count;
    /* Up to BG_IDENTIFY_LONGEST that settle or die, the longest-lived first. */
    const bg_pattern_lifespan *longest;
    size_t longest_count;
} bg_identify_result;

/* Identifies many patterns, on all threads. A malformed pattern fails with its line and its place
 * in the file. Sets *result if it succeeds, and also if it is cancelled: then to the patterns that
 * were finished. The caller frees it with bg_identify_result_free. */
BG_API bg_status bg_identify_many(const bg_identify_options *options, const bg_runtime *runtime,
                                  bg_identify_result **result, bg_error *error);

/* Accepts NULL. */
BG_API void bg_identify_result_free(bg_identify_result *result);

#endif
