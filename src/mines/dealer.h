/* Board number i, for any job on boards. */
#ifndef BG_MINES_DEALER_H
#define BG_MINES_DEALER_H

#include "job/job.h"
#include "mines/table.h"

/* Boards that have been checked. */
typedef struct bg_deck {
    bg_boards boards;
    uint64_t largest_cells, largest_words;
    /* The cells that are kept free, numbered row by row, in order. */
    uint32_t free_cells[9];
    size_t free_count;
    bool is_merging; /* and so without the caller's games */
} bg_deck;

/* `long_job` may be NULL. */
bg_status bg_read_deck(bg_deck *deck, const bg_boards *boards, const bg_long_job *long_job,
                       bg_error *error);

/* Begins an identity. */
void bg_identify_deck(const bg_deck *deck, const char *job, bg_packer *identity);

/* Fails if the boards are too large to be played. */
bg_status bg_check_playable(const bg_deck *deck, bg_error *error);

/* Fills in a job's size. `cost` is the work for each cell, where dealing is 1. */
bg_job bg_deck_job(const bg_deck *deck, uint64_t cost);

/* One for each thread. */
typedef struct bg_dealer {
    const bg_deck *deck;
    const bg_runtime *runtime;
    const bg_kernel *kernel;
    uint64_t *in_a_line, *mines;
    bg_table table;
    /* The last board that was dealt, with no bits set past its width. */
    bg_minefield field;
    bg_move first_click;
    bool is_first_click_safe; /* whether a player has been promised so */
} bg_dealer;

/* Free the dealer even if this fails. */
bg_status bg_dealer_init(bg_dealer *dealer, const bg_deck *deck, const bg_runtime *runtime,
                         bg_error *error);
void bg_dealer_free(bg_dealer *dealer);

bg_status bg_deal(bg_dealer *dealer, uint64_t board, bg_error *error);

#endif
