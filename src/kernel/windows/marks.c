/* The marks of the tiles that must be stepped in the next round: a byte for each tile. Marking and
 * then scanning is quicker than keeping a list, and gives the tiles in the order of memory. */
#include "kernel/vector/entries.h"

/* A branch for each link would be a guess. So the links of eight tiles are laid in a row, which has
 * a place for each bit of their eight bytes of changes, and one loop visits the bits that are set.
 */
enum { AT_ONCE = 8, PLACES = 8 };

/* Returns the bits that it could not deal with. */
INLINE uint64_t mark_some(const bg_tile_round *round, const uint32_t *list, size_t count,
                          uint64_t seeing)
{
    static const uint32_t no_links[PLACES];
    uint32_t links[AT_ONCE * PLACES];
    uint8_t *marks = round->marks;
    uint64_t left = 0;
    for (size_t i = 0; i < count; i++) {
        const bg_tile *tile = &round->tiles[list[i]];
        memcpy(links + i * PLACES, tile->at_edge ? no_links : tile->links, sizeof no_links);
    }
    for (; seeing; seeing &= seeing - 1) {
        const uint32_t other = links[bg_lowest_bit(seeing)];
        if (__builtin_expect(other != 0, 1))
            __atomic_store_n(&marks[other], 1, __ATOMIC_RELAXED); /* Threads may meet here. */
        else
            left |= seeing & -seeing;
    }
    return left;
}

void KERNEL(mark_tiles)(const bg_tile_round *round, const uint32_t *list, size_t count,
                        uint8_t *changes)
{
    for (size_t first = 0; round->marks && first < count; first += AT_ONCE) {
        uint64_t seeing;
        memcpy(&seeing, changes + first, sizeof seeing);
        seeing = bg_little_endian(seeing);
        seeing = bg_little_endian(count - first >= AT_ONCE
                                      ? mark_some(round, list + first, AT_ONCE, seeing)
                                      : mark_some(round, list + first, count - first,
                                                  seeing & bg_low_bits(PLACES * (count - first))));
        memcpy(changes + first, &seeing, sizeof seeing);
    }
}

size_t KERNEL(list_marked)(const uint8_t *marks, size_t count, uint32_t *list)
{
    uint32_t *end = list;
    for (size_t at = 0; at < count; at += 64) {
        uint64_t bits = 0;
        UNROLLED
        for (size_t i = 0; i < 64; i += sizeof(vector))
            bits |= match_bytes(load(marks + at + i), 1) << i;
        for (bits &= bg_low_bits(count - at) - (at == 0); bits; bits &= bits - 1)
            *end++ = (uint32_t)(at + bg_lowest_bit(bits));
    }
    return (size_t)(end - list);
}
