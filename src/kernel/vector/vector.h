/* The vector type and the few operations that C's operators lack. All intrinsics are here, in
 * vector/halves.h or in range/counts.h.
 *
 * Every file in the subfolders of kernel/ is compiled once for each instruction set, with:
 *   BG_KERNEL_NAME  a suffix for its symbols, such as avx2
 *   BG_KERNEL_ISA   its bg_isa
 *   BG_VECTOR_BITS  64, 128, 256 or 512; 512 implies logic with three inputs
 * Each operation has a portable form, so any width compiles and runs on any processor. */
#ifndef BG_KERNEL_VECTOR_VECTOR_H
#define BG_KERNEL_VECTOR_VECTOR_H

#include "base/numbers.h"
#include "kernel/stepper.h"

#include <string.h>

#if BG_VECTOR_BITS == 512 && defined(__AVX512F__)
#define USE_AVX512
#elif BG_VECTOR_BITS == 256 && defined(__AVX2__)
#define USE_AVX2
#elif BG_VECTOR_BITS == 128 && defined(__SSE2__)
#define USE_SSE2
#elif BG_VECTOR_BITS == 128 && defined(__aarch64__)
#define USE_NEON
#endif

#if defined(USE_NEON)
#include <arm_neon.h>
#elif defined(USE_SSE2)
#include <emmintrin.h>
#elif defined(USE_AVX2) || defined(USE_AVX512)
#include <immintrin.h>
#endif

#define JOIN_NAMES(name, suffix) bg_##name##_##suffix
#define EXPAND_NAMES(name, suffix) JOIN_NAMES(name, suffix)
#define KERNEL(name) EXPAND_NAMES(name, BG_KERNEL_NAME)

/* Circuits are built from small functions whose constant arguments must fold away. */
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

#define HAS_TERNARY_LOGIC (BG_VECTOR_BITS == 512)

enum { WORDS = BG_VECTOR_BITS / 64 };

#if BG_VECTOR_BITS == 64
typedef uint64_t vector;
#else
typedef uint64_t vector __attribute__((vector_size(BG_VECTOR_BITS / 8)));
#endif

INLINE vector broadcast(uint64_t word)
{
    return (vector){0} + word;
}

/* These two need no alignment. */
INLINE vector load(const void *from)
{
    vector loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

INLINE void store(void *to, vector value)
{
    memcpy(to, &value, sizeof value);
}

/* Hides a value from the optimiser, at no cost. */
#if BG_VECTOR_BITS == 64
#define OPAQUE(value) __asm__ volatile("" : "+r"(value))
#elif defined(USE_NEON)
#define OPAQUE(value) __asm__ volatile("" : "+w"(value))
#elif defined(USE_SSE2) || defined(USE_AVX2) || defined(USE_AVX512)
#define OPAQUE(value) __asm__ volatile("" : "+v"(value))
#else
#define OPAQUE(value) __asm__ volatile("" : "+m"(value))
#endif

#ifdef __clang__
#define SHUFFLE(value, ...) __builtin_shufflevector(value, value, __VA_ARGS__)
#else
#define SHUFFLE(value, ...) __builtin_shuffle(value, (__typeof__(value)){__VA_ARGS__})
#endif

/* Each word moves to the next higher place, or the next lower, in a circle. */
#if BG_VECTOR_BITS == 64
#define WORDS_UP(value) (value)
#define WORDS_DOWN(value) (value)
#elif BG_VECTOR_BITS == 128
#define WORDS_UP(value) SHUFFLE(value, 1, 0)
#define WORDS_DOWN(value) SHUFFLE(value, 1, 0)
#elif BG_VECTOR_BITS == 256
#define WORDS_UP(value) SHUFFLE(value, 3, 0, 1, 2)
#define WORDS_DOWN(value) SHUFFLE(value, 1, 2, 3, 0)
#else
#define WORDS_UP(value) SHUFFLE(value, 7, 0, 1, 2, 3, 4, 5, 6)
#define WORDS_DOWN(value) SHUFFLE(value, 1, 2, 3, 4, 5, 6, 7, 0)
#endif

/* For pick_words: the numbers of a word's two halves. */
INLINE uint64_t word_source(uint64_t word)
{
    return (2 * word + 1) << 32 | 2 * word;
}

/* Each word comes from the one that its place in `sources` names. */
INLINE vector pick_words(vector value, vector sources)
{
#if defined(USE_AVX512)
    return (vector)_mm512_permutexvar_epi32((__m512i)sources, (__m512i)value);
#elif defined(USE_AVX2)
    return (vector)_mm256_permutevar8x32_epi32((__m256i)value, (__m256i)sources);
#elif BG_VECTOR_BITS == 64
    (void)sources;
    return value;
#else
    vector picked;
    UNROLLED
    for (size_t i = 0; i < WORDS; i++)
        picked[i] = value[(uint32_t)sources[i] / 2];
    return picked;
#endif
}

/* The whole vector, rotated by one bit. */
INLINE vector rotate_up(vector value)
{
    return value << 1 | WORDS_UP(value) >> 63;
}

INLINE vector rotate_down(vector value)
{
    return value >> 1 | WORDS_DOWN(value) << 63;
}

/* a & ~b. Given the operators, GCC applies De Morgan's laws and needs a gate more. */
INLINE vector and_not(vector a, vector b)
{
#if defined(USE_AVX2)
    return (vector)_mm256_andnot_si256((__m256i)b, (__m256i)a);
#elif defined(USE_SSE2)
    return (vector)_mm_andnot_si128((__m128i)b, (__m128i)a);
#else
    return a & ~b;
#endif
}

/* Any function of three inputs: bit (a << 2 | b << 1 | c) of `table` is the result. */
#ifdef USE_AVX512
#define TERNARY(a, b, c, table)                                                                    \
    ((vector)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))
#else
INLINE vector portable_ternary(vector a, vector b, vector c, unsigned table)
{
    vector result = {0};
    UNROLLED
    for (unsigned i = 0; i < 8; i++)
        if (table >> i & 1)
            result |= (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c);
    return result;
}
#define TERNARY(a, b, c, table) portable_ternary(a, b, c, table)
#endif

/* Stops the compiler from merging the operation behind `value` into a three-input one. */
INLINE vector unfused(vector value)
{
#ifdef USE_AVX512
    __asm__("" : "+v"(value));
#endif
    return value;
}

/* The 64-bit products of the low halves of each word. */
INLINE vector multiply_halves(vector a, vector b)
{
#if defined(USE_AVX512)
    return (vector)_mm512_mul_epu32((__m512i)a, (__m512i)b);
#elif defined(USE_AVX2)
    return (vector)_mm256_mul_epu32((__m256i)a, (__m256i)b);
#elif defined(USE_SSE2)
    return (vector)_mm_mul_epu32((__m128i)a, (__m128i)b);
#elif defined(USE_NEON)
    return (vector)vmull_u32(vmovn_u64((uint64x2_t)a), vmovn_u64((uint64x2_t)b));
#else
    return (a & UINT32_MAX) * (b & UINT32_MAX);
#endif
}

/* Bit i is set if byte i, in memory order, equals `byte`. */
INLINE uint64_t match_bytes(vector bytes, unsigned char byte)
{
#if defined(USE_AVX512)
    return _mm512_cmpeq_epi8_mask((__m512i)bytes, _mm512_set1_epi8((char)byte));
#elif defined(USE_AVX2)
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8((__m256i)bytes, _mm256_set1_epi8((char)byte)));
#elif defined(USE_SSE2)
    return (uint16_t)_mm_movemask_epi8(_mm_cmpeq_epi8((__m128i)bytes, _mm_set1_epi8((char)byte)));
#else
    const uint64_t low_seven = UINT64_C(0x7F7F7F7F7F7F7F7F), gather = UINT64_C(0x0002040810204081);
    const vector differing = bytes ^ UINT64_MAX / 255 * byte;
    uint64_t top_bits[WORDS], matches = 0;
    store(top_bits, ~(((differing & low_seven) + low_seven) | differing | low_seven));
    for (size_t i = 0; i < WORDS; i++)
        matches |= bg_little_endian(top_bits[i]) * gather >> 56 << 8 * i;
    return matches;
#endif
}

/* Word i of the result is byte i of `bytes`. */
INLINE vector bytes_to_words(uint64_t bytes)
{
    static const uint64_t shifts[BG_WIDEST_VECTOR] = {0, 8, 16, 24, 32, 40, 48, 56};
    return broadcast(bytes) >> load(shifts) & UINT8_MAX;
}

/* Byte i, in memory order, is bit i of `bits`. */
INLINE vector bits_to_bytes(uint64_t bits)
{
#if defined(USE_AVX512)
    return (vector)_mm512_maskz_set1_epi8(bits, 1);
#elif defined(USE_AVX2)
    const uint64_t ones = UINT64_MAX / 255;
    const vector places = {0, ones, 2 * ones, 3 * ones}, each = broadcast(0x8040201008040201);
    const __m256i copies = _mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), (__m256i)places);
    return (vector)_mm256_min_epu8(copies & (__m256i)each, _mm256_set1_epi8(1));
#else
    /* Each word is filled with its own eight bits, and each byte then keeps one of them. */
    const uint64_t ones = UINT64_MAX / 255;
    vector copies = bytes_to_words(bits);
    copies |= copies << 8;
    copies |= copies << 16;
    copies |= copies << 32;
    return ((copies & bg_little_endian(UINT64_C(0x8040201008040201))) + 127 * ones) >> 7 & ones;
#endif
}

/* Bit i is set if word i is not 0. */
INLINE uint32_t nonzero_words(vector value)
{
#if defined(USE_AVX512)
    return _mm512_test_epi64_mask((__m512i)value, (__m512i)value);
#elif defined(USE_AVX2)
    return (uint32_t)_mm256_movemask_pd((__m256d)(value == 0)) ^ 15;
#else
    uint64_t words[WORDS];
    uint32_t found = 0;
    store(words, value);
    for (size_t i = 0; i < WORDS; i++)
        found |= (uint32_t)(words[i] != 0) << i;
    return found;
#endif
}

/* The bits of `word` that `mask` selects, moved together. `word` has no others. */
INLINE uint64_t compress_bits(uint64_t word, uint64_t mask)
{
#if defined(USE_AVX2) || defined(USE_AVX512)
    return _pext_u64(word, mask);
#else
    uint64_t packed = 0;
    for (; word; word &= word - 1)
        packed |= UINT64_C(1) << bg_count_bits(mask & (word ^ (word - 1)) >> 1);
    return packed;
#endif
}

/* The lowest `count` bits of the vector. */
INLINE vector low_bits(uint64_t count)
{
    uint64_t words[WORDS];
    for (uint64_t i = 0; i < WORDS; i++)
        words[i] = bg_low_bits(count - bg_min(count, 64 * i));
    return load(words);
}

INLINE uint64_t or_words(vector value)
{
    uint64_t words[WORDS], any = 0;
    store(words, value);
    for (size_t i = 0; i < WORDS; i++)
        any |= words[i];
    return any;
}

INLINE uint64_t sum_words(vector value)
{
    uint64_t words[WORDS], sum = 0;
    store(words, value);
    for (size_t i = 0; i < WORDS; i++)
        sum += words[i];
    return sum;
}

#endif
