/* The state of a game that is being judged by the rules in <bitgrid/judge.h>. It is three grids
 * with a bit for each cell: the mines, the zeros and the open cells. They are reused from one game
 * to the next. */
#ifndef BG_MINES_JUDGE_GAME_STATE_H
#define BG_MINES_JUDGE_GAME_STATE_H

#include "kernel/kernel.h"
#include "mines/board/flood.h"

typedef struct bg_game_state {
    const bg_kernel *kernel;
    const bg_runtime *runtime;
    bg_reveal reveal;

    bg_field_shape shape;
    uint64_t *mines;
    uint64_t *zeros; /* cells with no mine on or next to them */
    uint64_t *open;  /* with a spare row above and below, so that a ring need not check for edges */
    uint64_t moves;
    bool lost;
    size_t capacity; /* bytes at `mines`, where all three grids are allocated */
    bg_flood flood;
} bg_game_state;

/* Makes a state without a game. It borrows `runtime`, which must have been resolved. Until its
 * first game it holds no memory, so it may be copied, as for each thread; but long work reports
 * through `flood.pacer`, whose runtime must then be changed to one that the thread may call. */
bg_status bg_game_state_init(bg_game_state *state, const bg_runtime *runtime, bg_reveal reveal,
                             bg_error *error);
void bg_game_state_free(bg_game_state *state);

/* The memory that a game on a board of this shape needs. */
uint64_t bg_game_state_bytes(bg_field_shape shape);

/* A new game takes three steps: this makes room and clears `mines`, the caller sets the mines
 * there, and bg_game_state_start does the rest. */
bg_status bg_game_state_prepare(bg_game_state *state, bg_field_shape shape, bg_error *error);
bg_status bg_game_state_start(bg_game_state *state, bg_error *error);

/* All three steps for a game in memory, which has been checked, and then all its moves. */
bg_status bg_game_state_run(bg_game_state *state, const bg_game *game, bg_error *error);

/* Plays the moves on `field`, and removes those whose cell was open already. Updates *count. */
bg_status bg_drop_redundant_moves(bg_game_state *state, const bg_minefield *field, bg_move *moves,
                                  size_t *count, bg_error *error);

/* Opens what is around a cell with no mine next to it. */
bg_status bg_game_state_open_around(bg_game_state *state, bg_move move, bg_error *error);

/* Plays one move, which must be on the board. It does nothing once the game is lost. */
static inline bg_status bg_game_state_play(bg_game_state *state, bg_move move, bg_error *error)
{
    if (state->lost)
        return BG_OK;
    const size_t i = move.row * state->shape.stride + move.column / 64;
    const uint64_t cell = UINT64_C(1) << move.column % 64, was_open = state->open[i];
    state->moves++;
    state->lost = state->mines[i] & cell;
    state->open[i] = was_open | (cell & ~state->mines[i]);
    if (state->reveal == BG_REVEAL_RING && cell << 1 > 2) {
        /* The cell is at neither end of its word, so the ring around it lies within one word of
         * each row. If the cell opens nothing the ring is empty, and writing it anyway costs less
         * than a branch that cannot be predicted. */
        const uint64_t opens = state->zeros[i] & ~was_open & cell;
        const uint64_t ring = opens | opens << 1 | opens >> 1;
        uint64_t *middle = state->open + i;
        *(middle - state->shape.stride) |= ring;
        *middle |= ring;
        *(middle + state->shape.stride) |= ring;
        return BG_OK;
    }
    return state->zeros[i] & ~was_open & cell ? bg_game_state_open_around(state, move, error)
                                              : BG_OK;
}

bg_outcome bg_game_state_outcome(bg_game_state *state);

#endif
