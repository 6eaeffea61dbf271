/* Steps the bands of a dense board in parallel.
 *
 * A cell's state T generations on depends only on the cells within T rows of it. So for a pass of T
 * generations each band first copies T rows from each neighbour, and then runs alone. The threads
 * wait for each other twice in a pass: after the copying, and after the stepping. */
#include "engine/dense/bands.h"

#include <string.h>

/* Some tens of milliseconds of Life for one thread. */
enum { SLICE_VECTORS = 1 << 24 };

/* `neighbour` is NULL off a dead edge. */
static void copy_rows(const bg_dense *dense, const bg_band *band, size_t to,
                      const bg_band *neighbour, size_t from, size_t count)
{
    const size_t bytes = dense->row_words * sizeof(uint64_t);
    for (size_t i = 0; i < count; i++) {
        uint64_t *row = bg_band_row(dense, band, to + i);
        if (neighbour)
            memcpy(row, bg_band_row(dense, neighbour, from + i), bytes);
        else
            memset(row, 0, bytes);
    }
}

static const bg_band *band_above(const bg_dense *dense, size_t index)
{
    const size_t bands = dense->plan.bands;
    return index > 0 || dense->shape.wraps_y ? &dense->bands[(index + bands - 1) % bands] : NULL;
}

static const bg_band *band_below(const bg_dense *dense, size_t index)
{
    const size_t bands = dense->plan.bands;
    return index + 1 < bands || dense->shape.wraps_y ? &dense->bands[(index + 1) % bands] : NULL;
}

static void borrow_halo(const bg_dense *dense, size_t index, size_t depth)
{
    const bg_band *band = &dense->bands[index], *above = band_above(dense, index),
                  *below = band_below(dense, index);
    if (above || !dense->shape.open_above)
        copy_rows(dense, band, band->ring_rows - depth, above, above ? above->rows - depth : 0,
                  depth);
    if (below || !dense->shape.open_below)
        copy_rows(dense, band, band->rows, below, 0, depth);
}

/* With `above` and `below` of its neighbours' rows, of which the outermost go wrong one by one. */
static void run_folded(bg_dense *dense, const bg_band *band, size_t above, size_t below,
                       uint64_t generations)
{
    const bg_folded_pass pass = {.fold = bg_fold_of(&dense->plan),
                                 .ring = band->ring,
                                 .ring_rows = band->ring_rows,
                                 .first = (band->first + band->ring_rows - above) % band->ring_rows,
                                 .rows = above + band->rows + below,
                                 .wraps = dense->shape.wraps_y && above == 0,
                                 .generations = generations,
                                 .folded = band->folded};
    dense->plan.folding_kernel->run_folded(&dense->folded_stepper, &dense->row_shape, &pass);
    dense->plan.kernel->mend_rows(&dense->row_shape, band->ring, band->ring_rows);
}

static void run_pass(bg_dense *dense, size_t index, uint64_t generation, size_t depth)
{
    bg_band *band = &dense->bands[index];
    const bool dead_above = !band_above(dense, index) && !dense->shape.open_above,
               dead_below = !band_below(dense, index) && !dense->shape.open_below;
    if (bg_is_worth_folding(&dense->plan, depth)) {
        run_folded(dense, band, dead_above ? 0 : depth, dead_below ? 0 : depth, depth);
        return;
    }
    band->first = (band->first + band->ring_rows - depth) % band->ring_rows;
    const bg_pass pass = {
        .ring = band->ring,
        .ring_rows = band->ring_rows,
        .first = band->first,
        .rows = band->rows,
        .depth = depth,
        .stride = dense->plan.stride,
        .streams = dense->plan.streams,
        .dead_above = dead_above,
        .dead_below = dead_below,
        .scratch = band->scratch,
    };
    if (bg_has_chance(&dense->shape.chance))
        bg_run_random_pass(dense, band, &pass, generation);
    else
        dense->plan.kernel->run_pass(&dense->stepper, &dense->row_shape, &pass);
}

/* A lone band skips the bookkeeping of a parallel loop, which a tiny board would notice. */
static void advance_alone(bg_dense *dense, uint64_t generations)
{
    for (uint64_t done = 0; done < generations; done += dense->plan.depth) {
        const size_t depth = bg_min(dense->plan.depth, generations - done);
        borrow_halo(dense, 0, depth);
        run_pass(dense, 0, dense->board.generation + done, depth);
    }
}

typedef struct passes {
    bg_dense *dense;
    uint64_t first, generations;
} passes;

/* Each pass is two phases: the copying and the stepping. */
static uint64_t run_phase(void *context, size_t phase, size_t index)
{
    const passes *work = context;
    const size_t deepest = work->dense->plan.depth;
    const size_t depth = bg_min(deepest, work->generations - phase / 2 * deepest);
    if (phase % 2 == 0)
        borrow_halo(work->dense, index, depth);
    else
        run_pass(work->dense, index, work->first + phase / 2 * deepest, depth);
    return 0;
}

static void advance_together(bg_dense *dense, uint64_t generations)
{
    /* Few enough that a loop whose threads keep waiting for each other is soon over. */
    enum { PASSES_IN_A_LOOP = 4 };
    const uint64_t depth = dense->plan.depth;
    for (uint64_t done = 0; done < generations; done += PASSES_IN_A_LOOP * depth) {
        passes work = {dense, dense->board.generation + done,
                       bg_min(PASSES_IN_A_LOOP * depth, generations - done)};
        const bg_loop loop = {run_phase, &work, .phases = 2 * bg_divide_up(work.generations, depth),
                              .count = dense->plan.bands};
        if (dense->plan.panels)
            bg_advance_panels(dense, work.generations);
        else
            bg_run_dense_loop(dense, loop, work.generations);
    }
}

/* The stepper that will do the work is told of all `generations`, and returned. The last pass may
 * be too short to fold, so the other must be ready too. */
static const bg_stepper *prepare_steppers(bg_dense *dense, uint64_t generations, uint64_t in_a_pass)
{
    const uint64_t words =
        dense->shape.area.height * dense->row_shape.vectors * dense->plan.kernel->words;
    const bool folds = bg_is_worth_folding(&dense->plan, in_a_pass);
    bg_stepper *busy = folds ? &dense->folded_stepper : &dense->stepper;
    bg_stepper_prepare(
        busy, bg_multiply_saturating(generations, bg_divide_up(words, busy->kernel->words)));
    bg_stepper_prepare(&dense->stepper, 0);
    return busy;
}

uint64_t bg_dense_advance(bg_dense *dense, uint64_t most)
{
    enum { PASS_OVERHEAD_VECTORS = 64 };
    const uint64_t band_vectors = dense->bands[0].ring_rows * (dense->row_shape.vectors + 2) *
                                  (1 + dense->shape.extra_planes);
    const uint64_t pass_vectors = band_vectors * dense->plan.depth + PASS_OVERHEAD_VECTORS;
    const bool is_whole = bg_is_whole_band(&dense->shape, &dense->plan);
    const bg_stepper *stepper =
        prepare_steppers(dense, most, is_whole ? most : bg_min(most, dense->plan.depth));
    const unsigned slowness =
        bg_stepper_slowness(stepper) + bg_chance_slowness(&dense->shape.chance) - 1;
    const uint64_t generations =
        bg_min(most, bg_divide_up(SLICE_VECTORS / slowness, pass_vectors) * dense->plan.depth);
    if (is_whole && bg_is_worth_folding(&dense->plan, generations))
        run_folded(dense, dense->bands, 0, 0, generations);
    else if (dense->plan.bands == 1 && !dense->plan.panels)
        advance_alone(dense, generations);
    else
        advance_together(dense, generations);
    dense->board.generation += generations;
    return generations;
}
