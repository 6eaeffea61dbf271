/* Bare logic operations, for measuring the ceiling. */
#include "kernel/vector/entries.h"

/* Enough independent chains to fill four ports at a latency of two cycles, with room to spare, yet
 * few enough to stay in sixteen registers. */
enum { CHAINS = 12, REPEATS = 8 };

uint64_t KERNEL(spin)(uint64_t rounds)
{
    vector chains[CHAINS], key = broadcast(rounds);
    UNROLLED
    for (size_t i = 0; i < CHAINS; i++)
        chains[i] = broadcast(i);
    for (uint64_t round = 0; round < rounds; round++) {
        UNROLLED
        for (size_t repeat = 0; repeat < REPEATS; repeat++) {
            UNROLLED
            for (size_t i = 0; i < CHAINS; i++) {
                chains[i] ^= key;
                OPAQUE(chains[i]);
            }
        }
    }
    return rounds * CHAINS * REPEATS;
}
