/* Some boards of a stack from bytes to bits, through their generations, and back. */
#include "base/runtime.h"
#include "base/threads.h"
#include "engine/batch/batch_stack.h"
#include "grid/canvas.h"
#include "grid/states.h"
#include "stack/stack_plan.h"
#include "world/world.h"

#include <inttypes.h>

/* Fails if the boards have a byte that is no state. `age_bits` is what packing them returned. */
static bg_status check_states(const bg_stack_plan *plan, uint64_t first, uint64_t boards,
                              unsigned age_bits, bg_error *error)
{
    const unsigned states = bg_states_of(&plan->setup.rule);
    const uint64_t width = plan->setup.topology.width, count = boards * plan->cells;
    const uint8_t *cells = plan->from + first * plan->cells;
    const uint64_t at = age_bits ? bg_find_non_state(cells, count, states) : count;
    if (at == count)
        return BG_OK;
    return BG_FAIL(error, BG_ERROR_ARGUMENT,
                   "board %" PRIu64 " has %u in row %" PRIu64 ", column %" PRIu64
                   ", but the rule has only states 0 to %u",
                   first + at / plan->cells, cells[at], at % plan->cells / width, at % width,
                   states - 1);
}

static bg_status advance_batch(bg_stack_worker *worker, uint64_t *generation, uint64_t generations,
                               bg_error *error)
{
    enum { VECTORS_BETWEEN_REPORTS = 1 << 21 };
    const bg_stack_plan *plan = worker->plan;
    const uint64_t last = bg_last_frame_generation(plan);
    for (; generations > 0; generations--, ++*generation) {
        bg_batch_advance(&worker->batch);
        worker->unreported += worker->batch.vectors * bg_stepper_slowness(&worker->batch.stepper);
        if (worker->unreported < VECTORS_BETWEEN_REPORTS)
            continue;
        worker->unreported = 0;
        BG_TRY(bg_report(worker->runtime,
                         (bg_progress){"stepping", "generations", *generation, last}, error));
    }
    return BG_OK;
}

bg_status bg_step_as_batch(bg_stack_worker *worker, uint64_t first, uint64_t boards,
                           bg_error *error)
{
    const bg_stack_plan *plan = worker->plan;
    const uint64_t cells = boards * plan->cells;
    const unsigned age_bits =
        plan->kernel->pack_states(plan->from + first * plan->cells, cells, worker->bits);
    BG_TRY(check_states(plan, first, boards, age_bits, error));
    bg_batch_put_stack(&worker->batch, worker->bits, boards);
    for (uint64_t frame = 0, generation = 0; frame < plan->frames; frame++) {
        BG_TRY(advance_batch(worker, &generation, frame ? plan->every : plan->lead, error));
        bg_batch_take_stack(&worker->batch, worker->bits, boards);
        plan->kernel->unpack_states(worker->bits, cells, bg_frame_of(plan, frame, first));
    }
    return BG_OK;
}

/* A world's cells, and the bytes that they come from or else go to. Each thread takes a band. */
typedef struct conversion {
    const bg_kernel *kernel;
    bg_canvas canvas;
    const uint8_t *from;
    uint8_t *to;
    size_t bands;
} conversion;

static bg_bit_planes planes_of_row(const bg_canvas *canvas, uint64_t y)
{
    return (bg_bit_planes){canvas->words + y * canvas->stride, canvas->extra_planes,
                           canvas->area.height * canvas->stride};
}

static uint64_t convert_band(void *context, size_t phase, size_t band)
{
    (void)phase;
    const conversion *work = context;
    const uint64_t width = work->canvas.area.width, height = work->canvas.area.height;
    unsigned age_bits = 0;
    for (uint64_t y = height * band / work->bands; y < height * (band + 1) / work->bands; y++)
        if (work->from)
            age_bits |= work->kernel->pack_states(work->from + y * width, width,
                                                  planes_of_row(&work->canvas, y));
        else
            work->kernel->unpack_states(planes_of_row(&work->canvas, y), width,
                                        work->to + y * width);
    return age_bits;
}

static bool convert(bg_stack_worker *worker, const bg_canvas *canvas, const uint8_t *from,
                    uint8_t *to)
{
    enum { CELLS_FOR_A_THREAD = 1 << 21 };
    bg_parallel_grow(&worker->parallel, bg_plan_threads(worker->runtime->threads,
                                                        worker->plan->cells / CELLS_FOR_A_THREAD));
    conversion work = {worker->plan->kernel, *canvas, from, to, worker->parallel.threads};
    return bg_parallel_run(&worker->parallel,
                           &(bg_loop){convert_band, &work, 1, work.bands, false});
}

static bg_status run_world(bg_stack_worker *worker, bg_world *world, bg_canvas *canvas,
                           uint64_t board, bg_error *error)
{
    const bg_stack_plan *plan = worker->plan;
    BG_TRY(
        bg_board_commit(world->board, bg_canvas_send(canvas, bg_world_sink(world), error), error));
    for (uint64_t frame = 0; frame < plan->frames; frame++) {
        BG_TRY(bg_world_step(world, frame ? plan->every : plan->lead, error));
        bg_canvas_clear(canvas);
        BG_TRY(world->board->methods->send(world->board, &canvas->area, bg_canvas_sink(canvas),
                                           error));
        convert(worker, canvas, NULL, bg_frame_of(plan, frame, board));
    }
    return BG_OK;
}

bg_status bg_step_as_world(bg_stack_worker *worker, uint64_t board, bg_error *error)
{
    const bg_stack_plan *plan = worker->plan;
    const bg_rect area = bg_topology_area(&plan->setup.topology);
    bg_canvas canvas = {area, worker->bits.words, bg_words_for(area.width),
                        worker->bits.extra_planes};
    const bool has_ages = convert(worker, &canvas, plan->from + board * plan->cells, NULL);
    BG_TRY(check_states(plan, board, 1, has_ages, error));
    bg_world *world;
    BG_TRY(bg_world_make(&plan->setup, worker->runtime, &world, error));
    const bg_status status = run_world(worker, world, &canvas, board, error);
    bg_world_free(world);
    return status;
}
