/* Rows in a ring buffer, which are stepped in place: two new rows overwrite the two oldest of the
 * four that they came from. */
#ifndef BG_KERNEL_DENSE_RING_H
#define BG_KERNEL_DENSE_RING_H

#include "kernel/life/decay.h"
#include "kernel/life/rows.h"

typedef struct ring {
    vector *begin, *end;
    size_t row_vectors;
    unsigned states;
    vector *scratch;
} ring;

INLINE vector *row_after(ring rows, vector *row)
{
    row += rows.row_vectors;
    return row == rows.end ? rows.begin : row;
}

/* Makes `to` the next generation of `from`, given what the two-state rule makes of that. */
INLINE void decay_row(ring rows, size_t vectors, vector *from, const vector *next, vector *to)
{
    KERNEL(decay)
    (rows.states, (planes){from + 1, vectors + 2}, next + 1, (planes){to + 1, vectors + 2},
     vectors);
}

/* As step_two_rows, but with all their planes. */
INLINE void step_in_ring(circuit logic, ring rows, row_window window, size_t vectors)
{
    const bool decays = logic.kind != LIFE && rows.states > 2;
    vector *lower = window.lower;
    window.lower = decays ? rows.scratch : lower;
    step_two_rows(logic, window, vectors);
    if (decays) {
        decay_row(rows, vectors, (vector *)window.b, window.upper, window.upper);
        decay_row(rows, vectors, (vector *)window.c, rows.scratch, lower);
    }
}

#endif
