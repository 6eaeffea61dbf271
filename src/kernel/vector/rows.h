/* The inner loop for rows in which neighbouring cells are in neighbouring vectors. */
#ifndef BG_KERNEL_VECTOR_ROWS_H
#define BG_KERNEL_VECTOR_ROWS_H

#include "kernel/vector/circuit.h"

/* Four rows in, and the next generation of the middle two out. Each pointer is to a left halo.
 * `upper` and `lower` may be the first two rows themselves. */
typedef struct row_window {
    const vector *a, *b, *c, *d;
    vector *upper, *lower;
} row_window;

typedef struct column_pair {
    two_bits upper, lower;
} column_pair;

INLINE column_pair reduce_column(circuit logic, row_window rows, size_t k)
{
    const vector b = rows.b[k], c = rows.c[k];
    return (column_pair){reduce_line(logic, rows.a[k], b, c), reduce_line(logic, rows.d[k], b, c)};
}

/* Two rows and two columns at a time, since that is how the circuits share gates. Leaves the halos
 * of the new rows to the caller. */
INLINE void step_two_rows(circuit logic, row_window rows, size_t vectors)
{
    column_pair left = reduce_column(logic, rows, 0), one = reduce_column(logic, rows, 1);
    size_t k = 1;
    for (; k < vectors; k += 2) {
        const column_pair two = reduce_column(logic, rows, k + 1);
        const column_pair right = reduce_column(logic, rows, k + 2);
        const vector first = next_state(logic, left.upper, one.upper, two.upper, rows.b[k]);
        const vector second = next_state(logic, right.upper, one.upper, two.upper, rows.b[k + 1]);
        rows.upper[k] = first;
        rows.upper[k + 1] = second;
        const vector third = next_state(logic, left.lower, one.lower, two.lower, rows.c[k]);
        const vector fourth = next_state(logic, right.lower, one.lower, two.lower, rows.c[k + 1]);
        rows.lower[k] = third;
        rows.lower[k + 1] = fourth;
        left = two;
        one = right;
    }
    if (k == vectors) {
        const column_pair two = reduce_column(logic, rows, k + 1);
        rows.upper[k] = next_state(logic, left.upper, one.upper, two.upper, rows.b[k]);
        rows.lower[k] = next_state(logic, left.lower, one.lower, two.lower, rows.c[k]);
    }
}

#endif
