#include "render/pictures/layout.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    /* A small board is enlarged to about so many pixels a side, but a cell to no more than 32. */
    ENLARGED_SIDE = 800,
    LARGEST_CELL = 32,
    /* All that a GIF can hold, and more than most viewers show of a PNG. */
    LONGEST_SIDE = 65535,
};

bg_world_info describe_world(const bg_world *world)
{
    bg_world_info info = {.struct_size = sizeof info};
    bg_world_describe(world, &info);
    return info;
}

/* With the default options, the library draws nothing and cannot fail. */
bg_rect area_of_world(bg_world *world)
{
    bg_picture_info info = {.struct_size = sizeof info};
    bg_world_draw(world, NULL, NULL, &info, NULL);
    return info.area;
}

bg_picture_options options_for_layout(const picture_layout *layout)
{
    return (bg_picture_options){.struct_size = sizeof(bg_picture_options),
                                .area = &layout->area,
                                .cells_per_square = layout->scale.cells,
                                .pixels_per_square = layout->scale.pixels,
                                .theme = layout->theme};
}

bg_status describe_picture(bg_world *world, const picture_layout *layout, bg_picture_info *info,
                           bg_error *error)
{
    const bg_picture_options options = options_for_layout(layout);
    info->struct_size = sizeof *info;
    return bg_world_draw(world, &options, NULL, info, error);
}

static picture_scale usual_scale(const bg_rect *area, const picture_limits *limits)
{
    const uint64_t side = bg_max(area->width, area->height);
    return (picture_scale){bg_clamp(ENLARGED_SIDE / side, 1, LARGEST_CELL),
                           bg_divide_up(side, limits->usual_side)};
}

static bool is_within(const picture_layout *layout, const picture_limits *limits)
{
    const uint64_t width = layout_width(layout), height = layout_height(layout);
    return bg_max(width, height) <= LONGEST_SIDE && width * height <= limits->most_pixels;
}

/* A binary search over the scales ... 1/3, 1/2, 1, 2, 3 ..., which are numbered ... -2, -1, 0, 1,
 * 2 ... */
picture_scale largest_scale(bg_rect area, const picture_limits *limits)
{
    int64_t fits = -2 * BG_FARTHEST, too_large = LONGEST_SIDE;
    picture_scale best = {1, 2 * BG_FARTHEST};
    while (too_large - fits > 1) {
        const int64_t middle = fits + (too_large - fits) / 2;
        const picture_layout layout = {area, .scale = {(uint64_t)bg_max_signed(1 + middle, 1),
                                                       (uint64_t)bg_max_signed(1 - middle, 1)}};
        if (is_within(&layout, limits)) {
            fits = middle;
            best = layout.scale;
        } else {
            too_large = middle;
        }
    }
    return best;
}

bg_status choose_layout(bg_rect area, picture_scale scale, const picture_limits *limits,
                        picture_layout *layout, bg_error *error)
{
    area.width = bg_max(area.width, 1);
    area.height = bg_max(area.height, 1);
    *layout = (picture_layout){area, .scale = scale.pixels ? scale : usual_scale(&area, limits)};
    if (is_within(layout, limits))
        return BG_OK;
    return BG_FAIL(error, BG_ERROR_LIMIT,
                   "%" PRIu64 "x%" PRIu64 " cells at --scale %s are too large for a %s; "
                   "give --scale %s or less, or leave it out",
                   area.width, area.height, describe_scale(scale).text, limits->format,
                   describe_scale(largest_scale(area, limits)).text);
}

scale_name describe_scale(picture_scale scale)
{
    scale_name name;
    snprintf(name.text, sizeof name.text, "%s%" PRIu64, scale.cells > 1 ? "1/" : "",
             bg_max(scale.pixels, scale.cells));
    return name;
}
