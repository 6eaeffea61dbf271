/* What the player knows of a board, and the deductions that need only one number.
 *
 * Those come in rounds. A round finds what each number proves, given the flags and the open cells
 * from before it. A game takes about as many rounds as its board is long, so on a large board a
 * round looks only at the numbers beside what the last one changed. On a small board, a kernel
 * covers every word sooner than those could be listed. Both ways find the same in every round. */
#ifndef BG_MINES_SOLVER_DEDUCER_H
#define BG_MINES_SOLVER_DEDUCER_H

#include "kernel/kernel.h"
#include "mines/board/planes.h"
#include "mines/solver/counter.h"

/* What a player sees of a board, as planes (see kernel/mine_planes.h). A closed cell is any that is
 * not open; a hidden cell is a closed one that the player has not yet found to be a mine. */
typedef struct bg_view {
    bg_planes shape;
    uint32_t width, height;
    uint64_t mines;
    const uint64_t *open, *closed;
    const uint64_t *numbers[4]; /* clear where a cell is closed */
    /* Opens the cells that are set in the plane `cells`, and no others, even around a zero. Unless
     * `words` is NULL, it lists the `count` words that have any. Returns false if one is a mine. */
    bool (*click)(void *context, const uint64_t *cells, const uint32_t *words, size_t count);
    void *context;
} bg_view;

/* The neighbours of `place` that are set in `plane`, as a clue with 0 mines. */
bg_clue bg_cells_around(const bg_planes *shape, const uint64_t *plane, uint32_t place);

/* A plane, with a list of its words that are not 0, in no order. */
typedef struct bg_cell_set {
    uint64_t *plane;
    uint32_t *words;
    size_t count;
} bg_cell_set;

typedef enum bg_rounds { BG_ROUNDS_BY_SIZE, BG_ROUNDS_WHOLE, BG_ROUNDS_LOCAL } bg_rounds;

/* Starts as all zeros, and keeps its memory from one game to the next. */
typedef struct bg_deducer {
    /* Set by bg_list_clues: the unsatisfied numbers in the order of the board, and the hidden cells
     * and how many mines they have. Local rounds keep the last three up to date. */
    bg_clue *clues;
    size_t clue_count;
    uint64_t *hidden;
    uint64_t hidden_count, hidden_mines;

    bg_rounds rounds; /* may be set between games */
    bool is_local;
    const bg_view *view;
    const bg_kernel *kernel;
    bg_deduction known;
    bg_cell_set safe; /* whole rounds use only its plane */
    /* For local rounds: the numbers to look at in the next, and the mines found in this one. */
    bg_cell_set stale, mines;
    /* Open cells that are not known to be satisfied, and a bit for each word that may have any. */
    uint64_t *unsatisfied, *unsatisfied_words;
    uint64_t *planes;
    uint32_t *lists;
    size_t plane_capacity, list_capacity, clue_capacity;
} bg_deducer;

/* Borrows `view`, in which every cell must be closed, for the length of the game. */
bg_status bg_deducer_start(bg_deducer *deducer, const bg_view *view, const bg_kernel *kernel,
                           bg_error *error);
void bg_deducer_free(bg_deducer *deducer);

/* Runs a round, which flags mines and marks safe cells. Sets BG_FOUND_SAFE and BG_FOUND_MINE in
 * *found. The safe cells must be clicked before the next. */
bg_status bg_deduce(bg_deducer *deducer, bg_pacer *pacer, unsigned *found, bg_error *error);

/* For hidden cells that the player has decided on in other ways, after a round that found none. */
void bg_mark_safe(bg_deducer *deducer, uint32_t place);
void bg_flag(bg_deducer *deducer, uint32_t place);

/* Opens the cells that are marked safe. Returns false if one was a mine. */
bool bg_click_safe(bg_deducer *deducer);

/* After a round that found nothing. */
bg_status bg_list_clues(bg_deducer *deducer, bg_error *error);

/* Drops what is known of a cell that has gained or lost a mine, and is now closed. */
void bg_forget_cell(bg_deducer *deducer, uint32_t place);

#endif
