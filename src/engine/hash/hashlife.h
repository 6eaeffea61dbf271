/* HashLife: advancing a tree (tree/tree.h) by remembering what each node becomes.
 *
 * No influence travels faster than a cell in a generation, so a node of side s tells what its
 * centre, of side s / 2, is after s / 4 generations. That is its *full future*. To find it, take
 * the nine overlapping squares of half the side that lie in the node on a grid of quarters, and
 * find their futures. Those tile the node's middle, s / 8 generations on, and make four overlapping
 * squares of half the side, whose futures in turn are the quarters of the answer. A pattern that
 * repeats itself in space or time keeps meeting the same nodes, and each is worked out only once.
 *
 * A jump of any other length shortens the first of those two stages, or leaves out the second. All
 * the nodes of one level then go either the full way or by one same *partial* number of
 * generations, so a node has room for two futures, and any jump is a single pass.
 *
 * The recursion takes a batch of nodes at a time, where the textbook takes one. Their look-ups do
 * not depend on each other, so the processor waits for many cache misses at once. */
#ifndef BG_ENGINE_HASH_HASHLIFE_H
#define BG_ENGINE_HASH_HASHLIFE_H

#include "kernel/stepper.h"
#include "tree/tree.h"

typedef enum bg_future { BG_FULL, BG_PARTIAL, BG_FUTURES } bg_future;

/* A node's future, as it is stored: XORed with bg_future_flip. */
static inline uint32_t *bg_future_at(const bg_tree_level *level, uint32_t number, bg_future future)
{
    return future == BG_FULL ? &bg_node_at(level, number)->future
                             : &bg_notes_at(level, number)->partial;
}

static inline uint32_t bg_future_flip(bg_future future)
{
    return future == BG_FULL ? 0 : BG_NO_NODE;
}

static inline uint32_t bg_future_of(const bg_tree_level *level, uint32_t number, bg_future future)
{
    return *bg_future_at(level, number, future) ^ bg_future_flip(future);
}

/* What the recursion holds of one level. A collection keeps and renumbers these nodes. */
typedef struct bg_frame {
    /* Nodes whose futures the level above is waiting for; and those of them that had none, once
     * each.
     */
    uint32_t *wanted, *pending;
    size_t wanted_count, pending_count, wanted_capacity, pending_capacity;
    /* What the level's partial futures are for: twice the generations, plus 1 if the first is odd.
     */
    uint64_t partial_jump;
} bg_frame;

typedef struct bg_hashlife {
    bg_tree tree;
    const bg_kernel *kernel;
    bg_stepper_pair steppers;
    bool is_odd;
    bg_frame frames[BG_LEVELS];
    uint32_t former_root; /* during a jump, to go back to if that fails */
    unsigned former_level;

    size_t batch;          /* the most nodes to take at a time */
    bg_quarters *contents; /* room for the nodes that a batch interns at once */
    bg_square *squares;
    bg_leaf *centres;
    uint32_t *numbers;

    uint64_t most_bytes;        /* the tree's own limit rises to this, collection by collection */
    uint64_t work, next_report; /* 1 for a future, or 3 if it took the kernel */
    uint64_t most_work;         /* at which a jump is given up */
    uint64_t reached;           /* the most generations that any part of a jump has got through */
    bg_progress progress;       /* to report during a jump */
} bg_hashlife;

/* Free it even if this fails. It borrows `runtime`. */
bg_status bg_hashlife_init(bg_hashlife *life, const bg_rule *rule, const bg_kernel *kernel,
                           const bg_runtime *runtime, bg_error *error);
void bg_hashlife_free(bg_hashlife *life);

/* Advances from 1 to 2^62 generations. If the rule `alternates`, that is an even number from an
 * even generation, or else one. A failure leaves the cells as they were. So does passing
 * `most_work`, which is BG_SUSPENDED: the futures stay, and a jump as far as `reached` finds most
 * of its own among them. */
bg_status bg_hashlife_jump(bg_hashlife *life, uint64_t generations, bool is_odd, bg_error *error);

/* Calls `attempt` until it has the memory that it needs, with a collection of garbage before each
 * further try. That renumbers the nodes. */
bg_status bg_with_collections(bg_hashlife *life,
                              bg_status (*attempt)(bg_hashlife *life, const void *context,
                                                   bg_error *error),
                              const void *context, bg_error *error);

/* The first limit to put on the tree. */
uint64_t bg_first_tree_limit(uint64_t most_bytes);

#endif
