/* SWAR adders: each bit position of a vector is a separate sum. */
#ifndef BG_KERNEL_VECTOR_ADDERS_H
#define BG_KERNEL_VECTOR_ADDERS_H

#include "kernel/vector/vector.h"

/* A number from 0 to 3, and one from 0 to 9, as bit planes. */
typedef struct two_bits {
    vector ones, twos;
} two_bits;

typedef struct four_bits {
    vector ones, twos, fours, eights;
} four_bits;

INLINE two_bits half_add(vector a, vector b)
{
    return (two_bits){a ^ b, a & b};
}

/* Two calls with the same `b` and `c` share two of their five gates. */
INLINE two_bits full_add(vector a, vector b, vector c)
{
    if (HAS_TERNARY_LOGIC)
        return (two_bits){TERNARY(a, b, c, 0x96), TERNARY(a, b, c, 0xE8)};
    const two_bits pair = half_add(b, c);
    return (two_bits){a ^ pair.ones, pair.twos | (a & pair.ones)};
}

/* Two calls with the same `b` and `c` share their sum. */
INLINE four_bits add_three(two_bits a, two_bits b, two_bits c)
{
    const two_bits ones = full_add(a.ones, b.ones, c.ones);
    const two_bits twos = full_add(a.twos, b.twos, c.twos);
    const two_bits low = half_add(ones.twos, twos.ones);
    const two_bits high = half_add(low.twos, twos.twos);
    return (four_bits){ones.ones, low.ones, high.ones, high.twos};
}

/* The number of set bits in each byte. */
INLINE vector count_in_bytes(vector bits)
{
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
}

/* The sum of the bytes of each word. */
INLINE vector sum_bytes(vector bytes)
{
    bytes = (bytes & UINT64_C(0x00FF00FF00FF00FF)) + (bytes >> 8 & UINT64_C(0x00FF00FF00FF00FF));
    bytes += bytes >> 16;
    return (bytes + (bytes >> 32)) & 0xFFFF;
}

#endif
