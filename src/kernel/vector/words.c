/* Counting on plain row-major words. */
#include "kernel/vector/entries.h"
#include "kernel/vector/row_major.h"

void KERNEL(count_neighbours)(const uint64_t *const rows[3], size_t words, uint64_t *planes)
{
    for (size_t i = 0; i < words; i += WORDS) {
        const four_bits total = count_around(rows[0] + i, rows[1] + i, rows[2] + i);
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
