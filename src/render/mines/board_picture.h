/* A picture of a Minesweeper board: a face for each cell, the numbers of the rows and columns
 * beside them, and perhaps a frame round one cell. */
#ifndef BG_RENDER_MINES_BOARD_PICTURE_H
#define BG_RENDER_MINES_BOARD_PICTURE_H

#include "io/output.h"
#include "render/mines/cell_faces.h"
#include "render/mines/lettering.h"

#include <bitgrid/judge.h>

enum { LARGEST_CELL_SIDE = 256 };

/* The caller sets the first group of fields and zeroes the rest. Once the picture is laid out, it
 * sets the second, and may change that between one drawing and the next. */
typedef struct board_picture {
    uint32_t width, height; /* in cells */
    uint32_t side;          /* of a cell, in pixels; 0 to have one chosen */
    bool is_animated;
    const bg_runtime *runtime;

    uint8_t *faces;        /* row after row */
    const bg_move *marked; /* may be NULL */
    double progress;       /* from 0 to 1: the length of a bar below the board */

    bg_picture_info info;
    uint8_t *tiles; /* the pixels of each face */
    ink_layer above, beside;
} board_picture;

/* Chooses the size and takes the memory. Free the picture even if this fails. */
bg_status lay_out_board_picture(board_picture *picture, bg_error *error);
void free_board_picture(board_picture *picture);

/* Writes the info.width pixels of one row. */
void draw_board_row(const board_picture *picture, uint32_t y, uint8_t *pixels);

bg_status write_board_png(const board_picture *picture, bg_output *output, bg_error *error);

#endif
