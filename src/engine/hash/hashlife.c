#include "engine/hash/hashlife.h"

#include "base/memory.h"
#include "base/runtime.h"
#include "tree/measure.h"

#include <string.h>

/* The future of a node that is on a list of pending ones. */
#define PENDING (BG_NO_NODE + 1)

/* A node has nine squares in its first stage: its own quarters, and five that lie between them. */
enum { BETWEEN = 5, FIRST_STAGE = 4 + BETWEEN, LARGEST_BATCH = 1024 };

static bg_tree_level *level_of(bg_hashlife *life, unsigned level)
{
    return &life->tree.levels[level];
}

static bg_future future_for(unsigned level, uint64_t generations)
{
    return generations >> (level - 2) ? BG_FULL : BG_PARTIAL;
}

typedef struct room {
    unsigned level;
    size_t nodes;
} room;

static bg_status reserve_room(bg_hashlife *life, const void *context, bg_error *error)
{
    const room *wanted = context;
    BG_TRY(bg_tree_reserve(&life->tree, wanted->level, wanted->nodes, error));
    return wanted->level > BG_LEAF_LEVEL
               ? bg_tree_reserve(&life->tree, wanted->level - 1, wanted->nodes, error)
               : BG_OK;
}

/* In a level and the one below it. Only the nodes in the frames keep their meaning across this. */
static bg_status make_room(bg_hashlife *life, unsigned level, size_t nodes, bg_error *error)
{
    const bg_tree_level *own = level_of(life, level), *below = own - (level > BG_LEAF_LEVEL);
    if (own->count + nodes <= own->capacity && below->count + nodes <= below->capacity)
        return BG_OK;
    return bg_with_collections(life, reserve_room, &(room){level, nodes}, error);
}

/* Gives the leaves that the centres of the first `count` squares become. */
static void step_squares(bg_hashlife *life, size_t count, unsigned generations, uint32_t *leaves)
{
    const uint64_t vectors = count * generations / 2 * (BG_SQUARE_SIDE / life->kernel->words);
    bg_square_step step = {.generations = generations, life->tree.extra_planes};
    bg_prepare_pair(&life->steppers, life->is_odd, vectors, step.steppers);
    life->kernel->step_squares(&step, life->squares, count, life->centres);
    bg_intern_leaves(level_of(life, BG_LEAF_LEVEL), life->centres, count, leaves);
}

static bg_square square_of(const bg_tree *tree, const bg_quarters *leaves)
{
    return (bg_square){{bg_leaf_at(tree, leaves->at[0]), bg_leaf_at(tree, leaves->at[1]),
                        bg_leaf_at(tree, leaves->at[2]), bg_leaf_at(tree, leaves->at[3])}};
}

/* Gives the centres of the first `count` contents, which would be nodes of `level`. */
static void take_centres(bg_hashlife *life, unsigned level, size_t count, uint32_t *centres)
{
    const bg_tree_level *below = level_of(life, level - 1);
    for (size_t i = 0; i < count; i++) {
        uint32_t *parts = life->contents[i].at;
        if (level == BG_SQUARE_LEVEL)
            life->squares[i] = square_of(&life->tree, &life->contents[i]);
        for (unsigned q = 0; level > BG_SQUARE_LEVEL && q < 4; q++)
            parts[q] = bg_node_at(below, parts[q])->quarters.at[3 - q];
    }
    if (level == BG_SQUARE_LEVEL)
        step_squares(life, count, 0, centres);
    else
        bg_intern_nodes(level_of(life, level - 1), life->contents, count, centres);
}

/* Some generations, and how many of the jump's come before them. */
typedef struct stage {
    uint64_t start, generations;
} stage;

/* Some pending nodes of one level. */
typedef struct batch {
    unsigned level;
    const uint32_t *nodes;
    size_t count;
    stage time;
} batch;

static bg_status find_futures(bg_hashlife *life, unsigned level, stage time, bg_error *error);

/* Lists each node's quarters as wanted, and after all those the squares between them: north, west,
 * middle, east and south. */
static bg_status want_first_stage(bg_hashlife *life, batch some, bg_error *error)
{
    bg_frame *frame = &life->frames[some.level - 1];
    frame->wanted_count = 0;
    if (!BG_RESERVE(frame->wanted, frame->wanted_capacity, FIRST_STAGE * some.count))
        return BG_FAIL_MEMORY(error);
    BG_TRY(make_room(life, some.level - 1, BETWEEN * some.count, error));
    bg_tree_level *own = level_of(life, some.level), *below = own - 1;
    for (size_t i = 0; i < some.count; i++) {
        const uint32_t *quarters = bg_node_at(own, some.nodes[i])->quarters.at;
        memcpy(frame->wanted + 4 * i, quarters, sizeof(bg_quarters));
        for (unsigned q = 0; q < 4; q++)
            __builtin_prefetch(bg_node_at(below, quarters[q]));
    }
    for (size_t i = 0; i < some.count; i++) {
        const uint32_t *quarters = frame->wanted + 4 * i;
        const bg_quarters nw = bg_node_at(below, quarters[0])->quarters,
                          ne = bg_node_at(below, quarters[1])->quarters,
                          sw = bg_node_at(below, quarters[2])->quarters,
                          se = bg_node_at(below, quarters[3])->quarters;
        bg_quarters *between = life->contents + BETWEEN * i;
        between[0] = (bg_quarters){{nw.at[1], ne.at[0], nw.at[3], ne.at[2]}};
        between[1] = (bg_quarters){{nw.at[2], nw.at[3], sw.at[0], sw.at[1]}};
        between[2] = (bg_quarters){{nw.at[3], ne.at[2], sw.at[1], se.at[0]}};
        between[3] = (bg_quarters){{ne.at[2], ne.at[3], se.at[0], se.at[1]}};
        between[4] = (bg_quarters){{sw.at[1], se.at[0], sw.at[3], se.at[2]}};
    }
    bg_intern_nodes(below, life->contents, BETWEEN * some.count, frame->wanted + 4 * some.count);
    frame->wanted_count = FIRST_STAGE * some.count;
    return BG_OK;
}

/* Joins the nine futures of each node's first stage into the contents of four squares. */
static void join_first_stage(bg_hashlife *life, batch some, bg_future future)
{
    const bg_tree_level *below = level_of(life, some.level - 1);
    const uint32_t *wanted = life->frames[some.level - 1].wanted;
    for (size_t i = 0; i < some.count; i++) {
        uint32_t corner[4], between[BETWEEN];
        for (unsigned q = 0; q < 4; q++)
            corner[q] = bg_future_of(below, wanted[4 * i + q], future);
        for (unsigned b = 0; b < BETWEEN; b++)
            between[b] = bg_future_of(below, wanted[4 * some.count + BETWEEN * i + b], future);
        bg_quarters *squares = life->contents + 4 * i;
        squares[0] = (bg_quarters){{corner[0], between[0], between[1], between[2]}};
        squares[1] = (bg_quarters){{between[0], corner[1], between[2], between[3]}};
        squares[2] = (bg_quarters){{between[1], between[2], corner[2], between[4]}};
        squares[3] = (bg_quarters){{between[2], between[3], between[4], corner[3]}};
    }
}

/* From those contents to the contents of the answers. */
static bg_status run_second_stage(bg_hashlife *life, batch some, stage time, bg_error *error)
{
    bg_frame *frame = &life->frames[some.level - 1];
    bg_tree_level *below = level_of(life, some.level - 1);
    frame->wanted_count = 0;
    if (time.generations == 0) {
        take_centres(life, some.level - 1, 4 * some.count, frame->wanted);
        memcpy(life->contents, frame->wanted, some.count * sizeof *life->contents);
        return BG_OK;
    }
    bg_intern_nodes(below, life->contents, 4 * some.count, frame->wanted);
    frame->wanted_count = 4 * some.count;
    BG_TRY(find_futures(life, some.level - 1, time, error));
    BG_TRY(make_room(life, some.level - 1, some.count, error));
    for (size_t i = 0; i < 4 * some.count; i++)
        life->contents[i / 4].at[i % 4] = bg_future_of(below, frame->wanted[i], BG_FULL);
    frame->wanted_count = 0;
    return BG_OK;
}

/* Both leave the batch's futures in `numbers`. */
static bg_status advance_branches(bg_hashlife *life, batch some, bg_error *error)
{
    const uint64_t half = UINT64_C(1) << (some.level - 3);
    const uint64_t second = some.time.generations > half ? half : 0,
                   first = some.time.generations - second;
    BG_TRY(want_first_stage(life, some, error));
    BG_TRY(find_futures(life, some.level - 1, (stage){some.time.start, first}, error));
    life->reached = bg_max(life->reached, some.time.start + first);
    BG_TRY(make_room(life, some.level - 1, 4 * some.count, error));
    join_first_stage(life, some, future_for(some.level - 1, first));
    BG_TRY(run_second_stage(life, some, (stage){some.time.start + first, second}, error));
    bg_intern_nodes(level_of(life, some.level - 1), life->contents, some.count, life->numbers);
    return BG_OK;
}

static bg_status advance_squares(bg_hashlife *life, batch some, bg_error *error)
{
    BG_TRY(make_room(life, BG_LEAF_LEVEL, some.count, error));
    const bg_tree_level *own = level_of(life, BG_SQUARE_LEVEL);
    for (size_t i = 0; i < some.count; i++)
        life->squares[i] = square_of(&life->tree, &bg_node_at(own, some.nodes[i])->quarters);
    step_squares(life, some.count, (unsigned)some.time.generations, life->numbers);
    return BG_OK;
}

static bg_status note_work(bg_hashlife *life, size_t work, bg_error *error)
{
    enum { WORK_BETWEEN_REPORTS = 1 << 17 };
    life->work += work;
    if (life->work > life->most_work)
        return BG_SUSPENDED;
    if (life->work < life->next_report)
        return BG_OK;
    life->next_report = life->work + WORK_BETWEEN_REPORTS;
    return bg_report(life->tree.runtime, life->progress, error);
}

static bg_status advance(bg_hashlife *life, batch some, bg_error *error)
{
    BG_TRY((some.level == BG_SQUARE_LEVEL ? advance_squares : advance_branches)(life, some, error));
    bg_tree_level *own = level_of(life, some.level);
    const bg_future future = future_for(some.level, some.time.generations);
    for (size_t i = 0; i < some.count; i++) {
        const uint32_t node = some.nodes[i];
        *bg_future_at(own, node, future) = life->numbers[i] ^ bg_future_flip(future);
        if (future == BG_PARTIAL)
            own->flags[node / 64].has_partial |= UINT64_C(1) << node % 64;
    }
    return note_work(life, some.level == BG_SQUARE_LEVEL ? 3 * some.count : some.count, error);
}

static void forget_partial_futures(bg_tree_level *level)
{
    for (uint32_t i = 0; i < bg_divide_up(level->count, 64); i++)
        for (uint64_t *left = &level->flags[i].has_partial; *left; *left &= *left - 1)
            bg_notes_at(level, 64 * i + bg_lowest_bit(*left))->partial = 0;
}

/* It has no branch on the nodes, since each would be a guess. */
static void list_pending(const bg_tree_level *level, bg_frame *frame, bg_future future)
{
    const uint32_t *wanted = frame->wanted;
    uint32_t *end = frame->pending;
    for (size_t i = 0, count = frame->wanted_count; i < count; i++) {
        uint32_t *known = bg_future_at(level, wanted[i], future);
        const bool is_unknown = (*known ^ bg_future_flip(future)) == BG_NO_NODE;
        *known += is_unknown;
        *end = wanted[i];
        end += is_unknown;
    }
    frame->pending_count = (size_t)(end - frame->pending);
}

/* Makes sure that each wanted node of the level knows its future. */
static bg_status find_futures(bg_hashlife *life, unsigned level, stage time, bg_error *error)
{
    bg_frame *frame = &life->frames[level];
    const bg_future future = future_for(level, time.generations);
    const uint64_t jump = 2 * time.generations + (life->steppers.alternates && life->is_odd);
    if (future == BG_PARTIAL && frame->partial_jump != jump) {
        forget_partial_futures(level_of(life, level));
        frame->partial_jump = jump;
    }
    if (!BG_RESERVE(frame->pending, frame->pending_capacity, frame->wanted_count))
        return BG_FAIL_MEMORY(error);
    list_pending(level_of(life, level), frame, future);
    bg_status status = BG_OK;
    for (size_t done = 0; done < frame->pending_count && status == BG_OK; done += life->batch) {
        const size_t count = bg_min(life->batch, frame->pending_count - done);
        status = advance(life, (batch){level, frame->pending + done, count, time}, error);
    }
    for (size_t i = 0; status != BG_OK && i < frame->pending_count; i++) {
        uint32_t *known = bg_future_at(level_of(life, level), frame->pending[i], future);
        *known -= (*known ^ bg_future_flip(future)) == PENDING;
    }
    frame->pending_count = 0;
    frame->wanted_count = status == BG_OK ? frame->wanted_count : 0;
    return status;
}

static bg_status widen_root(bg_hashlife *life, const void *level, bg_error *error)
{
    return bg_tree_widen(&life->tree, *(const unsigned *)level, error);
}

static bg_status narrow_root(bg_hashlife *life, const void *unused, bg_error *error)
{
    (void)unused;
    return bg_tree_narrow(&life->tree, error);
}

/* The root is made so wide that its centre holds whatever the pattern can reach. */
static bg_status replace_root(bg_hashlife *life, unsigned level, uint64_t generations,
                              bg_error *error)
{
    bg_tree *tree = &life->tree;
    bg_frame *frame = &life->frames[level];
    BG_TRY(bg_with_collections(life, widen_root, &level, error));
    if (!BG_RESERVE(frame->wanted, frame->wanted_capacity, 1))
        return BG_FAIL_MEMORY(error);
    frame->wanted[frame->wanted_count++] = tree->root;
    BG_TRY(find_futures(life, level, (stage){0, generations}, error));
    tree->root = bg_future_of(level_of(life, level), tree->root, BG_PARTIAL);
    tree->root_level--;
    BG_TRY(bg_with_collections(life, narrow_root, NULL, error));
    return bg_tree_is_in_reach(tree) ? BG_OK : BG_FAIL_TOO_FAR(error);
}

bg_status bg_hashlife_jump(bg_hashlife *life, uint64_t generations, bool is_odd, bg_error *error)
{
    bg_tree *tree = &life->tree;
    const unsigned level =
        (unsigned)bg_max(tree->root_level + 2, bg_bit_length(generations - 1) + 3);
    life->is_odd = is_odd;
    life->reached = 0;
    life->former_root = tree->root;
    life->former_level = tree->root_level;
    const bg_status status = replace_root(life, level, generations, error);
    for (unsigned each = 0; each <= level; each++) /* A failure may have left any of them. */
        life->frames[each].wanted_count = 0;
    if (status != BG_OK) {
        tree->root = life->former_root;
        tree->root_level = life->former_level;
    }
    life->former_root = 0;
    return status;
}

bg_status bg_hashlife_init(bg_hashlife *life, const bg_rule *rule, const bg_kernel *kernel,
                           const bg_runtime *runtime, bg_error *error)
{
    *life = (bg_hashlife){.kernel = kernel};
    bg_stepper_pair_init(&life->steppers, rule, kernel, runtime);
    const size_t planes = 1 + bg_extra_planes_of(rule);
    BG_TRY(bg_tree_init(&life->tree, bg_extra_planes_of(rule), runtime, error));
    life->most_bytes = life->tree.most_bytes - life->tree.most_bytes / 8;
    life->tree.most_bytes = bg_first_tree_limit(life->most_bytes);
    life->batch = bg_clamp(life->most_bytes / planes >> 17, 1, LARGEST_BATCH);
    life->contents = bg_allocate_aligned(BETWEEN * life->batch, sizeof *life->contents);
    life->squares = bg_allocate_aligned(4 * life->batch, sizeof *life->squares);
    life->centres = bg_allocate_aligned(4 * life->batch * planes, sizeof *life->centres);
    life->numbers = bg_allocate_aligned(life->batch, sizeof *life->numbers);
    return life->contents && life->squares && life->centres && life->numbers
               ? BG_OK
               : BG_FAIL_MEMORY(error);
}

void bg_hashlife_free(bg_hashlife *life)
{
    bg_tree_free(&life->tree);
    bg_stepper_pair_free(&life->steppers);
    for (unsigned level = 0; level < BG_LEVELS; level++) {
        free(life->frames[level].wanted);
        free(life->frames[level].pending);
    }
    free(life->contents);
    free(life->squares);
    free(life->centres);
    free(life->numbers);
}
