/* Joins cells into the nodes of a quadtree while they stream by, without holding the tree. */
#ifndef BG_FORMATS_MACROCELL_JOIN_H
#define BG_FORMATS_MACROCELL_JOIN_H

#include "formats/format.h"
#include "formats/macrocell/nodes.h"

/* Takes the squares that are not empty, each after its quarters and the root last, and gives each a
 * number other than 0. The quarters are in the order of a file's nodes. */
typedef struct bg_mc_sink {
    bg_status (*take_leaf)(void *context, const bg_mc_leaf *leaf, uint32_t *number,
                           bg_error *error);
    bg_status (*take_branch)(void *context, unsigned level, const uint32_t quarters[4],
                             uint32_t *number, bg_error *error);
    void *context;
} bg_mc_sink;

bg_status bg_join_cells(const bg_writing *writing, bg_mc_sink sink, bg_error *error);

#endif
