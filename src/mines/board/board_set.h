/* The boards that a job is to work on. */
#ifndef BG_MINES_BOARD_BOARD_SET_H
#define BG_MINES_BOARD_BOARD_SET_H

#include "job/job.h"

#include <bitgrid/mines.h>

/* A copy of the caller's bg_boards that has been checked, with what follows from it. */
typedef struct bg_board_set {
    bg_boards boards;
    uint64_t largest_cells, largest_words; /* of any one board */
    /* The cells that the start keeps free of mines, each as row * width + column, in rising
     * order. */
    uint32_t free_cells[9];
    size_t free_count;
    bool is_merging; /* the job only merges shards, so the caller's games are not to be read */
} bg_board_set;

/* Checks `boards`, and borrows its games. `long_job` may be NULL. */
bg_status bg_board_set_init(bg_board_set *set, const bg_boards *boards, const bg_long_job *long_job,
                            bg_error *error);

/* Moves the first click of random boards, to a cell that leaves room for the mines. A generator
 * follows that, and a change of the seed, from its next board on. */
void bg_set_first_click(bg_board_set *set, bg_move click);

bg_status bg_check_start(bg_start start, bg_error *error);
void bg_key_add_start(bg_packer *key, bg_start start);

/* Starts the key of the job named `job` with everything that decides which boards it has. */
void bg_write_board_set_key(const bg_board_set *set, const char *job, bg_packer *key);

/* Fails if the boards are too large to be played. */
bg_status bg_check_playable(const bg_board_set *set, bg_error *error);

/* Returns a job over the boards with its total, its chunk size and the memory for a generator
 * filled in. `cost` is the work for each cell, in units of the work of generating it. */
bg_job bg_board_set_job(const bg_board_set *set, uint64_t cost);

static inline bg_move bg_first_click(const bg_boards *boards, const bg_game *game)
{
    return game->move_count > 0 ? game->moves[0] : boards->first_click;
}

#endif
