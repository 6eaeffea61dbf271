/* How the dense engine stores a board: as bands of rows, one for each thread.
 *
 * A band is a ring buffer of rows, with spare rows for its halo: the copies of its neighbours'
 * nearest rows that let it run several generations without hearing from them again. */
#ifndef BG_ENGINE_DENSE_BANDS_H
#define BG_ENGINE_DENSE_BANDS_H

#include "engine/dense/dense.h"

typedef struct bg_band {
    uint64_t *ring, *scratch, *row_major, *folded;
    /* For chance: a row of events in the lane layout; and bg_drawn_rows of them row-major, and of
     * cells as they were before the step. */
    uint64_t *mask, *events, *old_rows;
    int64_t top;
    size_t rows, ring_rows;
    size_t first; /* where in the ring the top row is */
    /* Spans gather in `row_major` until they move on to another row, and are packed together. */
    bool has_staged;
    bool holds_whole_row; /* whether the row's own cells have been moved there too */
    size_t staged_row;
} bg_band;

struct bg_dense {
    bg_board board;
    bg_dense_shape shape;
    bg_dense_plan plan;
    bg_parallel parallel;
    bg_stepper stepper, folded_stepper;
    bg_row_shape row_shape;
    size_t plane_words, row_words; /* of one plane of a row, and of all; halos included */
    uint64_t *memory;
    bg_band bands[];
};

static inline size_t bg_dense_row_vectors(uint64_t width, const bg_kernel *kernel)
{
    return bg_divide_up(width, 64 * kernel->words);
}

/* How many rows have their events drawn together: an even number, with enough words to fill the
 * vectors of the drawing. */
static inline size_t bg_drawn_rows(const bg_dense_shape *shape)
{
    enum { DRAWN_WORDS = 256 };
    const uint64_t rows =
        bg_clamp(DRAWN_WORDS / bg_words_for(shape->area.width), 1, shape->area.height);
    return bg_has_common_events(&shape->chance) ? rows + rows % 2 : 0;
}

/* The rows that a band has besides its ring. */
static inline size_t bg_band_work_rows(const bg_dense_shape *shape)
{
    return bg_has_common_events(&shape->chance) ? 3 + 2 * bg_drawn_rows(shape) : 2;
}

/* The room in the rings of so many bands, which have `rows` in all. */
static inline uint64_t bg_ring_rows(const bg_dense_plan *plan, uint64_t rows, size_t bands)
{
    return plan->panels ? 2 * (rows + bands) : rows + 2 * plan->depth * bands;
}

static inline bg_fold bg_fold_of(const bg_dense_plan *plan)
{
    return (bg_fold){plan->kernel->words, plan->interleave};
}

/* The words that a band needs to be folded, which are a multiple of the widest vector. */
size_t bg_folded_words(const bg_dense_shape *shape, const bg_dense_plan *plan);

/* Whether the board is one band, with no neighbour whose rows it needs between passes. */
static inline bool bg_is_whole_band(const bg_dense_shape *shape, const bg_dense_plan *plan)
{
    return plan->bands == 1 && !shape->open_above && !shape->open_below;
}

static inline bool bg_is_worth_folding(const bg_dense_plan *plan, uint64_t generations)
{
    return plan->folding_kernel && generations >= plan->fold_from;
}

static inline uint64_t *bg_band_row(const bg_dense *dense, const bg_band *band, size_t row)
{
    return band->ring + (band->first + row) % band->ring_rows * dense->row_words;
}

static inline bg_band *bg_dense_band_of(bg_dense *dense, int64_t y)
{
    const uint64_t row = (uint64_t)(y - dense->shape.area.y);
    return &dense->bands[((row + 1) * dense->plan.bands - 1) / dense->shape.area.height];
}

typedef struct bg_cell_place {
    uint64_t *row, *word;
    uint64_t bit;
} bg_cell_place;

static inline bg_cell_place bg_place_in_row(const bg_dense *dense, uint64_t *row, uint64_t column)
{
    const uint32_t x = (uint32_t)column, vectors = (uint32_t)dense->row_shape.vectors;
    const uint32_t lane = x / vectors;
    return (bg_cell_place){row, row + (1 + x % vectors) * dense->plan.kernel->words + lane / 64,
                           UINT64_C(1) << lane % 64};
}

extern const bg_board_methods bg_dense_methods;

/* Runs a loop on the board's threads, which costs about as much as stepping it by `generations`. */
uint64_t bg_run_dense_loop(bg_dense *dense, bg_loop loop, uint64_t generations);

/* Calls `work` for each band, and adds up what it returns. */
typedef uint64_t bg_band_work(bg_dense *dense, size_t index, void *context);
uint64_t bg_sum_over_bands(bg_dense *dense, bg_band_work *work, void *context);

/* Adds the band's row-major row to a stored one; and the reverse, which replaces it. */
void bg_pack_planes(const bg_dense *dense, const bg_band *band, uint64_t *row);
void bg_unpack_planes(const bg_dense *dense, const bg_band *band, const uint64_t *row);

/* Packs the rows that are staged. Whatever reads a board starts here. */
bg_dense *bg_dense_flush(bg_dense *dense);

/* Runs a pass of depth 1, from `generation`, with the board's chance. */
void bg_run_random_pass(const bg_dense *dense, const bg_band *band, const bg_pass *pass,
                        uint64_t generation);

void bg_advance_panels(bg_dense *dense, size_t generations);

/* Advances by as many generations, up to `most`, as take a moment, and returns how many. It adds
 * them to the board's `generation`. */
uint64_t bg_dense_advance(bg_dense *dense, uint64_t most);

/* The same for a board with seams. */
uint64_t bg_dense_advance_seamed(bg_dense *dense, uint64_t most);

#endif
