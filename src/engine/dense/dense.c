/* The dense engine's row of the table, and the making of its boards. */
#include "base/memory.h"
#include "base/runtime.h"
#include "base/text.h"
#include "engine/dense/bands.h"

#include <string.h>

uint64_t bg_run_dense_loop(bg_dense *dense, bg_loop loop, uint64_t generations)
{
    enum { LONG_LOOP_VECTORS = 1 << 23 };
    loop.is_long = dense->shape.area.height * dense->row_shape.vectors * generations *
                       bg_chance_slowness(&dense->shape.chance) >
                   LONG_LOOP_VECTORS;
    const uint64_t sum = bg_parallel_run(&dense->parallel, &loop);
    dense->board.threads = dense->parallel.most_at_once;
    return sum;
}

typedef struct band_call {
    bg_dense *dense;
    bg_band_work *work;
    void *context;
} band_call;

static uint64_t call_for_band(void *context, size_t phase, size_t index)
{
    (void)phase;
    const band_call *call = context;
    return call->work(call->dense, index, call->context);
}

uint64_t bg_sum_over_bands(bg_dense *dense, bg_band_work *work, void *context)
{
    band_call call = {dense, work, context};
    return bg_run_dense_loop(
        dense, (bg_loop){call_for_band, &call, .phases = 1, .count = dense->plan.bands}, 1);
}

/* The thread that will step a band clears it, so that its pages are on that thread's NUMA node. */
static uint64_t lay_out_band(bg_dense *dense, size_t index, void *unused)
{
    (void)unused;
    const uint64_t height = dense->shape.area.height, bands = dense->plan.bands;
    const size_t top = index * height / bands, rows = (index + 1) * height / bands - top;
    const size_t words = dense->row_words;
    const size_t work = bg_band_work_rows(&dense->shape);
    const size_t folded = bg_folded_words(&dense->shape, &dense->plan);
    uint64_t *memory = dense->memory + bands * folded +
                       (bg_ring_rows(&dense->plan, top, index) + index * work) * words;
    const size_t ring_rows = bg_ring_rows(&dense->plan, rows, 1);
    memset(memory, 0, (ring_rows + work) * words * sizeof *memory);
    dense->bands[index] = (bg_band){
        .folded = dense->memory + index * folded,
        .scratch = memory,
        .row_major = memory + words,
        .mask = memory + 2 * words,
        .events = memory + 3 * words,
        .old_rows = memory + (3 + bg_drawn_rows(&dense->shape)) * words,
        .ring = memory + work * words,
        .top = dense->shape.area.y + (int64_t)top,
        .rows = rows,
        .ring_rows = ring_rows,
    };
    return 0;
}

bg_status bg_dense_create(const bg_dense_shape *shape, const bg_rule *rule,
                          const bg_dense_plan *plan, const bg_runtime *runtime, bg_dense **made,
                          bg_error *error)
{
    const uint64_t bytes = bg_dense_bytes(shape, plan);
    bg_dense *dense = malloc(sizeof *dense + plan->bands * sizeof(bg_band));
    uint64_t *memory = dense ? bg_allocate_aligned(bytes, 1) : NULL;
    if (!memory) {
        free(dense);
        return BG_FAIL(error, BG_ERROR_MEMORY, "out of memory for a board of %s",
                       bg_describe_bytes(bytes).text);
    }
    const size_t vectors = bg_dense_row_vectors(shape->area.width, plan->kernel);
    *dense = (bg_dense){
        .board = {&bg_dense_methods, &bg_dense_engine, runtime,
                  plan->folding_kernel ? plan->folding_kernel : plan->kernel, .bytes = bytes},
        .shape = *shape,
        .plan = *plan,
        .parallel = BG_ONE_THREAD,
        .row_shape = {shape->area.width, vectors, shape->wraps_x, shape->extra_planes},
        .plane_words = (vectors + 2) * plan->kernel->words,
        .row_words = (vectors + 2) * plan->kernel->words * (1 + shape->extra_planes),
        .memory = memory,
    };
    bg_stepper_init(&dense->stepper, rule, BG_ROWS, plan->kernel, runtime);
    if (plan->folding_kernel)
        bg_stepper_init(&dense->folded_stepper, rule, BG_ROWS, plan->folding_kernel, runtime);
    bg_parallel_grow(&dense->parallel, bg_dense_threads(plan));
    bg_sum_over_bands(dense, lay_out_band, NULL);
    *made = dense;
    return BG_OK;
}

bg_board *bg_dense_board(bg_dense *dense)
{
    return &dense->board;
}

bg_parallel *bg_dense_parallel(bg_dense *dense)
{
    return &dense->parallel;
}

static bg_status estimate(const bg_setup *setup, const bg_runtime *runtime,
                          bg_engine_estimate *needs, bg_error *error)
{
    const bg_dense_shape shape = bg_dense_shape_of(setup);
    bg_dense_plan plan;
    BG_TRY(bg_dense_make_plan(&shape, &setup->rule, runtime, &plan, error));
    *needs =
        (bg_engine_estimate){bg_dense_bytes(&shape, &plan), plan.kernel, bg_dense_threads(&plan)};
    return BG_OK;
}

static bg_status create(const bg_setup *setup, const bg_runtime *runtime, bg_board **board,
                        bg_error *error)
{
    const bg_dense_shape shape = bg_dense_shape_of(setup);
    bg_dense_plan plan;
    bg_dense *dense;
    BG_TRY(bg_dense_make_plan(&shape, &setup->rule, runtime, &plan, error));
    BG_TRY(bg_dense_create(&shape, &setup->rule, &plan, runtime, &dense, error));
    *board = &dense->board;
    return BG_OK;
}

const bg_engine_type bg_dense_engine = {
    .number = BG_ENGINE_DENSE,
    .name = "dense",
    .title = "the dense engine",
    .runs_bounded_b0 = true,
    .runs_chance = true,
    .steps_every_cell = true,
    .estimate = estimate,
    .create = create,
};
