/* Interleaving two vectors, and taking them apart again. */
#ifndef BG_KERNEL_VECTOR_ZIP_H
#define BG_KERNEL_VECTOR_ZIP_H

#include "kernel/vector/halves.h"

/* Two vectors that stand for one of twice the length. */
typedef struct vector_pair {
    vector first, second;
} vector_pair;

#if BG_VECTOR_BITS == 64

/* The halves of `a` and `b` in turns. */
INLINE vector_pair zip_halves(vector a, vector b)
{
    uint32_t from[2][2];
    store(from[0], a);
    store(from[1], b);
    return (vector_pair){load((const uint32_t[]){from[0][0], from[1][0]}),
                         load((const uint32_t[]){from[0][1], from[1][1]})};
}

/* The first half of each word of `a`, and then of `b`. */
INLINE vector even_halves(vector a, vector b)
{
    return zip_halves(a, b).first;
}

/* The same for words; and the even words of both, and the odd ones. */
INLINE vector_pair zip_words(vector a, vector b)
{
    return (vector_pair){a, b};
}

INLINE vector_pair unzip_words(vector a, vector b)
{
    return (vector_pair){a, b};
}

#else

#ifdef __clang__
#define SHUFFLE_TWO(a, b, ...) (vector) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE_TWO(a, b, ...) (vector) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#endif

/* The places that a shuffle takes: n in turns from two vectors of `length`, or every second. */
#define ZIP_2(from, length) from, (from) + (length)
#define ZIP_4(from, length) ZIP_2(from, length), ZIP_2((from) + 1, length)
#define ZIP_8(from, length) ZIP_4(from, length), ZIP_4((from) + 2, length)
#define ZIP_16(from, length) ZIP_8(from, length), ZIP_8((from) + 4, length)
#define UNZIP_2(from) from, (from) + 2
#define UNZIP_4(from) UNZIP_2(from), UNZIP_2((from) + 4)
#define UNZIP_8(from) UNZIP_4(from), UNZIP_4((from) + 8)
#define UNZIP_16(from) UNZIP_8(from), UNZIP_8((from) + 16)

#if BG_VECTOR_BITS == 128
#define FOR_WORDS(places) places##_2
#define FOR_HALVES(places) places##_4
#elif BG_VECTOR_BITS == 256
#define FOR_WORDS(places) places##_4
#define FOR_HALVES(places) places##_8
#else
#define FOR_WORDS(places) places##_8
#define FOR_HALVES(places) places##_16
#endif

INLINE vector_pair zip_halves(vector a, vector b)
{
    return (vector_pair){SHUFFLE_TWO((halves)a, (halves)b, FOR_HALVES(ZIP)(0, HALVES)),
                         SHUFFLE_TWO((halves)a, (halves)b, FOR_HALVES(ZIP)(WORDS, HALVES))};
}

INLINE vector even_halves(vector a, vector b)
{
    return SHUFFLE_TWO((halves)a, (halves)b, FOR_HALVES(UNZIP)(0));
}

INLINE vector_pair zip_words(vector a, vector b)
{
    return (vector_pair){SHUFFLE_TWO(a, b, FOR_WORDS(ZIP)(0, WORDS)),
                         SHUFFLE_TWO(a, b, FOR_WORDS(ZIP)(WORDS / 2, WORDS))};
}

INLINE vector_pair unzip_words(vector a, vector b)
{
    return (vector_pair){SHUFFLE_TWO(a, b, FOR_WORDS(UNZIP)(0)),
                         SHUFFLE_TWO(a, b, FOR_WORDS(UNZIP)(1))};
}

#endif

#endif
