/* libpng fails by longjmp. Each function that calls it catches that itself, so that no jump crosses
 * the library's frames. */
#include "render/pictures/png_file.h"

#include "render/left_out.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if BITGRID_HAS_PNG

#include <png.h>

typedef struct encoder {
    png_structp png;
    png_infop info;
    bg_output *output;
    bg_error failure; /* libpng's or the output's, which a callback cannot return */
} encoder;

static void on_png_error(png_structp png, const char *message)
{
    encoder *writer = png_get_error_ptr(png);
    bg_error_set(&writer->failure, BG_ERROR_IO, "cannot make the PNG: %s", message);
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

static void set_palette(const encoder *writer, const bg_picture_info *picture)
{
    png_color colours[BG_COUNT_OF(picture->colours)];
    for (size_t i = 0; i < BG_COUNT_OF(colours); i++) {
        const uint8_t *colour = picture->colours[i];
        colours[i] = (png_color){colour[0], colour[1], colour[2]};
    }
    png_set_PLTE(writer->png, writer->info, colours, (int)picture->colour_count);
}

static bg_status write_header(const encoder *writer, const bg_picture_info *picture, char *comment)
{
    if (setjmp(png_jmpbuf(writer->png)))
        return BG_ERROR_IO;
    png_set_write_fn(writer->png, writer->output, write_bytes, flush_bytes);
    png_set_IHDR(writer->png, writer->info, (png_uint_32)picture->width,
                 (png_uint_32)picture->height, picture->colour_count == 2 ? 1 : 8,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    set_palette(writer, picture);
    char key[] = "Comment";
    const png_text text = {.compression = PNG_TEXT_COMPRESSION_NONE, .key = key, .text = comment};
    png_set_text(writer->png, writer->info, &text, 1);
    png_write_info(writer->png, writer->info);
    png_set_packing(writer->png);
    return BG_OK;
}

static bool write_row(void *context, uint64_t row, const uint8_t *pixels, size_t count)
{
    (void)row, (void)count;
    encoder *writer = context;
    if (setjmp(png_jmpbuf(writer->png)))
        return false;
    png_write_row(writer->png, pixels);
    return bg_output_status(writer->output, &writer->failure) == BG_OK;
}

static bg_status write_ending(const encoder *writer)
{
    if (setjmp(png_jmpbuf(writer->png)))
        return BG_ERROR_IO;
    png_write_end(writer->png, NULL);
    return BG_OK;
}

static bg_status encode(encoder *writer, const png_content *content, bg_error *error)
{
    BG_TRY(write_header(writer, content->picture, content->comment));
    BG_TRY(content->draw(content->subject, write_row, writer, error));
    return write_ending(writer);
}

bg_status check_png(bg_error *error)
{
    (void)error;
    return BG_OK;
}

bg_status write_png_rows(const png_content *content, bg_output *output, bg_error *error)
{
    encoder writer = {.output = output};
    writer.png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, &writer, on_png_error, ignore_warning);
    writer.info = png_create_info_struct(writer.png);
    const bg_status status = writer.info ? encode(&writer, content, error) : BG_FAIL_MEMORY(error);
    png_destroy_write_struct(&writer.png, &writer.info);
    BG_TRY(bg_error_pass(error, &writer.failure));
    return status;
}

#else

bg_status check_png(bg_error *error)
{
    return fail_left_out("PNG pictures", "libpng", "BITGRID_PNG", error);
}

bg_status write_png_rows(const png_content *content, bg_output *output, bg_error *error)
{
    (void)content, (void)output;
    return check_png(error);
}

#endif

/* The pixels alone do not say which cells they stand for. The caller frees the text. */
static char *make_comment(const bg_world *world, const picture_layout *layout)
{
    enum { ROOM_AFTER_RULE = 192 };
    const bg_world_info info = describe_world(world);
    const bg_rect *area = &layout->area;
    const size_t room = strlen(info.rule) + ROOM_AFTER_RULE;
    char *text = malloc(room);
    if (text)
        snprintf(text, room,
                 "%s, generation %" PRIu64 ", %" PRIu64 "x%" PRIu64 " cells from %" PRId64
                 ",%" PRId64 ", scale %s",
                 info.rule, info.generation, area->width, area->height, area->x, area->y,
                 describe_scale(layout->scale).text);
    return text;
}

typedef struct drawn_world {
    bg_world *world;
    const picture_layout *layout;
    const bg_runtime *runtime;
} drawn_world;

static bg_status draw_world(const void *subject, png_row_taker *take, void *taker, bg_error *error)
{
    const drawn_world *drawn = subject;
    bg_picture_options options = options_for_layout(drawn->layout);
    options.on_row = take;
    options.context = taker;
    return bg_world_draw(drawn->world, &options, drawn->runtime, NULL, error);
}

bg_status write_png(bg_world *world, const picture_layout *layout, const bg_runtime *runtime,
                    bg_output *output, bg_error *error)
{
    bg_picture_info picture;
    BG_TRY(describe_picture(world, layout, &picture, error));
    const png_content content = {&picture, make_comment(world, layout), draw_world,
                                 &(drawn_world){world, layout, runtime}};
    const bg_status status =
        content.comment ? write_png_rows(&content, output, error) : BG_FAIL_MEMORY(error);
    free(content.comment);
    return status;
}
