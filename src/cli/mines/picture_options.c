#include "cli/mines/picture_options.h"

#include "cli/core/values.h"
#include "cli/output/extensions.h"
#include "render/pictures/gif_file.h"
#include "render/pictures/png_file.h"

bg_status read_picture_options(const arguments *given, const bg_runtime *runtime, bool *is_wanted,
                               board_picture *picture, bg_error *error)
{
    const char *path = option_text(given, "output");
    const bool is_animated = has_extension(path, ".gif");
    uint64_t side = 0;
    BG_TRY(option_count(given, "scale", 1, LARGEST_CELL_SIDE, &side, error));
    *picture =
        (board_picture){.side = (uint32_t)side, .is_animated = is_animated, .runtime = runtime};
    *is_wanted = is_animated || has_extension(path, ".png");
    if (*is_wanted)
        return is_animated ? check_gif(error) : check_png(error);
    return side ? BG_FAIL(error, BG_ERROR_ARGUMENT, "--scale is for a picture; add -o FILE.png")
                : BG_OK;
}
