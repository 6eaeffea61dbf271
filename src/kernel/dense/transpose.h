/* Transposing squares of bits. */
#ifndef BG_KERNEL_DENSE_TRANSPOSE_H
#define BG_KERNEL_DENSE_TRANSPOSE_H

#include "kernel/vector/vector.h"

/* Line i of each square is in lines[i], and the squares lie side by side along the vector. `side`
 * is a power of two up to 64. Swaps the off-diagonal quarters of ever larger blocks. */
INLINE void transpose_squares(vector *lines, size_t side)
{
    UNROLLED
    for (size_t half = 1; half < 64; half *= 2) {
        const uint64_t low_halves = UINT64_MAX / ((UINT64_C(1) << half) + 1);
        for (size_t block = 0; block + 2 * half <= side; block += 2 * half) {
            for (size_t i = block; i < block + half; i++) {
                const vector differing = (lines[i] >> half ^ lines[i + half]) & low_halves;
                lines[i] ^= differing << half;
                lines[i + half] ^= differing;
            }
        }
    }
}

#endif
