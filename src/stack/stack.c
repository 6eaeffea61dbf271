/* Stepping a stack of boards. Small ones run in the batch engine, and any other as a world. Many
 * are a job, on all threads; a few large ones take turns, and each has all the threads. */
#include "base/memory.h"
#include "base/runtime.h"
#include "base/sized.h"
#include "engine/engine.h"
#include "grid/bits.h"
#include "job/job.h"
#include "stack/stack_plan.h"

/* In updates of a cell: what it costs to move one in or out, and the least that threads repay. */
enum { MOVING_COST = 16, WORK_FOR_THREADS = 1 << 25 };

static void choose_batch(bg_stack_plan *plan)
{
    const bg_setup *setup = &plan->setup;
    const uint64_t generations = bg_last_frame_generation(plan);
    const bg_lockstep_work work = {plan->count, .moves = (double)(plan->frames + 1) /
                                                         (double)bg_max(generations, 1)};
    plan->batch =
        (bg_batch_shape){setup->topology.width, setup->topology.height, 0,
                         setup->topology.surface == BG_TORUS, bg_extra_planes_of(&setup->rule)};
    if (bg_range_of(&setup->rule) == 1 && bg_is_plain(&setup->topology))
        plan->batch.lanes = bg_lockstep_lanes(plan->kernel, plan->batch, &work);
    plan->group = plan->batch.lanes ? bg_batch_capacity(plan->kernel, &plan->batch) : 1;
}

static bg_status make_plan(bg_stack_plan *plan, const bg_stack_options *given,
                           const bg_runtime *runtime, bg_error *error)
{
    bg_stack_options options;
    BG_TRY(bg_sized_read(&options, sizeof options, given, error));
    if (options.width == 0 || options.height == 0)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "a stack's boards need a width and a height");
    if (options.generations > INT64_MAX)
        return BG_FAIL(error, BG_ERROR_LIMIT, "the generation would pass the limit, 2^63 - 1");
    const bg_world_options board = {sizeof board, options.rule, options.width, options.height,
                                    .edges = options.edges};
    plan->setup = bg_default_setup();
    BG_TRY(bg_setup_apply(&plan->setup, &board, error));
    BG_TRY(bg_check_runnable(&plan->setup, error));
    BG_TRY(bg_kernel_find(runtime->isa, &plan->kernel, error));
    plan->count = options.count;
    plan->cells = plan->setup.busy_cells = options.width * options.height;
    plan->every = options.every;
    plan->lead = options.every ? 0 : options.generations;
    plan->frames = options.every ? options.generations / options.every + 1 : 1;
    if (bg_multiply_saturating(bg_multiply_saturating(plan->cells, plan->count), plan->frames) >
        PTRDIFF_MAX)
        return BG_FAIL(error, BG_ERROR_LIMIT, "the stack has more cells than memory can hold");
    if (plan->count > 0)
        choose_batch(plan);
    return BG_OK;
}

static uint64_t plane_words(const bg_stack_plan *plan)
{
    const bg_topology *board = &plan->setup.topology;
    return plan->batch.lanes ? bg_words_for(bg_min(plan->group, plan->count) * plan->cells)
                             : bg_words_for(board->width) * board->height;
}

/* The bits, and the two states of a batch or the board of a world. */
static uint64_t worker_bytes(const bg_stack_plan *plan)
{
    const uint64_t bits = plane_words(plan) * (1 + plan->batch.extra_planes);
    return sizeof(uint64_t) *
           (bits +
            (plan->batch.lanes ? 2 * bg_batch_state_words(plan->kernel, &plan->batch) : bits));
}

static bg_status begin_worker(void *blank, const void *context, const bg_runtime *runtime,
                              bg_error *error)
{
    bg_stack_worker *worker = blank;
    const bg_stack_plan *plan = context;
    const unsigned extra_planes = plan->batch.extra_planes;
    *worker = (bg_stack_worker){plan, runtime, .parallel = BG_ONE_THREAD};
    worker->bits = (bg_bit_planes){
        bg_allocate_aligned(plane_words(plan), (1 + extra_planes) * sizeof(uint64_t)), extra_planes,
        plane_words(plan)};
    if (!worker->bits.words)
        return BG_FAIL_MEMORY(error);
    return plan->batch.lanes ? bg_batch_init(&worker->batch, plan->kernel, &plan->batch,
                                             &plan->setup.rule, runtime, error)
                             : BG_OK;
}

static void end_worker(void *context)
{
    bg_stack_worker *worker = context;
    bg_batch_free(&worker->batch);
    free(worker->bits.words);
}

static bg_status step_boards(bg_stack_worker *worker, uint64_t first, uint64_t count,
                             bg_error *error)
{
    const bg_stack_plan *plan = worker->plan;
    for (uint64_t at = first; at < first + count; at += plan->group)
        BG_TRY(plan->batch.lanes
                   ? bg_step_as_batch(worker, at, bg_min(plan->group, first + count - at), error)
                   : bg_step_as_world(worker, at, error));
    return BG_OK;
}

static bg_status do_task(void *worker, bg_task *task, bg_error *error)
{
    BG_TRY(step_boards(worker, task->items.first, task->items.count, error));
    bg_task_finish(task, task->items.first, task->items.count);
    return BG_OK;
}

/* The results are in the caller's array already. */
static bg_status merge_nothing(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    (void)context, (void)items, (void)result, (void)error;
    return BG_OK;
}

static bg_status run_job(bg_stack_plan *plan, uint64_t group_work, const bg_runtime *runtime,
                         bg_error *error)
{
    const bg_job job = {.task = "stepping",
                        .unit = "boards",
                        .total = plan->count,
                        .chunk_items = plan->group * bg_max(WORK_FOR_THREADS / group_work, 1),
                        .worker_bytes = worker_bytes(plan),
                        .context = plan,
                        .worker_size = sizeof(bg_stack_worker),
                        .begin_worker = begin_worker,
                        .end_worker = end_worker,
                        .work = do_task,
                        .batch_items = plan->group,
                        .merge = merge_nothing};
    return bg_job_run(&job, runtime, error);
}

static bg_status run_in_turn(const bg_stack_plan *plan, const bg_runtime *runtime, bg_error *error)
{
    bg_stack_worker worker;
    BG_TRY(bg_check_memory(runtime, worker_bytes(plan), "the stack", error));
    bg_status status = begin_worker(&worker, plan, runtime, error);
    if (status == BG_OK)
        status = step_boards(&worker, 0, plan->count, error);
    end_worker(&worker);
    return status;
}

bg_status bg_step_stack(const bg_stack_options *options, const uint8_t *from,
                        const bg_runtime *given, uint8_t *to, bg_error *error)
{
    enum { LARGE_BOARD = 1 << 22 };
    bg_runtime runtime;
    bg_stack_plan plan = {.from = from, .to = to};
    BG_TRY(bg_runtime_read(&runtime, given, error));
    bg_drop_extension(&runtime);
    BG_TRY(make_plan(&plan, options, &runtime, error));
    if (plan.count == 0)
        return BG_OK;
    const uint64_t cell_work = bg_add_saturating(
        bg_last_frame_generation(&plan), bg_multiply_saturating(plan.frames + 1, MOVING_COST));
    const uint64_t board_work = bg_multiply_saturating(plan.cells, cell_work);
    if (plan.count <= plan.group || board_work < WORK_FOR_THREADS / plan.count)
        return run_in_turn(&plan, &runtime, error);
    bg_runtime_complete(&runtime);
    if (plan.cells >= LARGE_BOARD && plan.count < runtime.threads)
        return run_in_turn(&plan, &runtime, error);
    return run_job(&plan, bg_multiply_saturating(board_work, plan.group), &runtime, error);
}
