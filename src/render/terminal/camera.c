#include "render/terminal/camera.h"

enum { LARGEST_CELL = 8, LARGEST_FITTED_CELL = 2 };

static uint64_t cells_for(uint64_t pixels, picture_scale scale)
{
    return bg_divide_up(pixels, scale.pixels) * scale.cells;
}

/* Rounds `cells` up to an even number, unless it is 1. The screen never spans more than the plane,
 * so that its coordinates fit 64 bits. */
static void set_cells(camera *cam, uint64_t cells)
{
    const uint64_t most = 2 * BG_FARTHEST / bg_max(cam->columns, 2 * cam->rows);
    cam->scale.cells = cells <= 1 ? 1 : bg_min(cells + cells % 2, most - most % 2);
}

void resize_camera(camera *cam, uint64_t columns, uint64_t rows)
{
    cam->columns = bg_max(columns, 1);
    cam->rows = bg_max(rows, 1);
    cam->scale.pixels = bg_max(cam->scale.pixels, 1);
    set_cells(cam, cam->scale.cells);
}

bg_rect camera_area(const camera *cam)
{
    const uint64_t width = cells_for(cam->columns, cam->scale);
    const uint64_t height = cells_for(2 * cam->rows, cam->scale);
    return (bg_rect){cam->x - (int64_t)(width / 2), cam->y - (int64_t)(height / 2), width, height};
}

bool camera_holds(const camera *cam, const bg_rect *area)
{
    const bg_rect shown = camera_area(cam), both = bg_enclose(&shown, area);
    return both.width == shown.width && both.height == shown.height;
}

void fit_camera(camera *cam, const bg_rect *area)
{
    const uint64_t width = bg_max(area->width, 1), height = bg_max(area->height, 1);
    cam->x = area->x + (int64_t)(width / 2);
    cam->y = area->y + (int64_t)(height / 2);
    cam->scale.pixels =
        bg_clamp(bg_min(cam->columns / width, 2 * cam->rows / height), 1, LARGEST_FITTED_CELL);
    set_cells(cam, bg_max(bg_divide_up(width, cam->columns), bg_divide_up(height, 2 * cam->rows)));
}

/* The move is a whole number of characters, so each character keeps the cells that it had. */
static int64_t pan_axis(int64_t middle, int direction, uint64_t pixels, picture_scale scale)
{
    const int64_t moved = middle + direction * (int64_t)cells_for(pixels, scale);
    return bg_max_signed(-BG_FARTHEST, bg_min_signed(moved, BG_FARTHEST));
}

void pan_camera(camera *cam, int right, int down)
{
    cam->x = pan_axis(cam->x, right, bg_divide_up(cam->columns, 8), cam->scale);
    cam->y = pan_axis(cam->y, down, 2 * bg_divide_up(cam->rows, 8), cam->scale);
}

void zoom_in(camera *cam)
{
    if (cam->scale.cells > 1)
        set_cells(cam, cam->scale.cells / 2);
    else
        cam->scale.pixels = bg_min(2 * cam->scale.pixels, LARGEST_CELL);
}

void zoom_out(camera *cam)
{
    if (cam->scale.pixels > 1)
        cam->scale.pixels /= 2;
    else
        set_cells(cam, 2 * cam->scale.cells);
}
