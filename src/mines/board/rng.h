/* Exactly uniform random numbers for one board, from Philox.
 *
 * A random word, read as a fraction below 1 and multiplied by n, has a whole part below n and a new
 * fraction. Multiplying that by the next limit gives the next number, so one word yields several,
 * as digits in a mixed radix. They are exactly uniform once a few of the 2^64 words are rejected
 * (Lemire's method, applied to the product of the limits). */
#ifndef BG_MINES_BOARD_RNG_H
#define BG_MINES_BOARD_RNG_H

#include "base/numbers.h"
#include "base/philox.h"

#include <stdbool.h>

typedef struct bg_rng {
    uint64_t seed;
    bg_philox_block counter;
    uint64_t spare; /* Philox gives two words at a time */
    bool has_spare;
} bg_rng;

/* A board's number takes 48 bits of the counter, and its draws the next 48. */
#define BG_MOST_BOARDS (UINT64_C(1) << 48)

static inline bg_rng bg_rng_for_board(uint64_t seed, uint64_t board, uint32_t stream)
{
    return (bg_rng){seed, {{0, (uint32_t)(board >> 32) << 16, (uint32_t)board, stream}}, 0, false};
}

static inline uint64_t bg_rng_word(bg_rng *rng)
{
    rng->has_spare = !rng->has_spare;
    if (!rng->has_spare)
        return rng->spare;
    const bg_philox_block block = bg_philox(rng->seed, rng->counter);
    rng->counter.x[1] += ++rng->counter.x[0] == 0;
    rng->spare = (uint64_t)block.x[3] << 32 | block.x[2];
    return (uint64_t)block.x[1] << 32 | block.x[0];
}

/* Returns a word for bg_take_digit, to be used with radices whose product is `product`. */
static inline uint64_t bg_rng_digits(bg_rng *rng, uint64_t product)
{
    uint64_t word = bg_rng_word(rng);
    while (word * product < product && word * product < -product % product)
        word = bg_rng_word(rng);
    return word;
}

/* Returns a number below `radix`, and leaves the rest of the word for the next. */
static inline uint64_t bg_take_digit(uint64_t *word, uint64_t radix)
{
    /* This hides the radix from GCC, which would otherwise keep a caller's loop counter in 128 bits
     * and multiply more slowly. */
    __asm__("" : "+r"(radix));
    const bg_wide product = (bg_wide)*word * radix;
    *word = (uint64_t)product;
    return (uint64_t)(product >> 64);
}

static inline uint64_t bg_rng_below(bg_rng *rng, uint64_t limit)
{
    uint64_t word = bg_rng_digits(rng, limit);
    return bg_take_digit(&word, limit);
}

#endif
