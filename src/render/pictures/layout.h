/* The layout of a picture: which cells it holds and how they are drawn. The program chooses
 * that to suit the file format, and the library (bitgrid/picture.h) makes the pixels. */
#ifndef BG_RENDER_PICTURES_LAYOUT_H
#define BG_RENDER_PICTURES_LAYOUT_H

#include "base/error.h"
#include "base/geometry.h"

#include <bitgrid/picture.h>

/* A square of `cells` a side is drawn as one of `pixels` a side. One of the two is 1. */
typedef struct picture_scale {
    uint64_t pixels, cells;
} picture_scale;

/* The squares start at the area's top-left corner, so the last ones may be cut short. */
typedef struct picture_layout {
    bg_rect area;
    picture_scale scale;
    bg_theme theme;
} picture_layout;

typedef struct picture_limits {
    const char *format;
    uint64_t usual_side;  /* a longer side is reduced, unless a scale is asked for */
    uint64_t most_pixels; /* no picture may have more, whatever its scale */
} picture_limits;

static inline uint64_t pixels_for(uint64_t cells, picture_scale scale)
{
    return bg_multiply_saturating(bg_divide_up(cells, scale.cells), scale.pixels);
}

static inline uint64_t layout_width(const picture_layout *layout)
{
    return pixels_for(layout->area.width, layout->scale);
}

static inline uint64_t layout_height(const picture_layout *layout)
{
    return pixels_for(layout->area.height, layout->scale);
}

bg_world_info describe_world(const bg_world *world);

static inline bool is_bounded(const bg_world_info *info)
{
    return info->width != 0 && info->height != 0;
}

/* The board along each bounded axis and the live cells along the others. It is empty if those
 * others have none. */
bg_rect area_of_world(bg_world *world);

/* The options with which bg_world_draw draws the layout, which they borrow. */
bg_picture_options options_for_layout(const picture_layout *layout);

/* Gives the size and the palette of the layout's picture, without drawing it. */
bg_status describe_picture(bg_world *world, const picture_layout *layout, bg_picture_info *info,
                           bg_error *error);

/* The largest scale at which the area, which must not be empty, stays within the limits. */
picture_scale largest_scale(bg_rect area, const picture_limits *limits);

/* A zero `scale` is chosen to suit the area; any other is refused if the picture would be too
 * large. An empty area becomes one dead cell. The layout is filled in even if it is refused. */
bg_status choose_layout(bg_rect area, picture_scale scale, const picture_limits *limits,
                        picture_layout *layout, bg_error *error);

/* "4" or "1/8", as --scale takes it. */
typedef struct scale_name {
    char text[24];
} scale_name;

scale_name describe_scale(picture_scale scale);

#endif
