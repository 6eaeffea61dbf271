/* Runs a game for the solver. The simulator holds the mines, answers the player's clicks, and shows
 * it only the cells that have been opened. */
#ifndef BG_MINES_SOLVER_SIMULATOR_H
#define BG_MINES_SOLVER_SIMULATOR_H

#include "mines/board/game_bytes.h"
#include "mines/solver/player.h"

typedef struct bg_simulator {
    bg_player player;
    bg_planes shape;
    bg_view view; /* of the last game */
    uint64_t *planes;
    size_t capacity;
    /* If the owner sets `keeps_moves`, `moves` has every cell that the last game opened, in order.
     * `lost_a_move` says that there was no memory for one. */
    bool keeps_moves, lost_a_move;
    bg_moves moves;
} bg_simulator;

/* Borrows `runtime`. */
void bg_simulator_init(bg_simulator *simulator, const bg_kernel *kernel, const bg_runtime *runtime);
void bg_simulator_free(bg_simulator *simulator);

/* Lets the player play `field`, which must have no bits set past its width. The other arguments are
 * as for bg_solve_view. */
bg_status bg_play_game(bg_simulator *simulator, const bg_minefield *field, bg_move first_click,
                       bg_strategy strategy, bg_game_record *record, bg_error *error);

/* For a game without guesses that is stuck: puts a mine on a cell or takes it off, and closes the
 * cell. Once there are as many mines as before, the player can play on with bg_resume_view. */
void bg_flip_mine(bg_simulator *simulator, bg_move cell);

#endif
