/* Counting neighbours in plain row-major words. */
#ifndef BG_KERNEL_VECTOR_ROW_MAJOR_H
#define BG_KERNEL_VECTOR_ROW_MAJOR_H

#include "kernel/vector/adders.h"

/* The cells to the left and right of those at `words`, and `middle`. */
INLINE two_bits add_across(const uint64_t *words, vector middle)
{
    const vector cells = load(words);
    return full_add(middle, cells << 1 | load(words - 1) >> 63, cells >> 1 | load(words + 1) << 63);
}

/* Reads a word before each vector, and one after. */
INLINE four_bits count_around(const uint64_t *above, const uint64_t *row, const uint64_t *below)
{
    return add_three(add_across(row, broadcast(0)), add_across(above, load(above)),
                     add_across(below, load(below)));
}

#endif
