/* The inner loop for rows in which neighbouring cells are in neighbouring vectors. */
#ifndef BG_KERNEL_LIFE_ROWS_H
#define BG_KERNEL_LIFE_ROWS_H

#include "kernel/life/circuit.h"

/* Four rows in, and the next generation of the middle two out. Each pointer is to a left halo.
 * `upper` and `lower` may be the first two rows themselves. */
typedef struct row_window {
    const vector *a, *b, *c, *d;
    vector *upper, *lower;
} row_window;

INLINE line_pair reduce_column(circuit logic, row_window rows, size_t k)
{
    return reduce_lines(logic, rows.a[k], rows.b[k], rows.c[k], rows.d[k]);
}

/* The two reduced columns that one step of the loop hands to the next. */
typedef struct carried_columns {
    line_pair before, one;
} carried_columns;

/* Stores the new column `k`, and `second` too if `both`, given the columns on either side. */
INLINE carried_columns decide_columns(circuit logic, row_window rows, carried_columns in,
                                      carried_columns out, size_t k, size_t second, bool both)
{
    const cell_pair upper = next_states(logic, in.before.first, in.one.first, out.before.first,
                                        out.one.first, (cell_pair){rows.b[k], rows.b[second]});
    rows.upper[k] = upper.first;
    if (both)
        rows.upper[second] = upper.second;
    const cell_pair lower = next_states(logic, in.before.second, in.one.second, out.before.second,
                                        out.one.second, (cell_pair){rows.c[k], rows.c[second]});
    rows.lower[k] = lower.first;
    if (both)
        rows.lower[second] = lower.second;
    return out;
}

/* Steps column k, and k + 1 too if `both`. */
INLINE carried_columns step_columns(circuit logic, row_window rows, carried_columns in, size_t k,
                                    bool both)
{
    const line_pair two = reduce_column(logic, rows, k + 1);
    const line_pair after = both ? reduce_column(logic, rows, k + 2) : two;
    return decide_columns(logic, rows, in, (carried_columns){two, after}, k, k + 1, both);
}

/* Two rows and two columns at a time, since that is how the circuits share gates. Leaves the halos
 * of the new rows to the caller. */
INLINE void step_two_rows(circuit logic, row_window rows, size_t vectors)
{
    if (logic.kind == FROM_STEPPER) {
        call_stepper(logic, (bg_circuit_call){{rows.a, rows.b, rows.c, rows.d},
                                              {rows.upper, rows.lower},
                                              .count = vectors});
        return;
    }
    carried_columns columns = {reduce_column(logic, rows, 0), reduce_column(logic, rows, 1)};
    size_t k = 1;
    /* Twice over, the carried columns come back to the registers that they started in. */
    for (; logic.kind == LIFE && k + 2 < vectors; k += 4)
        columns =
            step_columns(logic, rows, step_columns(logic, rows, columns, k, true), k + 2, true);
    for (; k < vectors; k += 2)
        columns = step_columns(logic, rows, columns, k, true);
    if (k == vectors)
        step_columns(logic, rows, columns, k, false);
}

#endif
