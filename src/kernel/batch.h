/* Many small boards side by side, as the batch kernels see them.
 *
 * This is the lane layout with a board in each group of `lanes` bit lanes: cell x of a row is the
 * group's lane x / K of vector x % K, where K = width / lanes. With one lane a whole board is one
 * bit of every vector; more lanes put fewer boards in flight, which then stay in the cache. */
#ifndef BG_KERNEL_BATCH_H
#define BG_KERNEL_BATCH_H

#include "kernel/planes.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BG_LARGEST_BATCHED_LOG = 20 }; /* of the cells of a board */
enum { BG_RULE_TERMS = 18, BG_BATCH_WORK_ROWS = 3 };

/* A state is `height` rows of K vectors, each between two halo vectors; and as many
 * again for each further plane. No group straddles a word. The halos hold anything, until a kernel
 * that needs them sets them. */
typedef struct bg_batch_shape {
    size_t width, height;
    unsigned lanes; /* divides the width; 64 at most */
    bool wraps;
    unsigned extra_planes;
} bg_batch_shape;

/* K. Both fit 32 bits, in which division is quicker. */
static inline size_t bg_batch_row_vectors(const bg_batch_shape *shape)
{
    return (uint32_t)shape->width / shape->lanes;
}

/* Of all the planes. */
static inline size_t bg_batch_rows(const bg_batch_shape *shape)
{
    return shape->height * (1 + shape->extra_planes);
}

/* Where one board is: a word of the vector, and its lowest lane in that. */
typedef struct bg_batch_place {
    unsigned word, lane;
} bg_batch_place;

/* The boards are numbered across the `words` of a vector first. */
static inline bg_batch_place bg_batch_place_of(const bg_batch_shape *shape, size_t words,
                                               size_t board)
{
    return (bg_batch_place){(unsigned)(board % words), (unsigned)(board / words) * shape->lanes};
}

/* The lowest lane of every board in a word, and the highest. */
static inline uint64_t bg_bottom_lanes(unsigned lanes)
{
    uint64_t first = 1;
    for (unsigned reach = lanes; reach < 64; reach *= 2)
        first |= first << reach;
    return first;
}

static inline uint64_t bg_top_lanes(unsigned lanes)
{
    return bg_bottom_lanes(lanes) << (lanes - 1);
}

typedef struct bg_batch_step {
    uint64_t *from, *to;
    uint64_t *work; /* BG_BATCH_WORK_ROWS rows, the first all zeros */
} bg_batch_step;

/* Compares a state with two others. A set of boards is a vector with the top lane of each. */
typedef struct bg_batch_match {
    const uint64_t *state, *others[2];
    const uint64_t *boards; /* those to compare */
    uint64_t *equal[2];     /* those of them that are the same in each of the others */
} bg_batch_match;

#endif
