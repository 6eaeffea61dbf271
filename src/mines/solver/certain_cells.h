/* Finds the hidden cells of a caller's position that one number, or two that overlap, make certain.
 * Taking them out before counting splits the frontier into smaller and simpler components. */
#ifndef BG_MINES_SOLVER_CERTAIN_CELLS_H
#define BG_MINES_SOLVER_CERTAIN_CELLS_H

#include "mines/solver/counter.h"

#include <bitgrid/mines.h>

/* What a cell may be, besides a number and BG_HIDDEN. */
enum { BG_CERTAIN_SAFE = BG_HIDDEN + 1, BG_CERTAIN_MINE };

/* The clue of an open cell: its neighbours that are still BG_HIDDEN, and its number less the
 * settled mines around it. A place is an index into the position's cells. */
bg_clue bg_clue_at(const bg_position *position, uint32_t place);

/* Fills `cells` with a copy of the position's, in which the certain ones are marked. If it finds a
 * number that cannot be met, it stops and sets *faulty_place to that; otherwise to UINT32_MAX. It
 * allocates up to six bytes for each number that has a hidden neighbour. */
bg_status bg_find_certain_cells(const bg_position *position, bg_pacer *pacer, uint8_t *cells,
                                uint32_t *faulty_place, bg_error *error);

#endif
