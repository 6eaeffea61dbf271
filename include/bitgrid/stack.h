/* Stepping a stack of boards that are held as a byte for each cell, as in an array of NumPy or R.
 * Any thread may call it. */
#ifndef BITGRID_STACK_H
#define BITGRID_STACK_H

#include <bitgrid/world.h>

typedef struct bg_stack_options {
    size_t struct_size;
    uint64_t count, width, height;
    /* Any rule, by default "B3/S23". A suffix may give another surface of this size. */
    const char *rule;
    bg_edges edges;
    uint64_t generations;
    /* 0 for the last generation alone. Otherwise generations 0, `every`, 2 * `every` and so on, as
     * far as `generations`: a whole stack for each. */
    uint64_t every;
} bg_stack_options;

/* `from` has `count` boards, each row after row with no gaps, and each byte is a cell's state. `to`
 * has room for one such stack, or with `every` for `generations` / `every` + 1 of them. It may be
 * `from` itself, but must not overlap it in any other way. A byte that is no state of the rule is
 * BG_ERROR_ARGUMENT. After a failure, `to` is undefined. */
BG_API bg_status bg_step_stack(const bg_stack_options *options, const uint8_t *from,
                               const bg_runtime *runtime, uint8_t *to, bg_error *error);

#endif
