/* Counts the layouts of mines that fit a position, and so gives the exact odds of each hidden cell.
 *
 * A clue is an open cell's number, with the hidden cells that it sees. The cells that any clue sees
 * are the frontier. Listing its layouts would take time exponential in its length, so they are
 * counted in three stages instead.
 *
 * 1. Boxes (counter.c). Cells that are seen by exactly the same clues are interchangeable, and form
 * a box. Only the number of mines in a box matters: k mines in n cells stand for C(n, k) layouts.
 * Boxes that are linked by clues form a component.
 *
 * 2. A graph (counter_graph.c). A component's boxes are decided one after another. Two ways to fill
 * the first few boxes can be continued in just the same ways if they give the same number of mines
 * to each clue that is begun but not finished. So they share one node, and an edge says how many
 * mines go into the next box. Every layout lies on one path from the root to the goal. Along a
 * frontier only a few clues are unfinished at a time, so the graph is narrow however long it is.
 *
 * 3. Weights (counter_weights.c). Components depend on each other only through the total number of
 * mines. So each node counts the paths that reach it separately for each number of mines, and a
 * layout with m mines on the frontier is weighted by the ways to put the rest into the cells that
 * no clue sees. A pass backwards then gives the weight of all layouts through each edge, and from
 * that the odds.
 *
 * A count is quick or thorough. The players make millions of quick ones, which choose each next box
 * as they go, and give up early. A thorough one first searches for the order that keeps the graph
 * narrowest (order.c), and may take seconds.
 *
 * For example, let one 1 see the cells a b c, and another see b c d. The boxes are {a}, {b, c} and
 * {d}. One path has the mines 1 0 1, and stands for one layout; the other has 0 1 0, and stands for
 * two. With two mines in all and five cells elsewhere, their weights are 1 * C(5, 0) = 1 and
 * 2 * C(5, 1) = 10, so a has a mine with a chance of 1/11. */
#ifndef BG_MINES_SOLVER_COUNTER_H
#define BG_MINES_SOLVER_COUNTER_H

#include "base/error.h"
#include "base/numbers.h"
#include "mines/board/pacer.h"
#include "mines/solver/extended_float.h"

#include <stdbool.h>
#include <stddef.h>

/* Says that `mines` of the first `count` of `cells` are mines. A cell is known by its place, which
 * is any number below the puzzle's `places` that the caller chooses for it. */
typedef struct bg_clue {
    uint32_t cells[8];
    uint32_t place; /* of the open cell that shows the number */
    uint8_t count;
    int8_t mines;
} bg_clue;

/* The limits on a count. They measure work, so every machine gives up on the same puzzles. */
typedef struct bg_effort {
    uint64_t edges;    /* in the graph, times the words of a node's tallies */
    uint64_t counts;   /* of paths, over all nodes */
    uint64_t products; /* those counts, and the products that join the components */
    /* A thorough count also keeps within the memory of the pacer's runtime, of which the caller
     * holds `bytes_held` already. */
    bool is_thorough;
    uint64_t bytes_held;
} bg_effort;

typedef struct bg_puzzle {
    const bg_clue *clues;
    size_t clue_count, places, pitch; /* `pitch` is the places from one row to the next */
    uint64_t hidden, mines; /* all the hidden cells, on the frontier or not, and their mines */
    const bg_effort *effort;
    bg_pacer *pacer;
} bg_puzzle;

/* With more hidden cells, the counts are extended floats, which take several times as long. */
enum { BG_MOST_CELLS_FOR_DOUBLES = 1000 };

/* A node's tallies are the mines so far of each unfinished clue, in a slot of four bits each. */
enum { BG_SLOTS_IN_A_WORD = 32 };

typedef struct bg_box {
    uint32_t size;
    double odds;           /* the chance of a mine in any one of its cells */
    bool is_safe, is_mine; /* in every layout; these are exact, whereas the odds are rounded */
    /* The rest is for the counter's own use. */
    bool is_placed;    /* whether it has its layer in the graph */
    bool is_recounted; /* whether its layer's counts are dropped, and worked out again */
    uint8_t clue_count;
    uint32_t clues[8];
    uint32_t split_by, child; /* the last clue that took cells from it, and their new box */
    uint32_t first_edge, end_edge, end_node; /* of its layer */
} bg_box;

typedef struct bg_clue_state {
    uint32_t boxes[8];
    uint32_t slot; /* in a node's tallies */
    uint8_t box_count, cells_left;
    bool is_met; /* whether any of its boxes is in the graph yet */
} bg_clue_state;

/* The paths to a node have from `fewest` to `most` mines. It has a count of paths for each of those
 * numbers, from index `first` of the counter's values on. */
typedef struct bg_graph_node {
    uint32_t fewest, most, first;
} bg_graph_node;

typedef struct bg_graph_edge {
    uint32_t from, to, mines;
} bg_graph_edge;

typedef struct bg_tally_change {
    bg_wide each_mine, finished; /* to add for each mine, and to subtract for clues that end */
} bg_tally_change;

typedef struct bg_component {
    uint32_t first_box, end_box; /* in `order` */
    uint32_t root, goal;
    uint32_t so_far; /* a node for this component and all before it together */
} bg_component;

/* Starts as all zeros, and keeps its memory from one puzzle to the next. The fields down to
 * `most_seen` are the results. */
typedef struct bg_counter {
    /* Box 0 is the cells that no clue sees. */
    bg_box *boxes;
    uint32_t *box_of; /* by place */
    /* The number of layouts that fit, divided by C(n, min(n, mines)) where n is the size of box 0.
     * Leaving out that factor saves working out a huge binomial that the odds do not need. It is 0
     * if no layout fits. */
    bg_extended layouts;
    /* A clue that contradicts itself or those near it, or SIZE_MAX. If there is none,
     * `fewest_seen` and `most_seen` bound the number of mines on the frontier. */
    size_t faulty_clue;
    uint64_t fewest_seen, most_seen;

    size_t box_count, node_count, edge_count, component_count, placed_count, value_count,
        seen_count, tally_words;
    bg_clue_state *clues;
    /* The boxes in the order of their layers; the places of the frontier's cells; and a hash table
     * of the nodes in the newest layer. */
    uint32_t *order, *seen, *slots;
    /* The tallies of the nodes in the last layer, and in the one that is being made; and what the
     * box between them does to each word. */
    bg_wide *tallies, *new_tallies;
    bg_tally_change *changes;
    bg_graph_node *nodes;
    bg_graph_edge *edges;
    bg_component *components;
    double *mantissas; /* the values: all the nodes' counts, and then a weight for each count */
    int32_t *exponents;
    size_t box_capacity, place_capacity, clue_capacity, order_capacity, seen_capacity,
        slot_capacity, tally_capacity, new_tally_capacity, change_capacity;
    size_t node_capacity, edge_capacity, component_capacity, mantissa_capacity, exponent_capacity;
} bg_counter;

/* Fails with BG_ERROR_LIMIT if counting would take more than the puzzle's effort. A puzzle that no
 * layout fits is not a failure: it sets `layouts` to 0. */
bg_status bg_count_layouts(bg_counter *counter, const bg_puzzle *puzzle, bg_error *error);

/* The same, but passing the effort is no failure either: it only clears *is_counted. */
bg_status bg_try_counting(bg_counter *counter, const bg_puzzle *puzzle, bool *is_counted,
                          bg_error *error);

void bg_counter_free(bg_counter *counter);

static inline const bg_box *bg_box_at(const bg_counter *counter, uint32_t place)
{
    return &counter->boxes[counter->box_of[place]];
}

/* The stages of bg_count_layouts. Only a thorough count calls bg_order_boxes, which fills `order`
 * and `components` and gives the clues their slots. bg_make_graph may set `faulty_clue`. */
bg_status bg_order_boxes(bg_counter *counter, const bg_puzzle *puzzle, bg_error *error);
bg_status bg_make_graph(bg_counter *counter, const bg_puzzle *puzzle, bg_error *error);
bg_status bg_lay_out_counts(bg_counter *counter, const bg_puzzle *puzzle, bg_error *error);
bg_status bg_weigh_graph(bg_counter *counter, const bg_puzzle *puzzle, bg_error *error);

/* For a thorough count: fails if the counter's arrays and `more` bytes are too much memory. */
bg_status bg_check_counter_memory(const bg_counter *counter, const bg_puzzle *puzzle, uint64_t more,
                                  bg_error *error);

static inline size_t bg_counts_in(const bg_graph_node *node)
{
    return node->most - node->fewest + 1;
}

#endif
