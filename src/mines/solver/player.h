/* The solver. It cannot cheat, because nothing that it is given leads to the mines: it learns about
 * the board only by clicking. */
#ifndef BG_MINES_SOLVER_PLAYER_H
#define BG_MINES_SOLVER_PLAYER_H

#include "mines/solver/deducer.h"

#include <bitgrid/mines.h>

/* A position that needs a guess: no cell is known to be safe. The cells that are known to be mines
 * have been taken out of `hidden` and of the puzzle. */
typedef struct bg_stuck_position {
    bg_planes shape;
    const uint64_t *hidden;
    bg_puzzle puzzle;
    const bg_counter *odds;
    const uint64_t *open;
} bg_stuck_position;

/* A position that takes more is played by a rough guess, so this decides the results of games. */
extern const bg_effort bg_player_effort;

typedef struct bg_guesser bg_guesser;

/* The solver's memory, which is reused from game to game. To make one, set `kernel` and `pacer`
 * and leave the rest zero. */
typedef struct bg_player {
    const bg_kernel *kernel;
    bg_pacer pacer;
    bg_deducer deducer;
    bg_counter counter;
    bg_guesser *guesser;
} bg_player;

typedef struct bg_game_record {
    bool won;
    uint64_t guesses; /* after the first click */
} bg_game_record;

/* Plays one game to its end. Under BG_STRATEGY_LOGIC a game that needs a guess ends there, and is
 * not won. */
bg_status bg_solve_view(bg_player *player, const bg_view *view, bg_move first_click,
                        bg_strategy strategy, bg_game_record *record, bg_error *error);

/* Plays on in a game without guesses that was stuck, and whose board has since been changed. */
bg_status bg_resume_view(bg_player *player, bg_game_record *record, bg_error *error);

void bg_player_free(bg_player *player);

#endif
