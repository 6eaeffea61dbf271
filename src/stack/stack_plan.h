/* A call of bg_step_stack that has been checked, and the two ways to step some of its boards. */
#ifndef BG_STACK_STACK_PLAN_H
#define BG_STACK_STACK_PLAN_H

#include "base/parallel.h"
#include "engine/batch/batch.h"
#include "engine/setup.h"

#include <bitgrid/stack.h>

typedef struct bg_stack_plan {
    bg_setup setup;
    const bg_kernel *kernel;
    const uint8_t *from;
    uint8_t *to;
    uint64_t count, cells; /* the boards, and the cells of one */
    /* `to` gets `frames` stacks: one after `lead` generations, and then one after each `every`. */
    uint64_t frames, lead, every;
    bg_batch_shape batch; /* it has no lanes if each board is to be a world */
    uint64_t group;       /* the boards that are stepped together */
} bg_stack_plan;

/* One thread's memory. */
typedef struct bg_stack_worker {
    const bg_stack_plan *plan;
    const bg_runtime *runtime;
    /* A group's cells. Those of a world start a new word in each row. */
    bg_bit_planes bits;
    bg_batch batch;
    uint64_t unreported; /* the vectors that the batch has stepped since the last report */
    bg_parallel parallel;
} bg_stack_worker;

static inline uint64_t bg_last_frame_generation(const bg_stack_plan *plan)
{
    return plan->lead + (plan->frames - 1) * plan->every;
}

static inline uint8_t *bg_frame_of(const bg_stack_plan *plan, uint64_t frame, uint64_t board)
{
    return plan->to + (frame * plan->count + board) * plan->cells;
}

bg_status bg_step_as_batch(bg_stack_worker *worker, uint64_t first, uint64_t boards,
                           bg_error *error);
bg_status bg_step_as_world(bg_stack_worker *worker, uint64_t board, bg_error *error);

#endif
