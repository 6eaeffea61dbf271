/* What a Minesweeper cell can look like, and the palette for it. */
#ifndef BG_RENDER_MINES_CELL_FACES_H
#define BG_RENDER_MINES_CELL_FACES_H

#include <bitgrid/picture.h>

/* A face fits into a byte. To the first two, add the cell's number. */
enum {
    FACE_OPEN = 0,
    FACE_COVERED = FACE_OPEN + 9, /* the number shows faintly; with 0 the cell is plain */
    FACE_MINE = FACE_COVERED + 9,
    FACE_HIT_MINE,
    FACE_SAFE,
    FACE_PER_CENT, /* add 0 to 100, which stand for less than 1 and more than 99 */
    FACES = FACE_PER_CENT + 101
};

/* For a hidden cell with this chance of a mine. Rounding never makes a risk look certain. */
uint8_t face_of_chance(double chance);

/* Writes the face's side * side pixels. In a cell too small for writing, only colours are left. */
void draw_face(uint8_t face, uint32_t side, uint8_t *pixels);

/* Sets the picture's colours, of which the other calls here give the numbers. */
void set_face_palette(bg_picture_info *picture);

/* A pixel around the cells, with from 0 to 255 of ink on it; and one of the frame round a cell. */
uint8_t margin_pixel(uint8_t cover);
uint8_t marker_pixel(void);

#endif
