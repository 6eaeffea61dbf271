#include "render/shades.h"

#include "base/runtime.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WORK_BETWEEN_REPORTS = 1 << 16 };

/* Brighter at every step, so that it reads in grey too. The first stop is far from the background,
 * because a lone pixel has to stand out. */
palette palette_of(const picture_frame *frame)
{
    static const uint8_t stops[][3] = {
        {72, 104, 240}, {32, 176, 208}, {96, 216, 128}, {240, 224, 96}, {255, 252, 240}};
    const unsigned last = count_shades(frame) - 1, legs = BG_COUNT_OF(stops) - 1;
    palette made = {{{14, 17, 24}}};
    for (unsigned shade = 1; shade < last; shade++) {
        const unsigned leg = (shade - 1) * legs / (last - 1), way = (shade - 1) * legs % (last - 1);
        for (size_t i = 0; i < 3; i++)
            made.colours[shade][i] =
                (uint8_t)((stops[leg][i] * (last - 1 - way) + stops[leg + 1][i] * way) /
                          (last - 1));
    }
    memcpy(made.colours[last], stops[legs], sizeof *stops);
    return made;
}

/* A band is one row of squares. */
typedef struct scan {
    const shading *how;
    uint64_t columns, bands, band;
    uint64_t band_rows; /* how many of a whole band's rows are counted */
    uint64_t *counts;   /* of the live cells in each square of this band */
    uint8_t *shades;
    uint64_t unreported_work;
    bg_error failure;
} scan;

static bg_status note_work(scan *pass, uint64_t work, bg_error *error)
{
    pass->unreported_work += work;
    if (pass->unreported_work < WORK_BETWEEN_REPORTS)
        return BG_OK;
    pass->unreported_work = 0;
    return bg_report(pass->how->runtime, (bg_progress){"drawing", "rows", pass->band, pass->bands},
                     error);
}

static uint8_t shade_of(uint64_t count, double cells)
{
    return count == 0 ? 0 : (uint8_t)(1 + (MOST_SHADES - 2) * sqrt((double)count / cells));
}

static uint64_t rows_in_band(const scan *pass, uint64_t band)
{
    const picture_frame *frame = &pass->how->frame;
    return bg_min(pass->band_rows, frame->area.height - band * frame->scale.cells);
}

static bg_status finish_band(scan *pass, bg_error *error)
{
    const picture_frame *frame = &pass->how->frame;
    const uint64_t side = frame->scale.cells, pixels = frame->scale.pixels;
    const double rows = (double)rows_in_band(pass, pass->band++);
    for (uint64_t i = 0; i < pass->columns; i++) {
        const double cells = rows * (double)bg_min(side, frame->area.width - i * side);
        const uint8_t shade =
            side == 1 ? (uint8_t)pass->counts[i] : shade_of(pass->counts[i], cells);
        for (uint64_t j = 0; j < pixels; j++)
            pass->shades[i * pixels + j] = shade;
        pass->counts[i] = 0;
    }
    for (uint64_t i = 0; i < pixels; i++) {
        BG_TRY(pass->how->take_row(pass->how->context, pass->shades, error));
        BG_TRY(note_work(pass, pass->columns * pixels, error));
    }
    return BG_OK;
}

/* `from` is less than `to`. */
static uint64_t count_between(const uint64_t *words, uint64_t from, uint64_t to)
{
    uint64_t count = 0, word = words[from / 64] & UINT64_MAX << from % 64;
    for (uint64_t i = from / 64; i < (to - 1) / 64; word = words[++i])
        count += bg_count_bits(word);
    return count + bg_count_bits(word << (63 - (to - 1) % 64));
}

static void count_span(scan *pass, const bg_span *span)
{
    const bg_rect *area = &pass->how->frame.area;
    const int64_t left = bg_max_signed(span->x, area->x);
    const int64_t right =
        bg_min_signed(span->x + 64 * (int64_t)span->count, area->x + (int64_t)area->width);
    if (left >= right)
        return;
    const uint64_t side = pass->how->frame.scale.cells, offset = (uint64_t)(left - area->x);
    const uint64_t end = (uint64_t)(right - span->x);
    uint64_t *count = pass->counts + offset / side, from = (uint64_t)(left - span->x);
    for (uint64_t to = from + side - offset % side; from < end; from = to, to += side)
        *count++ += count_between(span->words, from, bg_min(to, end));
}

static bg_status add_span(scan *pass, const bg_span *span, bg_error *error)
{
    const picture_frame *frame = &pass->how->frame;
    const uint64_t row = (uint64_t)(span->y - frame->area.y);
    if (row >= frame->area.height || row % frame->scale.cells >= pass->band_rows)
        return BG_OK;
    while (pass->band < row / frame->scale.cells)
        BG_TRY(finish_band(pass, error));
    count_span(pass, span);
    return note_work(pass, span->count, error);
}

static bool take_span(void *context, const bg_span *span)
{
    scan *pass = context;
    return add_span(pass, span, &pass->failure) == BG_OK;
}

static uint64_t clip(int64_t *start, uint64_t length)
{
    const int64_t end = bg_min_signed(*start + (int64_t)length, FARTHEST_CELL);
    *start = bg_min_signed(bg_max_signed(*start, -FARTHEST_CELL), FARTHEST_CELL);
    return (uint64_t)bg_max_signed(end - *start, 0);
}

/* The frame may reach past the end of the plane, which a visit may not. */
static bg_status visit_rows(bg_world *world, scan *pass, uint64_t first, uint64_t rows,
                            bg_error *error)
{
    bg_rect area = pass->how->frame.area;
    area.y += (int64_t)first;
    area.width = clip(&area.x, area.width);
    area.height = clip(&area.y, rows);
    const bg_status status = bg_world_visit(world, &area, take_span, pass, error);
    BG_TRY(bg_error_pass(error, &pass->failure));
    return status;
}

static bg_status scan_world(bg_world *world, scan *pass, bg_error *error)
{
    const picture_frame *frame = &pass->how->frame;
    if (pass->band_rows == frame->scale.cells)
        BG_TRY(visit_rows(world, pass, 0, frame->area.height, error));
    else
        for (uint64_t band = 0; band < pass->bands; band++)
            BG_TRY(visit_rows(world, pass, band * frame->scale.cells, rows_in_band(pass, band),
                              error));
    while (pass->band < pass->bands)
        BG_TRY(finish_band(pass, error));
    return BG_OK;
}

bg_status shade_world(bg_world *world, const shading *how, bg_error *error)
{
    const picture_frame *frame = &how->frame;
    const uint64_t side = frame->scale.cells, columns = bg_divide_up(frame->area.width, side);
    scan pass = {.how = how,
                 .columns = columns,
                 .bands = bg_divide_up(frame->area.height, side),
                 .band_rows = how->sampled_rows ? bg_min(how->sampled_rows, side) : side,
                 .counts = calloc(columns, sizeof *pass.counts),
                 .shades = malloc(frame_width(frame))};
    const bg_status status =
        pass.counts && pass.shades ? scan_world(world, &pass, error) : BG_FAIL_MEMORY(error);
    free(pass.counts);
    free(pass.shades);
    return status;
}

typedef struct row_store {
    uint8_t *next;
    size_t width;
} row_store;

static bg_status store_row(void *context, const uint8_t *shades, bg_error *error)
{
    (void)error;
    row_store *store = context;
    memcpy(store->next, shades, store->width);
    store->next += store->width;
    return BG_OK;
}

bg_status shade_world_into(bg_world *world, shading how, uint8_t *pixels, bg_error *error)
{
    row_store store = {pixels, frame_width(&how.frame)};
    how.take_row = store_row;
    how.context = &store;
    return shade_world(world, &how, error);
}
