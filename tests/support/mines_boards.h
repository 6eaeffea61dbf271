/* The library's Minesweeper boards, as the model's. */
#ifndef TESTS_SUPPORT_MINES_BOARDS_H
#define TESTS_SUPPORT_MINES_BOARDS_H

#include "support/mines_model.h"

/* From seed 1, with the first click at 0,0. */
bg_boards random_boards(uint32_t width, uint32_t height, uint64_t mines, uint64_t count,
                        bg_start start);

plain_game unpacked_game(const bg_game *game);

/* An array of boards->count games. */
plain_game *generated_games(const bg_boards *boards, bg_play play, bg_reveal reveal);

/* In the cell and its neighbours. */
unsigned mines_around(const model *mines, uint32_t row, uint32_t column);

#endif
