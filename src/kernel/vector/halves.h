/* A vector seen as 32-bit halves of words, numbered in memory order. */
#ifndef BG_KERNEL_VECTOR_HALVES_H
#define BG_KERNEL_VECTOR_HALVES_H

#include "kernel/vector/vector.h"

enum { HALVES = 2 * WORDS };

#if BG_VECTOR_BITS == 64

INLINE vector broadcast_half(uint32_t half)
{
    return half * UINT64_C(0x100000001);
}

INLINE vector shift_halves_up(vector value, unsigned bits)
{
    return value << bits & broadcast_half(UINT32_MAX << bits);
}

INLINE vector shift_halves_down(vector value, unsigned bits)
{
    return value >> bits & broadcast_half(UINT32_MAX >> bits);
}

/* All the bits of the first `count` halves. */
INLINE vector first_halves(uint32_t count)
{
    return load((const uint32_t[]){-(uint32_t)(count > 0), -(uint32_t)(count > 1)});
}

/* All the bits of each half that has any. */
INLINE vector nonzero_halves(vector value)
{
    return (value << 32 ? UINT32_MAX : 0) | (value >> 32 ? ~(uint64_t)UINT32_MAX : 0);
}

/* Half i has bit i * spacing set. */
INLINE vector spaced_bits(uint32_t spacing)
{
    return load((const uint32_t[]){1, UINT32_C(1) << spacing});
}

/* Each half moves to the next higher place, or the next lower, in a circle. */
INLINE vector halves_up(vector value)
{
    return value << 32 | value >> 32;
}

INLINE vector halves_down(vector value)
{
    return halves_up(value);
}

#else

typedef uint32_t halves __attribute__((vector_size(sizeof(vector))));

INLINE vector broadcast_half(uint32_t half)
{
    return (vector)((halves){0} + half);
}

INLINE vector shift_halves_up(vector value, unsigned bits)
{
    return (vector)((halves)value << bits);
}

INLINE vector shift_halves_down(vector value, unsigned bits)
{
    return (vector)((halves)value >> bits);
}

#if BG_VECTOR_BITS == 128
#define INNER_HALVES 1, 2
#elif BG_VECTOR_BITS == 256
#define INNER_HALVES 1, 2, 3, 4, 5, 6
#else
#define INNER_HALVES 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
#endif

INLINE vector nonzero_halves(vector value)
{
    return (vector)((halves)value != 0);
}

INLINE vector spaced_bits(uint32_t spacing)
{
    return (vector)(((halves){0} + 1) << (halves){0, INNER_HALVES, HALVES - 1} * spacing);
}

INLINE vector first_halves(uint32_t count)
{
    return (vector)((halves){0, INNER_HALVES, HALVES - 1} < count);
}

INLINE vector halves_up(vector value)
{
    return (vector)SHUFFLE((halves)value, HALVES - 1, 0, INNER_HALVES);
}

INLINE vector halves_down(vector value)
{
    return (vector)SHUFFLE((halves)value, INNER_HALVES, HALVES - 1, 0);
}

#endif

INLINE uint32_t half_at(vector value, size_t place)
{
    uint32_t all[HALVES];
    store(all, value);
    return all[place];
}

INLINE uint32_t or_halves(vector value)
{
#if BG_VECTOR_BITS == 512
    value |= SHUFFLE(value, 4, 5, 6, 7, 0, 1, 2, 3);
    value |= SHUFFLE(value, 2, 3, 0, 1, 6, 7, 4, 5);
    value |= SHUFFLE(value, 1, 0, 3, 2, 5, 4, 7, 6);
#elif BG_VECTOR_BITS == 256
    value |= SHUFFLE(value, 2, 3, 0, 1);
    value |= SHUFFLE(value, 1, 0, 3, 2);
#elif BG_VECTOR_BITS == 128
    value |= SHUFFLE(value, 1, 0);
#endif
    uint64_t word;
    memcpy(&word, &value, sizeof word);
    return (uint32_t)(word | word >> 32);
}

#endif
