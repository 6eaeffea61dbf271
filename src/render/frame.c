#include "render/frame.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    /* A small board grows to about this side, unless its cells would be larger than the second. */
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

bg_rect area_of_world(bg_world *world)
{
    const bg_world_info info = describe_world(world);
    bg_world_summary summary = {.struct_size = sizeof summary};
    if (!is_bounded(&info))
        bg_world_summarize(world, &summary);
    const bg_rect *box = &summary.bounding_box;
    return (bg_rect){info.width ? -(int64_t)(info.width / 2) : box->x,
                     info.height ? -(int64_t)(info.height / 2) : box->y,
                     info.width ? info.width : box->width, info.height ? info.height : box->height};
}

bg_rect join_areas(const bg_rect *one, const bg_rect *other)
{
    if (other->width == 0 || other->height == 0)
        return *one;
    if (one->width == 0 || one->height == 0)
        return *other;
    const int64_t x = bg_min_signed(one->x, other->x), y = bg_min_signed(one->y, other->y);
    return (bg_rect){
        x, y, bg_max((uint64_t)(one->x - x) + one->width, (uint64_t)(other->x - x) + other->width),
        bg_max((uint64_t)(one->y - y) + one->height, (uint64_t)(other->y - y) + other->height)};
}

static picture_scale usual_scale(const bg_rect *area, const picture_limits *limits)
{
    const uint64_t side = bg_max(area->width, area->height);
    return (picture_scale){bg_clamp(ENLARGED_SIDE / side, 1, LARGEST_CELL),
                           bg_divide_up(side, limits->usual_side)};
}

static bool is_within(const picture_frame *frame, const picture_limits *limits)
{
    const uint64_t width = frame_width(frame), height = frame_height(frame);
    return bg_max(width, height) <= LONGEST_SIDE && width * height <= limits->most_pixels;
}

/* Bisects a ladder whose rungs are ... 1/3, 1/2, 1, 2, 3 ..., with the scale 1 at rung 0. */
picture_scale largest_scale(bg_rect area, const picture_limits *limits)
{
    int64_t fits = -2 * FARTHEST_CELL, too_large = LONGEST_SIDE;
    picture_scale best = {1, 2 * FARTHEST_CELL};
    while (too_large - fits > 1) {
        const int64_t rung = fits + (too_large - fits) / 2;
        const picture_frame frame = {
            area, {(uint64_t)bg_max_signed(1 + rung, 1), (uint64_t)bg_max_signed(1 - rung, 1)}};
        if (is_within(&frame, limits)) {
            fits = rung;
            best = frame.scale;
        } else {
            too_large = rung;
        }
    }
    return best;
}

bg_status choose_frame(bg_rect area, picture_scale scale, const picture_limits *limits,
                       picture_frame *frame, bg_error *error)
{
    area.width = bg_max(area.width, 1);
    area.height = bg_max(area.height, 1);
    *frame = (picture_frame){area, scale.pixels ? scale : usual_scale(&area, limits)};
    if (is_within(frame, limits))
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
