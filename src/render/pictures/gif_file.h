/* GIFs that loop. */
#ifndef BG_RENDER_PICTURES_GIF_FILE_H
#define BG_RENDER_PICTURES_GIF_FILE_H

#include "io/output.h"
#include "render/pictures/layout.h"

typedef struct gif_file gif_file;

/* Fails if this build cannot write one. */
bg_status check_gif(bg_error *error);

/* For frames of this size and palette. Borrows the output. */
bg_status open_gif(const bg_picture_info *picture, bg_output *output, gif_file **gif,
                   bg_error *error);

/* Where to draw the next frame, row after row. */
uint8_t *pixels_of_gif(gif_file *gif);

bg_status add_gif_frame(gif_file *gif, uint16_t centiseconds, bg_error *error);

/* The same for frames that are worlds. It takes its palette from the world, but adds no frame.
 * Borrows the runtime and the output. */
bg_status start_gif(bg_world *world, const picture_layout *layout, const bg_runtime *runtime,
                    bg_output *output, gif_file **gif, bg_error *error);

bg_status add_to_gif(gif_file *gif, bg_world *world, bg_error *error);

/* Frees the GIF, which may be NULL, but not its output. Returns `written` unless that is BG_OK. */
bg_status finish_gif(gif_file *gif, bg_status written, bg_error *error);

#endif
