/* A tile's window in vectors: gathering it, stepping it and keeping the result. Neighbours across a
 * row come from shifts, and those above and below are in the vectors on either side. */
#ifndef BG_KERNEL_WINDOWS_WINDOW_H
#define BG_KERNEL_WINDOWS_WINDOW_H

#include "kernel/life/circuit.h"
#include "kernel/vector/halves.h"

enum { VECTORS = sizeof(bg_window) / sizeof(vector), LAST_ROW = BG_TILE_WINDOW - 1 };

typedef struct window {
    vector at[VECTORS];
} window;

INLINE vector part_of(const bg_window *cells, size_t v)
{
    return load(cells->rows + v * HALVES);
}

/* `columns` in each of the rows from `first` to `last` that vector `v` holds. */
INLINE vector rows_mask(size_t v, size_t first, size_t last, uint32_t columns)
{
    const uint32_t from = (uint32_t)(first + VECTORS - 1 - v) / VECTORS;
    const uint32_t end = (uint32_t)(last + VECTORS - v) / VECTORS;
    return first_halves(end) & ~first_halves(from) & broadcast_half(columns);
}

/* Row `to` of the window, from row `from` of the two tiles that are above it or below. */
INLINE void borrow_row(window *seen, size_t to, const bg_window *west, const bg_window *east,
                       size_t from)
{
    const size_t slot = bg_window_slot(WORDS, from), half = BG_TILE_SIDE / 2;
    const uint32_t row = west->rows[slot] >> half | east->rows[slot] << half;
    seen->at[to % VECTORS] = with_half(seen->at[to % VECTORS], to / VECTORS, row);
}

/* `present` is one plane of tile 0's present window, and each tile's is `spacing` bytes further. */
INLINE window gather(const bg_window *present, size_t spacing, const bg_tile *tile)
{
    const bg_window *around[BG_LINKS];
    UNROLLED
    for (size_t link = BG_SELF; link < BG_LINKS; link++)
        around[link] = (const bg_window *)((const char *)present + tile->links[link] * spacing);
    window seen;
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++)
        seen.at[v] = part_of(around[BG_SELF], v) |
                     shift_halves_down(part_of(around[BG_WEST], v), BG_TILE_SIDE) |
                     shift_halves_up(part_of(around[BG_EAST], v), BG_TILE_SIDE);
    UNROLLED
    for (size_t y = 0; y < BG_TILE_MARGIN; y++) {
        borrow_row(&seen, y, around[BG_NORTH_WEST], around[BG_NORTH_EAST], y + BG_TILE_SIDE);
        borrow_row(&seen, LAST_ROW - y, around[BG_SOUTH_WEST], around[BG_SOUTH_EAST],
                   LAST_ROW - y - BG_TILE_SIDE);
    }
    return seen;
}

/* The outermost cells come out wrong, so shifts and rotations may bring anything into them. */
INLINE window step_window(circuit logic, window cells)
{
    two_bits lines[VECTORS + 2];
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++)
        lines[v + 1] = reduce_line(logic, cells.at[v] << 1, cells.at[v] >> 1, cells.at[v]);
    lines[0] = (two_bits){halves_up(lines[VECTORS].ones), halves_up(lines[VECTORS].twos)};
    lines[VECTORS + 1] = (two_bits){halves_down(lines[1].ones), halves_down(lines[1].twos)};
    UNROLLED
    for (size_t v = 0; v < VECTORS; v += 2) {
        const cell_pair next = next_states(logic, lines[v], lines[v + 1], lines[v + 2],
                                           lines[v + 3], (cell_pair){cells.at[v], cells.at[v + 1]});
        cells.at[v] = next.first;
        cells.at[v + 1] = next.second;
    }
    return cells;
}

/* A window as a stepper's own code takes it: between the rows above its vectors and those below. */
typedef struct framed_window {
    vector above, at[VECTORS], below;
} framed_window;

INLINE void add_frame(framed_window *cells)
{
    cells->above = halves_up(cells->at[VECTORS - 1]);
    cells->below = halves_down(cells->at[0]);
}

INLINE void put_window(framed_window *framed, window cells)
{
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++)
        framed->at[v] = cells.at[v];
}

INLINE void frame(framed_window *framed, window cells)
{
    put_window(framed, cells);
    add_frame(framed);
}

INLINE window unframe(const framed_window *framed)
{
    window cells;
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++)
        cells.at[v] = framed->at[v];
    return cells;
}

INLINE void step_framed(circuit logic, const framed_window *from, framed_window *to, size_t count)
{
    call_stepper(logic, (bg_circuit_call){{from}, {to}, .count = count});
}

INLINE vector two_rows(const window *cells, size_t y)
{
    return cells->at[y % VECTORS] | cells->at[(y + 1) % VECTORS];
}

INLINE unsigned links_seeing(const window *changed, vector anywhere)
{
    const vector top = two_rows(changed, BG_TILE_MARGIN), bottom = two_rows(changed, BG_TILE_SIDE);
#ifdef USE_AVX2
    return test_halves(anywhere, top, bottom,
                       (halves){BG_TILE_COLUMNS, BG_WEST_COLUMNS, BG_WEST_HALF, BG_EAST_HALF,
                                BG_WEST_HALF, BG_EAST_HALF, BG_EAST_COLUMNS, 0});
#else
    return bg_links_seeing(or_halves(anywhere), half_at(top, BG_TILE_MARGIN / VECTORS),
                           half_at(bottom, BG_TILE_SIDE / VECTORS));
#endif
}

/* Stores the tile's own cells of one plane, and returns the links that see a change. */
INLINE unsigned keep_plane(const bg_window *before, bg_window *after, window next)
{
    window changed;
    vector anywhere = {0};
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++) {
        next.at[v] &= rows_mask(v, BG_TILE_MARGIN, LAST_ROW - BG_TILE_MARGIN, BG_TILE_COLUMNS);
        changed.at[v] = next.at[v] ^ part_of(before, v);
        anywhere |= changed.at[v];
        store(after->rows + v * HALVES, next.at[v]);
    }
    return links_seeing(&changed, anywhere);
}

INLINE unsigned keep(bg_tile *tile, unsigned now, window next)
{
    return keep_plane(&tile->cells[now], &tile->cells[1 - now], next);
}

#endif
