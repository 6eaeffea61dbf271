#include "render/mines/board_picture.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/runtime.h"
#include "render/pictures/png_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* In pixels. The top margin is as high as the other two plain ones are wide. */
enum { MARGIN = 24, LABEL_SIZE = 10, LABEL_GAP = 7 };

/* A small board gets large cells. A larger one keeps them readable as long as the picture stays
 * within twice the usual length, and only then do they shrink. */
static uint32_t choose_side(const board_picture *picture)
{
    enum { READABLE = 16 };
    const uint64_t usual = picture->is_animated ? 1024 : 1536;
    const uint64_t longest = bg_max(picture->width, picture->height);
    return (uint32_t)bg_clamp(2 * usual / longest, 1,
                              bg_clamp(usual / longest, READABLE, usual / 32));
}

typedef struct label {
    char text[12];
    double width;
} label;

static label label_of(uint32_t number)
{
    label made;
    snprintf(made.text, sizeof made.text, "%" PRIu32, number);
    made.width = LABEL_SIZE * measure_lettering(made.text);
    return made;
}

/* The first of 1, 2, 5, 10, 20 and so on that puts labels `room` pixels apart. */
static uint32_t choose_step(uint32_t side, double room)
{
    uint32_t step = 1;
    for (unsigned i = 0; step * side < room; i++)
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    return step;
}

static void label_margins(const board_picture *picture)
{
    const double side = picture->side, left = picture->beside.width;
    const double room = side < MARGIN ? 4 * LABEL_GAP : LABEL_GAP;
    const uint32_t step =
        choose_step(picture->side,
                    label_of((uint32_t)bg_max(picture->width, picture->height) - 1).width + room);
    for (uint32_t column = 0; column < picture->width; column += step)
        draw_lettering(&picture->above, label_of(column).text, left + (column + 0.5) * side - 0.5,
                       MARGIN - LABEL_GAP - LABEL_SIZE / 2.0, LABEL_SIZE);
    for (uint32_t row = 0; row < picture->height; row += step)
        draw_lettering(&picture->beside, label_of(row).text,
                       left - LABEL_GAP - label_of(row).width / 2,
                       MARGIN + (row + 0.5) * side - 0.5, LABEL_SIZE);
}

static bg_status check_size(const board_picture *picture, bg_error *error)
{
    enum { LONGEST_SIDE = 65535 };
    const bg_picture_info *info = &picture->info;
    const uint64_t most_pixels = UINT64_C(1) << (picture->is_animated ? 26 : 31);
    if (bg_max(info->width, info->height) <= LONGEST_SIDE &&
        info->width * info->height <= most_pixels)
        return BG_OK;
    return BG_FAIL(error, BG_ERROR_LIMIT, "a %s of %" PRIu64 "x%" PRIu64 " pixels is too large; %s",
                   picture->is_animated ? "GIF" : "PNG", info->width, info->height,
                   picture->side > 1 ? "give a smaller --scale" : "save a PNG instead");
}

bg_status lay_out_board_picture(board_picture *picture, bg_error *error)
{
    bg_picture_info *info = &picture->info;
    const uint32_t side = picture->side = picture->side ? picture->side : choose_side(picture);
    const uint32_t left =
        (uint32_t)ceil(label_of(picture->height - 1).width) + MARGIN - LABEL_SIZE / 2;
    const size_t tile = (size_t)side * side, cells = (size_t)picture->width * picture->height;
    info->width = left + (uint64_t)picture->width * side + MARGIN;
    info->height = MARGIN + (uint64_t)picture->height * side + MARGIN;
    BG_TRY(check_size(picture, error));
    /* The GIF encoder keeps a few frames, and two bytes for each pixel of the one that it packs. */
    const uint64_t frame_bytes = picture->is_animated ? 8 * info->width * info->height : 0;
    BG_TRY(bg_check_memory(picture->runtime, 2 * cells + FACES * tile + frame_bytes, "the picture",
                           error));
    picture->faces = bg_allocate_zeroed(cells, 1);
    picture->tiles = bg_allocate_zeroed(FACES, tile);
    picture->above =
        (ink_layer){bg_allocate_zeroed(info->width, MARGIN), (uint32_t)info->width, MARGIN};
    picture->beside =
        (ink_layer){bg_allocate_zeroed(left, info->height), left, (uint32_t)info->height};
    if (!picture->faces || !picture->tiles || !picture->above.cover || !picture->beside.cover)
        return BG_FAIL_MEMORY(error);
    set_face_palette(info);
    for (size_t face = 0; face < FACES; face++)
        draw_face((uint8_t)face, side, picture->tiles + face * tile);
    label_margins(picture);
    return BG_OK;
}

void free_board_picture(board_picture *picture)
{
    free(picture->faces);
    free(picture->tiles);
    free(picture->above.cover);
    free(picture->beside.cover);
}

static void draw_margin(const ink_layer *layer, uint32_t y, uint8_t *pixels)
{
    for (size_t x = 0; y < layer->height && x < layer->width; x++)
        if (layer->cover[(size_t)y * layer->width + x])
            pixels[x] = margin_pixel(layer->cover[(size_t)y * layer->width + x]);
}

/* `y` counts from the top of the board. */
static void draw_cells(const board_picture *picture, uint32_t y, uint8_t *pixels)
{
    const size_t side = picture->side;
    const uint8_t *faces = picture->faces + y / side * picture->width;
    const uint8_t *rows = picture->tiles + y % side * side;
    for (size_t column = 0; column < picture->width; column++)
        memcpy(pixels + column * side, rows + faces[column] * side * side, side);
}

/* The frame lies on the cell's edge. Round a tiny cell it stands further off, to be found at all.
 * It never reaches past a margin. */
static void draw_marker(const board_picture *picture, uint32_t y, uint8_t *pixels)
{
    enum { TINY = 10, FAR = 18 };
    const uint32_t side = picture->side,
                   thickness = side < TINY ? 4 : (uint32_t)bg_max(2, side / 14);
    const uint32_t reach = side < TINY ? FAR : 1;
    const uint32_t length = side + 2 * reach - (side > 1);
    const uint32_t top = MARGIN + picture->marked->row * side - reach;
    if (y < top || y >= top + length)
        return;
    uint8_t *first =
        pixels + picture->beside.width + (size_t)picture->marked->column * side - reach;
    const bool is_across = y < top + thickness || y >= top + length - thickness;
    memset(first, marker_pixel(), is_across ? length : thickness);
    memset(first + length - thickness, marker_pixel(), thickness);
}

void draw_board_row(const board_picture *picture, uint32_t y, uint8_t *pixels)
{
    enum { BAR_TOP = 10, BAR_BOTTOM = 14 };
    const uint32_t bottom = MARGIN + picture->height * picture->side;
    uint8_t *board = pixels + picture->beside.width;
    memset(pixels, margin_pixel(0), picture->info.width);
    draw_margin(&picture->above, y, pixels);
    draw_margin(&picture->beside, y, pixels);
    if (y >= MARGIN && y < bottom)
        draw_cells(picture, y - MARGIN, board);
    if (y >= bottom + BAR_TOP && y < bottom + BAR_BOTTOM)
        memset(board, margin_pixel(255),
               (size_t)(picture->progress * picture->width * picture->side));
    if (picture->marked)
        draw_marker(picture, y, pixels);
}

static bg_status draw_rows(const void *subject, png_row_taker *take, void *taker, bg_error *error)
{
    const board_picture *picture = subject;
    const bg_picture_info *info = &picture->info;
    uint8_t *pixels = malloc(info->width);
    bg_status status = pixels ? BG_OK : BG_FAIL_MEMORY(error);
    for (uint32_t y = 0; y < info->height && status == BG_OK; y++) {
        draw_board_row(picture, y, pixels);
        status = take(taker, y, pixels, info->width)
                     ? bg_report(picture->runtime,
                                 (bg_progress){"drawing", "rows", y, info->height}, error)
                     : BG_ERROR_IO;
    }
    free(pixels);
    return status;
}

bg_status write_board_png(const board_picture *picture, bg_output *output, bg_error *error)
{
    char comment[80];
    snprintf(comment, sizeof comment, "Minesweeper, %" PRIu32 "x%" PRIu32 " cells, scale %" PRIu32,
             picture->width, picture->height, picture->side);
    return write_png_rows(&(png_content){&picture->info, comment, draw_rows, picture}, output,
                          error);
}
