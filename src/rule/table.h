/* A rule's truth table: what becomes of the centre of each 3x3 block of cells.
 *
 * A block is nine bits, and bit 3 * row + column is a cell, so the top-left one is bit 0. */
#ifndef BG_RULE_TABLE_H
#define BG_RULE_TABLE_H

#include <stdbool.h>
#include <stdint.h>

enum { BG_NW, BG_N, BG_NE, BG_W, BG_CENTRE, BG_E, BG_SW, BG_S, BG_SE, BG_BLOCK_CELLS };
enum { BG_BLOCKS = 1 << BG_BLOCK_CELLS, BG_TABLE_WORDS = BG_BLOCKS / 64 };

/* A set of blocks. */
typedef struct bg_table {
    uint64_t words[BG_TABLE_WORDS];
} bg_table;

static inline bool bg_table_has(const bg_table *table, unsigned block)
{
    return table->words[block / 64] >> block % 64 & 1;
}

static inline void bg_table_add(bg_table *table, unsigned block)
{
    table->words[block / 64] |= UINT64_C(1) << block % 64;
}

/* A hexagonal grid is a square one that is sheared, so its cells lack two opposite corners. */
typedef enum bg_neighbourhood {
    BG_MOORE = 0,
    BG_VON_NEUMANN = 1,
    BG_HEXAGONAL = 2,
    BG_CIRCULAR = 3 /* beyond range 1 only, where the first two are a square and a diamond */
} bg_neighbourhood;

static inline unsigned bg_count_neighbours_in(bg_neighbourhood neighbourhood)
{
    return neighbourhood == BG_MOORE ? 8 : neighbourhood == BG_HEXAGONAL ? 6 : 4;
}

/* The cells of a block that are neighbours. */
unsigned bg_neighbour_mask(bg_neighbourhood neighbourhood);

/* The blocks that a rule of these counts (a bg_counts) brings or keeps to life. */
bg_table bg_table_of_counts(uint32_t counts, bg_neighbourhood neighbourhood);

/* The one with the fewest cells that has all those on which the table depends. */
bg_neighbourhood bg_smallest_neighbourhood(const bg_table *table);

/* One of the eight ways to lay a square down, as a sum of these. The swap of x with y comes first.
 */
typedef unsigned bg_orientation;
enum { BG_FLIP_X = 1, BG_FLIP_Y = 2, BG_SWAP_AXES = 4, BG_ORIENTATIONS = 8 };

unsigned bg_orient_block(unsigned block, bg_orientation orientation);
bg_table bg_orient_table(const bg_table *table, bg_orientation orientation);

bool bg_tables_equal(const bg_table *one, const bg_table *other);

#endif
