/* Stepping the tiles of a Generations rule. A window has all its planes gathered, since a dying
 * cell in the margin cannot be born in the first generation, and the second depends on that. */
#include "kernel/life/decay.h"
#include "kernel/windows/window.h"

enum { GROUP = 8, FRAMED = VECTORS + 2 };

/* Some tiles, a plane at a time, so that each plane is one long row of vectors. */
typedef struct group {
    framed_window planes[1 + BG_MOST_EXTRA_PLANES][GROUP], next[GROUP];
    const uint32_t *list;
    size_t count;
} group;

static void gather_planes(const bg_tile_round *round, group *some)
{
    const unsigned extra = round->extra_planes;
    const bg_window *ages = round->ages + bg_ages_place(0, round->now, extra);
    const size_t spacing = bg_ages_place(1, 0, extra) * sizeof *ages;
    for (size_t i = 0; i < some->count; i++) {
        const bg_tile *tile = &round->tiles[some->list[i]];
        put_window(&some->planes[0][i],
                   gather(&round->tiles->cells[round->now], sizeof *tile, tile));
        for (unsigned plane = 1; plane <= extra; plane++)
            frame(&some->planes[plane][i], gather(ages + plane - 1, spacing, tile));
    }
}

INLINE void apply_rule(circuit logic, group *some)
{
    for (size_t i = 0; i < some->count; i++)
        add_frame(&some->planes[0][i]);
    if (logic.kind == FROM_STEPPER)
        step_framed(logic, some->planes[0], some->next, some->count);
    for (size_t i = 0; logic.kind != FROM_STEPPER && i < some->count; i++)
        put_window(&some->next[i], step_window(logic, unframe(&some->planes[0][i])));
}

/* What this makes of the frames between the windows means nothing. */
static void advance(const bg_stepper *stepper, group *some)
{
    const planes cells = {(vector *)some->planes + 1, GROUP * FRAMED};
    WITH_CIRCUIT(stepper, apply_rule, some)
    KERNEL(decay)
    (bg_states_of(&stepper->rule), cells, (const vector *)some->next + 1, cells,
     some->count * FRAMED - 2);
}

static void keep_planes(const bg_tile_round *round, const group *some, uint8_t *changes)
{
    const unsigned extra = round->extra_planes;
    for (size_t i = 0; i < some->count; i++) {
        const bg_window *before = round->ages + bg_ages_place(some->list[i], round->now, extra);
        bg_window *after = round->ages + bg_ages_place(some->list[i], 1 - round->now, extra);
        unsigned links =
            keep(&round->tiles[some->list[i]], round->now, unframe(&some->planes[0][i]));
        for (unsigned plane = 1; plane <= extra; plane++)
            links |= keep_plane(before++, after++, unframe(&some->planes[plane][i]));
        changes[i] = (uint8_t)links;
    }
}

/* For a group of one. */
static void advance_at_edge(const bg_tile_round *round, const bg_tile_edge *edge, group *one)
{
    for (unsigned plane = 0; plane <= round->extra_planes; plane++)
        for (size_t v = 0; v < VECTORS; v++)
            one->planes[plane][0].at[v] |= part_of(&edge->beyond[plane], v);
    for (size_t g = 0; g < round->generations; g++) {
        const bg_window *allowed = g + 1 < round->generations ? &edge->between : &edge->after;
        advance(round->steppers[g], one);
        for (unsigned plane = 0; plane <= round->extra_planes; plane++)
            for (size_t v = 0; v < VECTORS; v++)
                one->planes[plane][0].at[v] &= part_of(allowed, v);
    }
}

/* `edge` is NULL, or that of the only tile. */
void KERNEL(step_tiles_with_states)(const bg_tile_round *round, const uint32_t *list, size_t count,
                                    const bg_tile_edge *edge, uint8_t *changes)
{
    group some;
    for (size_t first = 0; first < count; first += GROUP) {
        some.list = list + first;
        some.count = bg_min(GROUP, count - first);
        gather_planes(round, &some);
        if (edge)
            advance_at_edge(round, edge, &some);
        for (size_t g = 0; !edge && g < round->generations; g++)
            advance(round->steppers[g], &some);
        keep_planes(round, &some, changes + first);
        if (!edge)
            KERNEL(mark_tiles)(round, some.list, some.count, changes + first);
    }
}
