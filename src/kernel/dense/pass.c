/* Several generations of a band in one trip through memory.
 *
 * The band climbs one place in its ring (ring.h) with each generation, and so needs no second
 * buffer. The generations follow each
 * other down the band, two places apart, and all that they touch at one time stays in cache. */
#include "kernel/dense/edges.h"
#include "kernel/dense/ring.h"
#include "kernel/vector/entries.h"

INLINE vector *row_at(ring rows, const bg_pass *pass, size_t place)
{
    const size_t index = pass->first + place;
    return rows.begin +
           (index < pass->ring_rows ? index : index - pass->ring_rows) * rows.row_vectors;
}

/* An odd count does one row more, whose result nothing reads. */
INLINE void step_rows(circuit logic, ring rows, const row_edges *edges, vector *a, size_t count)
{
    vector *b = row_after(rows, a);
    for (size_t done = 0; done < count; done += 2) {
        vector *c = row_after(rows, b), *d = row_after(rows, c);
        step_in_ring(logic, rows, (row_window){a, b, c, d, a, b}, edges->vectors);
        mend_edges(edges, a);
        mend_edges(edges, b);
        a = c;
        b = d;
    }
}

/* Kills what was born in the rows just off a dead edge, if they are among those just stepped. */
INLINE void clear_outside(ring rows, const bg_pass *pass, size_t generation, size_t from, size_t to)
{
    const size_t top = pass->depth - generation, below = top + pass->rows;
    if (pass->dead_above && from < top && top <= to)
        memset(row_at(rows, pass, top - 1), 0, rows.row_vectors * sizeof(vector));
    if (pass->dead_below && from <= below && below < to)
        memset(row_at(rows, pass, below), 0, rows.row_vectors * sizeof(vector));
}

/* Asks for a share of the rows that the first generation will want next. Left to itself, that
 * generation would wait for memory while the others leave it idle. */
INLINE const vector *prefetch(ring rows, const vector *from, size_t cache_lines)
{
    enum { LINE_VECTORS = 64 / sizeof(vector), INTO_LEVEL_2 = 2 };
    for (size_t i = 0; i < cache_lines && rows.end - from >= LINE_VECTORS; i++) {
        __builtin_prefetch(from, 0, INTO_LEVEL_2);
        from += LINE_VECTORS;
    }
    return from;
}

INLINE void run_pass(circuit logic, unsigned states, const bg_row_shape *shape, const bg_pass *pass)
{
    const row_edges edges = find_edges(shape);
    const size_t row_vectors = (shape->vectors + 2) * (1 + shape->extra_planes);
    const size_t places = pass->rows + 2 * pass->depth;
    vector *begin = (vector *)pass->ring;
    const ring rows = {begin, begin + pass->ring_rows * row_vectors, row_vectors, states,
                       (vector *)pass->scratch};
    const size_t share =
        pass->streams ? pass->stride * row_vectors * sizeof(vector) / 64 / pass->depth + 1 : 0;
    for (size_t front = pass->stride; front < places - 2 + pass->stride; front += pass->stride) {
        const vector *ahead = row_at(rows, pass, bg_min(front + 2, places - 1));
        for (size_t generation = 1; generation <= pass->depth; generation++) {
            const size_t lag = 2 * (generation - 1);
            if (front <= lag)
                break;
            const size_t from = bg_max(front - lag, pass->stride) - pass->stride;
            const size_t to = bg_min(front, places - 2) - lag;
            step_rows(logic, rows, &edges, row_at(rows, pass, from), to - from);
            clear_outside(rows, pass, generation, from, to);
            ahead = prefetch(rows, ahead, share);
        }
    }
}

void KERNEL(run_pass)(const bg_stepper *stepper, const bg_row_shape *shape, const bg_pass *pass)
{
    WITH_CIRCUIT(stepper, run_pass, bg_states_of(&stepper->rule), shape, pass)
}
