/* A world as rows of pixels, made as its cells stream past, so that no copy of it is held. */
#ifndef BG_RENDER_SHADES_H
#define BG_RENDER_SHADES_H

#include "render/frame.h"

/* A pixel is shade 0 only if all its cells are dead, so a lone cell shows at any scale. The other
 * shades go by the square root of the density, since settled Life is only 3% alive. */
enum { MOST_SHADES = 128 };

static inline unsigned count_shades(const picture_frame *frame)
{
    return frame->scale.cells == 1 ? 2 : MOST_SHADES;
}

/* Red, green and blue for each of the frame's shades. */
typedef struct palette {
    uint8_t colours[MOST_SHADES][3];
} palette;

palette palette_of(const picture_frame *frame);

typedef struct shading {
    picture_frame frame;
    /* Not 0: an estimate, from no more than this many rows of cells to a row of pixels. */
    uint64_t sampled_rows;
    /* For its progress callback. */
    const bg_runtime *runtime;
    /* Gets each row from the top: frame_width shades. */
    bg_status (*take_row)(void *context, const uint8_t *shades, bg_error *error);
    void *context;
} shading;

bg_status shade_world(bg_world *world, const shading *how, bg_error *error);

/* The same into frame_width by frame_height bytes; `take_row` and `context` are not used. */
bg_status shade_world_into(bg_world *world, shading how, uint8_t *pixels, bg_error *error);

#endif
