/* Where a command saves its world: a pattern file, which the library writes, or a picture. */
#ifndef BG_CLI_RUN_SAVING_H
#define BG_CLI_RUN_SAVING_H

#include "base/text.h"
#include "cli/core/arguments.h"
#include "render/pictures/layout.h"

#define SCALE_OPTION                                                                               \
    {                                                                                              \
        "scale", 0, "S", "a picture's pixels to a cell, such as 4, or 1/8 to reduce"               \
    }

#define REGION_OPTION                                                                              \
    {                                                                                              \
        "region", 0, "X,Y,W,H", "the cells that a picture shows, from the top-left one"            \
    }

#define THEME_OPTION                                                                               \
    {                                                                                              \
        "theme", 0, "dark|light", "a picture's colours; light is for paper (default dark)"         \
    }

typedef enum save_kind { SAVE_PATTERN, SAVE_PNG, SAVE_GIF } save_kind;

typedef struct save_request {
    const char *path, *format; /* with no path, nothing is saved */
    save_kind kind;
    picture_scale scale; /* all zeros if --scale was not given */
    bg_rect region;      /* empty if --region was not */
    bg_theme theme;
    /* Whether a PNG that is too large gets a smaller scale, because refusing it would lose a run.
     */
    bool may_shrink;
} save_request;

/* Reads --format, --scale, --region and --theme. `path` may be NULL. */
bg_status read_save_request(const arguments *given, const char *path, save_request *request,
                            bg_error *error);

/* Fails if the format is unknown or left out of this build, the path cannot be written, or the
 * picture of the region would be too large. */
bg_status check_save_request(const save_request *request, bg_error *error);

/* The name of a checked request's pattern format, such as "rle.gz", for saving under another path.
 */
bg_phrase format_to_save(const save_request *request);

/* Lays out the request's region, or else `area`. Fails if the picture would be too large. */
bg_status layout_to_save(const save_request *request, bg_rect area, picture_layout *layout,
                         bg_error *error);

/* A GIF gets a single frame. */
bg_status save_as_requested(bg_world *world, const save_request *request, const bg_runtime *runtime,
                            bg_error *error);

#endif
