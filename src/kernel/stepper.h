/* A stepper is a rule made ready for one kernel, and the only way in which an engine applies a
 * rule. The engine hands it to the kernel with its rows, tiles or batch, and never learns which
 * rule it is or how it is computed.
 *
 * Good code for a rule takes milliseconds to make, which a short job would never earn back. So a
 * stepper starts with whatever costs least to set up, counts the work that it is given, and
 * improves itself when that has become worth while. The count is of vectors and not of time, and no
 * result depends on it. */
#ifndef BG_KERNEL_STEPPER_H
#define BG_KERNEL_STEPPER_H

#include "base/numbers.h"
#include "circuit/code.h"
#include "circuit/program.h"
#include "kernel/kernel.h"

typedef enum bg_method {
    BG_BY_LIFE_CIRCUIT, /* Life has circuits of its own, compiled with the kernels */
    BG_BY_POLYNOMIAL,   /* one circuit for all Life-like rules, which takes the rule as data */
    BG_BY_INTERPRETER,
    BG_BY_GENERATED_CODE
} bg_method;

/* Only the kernels read the fields after the first. All zeros is a stepper that can be freed. */
struct bg_stepper {
    const bg_kernel *kernel;
    bg_method method;
    bg_rule rule;         /* as the layout needs it */
    uint64_t *lane_terms; /* if each lane has its own rule: those, as BG_RULE_TERMS vectors */
    bg_layout layout;
    const bg_assembler *assembler; /* NULL if no code is to be generated */
    uint64_t work, next_improvement;
    unsigned operations; /* for each vector of cells */
    bg_function function;
    bg_program program;
};

/* For a rule of range 1. Takes next to no time. */
void bg_stepper_init(bg_stepper *stepper, const bg_rule *rule, bg_layout layout,
                     const bg_kernel *kernel, const bg_runtime *runtime);

/* For a batch in which each board has its own Life-like rule. Borrows `terms`, which has room for
 * BG_RULE_TERMS vectors and is aligned for them. */
void bg_stepper_init_by_lane(bg_stepper *stepper, uint64_t *terms, const bg_kernel *kernel);

void bg_stepper_free(bg_stepper *stepper);

/* Gives one board of such a batch its rule. Does nothing to a stepper with one rule for all. */
void bg_stepper_set_lanes(bg_stepper *stepper, const bg_batch_shape *shape, bg_batch_place place,
                          const bg_rule *rule);

void bg_stepper_improve(bg_stepper *stepper);

/* An engine calls this before it uses the stepper, while no other thread does, with about how many
 * vectors it is going to step. It cannot fail: where code cannot be generated, the stepper does
 * without. */
static inline void bg_stepper_prepare(bg_stepper *stepper, uint64_t vectors)
{
    stepper->work = bg_min(bg_add_saturating(stepper->work, vectors), UINT64_MAX - 1);
    if (stepper->work >= stepper->next_improvement)
        bg_stepper_improve(stepper);
}

/* On the unbounded plane, engines step the cells that differ from the background, and with B0 those
 * may follow one rule from even generations and another from odd ones (bg_rule_on_background). */
typedef struct bg_stepper_pair {
    bg_stepper by_parity[2];
    bool alternates; /* if not, only the first is used */
} bg_stepper_pair;

/* For windows. */
void bg_stepper_pair_init(bg_stepper_pair *pair, const bg_rule *rule, const bg_kernel *kernel,
                          const bg_runtime *runtime);
void bg_stepper_pair_free(bg_stepper_pair *pair);

/* Gives those of the next two generations, each prepared for `vectors`. */
static inline void bg_prepare_pair(bg_stepper_pair *pair, bool is_odd, uint64_t vectors,
                                   const bg_stepper *next[2])
{
    for (size_t i = 0; i < 2; i++) {
        bg_stepper *stepper = &pair->by_parity[pair->alternates && is_odd != i];
        bg_stepper_prepare(stepper, vectors);
        next[i] = stepper;
    }
}

/* About how many times as long as Life it takes, for those who divide work into slices of time. */
static inline unsigned bg_stepper_slowness(const bg_stepper *stepper)
{
    return 1 + stepper->operations / (stepper->method == BG_BY_INTERPRETER ? 6 : 24);
}

/* The kernel for rows of `width` cells. It is as bg_kernel_for_width, but a rule that gains from
 * generated code gets a kernel that has that, even if its vectors are too wide. */
bg_status bg_kernel_for_rule(const bg_rule *rule, uint64_t width, const bg_runtime *runtime,
                             const bg_kernel **kernel, bg_error *error);

#endif
