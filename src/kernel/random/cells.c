/* Random cells, 64 to a draw.
 *
 * Each cell has a 16-bit uniform number and lives if that is below the threshold. The numbers are
 * held as bit planes, two to a Philox block, and a cell is decided by the highest bit in which it
 * differs from the threshold. So the lower planes are drawn only while they can still matter. */
#include "kernel/random/philox.h"
#include "kernel/vector/entries.h"

enum { PLANES = 16 };

INLINE void draw_group(const round_keys *keys, uint32_t threshold, uint64_t wanted,
                       const uint64_t *places, vector cells[GROUP])
{
    vector undecided[GROUP], any = broadcast(UINT64_MAX);
    for (size_t i = 0; i < GROUP; i++) {
        cells[i] = broadcast(0);
        undecided[i] = broadcast(wanted);
    }
    uint64_t bits = (uint64_t)threshold << (64 - PLANES);
    for (uint32_t pair = PLANES / 2 - 1; bits && nonzero_words(any); pair--, bits <<= 2) {
        vector drawn[GROUP][2];
        draw_planes(keys, places, pair, BG_STREAM_FILL, drawn);
        any = broadcast(0);
        UNROLLED
        for (size_t i = 0; i < GROUP; i++) { /* A set bit of these planes is a 0. */
            compare_plane(~drawn[i][1], broadcast(-(bits >> 63)), &undecided[i], &cells[i]);
            compare_plane(~drawn[i][0], broadcast(-(bits >> 62 & 1)), &undecided[i], &cells[i]);
            any |= undecided[i];
        }
    }
}

void KERNEL(draw_cells)(bg_random_cells random, bg_word_block block, uint64_t wanted,
                        uint64_t *words)
{
    const size_t total = block.rows * block.words;
    if (random.threshold % (1U << PLANES) == 0) {
        memset(words, random.threshold ? 0xFF : 0, total * sizeof *words);
        return;
    }
    round_keys keys;
    expand_seed(random.seed, &keys);
    list_places(block, words); /* Their cells will replace them. */
    vector cells[GROUP];
    size_t done = 0;
    for (; done + GROUP_WORDS <= total; done += GROUP_WORDS) {
        draw_group(&keys, random.threshold, wanted, words + done, cells);
        memcpy(words + done, cells, sizeof cells);
    }
    if (done < total) {
        uint64_t places[GROUP_WORDS] = {0};
        memcpy(places, words + done, (total - done) * sizeof *words);
        draw_group(&keys, random.threshold, wanted, places, cells);
        memcpy(words + done, cells, (total - done) * sizeof *words);
    }
}
