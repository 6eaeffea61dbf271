/* The batch engine: small boards of one size, many at a time, each with its own age and if need be
 * its own rule. It holds no world, and so is not in the table of engines. */
#ifndef BG_ENGINE_BATCH_BATCH_H
#define BG_ENGINE_BATCH_BATCH_H

#include "kernel/stepper.h"

/* A set of a batch's boards: a vector in which each is marked by its top lane. */
typedef struct bg_board_mask {
    uint64_t words[BG_WIDEST_VECTOR];
} bg_board_mask;

typedef struct bg_batch {
    const bg_kernel *kernel;
    bg_stepper stepper;
    bg_batch_shape shape;
    size_t capacity; /* in boards */
    size_t vectors;  /* in a state, without the halos */
    /* Two states. `before` is a generation older, for a board that has been stepped. */
    uint64_t *now, *before;
    uint64_t *work, *memory;
} bg_batch;

/* How many lanes to give each board so that `boards` of them finish soonest; 0 if this size is
 * better left to the other engines. */
unsigned bg_batch_lanes(const bg_kernel *kernel, bg_batch_shape shape, uint64_t boards);

/* Boards that all run equally long. The last three are for each board and generation. */
typedef struct bg_lockstep_work {
    uint64_t boards;
    double loads;   /* of a row-major plane into the batch */
    double samples; /* in which its cells are counted */
    double moves;   /* of all the boards at once, in or out (batch_stack.h) */
} bg_lockstep_work;

/* As bg_batch_lanes, for those. */
unsigned bg_lockstep_lanes(const bg_kernel *kernel, bg_batch_shape shape,
                           const bg_lockstep_work *work);

static inline size_t bg_batch_capacity(const bg_kernel *kernel, const bg_batch_shape *shape)
{
    return 64 / shape->lanes * kernel->words;
}

size_t bg_batch_state_words(const bg_kernel *kernel, const bg_batch_shape *shape);

/* `rule` is that of every board, or NULL if each has its own Life-like one, which is slower. Free
 * the batch even if this fails. */
bg_status bg_batch_init(bg_batch *batch, const bg_kernel *kernel, const bg_batch_shape *shape,
                        const bg_rule *rule, const bg_runtime *runtime, bg_error *error);
void bg_batch_free(bg_batch *batch);

/* Replaces one board by row-major `words`, plane after plane, whose bits past the width are
 * ignored. */
void bg_batch_put(bg_batch *batch, bg_batch_place place, const uint64_t *words,
                  const bg_rule *rule);

void bg_batch_advance(bg_batch *batch);

#endif
