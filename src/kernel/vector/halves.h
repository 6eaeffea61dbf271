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

/* Each half moves to the next higher place, or the next lower. What enters at the end is undefined.
 */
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

/* With AVX2, one shuffle across the whole vector takes twice as long on AMD as these two. */
INLINE vector halves_up(vector value)
{
#ifdef USE_AVX2
    const __m256i all = (__m256i)value;
    return (vector)_mm256_alignr_epi8(
        all, _mm256_inserti128_si256(all, _mm256_castsi256_si128(all), 1), 12);
#else
    return (vector)SHUFFLE((halves)value, HALVES - 1, 0, INNER_HALVES);
#endif
}

INLINE vector halves_down(vector value)
{
#ifdef USE_AVX2
    const __m256i all = (__m256i)value;
    return (vector)_mm256_alignr_epi8(_mm256_castsi128_si256(_mm256_extracti128_si256(all, 1)), all,
                                      4);
#else
    return (vector)SHUFFLE((halves)value, INNER_HALVES, HALVES - 1, 0);
#endif
}

#endif

/* That half of `value` is 0. */
INLINE vector with_half(vector value, size_t place, uint32_t half)
{
#ifdef USE_AVX2
    if (place == 0)
        return value | (vector)(halves){half};
#endif
    return value | (broadcast_half(half) & first_halves((uint32_t)place + 1) &
                    ~first_halves((uint32_t)place));
}

INLINE uint32_t half_at(vector value, size_t place)
{
    uint32_t all[HALVES];
    store(all, value);
    return all[place];
}

#ifdef USE_AVX2
/* Bit i is set if half i of the result has any of masks[i]. That result is all of `anywhere` ORed
 * together, but in halves 2 and 3 the first of `top`, and in 4 and 5 the last of `bottom`. */
INLINE unsigned test_halves(vector anywhere, vector top, vector bottom, halves masks)
{
    __m256i all = (__m256i)anywhere;
    all |= _mm256_permute2x128_si256(all, all, 1);
    all |= _mm256_shuffle_epi32(all, 0x4E);
    all |= _mm256_shuffle_epi32(all, 0xB1);
    all = _mm256_blend_epi32(all, _mm256_shuffle_epi32((__m256i)top, 0x00), 0x0C);
    all = _mm256_blend_epi32(all, _mm256_shuffle_epi32((__m256i)bottom, 0xFF), 0x30);
    return (unsigned)_mm256_movemask_ps(
        (__m256)_mm256_cmpgt_epi32(all & (__m256i)masks, _mm256_setzero_si256()));
}
#endif

#if defined(USE_AVX2) || defined(USE_AVX512)
/* A bit for each eighth of the vector that is not 0. With AVX2, no half may have its top bit set.
 */
INLINE uint64_t nonzero_eighths(vector value)
{
#ifdef USE_AVX2
    return (unsigned)_mm256_movemask_ps(
        (__m256)_mm256_cmpgt_epi32((__m256i)value, _mm256_setzero_si256()));
#else
    return nonzero_words(value);
#endif
}
#endif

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
