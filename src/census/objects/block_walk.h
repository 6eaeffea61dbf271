/* Visits every cell that is in a figure or next to it, with the 3x3 block (rule/table.h) around it.
 *
 * The cells that have one of the figure's at a given place in their block are the figure itself,
 * moved by a step. So the walk merges nine moved copies of a sorted list, and needs no memory. */
#ifndef BG_CENSUS_OBJECTS_BLOCK_WALK_H
#define BG_CENSUS_OBJECTS_BLOCK_WALK_H

#include "grid/points.h"
#include "rule/table.h"

/* Starts as a figure and zeros. */
typedef struct bg_block_walk {
    bg_figure figure;
    size_t passed[BG_BLOCK_CELLS]; /* how many cells of each copy have been visited */
    bg_point centre;
    unsigned live, dying; /* the block around it, as two sets of places */
} bg_block_walk;

/* Moves on to the next cell, or returns false if there is none. */
bool bg_next_block(bg_block_walk *walk);

/* Which of the figure's cells is at a place that is live or dying. */
static inline size_t bg_cell_in_block(const bg_block_walk *walk, unsigned place)
{
    return walk->passed[place] - 1;
}

#endif
