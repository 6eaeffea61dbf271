/* Which part of the plane a grid of characters shows. A character is twice as tall as it is wide.
 */
#ifndef BG_RENDER_TERMINAL_CAMERA_H
#define BG_RENDER_TERMINAL_CAMERA_H

#include "render/pictures/layout.h"

typedef struct camera {
    int64_t x, y; /* the cell in the middle */
    /* A pixel is the top or bottom half of a character, and so is square. `cells` is 1 or even,
     * because a Braille dot is half as wide as such a pixel. */
    picture_scale scale;
    uint64_t columns, rows; /* at least 1 */
} camera;

void resize_camera(camera *cam, uint64_t columns, uint64_t rows);

/* The cells that are shown. */
bg_rect camera_area(const camera *cam);

bool camera_holds(const camera *cam, const bg_rect *area);

/* Centres the area, as large as it fits. */
void fit_camera(camera *cam, const bg_rect *area);

/* Moves by an eighth of the screen along each axis. `right` and `down` are -1, 0 or 1. */
void pan_camera(camera *cam, int right, int down);

/* Each changes the scale by about a factor of two. */
void zoom_in(camera *cam);
void zoom_out(camera *cam);

#endif
