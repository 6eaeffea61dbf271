/* Counting on plain row-major words. */
#include "kernel/vector/adders.h"
#include "kernel/vector/entries.h"

/* The cells to the left and right of those at `words`, and `middle`. */
INLINE two_bits add_across(const uint64_t *words, vector middle)
{
    const vector cells = load(words);
    return full_add(middle, cells << 1 | load(words - 1) >> 63, cells >> 1 | load(words + 1) << 63);
}

void KERNEL(count_neighbours)(const uint64_t *const rows[3], size_t words, uint64_t *planes)
{
    for (size_t i = 0; i < words; i += WORDS) {
        const four_bits total = add_three(add_across(rows[1] + i, broadcast(0)),
                                          add_across(rows[0] + i, load(rows[0] + i)),
                                          add_across(rows[2] + i, load(rows[2] + i)));
        uint64_t sums[4][WORDS];
        memcpy(sums, &total, sizeof sums);
        for (size_t w = 0; w < WORDS; w++)
            for (size_t plane = 0; plane < 4; plane++)
                planes[4 * (i + w) + plane] = sums[plane][w];
    }
}

uint64_t KERNEL(count_bits)(const uint64_t *words, size_t count)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits += bg_count_bits(words[i]);
    return bits;
}
