/* A sheet of small pictures of patterns, each with a caption, drawn by gnuplot. */
#ifndef BG_RENDER_PLOTS_GALLERY_H
#define BG_RENDER_PLOTS_GALLERY_H

#include "base/error.h"

#include <bitgrid/picture.h>

/* A pattern with more cells a side than THUMBNAIL_SIDE becomes a density map. A line of a caption
 * with more letters than CAPTION_LETTERS is set smaller. */
enum { THUMBNAIL_SIDE = 80, CAPTION_LINES = 4, CAPTION_LETTERS = 26 };

typedef struct thumbnail {
    char caption[CAPTION_LINES][80]; /* the first line is the heading */
    const char *note;                /* for the corner of the frame; may be NULL */
    bg_picture_info info;
    uint8_t pixels[THUMBNAIL_SIDE * THUMBNAIL_SIDE];
} thumbnail;

typedef struct gallery {
    const char *title;
    const thumbnail *pictures;
    size_t count; /* with none, the sheet has only its title */
} gallery;

/* Sets all but the caption and the note. */
bg_status draw_thumbnail(bg_world *world, thumbnail *picture, bg_error *error);

/* `path` has passed check_figure, and gives the format. The file's name is `path` and `suffix`. */
bg_status write_gallery(const gallery *sheet, const char *path, const char *suffix,
                        bg_error *error);

#endif
