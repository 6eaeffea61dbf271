/* Which part of the plane a grid of characters shows. A character is twice as tall as it is wide.
 */
#ifndef BG_RENDER_CAMERA_H
#define BG_RENDER_CAMERA_H

#include "render/frame.h"

typedef struct camera {
    int64_t x, y; /* the cell in the middle */
    /* Its pixels are half-characters. `cells` is 1 or even, so that Braille can halve it. */
    picture_scale scale;
    uint64_t columns, rows; /* at least 1 */
} camera;

void resize_camera(camera *lens, uint64_t columns, uint64_t rows);

/* The cells that are shown. */
bg_rect camera_area(const camera *lens);

bool camera_holds(const camera *lens, const bg_rect *area);

/* Centres the area, as large as it fits. */
void fit_camera(camera *lens, const bg_rect *area);

/* By an eighth of the screen for each of `right` and `down`, which are -1, 0 or 1. */
void pan_camera(camera *lens, int right, int down);

/* By about a factor of two. */
void zoom_in(camera *lens);
void zoom_out(camera *lens);

#endif
