/* Fits the dense engine to the board and the machine.
 *
 * More generations in a pass mean fewer trips through memory, but more rows that must stay in the
 * cache, and more of the neighbouring bands' rows that are computed twice. The plan takes the
 * deepest pass that keeps both of those small. With chance a pass is one generation, since the
 * draws cost more than the memory does. */
#include "base/machine.h"
#include "base/runtime.h"
#include "base/threads.h"
#include "engine/dense/bands.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    /* A thinner or smaller band would spend longer at its barriers than it saves. */
    FEWEST_BAND_ROWS = 16,
    FEWEST_BAND_VECTORS = 1 << 10,
    FEWEST_PANEL_VECTORS = 64,
    /* A pass recomputes about `depth` rows of each band's neighbours, and stores twice as many. */
    ROWS_PER_DEPTH = 32,
    DEEPEST = 32,
    /* Fewer generations than this to a pass leave any processor waiting for memory. */
    SHALLOWEST = 4,
    /* A pass cannot be interrupted, so it should take under a second. A rule with letters or a
       table may take eight times as long for a vector. */
    MOST_PASS_VECTORS = 1 << 29,
    /* Folding takes up to a cache's worth for each band, so it needs a limit of this many. */
    MEMORY_FOR_FOLDING = 16,
    /* A taller board does not spend memory on vectors that are wider than its rows. */
    TALLEST_PADDED = 1 << 20,
};

static uint64_t cache_bytes(int level, uint64_t usual)
{
    const uint64_t known = bg_cache_bytes(level);
    return known ? known : usual;
}

/* The most that a band has in a pass. */
static uint64_t rows_with_halos(const bg_dense_shape *shape, const bg_dense_plan *plan)
{
    return bg_divide_up(shape->area.height, plan->bands) + 2 * plan->depth;
}

size_t bg_folded_words(const bg_dense_shape *shape, const bg_dense_plan *plan)
{
    if (!plan->folding_kernel)
        return 0;
    const size_t words = plan->folding_kernel->words;
    const size_t rows =
        bg_folded_rows(bg_slab_height(bg_fold_of(plan), words, rows_with_halos(shape, plan)));
    const size_t vectors =
        bg_dense_row_vectors(shape->area.width, plan->kernel) * plan->interleave + 2;
    return bg_divide_up(rows * vectors * (1 + shape->extra_planes) * words, BG_WIDEST_VECTOR) *
           BG_WIDEST_VECTOR;
}

/* Of a generation, in thirds of the time of a vector. Rows are stepped in pairs. */
static uint64_t block_cost(uint64_t rows, uint64_t vectors)
{
    enum { FOR_A_VECTOR = 3, FOR_A_ROW = 8, FOR_A_HALO_ROW = 2 };
    return (rows + rows % 2) * (vectors * FOR_A_VECTOR + FOR_A_ROW) + FOR_A_HALO_ROW * vectors;
}

/* Folds the bands if that pays, and returns the cost of a generation. A folded band goes through
 * the cache in every generation, so it must fit there. One with neighbours is folded for each pass.
 */
static uint64_t plan_folding(const bg_dense_shape *shape, const bg_kernel *widest, uint64_t level2,
                             bg_dense_plan *plan)
{
    enum { PLAIN_GENERATIONS_TO_FOLD = 4 };
    const bool is_whole = bg_is_whole_band(shape, plan);
    const uint64_t vectors = bg_dense_row_vectors(shape->area.width, plan->kernel);
    const uint64_t rows = is_whole ? shape->area.height : rows_with_halos(shape, plan);
    const uint64_t plain = block_cost(rows, vectors), folding = PLAIN_GENERATIONS_TO_FOLD * plain;
    uint64_t least = plain / 10 * 9;
    bg_dense_plan folded = *plan;
    folded.folding_kernel = widest;
    for (folded.interleave = 1; folded.interleave <= BG_MOST_INTERLEAVED; folded.interleave *= 2) {
        const uint64_t stepping = block_cost(
            bg_slab_height(bg_fold_of(&folded), widest->words, rows), vectors * folded.interleave);
        const uint64_t cost = stepping + (is_whole ? 0 : folding / plan->depth);
        if (cost < least && bg_folded_words(shape, &folded) * sizeof(uint64_t) <= level2 / 4 * 3) {
            least = cost;
            *plan = folded;
            plan->fold_from = folding / (plain - stepping) + 1;
        }
    }
    return plan->folding_kernel ? least : plain;
}

/* A whole board stays folded, and waits for no other thread, so a small one is faster alone. */
static void fold_or_share(const bg_dense_shape *shape, const bg_kernel *widest, uint64_t level2,
                          bg_dense_plan *plan)
{
    enum { WAITING_IN_A_PASS = 100000 };
    bg_dense_plan alone = *plan;
    alone.bands = 1;
    const uint64_t shared =
        plan_folding(shape, widest, level2, plan) + WAITING_IN_A_PASS / plan->depth;
    if (plan->bands > 1 && plan_folding(shape, widest, level2, &alone) < shared &&
        alone.folding_kernel)
        *plan = alone;
}

/* Bands if the rows are enough, and otherwise panels if those are long enough and the memory allows
 * a second copy of the board. Chance and open sides have no panels, and get thinner bands instead.
 */
static void share_out(const bg_dense_shape *shape, const bg_runtime *runtime, bg_dense_plan *plan)
{
    const uint64_t height = shape->area.height;
    const uint64_t vectors = bg_dense_row_vectors(shape->area.width, plan->kernel);
    const uint64_t work = height * vectors * (bg_has_common_events(&shape->chance) ? 8 : 1);
    const uint32_t threads = bg_plan_threads(runtime->threads, work / FEWEST_BAND_VECTORS);
    plan->bands = bg_clamp(height / FEWEST_BAND_ROWS, 1, threads);
    const uint64_t panels = bg_min(threads, vectors / FEWEST_PANEL_VECTORS);
    if (panels <= plan->bands)
        return;
    if (bg_has_chance(&shape->chance) || shape->open_above || shape->open_below) {
        plan->bands = bg_clamp(height / 2, 1, panels);
        return;
    }
    plan->panels = panels;
    if (bg_check_memory(runtime, bg_dense_bytes(shape, plan), "", NULL) != BG_OK)
        plan->panels = 0;
}

bg_status bg_dense_make_plan(const bg_dense_shape *shape, const bg_rule *rule,
                             const bg_runtime *runtime, bg_dense_plan *plan, bg_error *error)
{
    const uint64_t width = shape->area.width, height = shape->area.height;
    const bg_kernel *widest;
    *plan = (bg_dense_plan){0};
    BG_TRY(bg_kernel_find(runtime->isa, &widest, error));
    BG_TRY(height <= TALLEST_PADDED
               ? bg_kernel_for_rule(rule, width, runtime, &plan->kernel, error)
               : bg_kernel_for_width(runtime->isa, width, &plan->kernel, error));
    const uint64_t vectors = bg_dense_row_vectors(shape->area.width, plan->kernel);
    const uint64_t row_bytes =
        (vectors + 2) * (1 + shape->extra_planes) * plan->kernel->words * sizeof(uint64_t);
    const uint64_t level1 = cache_bytes(1, 32 << 10), level2 = cache_bytes(2, 512 << 10);

    share_out(shape, runtime, plan);
    const uint64_t rows = height / plan->bands;

    /* Each generation in flight keeps two rows in the second-level cache, and the rows that one
     * generation hands to the next should stay in the first. */
    const uint64_t fitting =
        bg_min(level2 / 2 / (2 * row_bytes),
               MOST_PASS_VECTORS / (bg_is_life_like(rule) ? 1U : 8U) / rows / vectors);
    plan->depth = bg_clamp(rows / ROWS_PER_DEPTH, 1, bg_clamp(fitting, SHALLOWEST, DEEPEST));
    if (bg_has_chance(&shape->chance))
        plan->depth = 1;
    plan->stride = 2 * bg_clamp(level1 / 2 / (2 * row_bytes), 1, 64);
    plan->streams = rows * row_bytes > level2;
    const bool has_room = runtime->max_memory == 0 ||
                          runtime->max_memory / MEMORY_FOR_FOLDING >= plan->bands * level2;
    if (has_room && !plan->panels && !bg_has_chance(&shape->chance))
        fold_or_share(shape, widest, level2, plan);

    char what[80];
    snprintf(what, sizeof what, "a dense %" PRIu64 "x%" PRIu64 " board", shape->area.width, height);
    return bg_check_memory(runtime, bg_dense_bytes(shape, plan), what, error);
}

uint64_t bg_dense_bytes(const bg_dense_shape *shape, const bg_dense_plan *plan)
{
    const uint64_t rows = bg_ring_rows(plan, shape->area.height, plan->bands) +
                          plan->bands * bg_band_work_rows(shape);
    const uint64_t vectors = bg_dense_row_vectors(shape->area.width, plan->kernel) + 2;
    const uint64_t words =
        bg_multiply_saturating(rows, vectors * (1 + shape->extra_planes) * plan->kernel->words);
    return bg_multiply_saturating(
        bg_add_saturating(words, plan->bands * bg_folded_words(shape, plan)), sizeof(uint64_t));
}
