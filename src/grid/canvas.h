/* A rectangle of row-major words, as a place to send spans. */
#ifndef BG_GRID_CANVAS_H
#define BG_GRID_CANVAS_H

#include "grid/span.h"

typedef struct bg_canvas {
    bg_rect area;
    uint64_t *words;
    size_t stride;
    unsigned
        extra_planes; /* further rectangles, each straight after the last row of the one before */
} bg_canvas;

/* Leaves alone any words between one row's end and the next row. */
void bg_canvas_clear(const bg_canvas *canvas);

/* Never fails, and drops the cells outside the area. */
bg_sink bg_canvas_sink(bg_canvas *canvas);

bg_status bg_canvas_send(const bg_canvas *canvas, bg_sink sink, bg_error *error);

#endif
