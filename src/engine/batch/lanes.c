/* Chooses how many lanes a board gets, by rough counts of logic operations for each of its
 * generations. No result depends on the choice. */
#include "engine/batch/batch.h"
#include "grid/bits.h"

#include <math.h>

enum { PER_VECTOR = 24, PER_ROW = 20, PER_STEP = 200 };
/* For a board that runs as a world: to read a word of it, and to call on it at all. */
enum { SINGLE_PER_WORD = 150, SINGLE_PER_STEP = 2000 };

/* How much slower a batch is for missing the caches. */
static double cache_factor(const bg_kernel *kernel, const bg_batch_shape *shape)
{
    enum { STATES_IN_USE = 3 };
    const uint64_t bytes = STATES_IN_USE * sizeof(uint64_t) * bg_batch_state_words(kernel, shape);
    return bytes <= 32 << 10    ? 1
           : bytes <= 64 << 10  ? 1.1
           : bytes <= 512 << 10 ? 1.25
           : bytes <= 4 << 20   ? 2
                                : 8;
}

static double step_cost(uint64_t height, uint64_t vectors)
{
    return (double)(height * (vectors * PER_VECTOR + PER_ROW) + PER_STEP);
}

static double single_read_cost(const bg_batch_shape *shape)
{
    return (double)(shape->height * bg_words_for(shape->width) * SINGLE_PER_WORD + SINGLE_PER_STEP);
}

/* With the cost of loading and counting a board once in a typical lifetime, and of the places that
 * stand empty while the last boards finish. */
static double settling_cost(const bg_kernel *kernel, const bg_batch_shape *shape,
                            const void *boards)
{
    enum { LAST_LIFETIMES = 4, LOADING_PER_WORD = 20 };
    const uint64_t vectors = bg_batch_row_vectors(shape);
    const uint64_t lifetime = bg_clamp(shape->width * shape->height / 2, 8, 2000);
    const double share = 1 / (double)bg_batch_capacity(kernel, shape) +
                         LAST_LIFETIMES / (double)*(const uint64_t *)boards;
    return cache_factor(kernel, shape) *
           (step_cost(shape->height, vectors) * share +
            (double)(shape->height * vectors * LOADING_PER_WORD) / (double)lifetime);
}

static double lockstep_cost(const bg_kernel *kernel, const bg_batch_shape *shape,
                            const void *context)
{
    enum {
        LOADING_PER_PIECE = 20,
        SAMPLE_PER_VECTOR = 80,
        MOVING_PER_ROW = 100,
        TRANSPOSING = 2000
    };
    const bg_lockstep_work *work = context;
    const uint64_t vectors = bg_batch_row_vectors(shape);
    /* A vector's lanes are picked from each of the row-major words that has any of them. */
    const uint64_t pieces = 1 + vectors * bg_min(bg_words_for(shape->width), shape->lanes);
    const double share =
        (double)bg_divide_up(work->boards, bg_batch_capacity(kernel, shape)) / (double)work->boards;
    const double sample = (double)(shape->height * vectors * SAMPLE_PER_VECTOR);
    const double move =
        (double)(shape->height * (MOVING_PER_ROW + vectors * PER_VECTOR +
                                  (vectors > 1 ? TRANSPOSING * bg_divide_up(vectors, 64) : 0)));
    return cache_factor(kernel, shape) *
           ((step_cost(shape->height, vectors) + work->samples * sample + work->moves * move) *
                share +
            work->loads * (double)(shape->height * pieces * LOADING_PER_PIECE));
}

/* 0 if no number of lanes costs less than `least`. */
static unsigned cheapest_lanes(const bg_kernel *kernel, bg_batch_shape shape, double least,
                               double (*cost_of)(const bg_kernel *, const bg_batch_shape *,
                                                 const void *),
                               const void *work)
{
    unsigned best = 0;
    if (shape.width * shape.height > 1 << BG_LARGEST_BATCHED_LOG)
        return 0;
    for (shape.lanes = 1; shape.lanes <= 64; shape.lanes++) {
        const double cost = shape.width % shape.lanes ? INFINITY : cost_of(kernel, &shape, work);
        if (cost < least) {
            least = cost;
            best = shape.lanes;
        }
    }
    return best;
}

unsigned bg_batch_lanes(const bg_kernel *kernel, bg_batch_shape shape, uint64_t boards)
{
    return cheapest_lanes(kernel, shape, single_read_cost(&shape), settling_cost, &boards);
}

unsigned bg_lockstep_lanes(const bg_kernel *kernel, bg_batch_shape shape,
                           const bg_lockstep_work *work)
{
    enum { PACKING_PER_ROW = 300, PACKING_PER_WORD = 30 };
    const uint64_t words = bg_words_for(shape.width);
    const double single =
        step_cost(shape.height, bg_divide_up(words, kernel->words)) +
        (work->loads + work->moves) *
            (double)(shape.height * (PACKING_PER_ROW + words * PACKING_PER_WORD)) +
        work->samples * single_read_cost(&shape);
    return cheapest_lanes(kernel, shape, single, lockstep_cost, work);
}
