#include "render/pictures/gif_file.h"

#include "render/left_out.h"

#include <stdlib.h>

struct gif_file {
    void *encoder;
    bg_output *output;
    picture_layout layout; /* only for a world, as is the runtime */
    const bg_runtime *runtime;
    bool is_world;
    uint8_t pixels[];
};

#if BITGRID_HAS_GIF

#include <cgif.h>

/* The output remembers a failure, and describes it better than cgif could. */
static int write_bytes(void *context, const uint8_t *bytes, const size_t count)
{
    bg_output_write(context, bytes, count);
    return 0;
}

bg_status check_gif(bg_error *error)
{
    (void)error;
    return BG_OK;
}

bg_status open_gif(const bg_picture_info *picture, bg_output *output, gif_file **opened,
                   bg_error *error)
{
    CGIF_Config config = {.pGlobalPalette = (uint8_t *)picture->colours,
                          .numGlobalPaletteEntries = (uint16_t)picture->colour_count,
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .width = (uint16_t)picture->width,
                          .height = (uint16_t)picture->height,
                          .pWriteFn = write_bytes,
                          .pContext = output};
#ifdef CGIF_GEN_KEEP_IDENT_FRAMES /* later versions would merge the frames of a still life */
    config.genFlags = CGIF_GEN_KEEP_IDENT_FRAMES;
#endif
    gif_file *gif = malloc(sizeof *gif + picture->width * picture->height);
    CGIF *encoder = gif ? cgif_newgif(&config) : NULL;
    if (!encoder) {
        free(gif);
        return BG_FAIL_MEMORY(error);
    }
    *gif = (gif_file){encoder, .output = output};
    *opened = gif;
    return BG_OK;
}

/* Making the unchanged pixels transparent pays where little changes, as it does not in a world.
 * With valid pixels and writes that never fail, cgif can only run out of memory. */
bg_status add_gif_frame(gif_file *gif, uint16_t centiseconds, bg_error *error)
{
    CGIF_FrameConfig config = {.pImageData = gif->pixels,
                               .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW |
                                           (gif->is_world ? 0U : CGIF_FRAME_GEN_USE_TRANSPARENCY),
                               .delay = centiseconds};
    if (cgif_addframe(gif->encoder, &config) != CGIF_OK)
        return BG_FAIL_MEMORY(error);
    return bg_output_status(gif->output, error);
}

bg_status finish_gif(gif_file *gif, bg_status written, bg_error *error)
{
    if (gif && cgif_close(gif->encoder) != CGIF_OK && written == BG_OK)
        written = BG_FAIL_MEMORY(error);
    free(gif);
    return written;
}

#else

bg_status check_gif(bg_error *error)
{
    return fail_left_out("GIF animations", "cgif", "BITGRID_GIF", error);
}

bg_status open_gif(const bg_picture_info *picture, bg_output *output, gif_file **gif,
                   bg_error *error)
{
    (void)picture, (void)output, (void)gif;
    return check_gif(error);
}

bg_status add_gif_frame(gif_file *gif, uint16_t centiseconds, bg_error *error)
{
    (void)gif, (void)centiseconds;
    return check_gif(error);
}

bg_status finish_gif(gif_file *gif, bg_status written, bg_error *error)
{
    (void)gif, (void)error;
    return written;
}

#endif

uint8_t *pixels_of_gif(gif_file *gif)
{
    return gif->pixels;
}

bg_status start_gif(bg_world *world, const picture_layout *layout, const bg_runtime *runtime,
                    bg_output *output, gif_file **gif, bg_error *error)
{
    bg_picture_info picture;
    BG_TRY(describe_picture(world, layout, &picture, error));
    BG_TRY(open_gif(&picture, output, gif, error));
    (*gif)->layout = *layout;
    (*gif)->runtime = runtime;
    (*gif)->is_world = true;
    return BG_OK;
}

bg_status add_to_gif(gif_file *gif, bg_world *world, bg_error *error)
{
    enum { CENTISECONDS_A_FRAME = 10 };
    bg_picture_options options = options_for_layout(&gif->layout);
    options.pixels = gif->pixels;
    options.pixel_capacity = layout_width(&gif->layout) * layout_height(&gif->layout);
    BG_TRY(bg_world_draw(world, &options, gif->runtime, NULL, error));
    return add_gif_frame(gif, CENTISECONDS_A_FRAME, error);
}
