/* Stepping the tiles of a two-state rule. Nothing branches on the cells. */
#include "kernel/windows/window.h"

enum { GROUP = 32 };

INLINE void step_one(circuit logic, window *cells)
{
    framed_window before, after;
    if (logic.kind == FROM_STEPPER) {
        frame(&before, *cells);
        step_framed(logic, &before, &after, 1);
    }
    *cells = logic.kind == FROM_STEPPER ? unframe(&after) : step_window(logic, *cells);
}

unsigned KERNEL(step_edge_tile)(const bg_tile_round *round, bg_tile *tile, const bg_tile_edge *edge)
{
    if (round->extra_planes) {
        uint8_t links;
        KERNEL(step_tiles_with_states)(round, &tile->links[BG_SELF], 1, edge, &links);
        return links;
    }
    window cells = gather(&round->tiles->cells[round->now], sizeof *tile, tile);
    for (size_t v = 0; v < VECTORS; v++)
        cells.at[v] |= part_of(edge->beyond, v);
    for (size_t g = 0; g < round->generations; g++) {
        WITH_CIRCUIT(round->steppers[g], step_one, &cells)
        for (size_t v = 0; v < VECTORS; v++)
            cells.at[v] &= part_of(g + 1 < round->generations ? &edge->between : &edge->after, v);
    }
    return keep(tile, round->now, cells);
}

INLINE void prefetch_tile(const bg_tile *tile)
{
    UNROLLED
    for (size_t at = 0; at < sizeof *tile; at += 64)
        __builtin_prefetch((const char *)tile + at);
}

/* Some of a round's tiles, with `left` of the list from them on. */
typedef struct group {
    bg_tile *tiles;
    unsigned now;
    const uint32_t *list;
    size_t count, left;
} group;

/* The first generation, which it leaves in `windows`. */
INLINE void begin_each(circuit logic, group some, framed_window *windows, framed_window *spare)
{
    const bg_window *present = &some.tiles->cells[some.now];
    /* Were it known to be a constant, each link would cost two shifts and not one product. */
    size_t spacing = sizeof(bg_tile);
    __asm__("" : "+r"(spacing));
    for (size_t i = 0; i < some.count; i++) {
        const window seen = gather(present, spacing, &some.tiles[some.list[i]]);
        if (logic.kind == FROM_STEPPER)
            frame(&spare[i], seen);
        else
            put_window(&windows[i], step_window(logic, seen));
    }
    if (logic.kind == FROM_STEPPER)
        step_framed(logic, spare, windows, some.count);
}

INLINE void end_each(circuit logic, group some, framed_window *windows, framed_window *spare,
                     uint8_t *restrict changes)
{
    if (logic.kind == FROM_STEPPER) {
        for (size_t i = 0; i < some.count; i++)
            add_frame(&windows[i]);
        step_framed(logic, windows, spare, some.count);
    }
    for (size_t i = 0; i < some.count; i++) {
        if (GROUP + i < some.left)
            prefetch_tile(&some.tiles[some.list[GROUP + i]]);
        const window next = logic.kind == FROM_STEPPER ? unframe(&spare[i])
                                                       : step_window(logic, unframe(&windows[i]));
        changes[i] = (uint8_t)keep(&some.tiles[some.list[i]], some.now, next);
    }
}

/* One tile's work is a long chain in which each step waits for the last. Taking a group through its
 * first generation, and then through its second, gives the processor several chains to overlap. */
void KERNEL(step_tiles)(const bg_tile_round *round, const uint32_t *list, size_t count,
                        uint8_t *restrict changes)
{
    if (round->extra_planes) {
        KERNEL(step_tiles_with_states)(round, list, count, NULL, changes);
        return;
    }
    framed_window windows[GROUP], spare[GROUP];
    for (size_t first = 0; first < count; first += GROUP) {
        const group some = {round->tiles, round->now, list + first, bg_min(GROUP, count - first),
                            count - first};
        WITH_CIRCUIT(round->steppers[0], begin_each, some, windows, spare)
        if (round->generations == 2) {
            WITH_CIRCUIT(round->steppers[1], end_each, some, windows, spare, changes + first)
            KERNEL(mark_tiles)(round, some.list, some.count, changes + first);
        } else {
            for (size_t i = 0; i < some.count; i++)
                changes[first + i] =
                    (uint8_t)keep(&some.tiles[some.list[i]], some.now, unframe(&windows[i]));
        }
    }
}

uint32_t KERNEL(occupied_rows)(const bg_window *cells)
{
    vector rows = {0};
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++)
        rows |= nonzero_halves(part_of(cells, v)) & spaced_bits(VECTORS) << v;
    return or_halves(rows);
}
