/* A vector seen as unsigned counts of `size` bytes: 1, 2 or 4, and always a constant. */
#ifndef BG_KERNEL_RANGE_COUNTS_H
#define BG_KERNEL_RANGE_COUNTS_H

#include "kernel/vector/vector.h"

typedef uint8_t counts_8 __attribute__((vector_size(sizeof(vector))));
typedef uint16_t counts_16 __attribute__((vector_size(sizeof(vector))));
typedef uint32_t counts_32 __attribute__((vector_size(sizeof(vector))));

#define IN_COUNTS(size, a, operation, b)                                                           \
    ((size) == 1   ? (vector)((counts_8)(a)operation(counts_8)(b))                                 \
     : (size) == 2 ? (vector)((counts_16)(a)operation(counts_16)(b))                               \
                   : (vector)((counts_32)(a)operation(counts_32)(b)))

INLINE vector add_counts(unsigned size, vector a, vector b)
{
    return IN_COUNTS(size, a, +, b);
}

INLINE vector subtract_counts(unsigned size, vector a, vector b)
{
    return IN_COUNTS(size, a, -, b);
}

INLINE vector broadcast_count(unsigned size, uint32_t count)
{
    return size == 1   ? (vector)((counts_8){0} + (uint8_t)count)
           : size == 2 ? (vector)((counts_16){0} + (uint16_t)count)
                       : (vector)((counts_32){0} + count);
}

/* Bit i is set if count i of `a` is at most that of `b`. */
INLINE uint64_t counts_at_most(unsigned size, vector a, vector b)
{
#ifdef USE_AVX512
    return size == 1   ? _mm512_cmple_epu8_mask((__m512i)a, (__m512i)b)
           : size == 2 ? _mm512_cmple_epu16_mask((__m512i)a, (__m512i)b)
                       : _mm512_cmple_epu32_mask((__m512i)a, (__m512i)b);
#else
    uint64_t bits = match_bytes(IN_COUNTS(size, a, >, b), 0);
#ifdef USE_AVX2
    if (size > 1)
        return _pext_u64(bits, UINT64_MAX / bg_low_bits(size));
#endif
    /* Each round keeps every second bit. */
    for (; size > 1; size /= 2) {
        bits &= UINT64_MAX / 3;
        UNROLLED
        for (unsigned run = 1; run < sizeof(vector) / 2; run *= 2)
            bits = (bits | bits >> run) & UINT64_MAX / ((UINT64_C(1) << 2 * run) + 1);
    }
    return bits;
#endif
}

/* A vector of counts from as many bytes. */
INLINE vector widen_bytes(unsigned size, const uint8_t *bytes)
{
    if (size == 1)
        return load(bytes);
#if defined(USE_AVX512)
    return (vector)(size == 2 ? _mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)bytes))
                              : _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes)));
#elif defined(USE_AVX2)
    return (vector)(size == 2 ? _mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)bytes))
                              : _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes)));
#else
    uint8_t half __attribute__((vector_size(sizeof(vector) / 2)));
    uint8_t quarter __attribute__((vector_size(sizeof(vector) / 4)));
    memcpy(size == 2 ? (void *)&half : (void *)&quarter, bytes, sizeof(vector) / size);
    return size == 2 ? (vector) __builtin_convertvector(half, counts_16)
                     : (vector) __builtin_convertvector(quarter, counts_32);
#endif
}

#endif
