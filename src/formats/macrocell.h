/* The parts of Golly's macrocell format: a quadtree in which equal squares are written once. */
#ifndef BG_FORMATS_MACROCELL_H
#define BG_FORMATS_MACROCELL_H

#include "formats/format.h"

enum { BG_LEAF_LEVEL = 3, BG_LEAF_SIDE = 1 << BG_LEAF_LEVEL };

/* A square of side 2^level. */
typedef struct bg_node {
    union {
        uint64_t cells;       /* up to the leaves' level: bit 8 * y + x */
        uint32_t children[4]; /* above it: north-west, north-east, south-west, south-east */
    };
    uint64_t level;
    /* Both saturate. A square smaller than a block counts as one, unless it is empty. */
    uint64_t population, blocks;
    bool is_used; /* as a part of another */
} bg_node;

/* Gives the cells under nodes[root] to the reading's builder, unless they would not fit into
 * memory. nodes[0] is the empty square. */
bg_status bg_macrocell_expand(bg_reading *reading, const bg_node *nodes, size_t root,
                              bg_error *error);

bg_status bg_macrocell_write(const bg_writing *writing, bg_error *error);

#endif
