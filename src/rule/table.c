#include "rule/table.h"

#include "base/numbers.h"

#include <string.h>

unsigned bg_neighbour_mask(bg_neighbourhood neighbourhood)
{
    const unsigned sides = 1U << BG_N | 1U << BG_W | 1U << BG_E | 1U << BG_S;
    const unsigned hexagon = sides | 1U << BG_NW | 1U << BG_SE;
    return neighbourhood == BG_VON_NEUMANN ? sides
           : neighbourhood == BG_HEXAGONAL ? hexagon
                                           : hexagon | 1U << BG_NE | 1U << BG_SW;
}

/* A word at a time, since a sweep may make a quarter of a million tables. A block's first six cells
 * give its place in a word, and the last three say which word. */
bg_table bg_table_of_counts(uint32_t counts, bg_neighbourhood neighbourhood)
{
    static const uint64_t has_cell[] = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
                                        0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};
    const unsigned neighbours = bg_neighbour_mask(neighbourhood);
    /* Entry n is the word for blocks with n live neighbours in the cells that are still to come. */
    uint64_t by_rest[BG_BLOCK_CELLS];
    for (unsigned n = 0; n < BG_BLOCK_CELLS; n++)
        by_rest[n] = (counts >> n & 1 ? ~has_cell[BG_CENTRE] : 0) |
                     (counts >> (9 + n) & 1 ? has_cell[BG_CENTRE] : 0);
    for (unsigned cell = 0; cell < BG_COUNT_OF(has_cell); cell++)
        for (unsigned n = 0; neighbours >> cell & 1 && n + 1 < BG_BLOCK_CELLS; n++)
            by_rest[n] ^= (by_rest[n] ^ by_rest[n + 1]) & has_cell[cell];
    bg_table table;
    for (unsigned word = 0; word < BG_TABLE_WORDS; word++)
        table.words[word] = by_rest[bg_count_bits(word & neighbours >> BG_SW)];
    return table;
}

static bool depends_only_on(const bg_table *table, bg_neighbourhood neighbourhood)
{
    const unsigned seen = bg_neighbour_mask(neighbourhood) | 1U << BG_CENTRE;
    for (unsigned block = 0; block < BG_BLOCKS; block++)
        if (bg_table_has(table, block) != bg_table_has(table, block & seen))
            return false;
    return true;
}

bg_neighbourhood bg_smallest_neighbourhood(const bg_table *table)
{
    return depends_only_on(table, BG_VON_NEUMANN) ? BG_VON_NEUMANN
           : depends_only_on(table, BG_HEXAGONAL) ? BG_HEXAGONAL
                                                  : BG_MOORE;
}

/* The octal masks have a digit for each row, the bottom one first. */
unsigned bg_orient_block(unsigned block, bg_orientation orientation)
{
    if (orientation & BG_SWAP_AXES)
        block = (block & 0421) | (block & 0042) << 2 | (block & 0210) >> 2 | (block & 0004) << 4 |
                (block & 0100) >> 4;
    if (orientation & BG_FLIP_X)
        block = (block & 0222) | (block & 0111) << 2 | (block & 0444) >> 2;
    if (orientation & BG_FLIP_Y)
        block = (block & 0070) | (block & 0007) << 6 | (block & 0700) >> 6;
    return block;
}

bg_table bg_orient_table(const bg_table *table, bg_orientation orientation)
{
    bg_table oriented = {0};
    for (unsigned block = 0; block < BG_BLOCKS; block++)
        if (bg_table_has(table, block))
            bg_table_add(&oriented, bg_orient_block(block, orientation));
    return oriented;
}

bool bg_tables_equal(const bg_table *one, const bg_table *other)
{
    return memcmp(one->words, other->words, sizeof one->words) == 0;
}
