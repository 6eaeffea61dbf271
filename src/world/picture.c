/* What a picture shows, its size and its palette. picture_rows.c makes its pixels. */
#include "base/error.h"
#include "base/geometry.h"
#include "base/sized.h"
#include "world/picture_rows.h"
#include "world/world.h"

#include <inttypes.h>
#include <string.h>

/* The width of the whole plane. */
#define LONGEST_AREA_SIDE (2 * BG_FARTHEST)

static bg_rect default_area(bg_world *world)
{
    bg_world_info info = {.struct_size = sizeof info};
    bg_world_describe(world, &info);
    const bg_rect box = info.width && info.height ? (bg_rect){0} : bg_world_bounds(world);
    const bg_rect board = bg_centred(info.width, info.height);
    const bg_rect *across = info.width ? &board : &box;
    const bg_rect *down = info.height ? &board : &box;
    return (bg_rect){across->x, down->y, across->width, down->height};
}

enum { SEGMENTS = 4 };

/* The gradient ends in the colour of a live cell. At every step its brightness moves further from
 * the background's, so that it can be read in grey too. It starts far from the background, because
 * a lone pixel has to stand out. */
typedef struct theme {
    uint8_t background[3], stops[SEGMENTS + 1][3];
} theme;

static const theme themes[] = {
    [BG_THEME_DARK] =
        {{14, 17, 24},
         {{72, 104, 240}, {32, 176, 208}, {96, 216, 128}, {240, 224, 96}, {255, 252, 240}}},
    [BG_THEME_LIGHT] = {{255, 255, 255},
                        {{244, 168, 56}, {228, 96, 64}, {176, 48, 120}, {88, 40, 152}, {0, 0, 0}}},
};

/* The colour that is `place` / `steps` segments along the gradient, short of its end. */
static void mix_colour(const theme *look, uint64_t place, uint64_t steps, uint8_t colour[3])
{
    const uint8_t *from = look->stops[place / steps], *to = look->stops[place / steps + 1];
    const uint64_t along = place % steps;
    for (size_t i = 0; i < 3; i++)
        colour[i] = (uint8_t)((from[i] * (steps - along) + to[i] * along) / steps);
}

/* Densities climb the whole gradient. Dying cells go down it as they age, and leave out its last
 * segment, so that even the youngest of many states differs from a live cell. */
static void fill_palette(bg_picture_info *picture, const theme *look, bool has_densities)
{
    const uint64_t last = picture->colour_count - 1, steps = last - 1;
    memcpy(picture->colours[0], look->background, sizeof look->background);
    memcpy(picture->colours[has_densities ? last : 1], look->stops[SEGMENTS], sizeof *look->stops);
    for (uint64_t step = 0; step < steps; step++)
        mix_colour(look, step * (has_densities ? SEGMENTS : SEGMENTS - 1), steps,
                   picture->colours[has_densities ? 1 + step : last - step]);
}

static uint64_t count_pixels(uint64_t cells, const bg_picture_options *options)
{
    return bg_multiply_saturating(bg_divide_up(cells, options->cells_per_square),
                                  options->pixels_per_square);
}

/* An area may reach past the end of the plane, as a view that is centred near that end does. */
static bg_status read_options(const bg_picture_options *given, bg_picture_options *options,
                              bg_error *error)
{
    const bg_rect plane = bg_everywhere(), reach = bg_expand(&plane, BG_FARTHEST);
    BG_TRY(bg_sized_read(options, sizeof *options, given, error));
    const bg_rect *area = options->area;
    if (area &&
        (!bg_contains(&reach, area) || bg_max(area->width, area->height) > LONGEST_AREA_SIDE))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "the area of a picture must lie within 2^62 cells of the origin, and be at "
                       "most 2^62 a side");
    if (options->cells_per_square > LONGEST_AREA_SIDE)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "a pixel can stand for at most 2^62 cells a side");
    if ((unsigned)options->theme >= BG_COUNT_OF(themes))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "there is no theme %d", (int)options->theme);
    options->cells_per_square = bg_max(options->cells_per_square, 1);
    options->pixels_per_square = bg_max(options->pixels_per_square, 1);
    return BG_OK;
}

static bg_status check_size(const bg_picture_info *picture, const bg_picture_options *options,
                            bg_error *error)
{
    if (bg_max(picture->width, picture->height) > BG_LONGEST_PICTURE_SIDE)
        return BG_FAIL(error, BG_ERROR_LIMIT,
                       "a picture can be at most %d pixels a side; reduce its scale or its area",
                       BG_LONGEST_PICTURE_SIDE);
    if (options->pixels && options->pixel_capacity < picture->width * picture->height)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "the picture has %" PRIu64 "x%" PRIu64 " pixels, but there is room for %zu",
                       picture->width, picture->height, options->pixel_capacity);
    return BG_OK;
}

bg_status bg_world_draw(bg_world *world, const bg_picture_options *given_options,
                        const bg_runtime *given_runtime, bg_picture_info *info, bg_error *error)
{
    bg_picture_options options;
    bg_runtime runtime;
    BG_TRY(read_options(given_options, &options, error));
    BG_TRY(bg_sized_read(&runtime, sizeof runtime, given_runtime, error));
    const bg_rect area = options.area ? *options.area : default_area(world);
    const bool has_densities = options.cells_per_square > 1;
    bg_picture_info picture = {.area = area,
                               .width = count_pixels(area.width, &options),
                               .height = count_pixels(area.height, &options),
                               .colour_count = has_densities ? BG_DENSITY_LEVELS
                                                             : bg_states_of(&world->setup.rule)};
    fill_palette(&picture, &themes[options.theme], has_densities);
    const bool draws = (options.pixels || options.on_row) && !bg_is_empty(&area);
    if (draws)
        BG_TRY(check_size(&picture, &options, error));
    if (info)
        bg_sized_write(info, &picture, sizeof picture);
    options.area = &area;
    return draws ? bg_draw_rows(world, &options, &runtime, error) : BG_OK;
}
