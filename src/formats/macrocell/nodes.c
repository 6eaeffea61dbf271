#include "formats/macrocell/nodes.h"

#include "base/memory.h"
#include "base/runtime.h"
#include "grid/builder.h"
#include "grid/states.h"

#include <inttypes.h>
#include <string.h>

/* For a node up to the leaves' level. */
static uint64_t plane_of(const bg_mc_nodes *nodes, const bg_mc_node *node, unsigned plane)
{
    return plane == 0 ? node->cells : nodes->ages[node->ages + plane - 1];
}

static bg_status keep_node(bg_mc_nodes *nodes, bg_mc_node node, bg_error *error)
{
    if (nodes->count > UINT32_MAX)
        return BG_FAIL(error, BG_ERROR_LIMIT, "the tree has more nodes than the limit, 2^32 - 1");
    const uint64_t bytes =
        (nodes->count + 1) * sizeof node + nodes->age_count * sizeof *nodes->ages;
    BG_TRY(bg_check_memory(nodes->runtime, bytes, "the tree", error));
    if (!BG_RESERVE(nodes->all, nodes->capacity, nodes->count + 1))
        return BG_FAIL_MEMORY(error);
    nodes->all[nodes->count++] = node;
    return BG_OK;
}

static bg_status keep_cells(bg_mc_nodes *nodes, uint64_t level, const bg_mc_leaf *leaf,
                            bg_error *error)
{
    bg_mc_node node = {.cells = leaf->planes[0], .ages = nodes->age_count, .level = level};
    uint64_t occupied = node.cells;
    for (unsigned plane = 1; plane <= nodes->extra_planes; plane++) {
        if (!BG_RESERVE(nodes->ages, nodes->age_capacity, nodes->age_count + 1))
            return BG_FAIL_MEMORY(error);
        nodes->ages[nodes->age_count++] = leaf->planes[plane];
        occupied |= leaf->planes[plane];
    }
    node.has_cells = occupied != 0;
    return keep_node(nodes, node, error);
}

bg_status bg_mc_start(bg_mc_nodes *nodes, unsigned states, const bg_runtime *runtime,
                      bg_error *error)
{
    *nodes = (bg_mc_nodes){.runtime = runtime, .extra_planes = bg_bit_length(states - 2)};
    return keep_cells(nodes, 0, &(bg_mc_leaf){{0}}, error);
}

void bg_mc_free(bg_mc_nodes *nodes)
{
    free(nodes->all);
    free(nodes->ages);
    *nodes = (bg_mc_nodes){0};
}

bg_status bg_mc_add_leaf(bg_mc_nodes *nodes, uint64_t cells, bg_error *error)
{
    return keep_cells(nodes, BG_MC_LEAF_LEVEL, &(bg_mc_leaf){{cells}}, error);
}

bg_status bg_mc_add_states(bg_mc_nodes *nodes, const unsigned states[4], bg_error *error)
{
    bg_mc_leaf leaf = {{0}};
    for (unsigned i = 0; i < 4; i++)
        for (unsigned plane = 0; plane <= nodes->extra_planes; plane++)
            leaf.planes[plane] |= (uint64_t)(bg_planes_of_state(states[i]) >> plane & 1)
                                  << bg_quarter_start(i, 1);
    return keep_cells(nodes, 1, &leaf, error);
}

static bg_status use_quarter(bg_mc_nodes *nodes, uint64_t number, uint64_t level, bg_error *error)
{
    if (number >= nodes->count)
        return BG_FAIL(error, BG_ERROR_INPUT, "node %" PRIu64 " is used before it is defined",
                       number);
    bg_mc_node *child = &nodes->all[number];
    child->is_used = true;
    if (number != 0 && child->level != level - 1)
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "node %" PRIu64 " has level %" PRIu64 ", so it is no quarter of a node of "
                       "level %" PRIu64,
                       number, child->level, level);
    return BG_OK;
}

/* Up to the size of a leaf, a node takes over the cells of its quarters. So every tree has the same
 * leaves, whether it was built from them or from single cells. */
static bg_status join_cells(bg_mc_nodes *nodes, uint64_t level, const uint64_t quarters[4],
                            bg_error *error)
{
    bg_mc_leaf leaf = {{0}};
    for (unsigned i = 0; i < 4; i++)
        for (unsigned plane = 0; plane <= nodes->extra_planes; plane++)
            leaf.planes[plane] |= plane_of(nodes, &nodes->all[quarters[i]], plane)
                                  << bg_quarter_start(i, level);
    return keep_cells(nodes, level, &leaf, error);
}

bg_status bg_mc_add_branch(bg_mc_nodes *nodes, uint64_t level, const uint64_t quarters[4],
                           bg_error *error)
{
    for (unsigned i = 0; i < 4; i++)
        BG_TRY(use_quarter(nodes, quarters[i], level, error));
    if (level <= BG_MC_LEAF_LEVEL)
        return join_cells(nodes, level, quarters, error);
    bg_mc_node node = {.quarters = {{0}}, .level = level};
    for (unsigned i = 0; i < 4; i++) {
        const bg_mc_node *child = &nodes->all[quarters[i]];
        node.quarters.at[i] = child->has_cells ? (uint32_t)quarters[i] : 0;
        node.has_cells |= child->has_cells;
    }
    return keep_node(nodes, node, error);
}

bool bg_mc_has_unused_nodes(const bg_mc_nodes *nodes)
{
    for (size_t i = 1; i + 1 < nodes->count; i++)
        if (!nodes->all[i].is_used && nodes->all[i].has_cells)
            return true;
    return false;
}

/* Draws a node into a tree's leaf, with its corner at (x, y), as far as it lies in the leaf. */
static void paint(const bg_mc_nodes *nodes, const bg_mc_node *node, int x, int y, bg_leaf *leaf)
{
    const int side = 1 << node->level;
    if (!node->has_cells || x + side <= 0 || y + side <= 0 || x >= BG_LEAF_SIDE ||
        y >= BG_LEAF_SIDE)
        return;
    for (int i = 0; node->level > BG_MC_LEAF_LEVEL && i < 4; i++)
        paint(nodes, &nodes->all[node->quarters.at[i]], x + i % 2 * side / 2, y + i / 2 * side / 2,
              leaf);
    for (unsigned plane = 0; node->level <= BG_MC_LEAF_LEVEL && plane <= nodes->extra_planes;
         plane++) {
        const uint64_t cells = plane_of(nodes, node, plane);
        for (int row = y < 0 ? -y : 0; row < side && y + row < BG_LEAF_SIDE; row++) {
            const uint32_t line = (uint8_t)(cells >> BG_MC_LEAF_SIDE * row);
            leaf[plane].rows[y + row] |= x < 0 ? line >> -x : line << x;
        }
    }
}

static bg_status add_painted(const bg_mc_nodes *nodes, const bg_mc_node *node, int x, int y,
                             bg_tree *tree, uint32_t *number, bg_error *error)
{
    bg_leaf leaf[1 + BG_MOST_EXTRA_PLANES];
    memset(leaf, 0, (1 + nodes->extra_planes) * sizeof *leaf);
    paint(nodes, node, x, y, leaf);
    return bg_tree_add_leaf(tree, leaf, number, error);
}

/* For a node at least as large as a tree's leaf. */
static bg_status add_to_tree(bg_mc_nodes *nodes, bg_mc_node *node, bg_tree *tree, bg_error *error)
{
    if (!node->has_cells || node->in_tree)
        return BG_OK;
    if (node->level == BG_LEAF_LEVEL)
        return add_painted(nodes, node, 0, 0, tree, &node->in_tree, error);
    bg_quarters quarters;
    for (unsigned i = 0; i < 4; i++) {
        bg_mc_node *quarter = &nodes->all[node->quarters.at[i]];
        BG_TRY(add_to_tree(nodes, quarter, tree, error));
        quarters.at[i] = quarter->in_tree;
    }
    return bg_tree_add_node(tree, (unsigned)node->level, quarters, &node->in_tree, error);
}

/* A root that is smaller than a tree's square lies round the point where four leaves meet. */
static bg_status add_small_root(const bg_mc_nodes *nodes, bg_mc_node *root, bg_tree *tree,
                                bg_error *error)
{
    const int half = 1 << (root->level - 1);
    bg_quarters leaves;
    for (int i = 0; i < 4; i++)
        BG_TRY(add_painted(nodes, root, (1 - i % 2) * BG_LEAF_SIDE - half,
                           (1 - i / 2) * BG_LEAF_SIDE - half, tree, &leaves.at[i], error));
    return bg_tree_add_node(tree, BG_SQUARE_LEVEL, leaves, &root->in_tree, error);
}

/* A root may be too large for 64-bit coordinates, and yet have all its cells near the middle. This
 * replaces it by its central square of half the side until it is small enough, and fails if that
 * would lose a cell. */
static bg_status narrow(const bg_mc_node *all, bg_mc_node *root, bg_error *error)
{
    for (; root->level > BG_HIGHEST_ROOT; root->level--) {
        for (int i = 0; i < 4; i++) {
            const uint32_t *parts = all[root->quarters.at[i]].quarters.at;
            if (parts[i] || parts[i ^ 1] || parts[i ^ 2])
                return BG_FAIL(error, BG_ERROR_LIMIT, BG_OUT_OF_REACH);
            root->quarters.at[i] = parts[3 - i];
        }
    }
    return BG_OK;
}

bg_status bg_mc_make_tree(bg_mc_nodes *nodes, bg_tree *tree, bg_error *error)
{
    bg_mc_node root = nodes->all[nodes->count - 1];
    BG_TRY(bg_tree_init(tree, nodes->extra_planes, nodes->runtime, error));
    if (!root.has_cells)
        return BG_OK;
    BG_TRY(narrow(nodes->all, &root, error));
    BG_TRY(root.level < BG_SQUARE_LEVEL ? add_small_root(nodes, &root, tree, error)
                                        : add_to_tree(nodes, &root, tree, error));
    tree->root = root.in_tree;
    tree->root_level = (unsigned)bg_max(root.level, BG_SQUARE_LEVEL);
    return bg_tree_widen(tree, BG_LOWEST_ROOT, error);
}
