/* Minesweeper with a byte for each cell, judged one cell at a time. */
#ifndef TESTS_SUPPORT_MINES_MODEL_H
#define TESTS_SUPPORT_MINES_MODEL_H

#include "support/worlds.h"

typedef struct plain_game {
    model *mines;
    bg_move *moves;
    size_t move_count;
} plain_game;

/* No mines and no moves, but room for `most_moves`. */
plain_game empty_game(uint32_t width, uint32_t height, size_t most_moves);

/* From no mines to nothing else, and with moves that lose, win or stop short. */
plain_game random_game(rng *random, uint32_t width, uint32_t height);

bg_outcome judge_plainly(const plain_game *game, bg_reveal reveal);

/* The same game for bg_mines_judge. */
bg_game packed_game(const plain_game *game);

/* The classroom format: the count of games, then each of them. */
char *text_of_games(const plain_game *games, size_t count);

/* The lines that a game takes in that text. */
size_t lines_of_game(const plain_game *game);

void expect_outcome(bg_outcome outcome, bg_outcome expected);

#endif
