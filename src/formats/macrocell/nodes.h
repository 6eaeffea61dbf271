/* The nodes of a macrocell file, as it numbers them, on their way to a tree (tree/tree.h). A tree
 * has larger leaves, and no root as high as a file may.
 *
 * Node 0 is the empty square of any size, and the last node is the root. A node may refer only to
 * earlier nodes of the level below its own, so there are no cycles. */
#ifndef BG_FORMATS_MACROCELL_NODES_H
#define BG_FORMATS_MACROCELL_NODES_H

#include "tree/tree.h"

enum { BG_MC_LEAF_LEVEL = 3, BG_MC_LEAF_SIDE = 1 << BG_MC_LEAF_LEVEL };

/* The cells of a file's leaf, as a word for each bit plane (grid/span.h). A cell is bit 8 * y + x.
 */
typedef struct bg_mc_leaf {
    uint64_t planes[1 + BG_MOST_EXTRA_PLANES];
} bg_mc_leaf;

/* The bit at which a quarter starts, in a square that is no larger than such a leaf. */
static inline unsigned bg_quarter_start(unsigned quarter, uint64_t level)
{
    return (quarter / 2 * BG_MC_LEAF_SIDE + quarter % 2) << (level - 1);
}

/* A square of side 2^level. Up to the leaves' level it has cells, and above that quarters. */
typedef struct bg_mc_node {
    union {
        struct {
            uint64_t cells; /* plane 0 */
            size_t ages;    /* where its extra planes start in `ages` */
        };
        bg_quarters quarters; /* 0 where they are empty */
    };
    uint64_t level;
    uint32_t in_tree; /* its number there, once it has one */
    bool has_cells;
    bool is_used; /* whether another node has it as a quarter */
} bg_mc_node;

typedef struct bg_mc_nodes {
    const bg_runtime *runtime; /* whose limit on memory it keeps to */
    unsigned extra_planes;
    bg_mc_node *all;
    size_t count, capacity;
    uint64_t *ages;
    size_t age_count, age_capacity;
} bg_mc_nodes;

/* Starts with only node 0, for a rule with so many states. Free them even if this fails; twice does
 * no harm. */
bg_status bg_mc_start(bg_mc_nodes *nodes, unsigned states, const bg_runtime *runtime,
                      bg_error *error);
void bg_mc_free(bg_mc_nodes *nodes);

/* Each adds a node: 8x8 cells that are dead or alive; 2x2 cells in states that the rule has; or
 * four earlier nodes, which are checked. */
bg_status bg_mc_add_leaf(bg_mc_nodes *nodes, uint64_t cells, bg_error *error);
bg_status bg_mc_add_states(bg_mc_nodes *nodes, const unsigned states[4], bg_error *error);
bg_status bg_mc_add_branch(bg_mc_nodes *nodes, uint64_t level, const uint64_t quarters[4],
                           bg_error *error);

/* Whether any node with cells, other than the root, is no quarter of another. */
bool bg_mc_has_unused_nodes(const bg_mc_nodes *nodes);

/* Makes a tree of the root's cells. Free it even if this fails. */
bg_status bg_mc_make_tree(bg_mc_nodes *nodes, bg_tree *tree, bg_error *error);

#endif
