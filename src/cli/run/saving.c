#include "cli/run/saving.h"

#include "cli/core/values.h"
#include "cli/output/console.h"
#include "cli/output/destinations.h"
#include "cli/output/extensions.h"
#include "io/target.h"
#include "render/pictures/gif_file.h"
#include "render/pictures/png_file.h"

#include <bitgrid/files.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* We write a PNG a row at a time, but whatever shows it has to hold all of it. The limits for a GIF
 * are lower, because it has many frames. */
static const picture_limits png_limits = {"PNG", 2048, UINT64_C(1) << 28};
static const picture_limits gif_limits = {"GIF", 1024, UINT64_C(1) << 24};

static bool asks_for(const save_request *request, const char *extension)
{
    if (request->format)
        return bg_text_equals(request->format, extension + 1) ||
               bg_text_equals(request->format, extension);
    return bg_text_ends_with(request->path, extension);
}

/* A decimal below 1 stands for the nearest 1/N, if it is as near as 0.33 is to 1/3. */
static bool scan_reduction(const char *text, uint64_t *cells)
{
    double value;
    if (bg_text_starts_with(text, "1/"))
        return parse_count("scale", text + 2, 1, BG_FARTHEST, cells, NULL) == BG_OK;
    if (parse_decimal("scale", text, &value, NULL) != BG_OK || value < 0x1p-61 || value >= 1)
        return false;
    *cells = (uint64_t)round(1 / value);
    return fabs(value * (double)*cells - 1) < 0.025;
}

/* The form 1:8 is not accepted, because it means enlarging in Golly but reducing on a map. */
static bg_status parse_scale(const char *text, picture_scale *scale, bg_error *error)
{
    char number[64];
    const size_t length = strlen(text) - bg_text_ends_with(text, "x");
    snprintf(number, sizeof number, "%.*s", length < sizeof number ? (int)length : 0, text);
    *scale = (picture_scale){1, 1};
    if (parse_count("scale", number, 1, UINT64_MAX, &scale->pixels, NULL) == BG_OK ||
        scan_reduction(number, &scale->cells))
        return BG_OK;
    return BG_FAIL(error, BG_ERROR_ARGUMENT,
                   "--scale takes a whole number of pixels to a cell, such as 4, or one over a "
                   "whole number, such as 1/8 or 0.125, not '%.60s'",
                   text);
}

bg_status read_save_request(const arguments *given, const char *path, save_request *request,
                            bg_error *error)
{
    static const char *const for_pictures[] = {"scale", "region", "theme"};
    const char *scale = option_text(given, "scale");
    *request = (save_request){.path = path, .format = option_text(given, "format")};
    if (path && asks_for(request, ".png"))
        request->kind = SAVE_PNG;
    if (path && asks_for(request, ".gif"))
        request->kind = SAVE_GIF;
    for (size_t i = 0; request->kind == SAVE_PATTERN && i < BG_COUNT_OF(for_pictures); i++)
        if (has_option(given, for_pictures[i]))
            return BG_FAIL(error, BG_ERROR_ARGUMENT, "--%s is for pictures; save a .png or a .gif",
                           for_pictures[i]);
    unsigned theme = BG_THEME_DARK;
    BG_TRY(option_choice(given, "theme", "dark|light", &theme, error));
    request->theme = (bg_theme)theme;
    BG_TRY(option_region(given, "region", &request->region, error));
    return scale ? parse_scale(scale, &request->scale, error) : BG_OK;
}

/* The library's message ends with a list of its formats, to which this adds the pictures. */
static bg_status check_pattern_file(const save_request *request, bg_error *error)
{
    const bg_status status = bg_world_check_save(request->path, request->format, error);
    if (status != BG_OK && error->reason == BG_REASON_UNKNOWN_FORMAT)
        bg_error_append(error, request->format ? " png gif" : " .png .gif");
    return status;
}

bg_status check_save_request(const save_request *request, bg_error *error)
{
    if (!request->path)
        return BG_OK;
    if (request->kind == SAVE_PATTERN) {
        BG_TRY(check_pattern_file(request, error));
        return bg_format_is_binary(request->path, request->format)
                   ? check_binary_destination(request->path, error)
                   : BG_OK;
    }
    BG_TRY(request->kind == SAVE_PNG ? check_png(error) : check_gif(error));
    picture_layout layout;
    if (!bg_is_empty(&request->region))
        BG_TRY(layout_to_save(request, request->region, &layout, error));
    BG_TRY(check_binary_destination(request->path, error));
    return bg_target_check(request->path, error);
}

bg_phrase format_to_save(const save_request *request)
{
    const char *path = request->path, *extension = known_extension(path);
    const char *name = request->format          ? request->format
                       : *extension             ? extension + 1
                       : strcmp(path, "-") == 0 ? "rle"
                                                : path;
    const bool adds_gzip = bg_text_ends_with(path, ".gz") && !bg_text_ends_with(name, ".gz");
    bg_phrase format;
    snprintf(format.text, sizeof format.text, "%s%s", name, adds_gzip ? ".gz" : "");
    return format;
}

bg_status layout_to_save(const save_request *request, bg_rect area, picture_layout *layout,
                         bg_error *error)
{
    const bg_status status =
        choose_layout(bg_is_empty(&request->region) ? area : request->region, request->scale,
                      request->kind == SAVE_PNG ? &png_limits : &gif_limits, layout, error);
    layout->theme = request->theme;
    return status;
}

static void shrink_png(picture_layout *layout)
{
    const picture_scale asked = layout->scale;
    layout->scale = largest_scale(layout->area, &png_limits);
    char message[200];
    snprintf(message, sizeof message,
             "%" PRIu64 "x%" PRIu64 " cells at --scale %s are too large for a PNG; using %s",
             layout->area.width, layout->area.height, describe_scale(asked).text,
             describe_scale(layout->scale).text);
    show_warning(NULL, message);
}

static bg_status write_still_gif(bg_world *world, const picture_layout *layout,
                                 const bg_runtime *runtime, bg_output *output, bg_error *error)
{
    gif_file *gif;
    BG_TRY(start_gif(world, layout, runtime, output, &gif, error));
    return finish_gif(gif, add_to_gif(gif, world, error), error);
}

bg_status save_as_requested(bg_world *world, const save_request *request, const bg_runtime *runtime,
                            bg_error *error)
{
    if (!request->path)
        return BG_OK;
    if (request->kind == SAVE_PATTERN)
        return bg_world_save(world, request->path, request->format, error);
    picture_layout layout;
    bg_output *output;
    const bg_status fits = layout_to_save(request, area_of_world(world), &layout, error);
    if (fits != BG_OK && !request->may_shrink)
        return fits;
    if (fits != BG_OK)
        shrink_png(&layout);
    BG_TRY(bg_output_open_named(request->path, &output, error));
    const bg_status status = (request->kind == SAVE_PNG ? write_png : write_still_gif)(
        world, &layout, runtime, output, error);
    return bg_output_finish(output, status, error);
}
