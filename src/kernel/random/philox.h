/* Philox (base/philox.h) for many words of a board at once. A word's *place* is its row above its
 * number in that row, and is the first half of the counter. A block of output is two bit planes of
 * the word's 64 cells. */
#ifndef BG_KERNEL_RANDOM_PHILOX_H
#define BG_KERNEL_RANDOM_PHILOX_H

#include "base/philox.h"
#include "kernel/vector/vector.h"

/* Vectors in flight at once, to hide the latency of the multiplications. */
enum { GROUP = BG_VECTOR_BITS == 512 ? 4 : 2, GROUP_WORDS = GROUP * WORDS };

typedef struct round_keys {
    vector halves[BG_PHILOX_ROUNDS][2];
} round_keys;

INLINE void expand_seed(uint64_t seed, round_keys *keys)
{
    for (uint64_t round = 0; round < BG_PHILOX_ROUNDS; round++) {
        keys->halves[round][0] = broadcast(seed + round * BG_PHILOX_KEY_STEP_0);
        keys->halves[round][1] = broadcast((seed >> 32) + round * BG_PHILOX_KEY_STEP_1);
    }
}

/* Each word is one more than the one before. */
INLINE vector counting_from(uint64_t first)
{
    static const uint64_t rising[BG_WIDEST_VECTOR] = {0, 1, 2, 3, 4, 5, 6, 7};
    return load(rising) + first;
}

INLINE void list_places(bg_word_block block, uint64_t *places)
{
    for (uint64_t row = 0; row < block.rows; row++, places += block.words) {
        const uint64_t first = (block.row + row) << 32 | block.word;
        vector next = counting_from(first);
        size_t word = 0;
        for (; word + WORDS <= block.words; word += WORDS, next += WORDS)
            store(places + word, next);
        for (; word < block.words; word++)
            places[word] = first + word;
    }
}

/* Philox's four 32-bit values, each in the low half of a word. The high halves hold anything. */
typedef struct philox_block {
    vector x[4];
} philox_block;

INLINE philox_block philox_round(philox_block in, const vector key[2])
{
    const vector first = multiply_halves(in.x[0], broadcast(BG_PHILOX_MULTIPLIER_0));
    const vector second = multiply_halves(in.x[2], broadcast(BG_PHILOX_MULTIPLIER_1));
    return (philox_block){
        {second >> 32 ^ (in.x[1] ^ key[0]), second, first >> 32 ^ (in.x[3] ^ key[1]), first}};
}

/* Two words for each counter. */
INLINE void run_philox(const round_keys *keys, const philox_block counters[GROUP],
                       vector words[GROUP][2])
{
    philox_block blocks[GROUP];
    UNROLLED
    for (size_t i = 0; i < GROUP; i++)
        blocks[i] = counters[i];
    UNROLLED
    for (size_t round = 0; round < BG_PHILOX_ROUNDS; round++) {
        UNROLLED
        for (size_t i = 0; i < GROUP; i++)
            blocks[i] = philox_round(blocks[i], keys->halves[round]);
    }
    UNROLLED
    for (size_t i = 0; i < GROUP; i++) {
        words[i][0] = (blocks[i].x[0] & UINT32_MAX) | blocks[i].x[1] << 32;
        words[i][1] = (blocks[i].x[2] & UINT32_MAX) | blocks[i].x[3] << 32;
    }
}

/* Planes 2 * `pair` and the next, for GROUP_WORDS places. */
INLINE void draw_planes(const round_keys *keys, const uint64_t *places, uint32_t pair,
                        uint32_t stream, vector planes[GROUP][2])
{
    philox_block blocks[GROUP];
    UNROLLED
    for (size_t i = 0; i < GROUP; i++) {
        const vector place = load(places + i * WORDS);
        blocks[i] = (philox_block){{place, place >> 32, broadcast(pair), broadcast(stream)}};
    }
    run_philox(keys, blocks, planes);
}

/* Compares numbers with a threshold in their next lower bit, which decides those that differ. */
INLINE void compare_plane(vector numbers, vector threshold, vector *undecided, vector *below)
{
    const vector decided = *undecided & (numbers ^ threshold);
    *below |= decided & threshold;
    *undecided ^= decided;
}

#endif
