/* Steps a board that has too few rows to give each thread a band, but long ones.
 *
 * Neighbouring cells are in neighbouring vectors, so a range of the vectors of every row, a
 * *panel*, needs only the vector on either side of it. Other threads are reading those, so nothing
 * is stepped in place: each band's ring holds two copies of its rows, which take turns, and then
 * two rows that stay empty. */
#include "engine/dense/bands.h"

/* The board's row `y`, after `age` generations of this loop. Row -1 and row `height` are those
 * beyond the edges. */
static uint64_t *row_at(bg_dense *dense, int64_t y, size_t age)
{
    const int64_t height = (int64_t)dense->shape.area.height;
    if ((y < 0 || y >= height) && !dense->shape.wraps_y)
        return dense->bands->ring + 2 * dense->bands->rows * dense->row_words;
    y = dense->shape.area.y + (y + height) % height;
    const bg_band *band = bg_dense_band_of(dense, y);
    const size_t first = age % 2 ? band->rows - band->first : band->first;
    return band->ring + (first + (size_t)(y - band->top)) * dense->row_words;
}

/* An odd height has a last row without a partner, whose place the scratch takes. */
static void step_vectors(bg_dense *dense, size_t age, size_t first, size_t count)
{
    const int64_t height = (int64_t)dense->shape.area.height;
    const size_t at = first * dense->plan.kernel->words;
    for (int64_t y = 0; y < height; y += 2) {
        bg_row_pair pair = {.vectors = count, .plane_vectors = dense->row_shape.vectors + 2};
        for (int64_t i = 0; i < 4; i++)
            pair.from[i] = row_at(dense, y - 1 + i, age) + at;
        pair.to[0] = row_at(dense, y, age + 1) + at;
        pair.to[1] = (y + 1 < height ? row_at(dense, y + 1, age + 1) : dense->bands->scratch) + at;
        dense->plan.kernel->step_row_pair(&dense->stepper, &pair);
    }
}

/* Panels start at even vectors, since those are stepped in pairs. A panel goes in parts whose rows
 * are still in the cache when they are read for the second time. */
static void step_panel(bg_dense *dense, size_t age, size_t index)
{
    enum { PART_VECTORS = 512 };
    const size_t vectors = dense->row_shape.vectors, pairs = bg_divide_up(vectors, 2);
    const size_t end = bg_min(2 * ((index + 1) * pairs / dense->plan.panels), vectors);
    for (size_t k = 2 * (index * pairs / dense->plan.panels); k < end; k += PART_VECTORS)
        step_vectors(dense, age, k, bg_min(PART_VECTORS, end - k));
}

/* Each generation is two phases: the stepping, and the mending of the rows' ends. */
static uint64_t run_phase(void *context, size_t phase, size_t index)
{
    bg_dense *dense = context;
    if (phase % 2 == 0) {
        step_panel(dense, phase / 2, index);
        return 0;
    }
    for (size_t y = index; y < dense->shape.area.height; y += dense->plan.panels)
        dense->plan.kernel->mend_rows(&dense->row_shape, row_at(dense, (int64_t)y, phase / 2 + 1),
                                      1);
    return 0;
}

void bg_advance_panels(bg_dense *dense, size_t generations)
{
    const bg_loop loop = {run_phase, dense, 2 * generations, dense->plan.panels, false};
    bg_run_dense_loop(dense, loop, generations);
    for (size_t i = 0; generations % 2 && i < dense->plan.bands; i++)
        dense->bands[i].first = dense->bands[i].rows - dense->bands[i].first;
}
