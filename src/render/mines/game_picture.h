/* A game of Minesweeper as a picture of its end, or as an animation of its moves. */
#ifndef BG_RENDER_MINES_GAME_PICTURE_H
#define BG_RENDER_MINES_GAME_PICTURE_H

#include "render/mines/board_picture.h"

/* `picture` is laid out for the game's board, and decides whether this writes a GIF or a PNG. */
bg_status write_game_picture(const bg_game *game, bg_reveal reveal, board_picture *picture,
                             bg_output *output, bg_error *error);

/* Writes a face for each cell: FACE_MINE, or FACE_OPEN with its number. */
bg_status uncover_board(const bg_minefield *field, const bg_runtime *runtime, uint8_t *faces,
                        bg_error *error);

#endif
