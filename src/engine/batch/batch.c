#include "engine/batch/batch.h"

#include "base/memory.h"
#include "base/numbers.h"

size_t bg_batch_state_words(const bg_kernel *kernel, const bg_batch_shape *shape)
{
    return bg_batch_rows(shape) * (bg_batch_row_vectors(shape) + 2) * kernel->words;
}

bg_status bg_batch_init(bg_batch *batch, const bg_kernel *kernel, const bg_batch_shape *shape,
                        const bg_rule *rule, const bg_runtime *runtime, bg_error *error)
{
    const size_t state = bg_batch_state_words(kernel, shape), terms = BG_RULE_TERMS * kernel->words;
    const size_t work = (bg_batch_row_vectors(shape) + 2) * kernel->words * BG_BATCH_WORK_ROWS;
    uint64_t *memory = bg_allocate_zeroed(2 * state + terms + work, sizeof *memory);
    *batch = (bg_batch){kernel, .shape = *shape, .capacity = bg_batch_capacity(kernel, shape),
                        .memory = memory};
    if (!memory)
        return BG_FAIL_MEMORY(error);
    batch->vectors = shape->height * bg_batch_row_vectors(shape);
    batch->now = memory;
    batch->before = memory + state;
    batch->work = memory + 2 * state + terms;
    if (rule)
        bg_stepper_init(&batch->stepper, rule, BG_ROWS, kernel, runtime);
    else
        bg_stepper_init_by_lane(&batch->stepper, memory + 2 * state, kernel);
    return BG_OK;
}

void bg_batch_free(bg_batch *batch)
{
    bg_stepper_free(&batch->stepper);
    free(batch->memory);
}

void bg_batch_put(bg_batch *batch, bg_batch_place place, const uint64_t *words, const bg_rule *rule)
{
    batch->kernel->put_board(&batch->shape, place, words, batch->now);
    bg_stepper_set_lanes(&batch->stepper, &batch->shape, place, rule);
}

void bg_batch_advance(bg_batch *batch)
{
    uint64_t *next = batch->before;
    const bg_batch_step step = {batch->now, next, batch->work};
    bg_stepper_prepare(&batch->stepper, batch->vectors);
    batch->kernel->step_batch(&batch->stepper, &batch->shape, &step);
    batch->before = batch->now;
    batch->now = next;
}
