/* The dense engine: every cell of a finite board, one bit each in each plane, in the lane layout.
 */
#ifndef BG_ENGINE_DENSE_DENSE_H
#define BG_ENGINE_DENSE_DENSE_H

#include "base/parallel.h"
#include "engine/engine.h"
#include "kernel/stepper.h"
#include "rule/topology.h"

typedef struct bg_dense bg_dense;

typedef struct bg_dense_shape {
    bg_rect area;
    bool wraps_x, wraps_y;
    /* Zeros, unless the edges are joined with a twist or a shift. Then this is the topology, and
     * the area is its board with a margin round it; see seams.c. */
    bg_topology seams;
    /* Whether another board lies beyond that side; see bg_dense_borrow. */
    bool open_above, open_below;
    unsigned extra_planes;
    bg_chance chance;
    bg_rect board; /* for chance: the whole board, without any margin */
} bg_dense_shape;

/* For a finite topology. */
bg_dense_shape bg_dense_shape_of(const bg_setup *setup);

/* How a board is laid out and stepped. No result depends on it. */
typedef struct bg_dense_plan {
    const bg_kernel *kernel;
    size_t bands;  /* one for each thread, unless there are panels */
    size_t panels; /* 0, or one for each thread; see panels.c */
    size_t depth;  /* generations in a pass; no more than the thinnest band has rows,
                      and 1 with chance */
    size_t stride; /* as in bg_pass */
    bool streams;
    /* For short rows (kernel/fold.h), and otherwise NULL. It is at least as wide as `kernel`. */
    const bg_kernel *folding_kernel;
    size_t interleave;
    uint64_t fold_from; /* the fewest generations that repay the folding */
} bg_dense_plan;

static inline uint32_t bg_dense_threads(const bg_dense_plan *plan)
{
    return (uint32_t)(plan->panels ? plan->panels : plan->bands);
}

/* The plan that suits this machine. Fails if the board needs more memory than is allowed. */
bg_status bg_dense_make_plan(const bg_dense_shape *shape, const bg_rule *rule,
                             const bg_runtime *runtime, bg_dense_plan *plan, bg_error *error);

/* All that the board would allocate. */
uint64_t bg_dense_bytes(const bg_dense_shape *shape, const bg_dense_plan *plan);

/* An empty board, which borrows `runtime`. */
bg_status bg_dense_create(const bg_dense_shape *shape, const bg_rule *rule,
                          const bg_dense_plan *plan, const bg_runtime *runtime, bg_dense **dense,
                          bg_error *error);

bg_board *bg_dense_board(bg_dense *dense);

/* The rest is for a dense board that is a band of a larger one. Before each step, which must be no
 * longer than its plan's depth, it needs as many rows from beyond each open side. */

/* Its threads, for other work between its steps. */
bg_parallel *bg_dense_parallel(bg_dense *dense);

/* Takes those rows from a board of the same width and kernel that lies next to it. */
void bg_dense_borrow(bg_dense *dense, bg_dense *neighbour, size_t depth);

/* A row-major row, plane after plane, with no bits set past the width. One that is written may lie
 * beyond an open side. */
void bg_dense_read_row(bg_dense *dense, int64_t y, uint64_t *words);
void bg_dense_write_row(bg_dense *dense, int64_t y, const uint64_t *words);

#endif
