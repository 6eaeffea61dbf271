/* The pixels of a picture of a world: a byte for each, which is an index into a palette. Encoding
 * them as a file is left to the caller. */
#ifndef BITGRID_PICTURE_H
#define BITGRID_PICTURE_H

#include <bitgrid/world.h>

enum { BG_LONGEST_PICTURE_SIDE = 1 << 20, BG_DENSITY_LEVELS = 128 };

typedef enum bg_theme {
    BG_THEME_DARK = 0, /* white cells on black, for a screen */
    BG_THEME_LIGHT = 1 /* black cells on white, for paper */
} bg_theme;

typedef struct bg_picture_options {
    size_t struct_size;
    /* The cells to draw, at most 2^62 a side and no further than that from the origin. Cells off
     * the board are dead. Default: the board along each bounded axis, and the bounding box of the
     * pattern along the others, which is empty if there are none. */
    const bg_rect *area;
    /* The scale; both default to 1. The area is divided from its top-left corner into squares of
     * `cells_per_square` cells a side, and each is drawn `pixels_per_square` pixels a side.
     *
     * If a square is one cell, its pixels are the cell's state: 0 if it is dead, 1 if it lives, and
     * more if it is dying. Larger squares make a density map. There a pixel is 0 only if all its
     * cells are dead, so that a lone cell shows at any scale. Otherwise it is
     * 1 + floor(126 * sqrt(d)), which is less than BG_DENSITY_LEVELS, where d is the share that
     * live of the square's cells within the area. With n states, a cell in a dying state s counts
     * as (n - s) / (n - 1) of a live one.
     *
     * Where the hash engine holds the cells, and those in the area are too many to list or
     * `sampled_rows` is set, a square of 64 cells a side or more is an estimate: cells may count
     * partly for a square that is up to half a square's side away from them. */
    uint64_t cells_per_square, pixels_per_square;
    /* Not 0: a quicker estimate, from only the top so many rows of cells in each square. */
    uint64_t sampled_rows;
    bg_theme theme; /* changes the palette, and never the pixels */
    /* If not NULL, receives the whole picture, row after row without gaps. */
    uint8_t *pixels;
    size_t pixel_capacity;
    /* If not NULL, is given each row from the top, on the thread that called the library. The
     * pixels are borrowed for the length of the callback, which must not change the world.
     * Returning false ends the call with BG_CANCELLED. */
    bool (*on_row)(void *context, uint64_t row, const uint8_t *pixels, size_t count);
    void *context;
} bg_picture_options;

typedef struct bg_picture_info {
    size_t struct_size;
    bg_rect area;           /* the cells that it shows */
    uint64_t width, height; /* in pixels; UINT64_MAX stands for anything larger too */
    /* Every pixel is less than `colour_count`, and `colours` has its red, green and blue. */
    uint64_t colour_count;
    uint8_t colours[256][3];
} bg_picture_info;

/* Draws the world, which no other thread may be using. The cells are counted as they stream past,
 * so neither the board nor the picture is held: the call needs 17 bytes for each pixel of a row.
 *
 * `info` may be NULL. As much of it as its `struct_size` covers is filled in before the first row
 * is drawn. With neither `pixels` nor `on_row`, nothing is drawn: call it so to learn the size.
 * Of `runtime`, which may be NULL, only the progress callback and its context are used.
 *
 * Fails with BG_ERROR_ARGUMENT for an area, scale or theme out of range or too small a
 * `pixel_capacity`, BG_ERROR_LIMIT rather than draw a side longer than BG_LONGEST_PICTURE_SIDE,
 * BG_ERROR_MEMORY, or BG_CANCELLED. The rows that were delivered before a failure are right. */
BG_API bg_status bg_world_draw(bg_world *world, const bg_picture_options *options,
                               const bg_runtime *runtime, bg_picture_info *info, bg_error *error);

#endif
