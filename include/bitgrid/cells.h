/* How cells are passed in and out.
 *
 * Coordinates are Golly's: x grows rightwards, y downwards, and the top-left cell of a bounded
 * board is (-(width / 2), -(height / 2)). Cells are packed 64 to a word, the leftmost in bit 0. */
#ifndef BITGRID_CELLS_H
#define BITGRID_CELLS_H

#include <stddef.h>
#include <stdint.h>

typedef struct bg_rect {
    int64_t x, y;
    uint64_t width, height;
} bg_rect;

/* Part of one row: bit b of words[i] is the cell (x + 64 * i + b, y). The words belong to whoever
 * hands the span over. */
typedef struct bg_span {
    int64_t x, y;
    const uint64_t *words;
    size_t count;
} bg_span;

#endif
