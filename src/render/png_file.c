/* libpng fails by longjmp. Each function that calls it catches that itself, so that no jump crosses
 * the library's frames. */
#include "render/png_file.h"

#include "render/left_out.h"
#include "render/shades.h"

#if BITGRID_HAS_PNG

#include <inttypes.h>
#include <png.h>

typedef struct encoder {
    png_structp png;
    png_infop info;
    bg_output *output;
    bg_error *error;
} encoder;

static void give_up(png_structp png, const char *message)
{
    const encoder *writer = png_get_error_ptr(png);
    bg_error_set(writer->error, BG_ERROR_IO, "cannot make the PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    bg_output_write(png_get_io_ptr(png), bytes, count);
}

static void flush_bytes(png_structp png)
{
    bg_output_flush(png_get_io_ptr(png));
}

static void set_palette(const encoder *writer, const picture_frame *frame)
{
    const palette shades = palette_of(frame);
    png_color colours[MOST_SHADES];
    for (size_t i = 0; i < MOST_SHADES; i++)
        colours[i] = (png_color){shades.colours[i][0], shades.colours[i][1], shades.colours[i][2]};
    png_set_PLTE(writer->png, writer->info, colours, (int)count_shades(frame));
}

/* The pixels alone do not say which cells they stand for. */
static void set_comment(const encoder *writer, const bg_world *world, const picture_frame *frame)
{
    const bg_world_info info = describe_world(world);
    const bg_rect *area = &frame->area;
    char key[] = "Comment", text[256];
    snprintf(text, sizeof text,
             "%s, generation %" PRIu64 ", %" PRIu64 "x%" PRIu64 " cells from %" PRId64 ",%" PRId64
             ", scale %s",
             info.rule, info.generation, area->width, area->height, area->x, area->y,
             describe_scale(frame->scale).text);
    const png_text comment = {.compression = PNG_TEXT_COMPRESSION_NONE, .key = key, .text = text};
    png_set_text(writer->png, writer->info, &comment, 1);
}

static bg_status write_heading(const encoder *writer, const bg_world *world,
                               const picture_frame *frame)
{
    if (setjmp(png_jmpbuf(writer->png)))
        return BG_ERROR_IO;
    png_set_write_fn(writer->png, writer->output, write_bytes, flush_bytes);
    png_set_IHDR(writer->png, writer->info, (png_uint_32)frame_width(frame),
                 (png_uint_32)frame_height(frame), count_shades(frame) == 2 ? 1 : 8,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    set_palette(writer, frame);
    set_comment(writer, world, frame);
    png_write_info(writer->png, writer->info);
    png_set_packing(writer->png);
    return BG_OK;
}

static bg_status write_row(void *context, const uint8_t *shades, bg_error *error)
{
    encoder *writer = context;
    writer->error = error;
    if (setjmp(png_jmpbuf(writer->png)))
        return BG_ERROR_IO;
    png_write_row(writer->png, shades);
    return bg_output_status(writer->output, error);
}

static bg_status write_ending(encoder *writer, bg_error *error)
{
    writer->error = error;
    if (setjmp(png_jmpbuf(writer->png)))
        return BG_ERROR_IO;
    png_write_end(writer->png, NULL);
    return BG_OK;
}

bg_status check_png(bg_error *error)
{
    (void)error;
    return BG_OK;
}

bg_status write_png(bg_world *world, const picture_frame *frame, const bg_runtime *runtime,
                    bg_output *output, bg_error *error)
{
    encoder writer = {.output = output, .error = error};
    writer.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &writer, give_up, ignore_warning);
    writer.info = png_create_info_struct(writer.png);
    const shading how = {*frame, .runtime = runtime, .take_row = write_row, .context = &writer};
    bg_status status = writer.info ? write_heading(&writer, world, frame) : BG_FAIL_MEMORY(error);
    if (status == BG_OK)
        status = shade_world(world, &how, error);
    if (status == BG_OK)
        status = write_ending(&writer, error);
    png_destroy_write_struct(&writer.png, &writer.info);
    return status;
}

#else

bg_status check_png(bg_error *error)
{
    return fail_left_out("PNG pictures", "libpng", "BITGRID_PNG", error);
}

bg_status write_png(bg_world *world, const picture_frame *frame, const bg_runtime *runtime,
                    bg_output *output, bg_error *error)
{
    (void)world, (void)frame, (void)runtime, (void)output;
    return check_png(error);
}

#endif
