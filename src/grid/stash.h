/* Holds the cells of a file that cannot be placed until all of it has been read. */
#ifndef BG_GRID_STASH_H
#define BG_GRID_STASH_H

#include "grid/builder.h"

#include <bitgrid/runtime.h>

/* Set the runtime, whose limit on memory it keeps to, and zero the rest. */
typedef struct bg_stash {
    const bg_runtime *runtime;
    uint64_t *words; /* for each span: x, y, count and its words */
    size_t used, capacity;
} bg_stash;

bg_sink bg_stash_sink(bg_stash *stash);

/* Passes the cells on in the order in which they came. */
bg_status bg_stash_replay(const bg_stash *stash, bg_builder *builder, bg_error *error);

void bg_stash_free(bg_stash *stash);

#endif
