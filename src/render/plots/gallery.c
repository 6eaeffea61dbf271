#include "render/plots/gallery.h"

#include "render/pictures/layout.h"
#include "render/plots/canvas.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* A sheet is wide enough for its title even if it has few pictures. */
enum { FEWEST_COLUMNS = 3, MOST_COLUMNS = 5 };

/* In the units of the canvas. */
enum { FRAME_WIDTH = 210, FRAME_HEIGHT = 160, GAP = 16, CAPTION_HEIGHT = 18, LARGEST_CELL = 14 };

bg_status draw_thumbnail(bg_world *world, thumbnail *picture, bg_error *error)
{
    const bg_rect area = area_of_world(world);
    const uint64_t cells = bg_divide_up(bg_max(area.width, area.height), THUMBNAIL_SIDE);
    const bg_picture_options options = {.struct_size = sizeof options,
                                        .cells_per_square = cells,
                                        .pixels = picture->pixels,
                                        .pixel_capacity = sizeof picture->pixels,
                                        .theme = BG_THEME_LIGHT};
    picture->info.struct_size = sizeof picture->info;
    return bg_world_draw(world, &options, NULL, &picture->info, error);
}

static void write_caption(const canvas *page, canvas_area frame, const thumbnail *picture)
{
    for (size_t line = 0; line < CAPTION_LINES; line++) {
        const char *text = picture->caption[line];
        const double down = frame.top + frame.height + CAPTION_HEIGHT * ((double)line + 0.7);
        const double size = 9 * fmin(1, CAPTION_LETTERS / fmax(1, (double)strlen(text)));
        write_quoted(page->script, "set label ", text, "");
        fprintf(page->script, " at screen %.7f,%.7f center font '%s,%.1f'\n",
                (frame.left + frame.width / 2) / page->width, 1 - down / page->height,
                line == 0 ? "sans-serif:Bold" : "", size);
    }
}

/* The pattern is in the middle of its frame, and each pixel is a square of side 1. Large squares
 * are drawn a little smaller, so that cells can be counted. */
static void write_cells(const thumbnail *picture, FILE *script)
{
    const bg_picture_info *info = &picture->info;
    const double width = (double)info->width, height = (double)info->height;
    const double room_down = FRAME_HEIGHT - (picture->note ? 2 * CAPTION_HEIGHT : GAP);
    const double cell = fmin(LARGEST_CELL, fmin((FRAME_WIDTH - GAP) / width, room_down / height));
    const double across = FRAME_WIDTH / cell, down = FRAME_HEIGHT / cell;
    fprintf(script, "set xrange [%.4f:%.4f]\nset yrange [%.4f:%.4f]\n$cells << END\n",
            (width - 1 - across) / 2, (width - 1 + across) / 2, (height - 1 + down) / 2,
            (height - 1 - down) / 2);
    for (size_t i = 0; i < info->width * info->height; i++) {
        const uint8_t *colour = info->colours[picture->pixels[i]];
        if (picture->pixels[i] != 0)
            fprintf(script, "%zu %zu %d\n", (size_t)(i % info->width), (size_t)(i / info->width),
                    colour[0] << 16 | colour[1] << 8 | colour[2]);
    }
    const double half = cell >= 4 ? 0.45 : 0.5;
    fprintf(script,
            "END\nplot $cells using 1:2:(%.2f):(%.2f):3 with boxxyerror linecolor rgb variable\n",
            half, half);
}

static void write_thumbnail(const canvas *page, canvas_area frame, const thumbnail *picture)
{
    begin_panel(page, frame);
    fputs("unset tics\nunset key\nset border linecolor rgb '#BBBBBB'\n"
          "set style fill solid noborder\n",
          page->script);
    if (picture->note)
        write_quoted(page->script, "set label ", picture->note,
                     " at graph 0.02,0.945 font ',8' textcolor rgb '#C03000'\n");
    write_caption(page, frame, picture);
    write_cells(picture, page->script);
}

bg_status write_gallery(const gallery *sheet, const char *path, const char *suffix, bg_error *error)
{
    const size_t columns = bg_clamp(sheet->count, FEWEST_COLUMNS, MOST_COLUMNS);
    const double across = FRAME_WIDTH + GAP;
    const double down = FRAME_HEIGHT + CAPTION_LINES * CAPTION_HEIGHT + GAP;
    canvas page;
    BG_TRY(open_canvas(&page, path, GAP + (double)columns * across,
                       TITLE_HEIGHT + (double)bg_divide_up(sheet->count, columns) * down, error));
    write_figure_title(&page, sheet->title);
    /* gnuplot draws a label only along with a plot, so the title gets an empty one. */
    fputs("unset border\nunset tics\nunset key\nset margins 0,0,0,0\nplot [0:1][0:1] -1\n",
          page.script);
    for (size_t i = 0; i < sheet->count; i++) {
        const size_t row = i / columns, column = i % columns;
        const canvas_area frame = {GAP + (double)column * across, TITLE_HEIGHT + (double)row * down,
                                   FRAME_WIDTH, FRAME_HEIGHT};
        write_thumbnail(&page, frame, &sheet->pictures[i]);
    }
    char name[2 * PATH_MAX]; /* one that is too long must fail, and not be cut to another name */
    snprintf(name, sizeof name, "%s%s", path, suffix);
    return finish_canvas(&page, name, error);
}
