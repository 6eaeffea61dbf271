/* Rows of bits in row-major words, the lowest bit first. */
#ifndef BG_GRID_BITS_H
#define BG_GRID_BITS_H

#include "base/error.h"
#include "base/numbers.h"

#include <stddef.h>

static inline size_t bg_words_for(uint64_t bits)
{
    return bg_divide_up(bits, 64);
}

/* The x of the first cell of the word that holds cell `x`. */
static inline int64_t bg_word_start(int64_t x)
{
    return x - (int64_t)((uint64_t)x % 64);
}

/* `count` bits, from 1 to 64, starting at bit `first`. Reads only the words that they are in. */
static inline uint64_t bg_get_bits(const uint64_t *words, uint64_t first, uint64_t count)
{
    const uint64_t shift = first % 64;
    uint64_t bits = words[first / 64] >> shift;
    if (shift > 0 && shift + count > 64)
        bits |= words[first / 64 + 1] << (64 - shift);
    return bits & bg_low_bits(count);
}

static inline bool bg_get_bit(const uint64_t *words, uint64_t at)
{
    return words[at / 64] >> at % 64 & 1;
}

static inline void bg_set_bit(uint64_t *words, uint64_t at)
{
    words[at / 64] |= UINT64_C(1) << at % 64;
}

/* Sets in `to` the bits that are set in `from`. Touches only the words that the bits are in. */
void bg_or_bits(uint64_t *to, uint64_t to_bit, const uint64_t *from, uint64_t from_bit,
                uint64_t count);

/* Fails unless a caller's rows, `stride` words apart, have room for `width` cells. */
bg_status bg_check_stride(size_t stride, uint64_t width, bg_error *error);

/* The bits of a row's last word that are cells. */
static inline uint64_t bg_last_word_mask(uint64_t width)
{
    return bg_low_bits((width - 1) % 64 + 1);
}

/* Eight bytes, each 0 or 1, as eight bits. */
static inline uint64_t bg_bytes_to_bits(uint64_t bytes)
{
    return bytes * UINT64_C(0x0102040810204080) >> 56;
}

#endif
