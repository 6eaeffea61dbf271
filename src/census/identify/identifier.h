/* Says what patterns are, one after another, and keeps its memory and its catalogue between them.
 */
#ifndef BG_CENSUS_IDENTIFY_IDENTIFIER_H
#define BG_CENSUS_IDENTIFY_IDENTIFIER_H

#include "census/ash/ash.h"
#include "world/world.h"

/* About what a live cell takes in all the lists and planes that a pattern goes through. */
enum { BG_BYTES_FOR_A_CELL = 128 };

typedef struct bg_identifier {
    const bg_runtime *runtime;
    bg_setup setup;
    bg_ash ash; /* unused beyond range 1 */
    /* Of the last pattern. The fields from `min_rule` on are left out, and in place of `objects`
     * there is `codes`, in which each has its final zero. */
    bg_identity found;
    bg_packer codes, code;
    bool has_too_many_cells; /* whether it is unsettled for passing the limit on its population */
} bg_identifier;

typedef struct bg_identify_limits {
    uint64_t lifespan, population;
} bg_identify_limits;

/* Fails for a rule or a board in which patterns cannot be identified. */
bg_status bg_check_identifiable(const bg_setup *setup, bg_error *error);

/* The setup has passed that check. Borrows `runtime`. Free the identifier even if this fails. */
bg_status bg_identifier_init(bg_identifier *self, const bg_setup *setup, const bg_runtime *runtime,
                             bg_error *error);
void bg_identifier_free(bg_identifier *self);

/* On the unbounded plane. */
bg_status bg_identify_figure(bg_identifier *self, bg_figure start, bg_identify_limits limits,
                             bg_error *error);

/* On a finite board. The world has the identifier's setup, and is run. */
bg_status bg_identify_board(bg_identifier *self, bg_world *world, uint64_t limit, bg_error *error);

/* A pattern that repeats on the unbounded plane has no `codes` until this splits it into objects.
 * Does nothing for any other. `start` is the last pattern. */
bg_status bg_split_periodic(bg_identifier *self, bg_figure start, bg_error *error);

static inline bool bg_is_periodic_kind(bg_kind kind)
{
    return kind == BG_KIND_STILL_LIFE || kind == BG_KIND_OSCILLATOR || kind == BG_KIND_SPACESHIP;
}

/* Replaces `cells` by the world's, if there is memory to work with so many. */
bg_status bg_list_world(bg_world *world, bg_points *cells, bg_error *error);

#endif
