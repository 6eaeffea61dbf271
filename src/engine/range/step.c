/* A generation of the range engine.
 *
 * Cells can appear only within range of those that there are, so the box round each block's cells
 * is first widened, and the blocks that it reaches are made. Threads then take the blocks one by
 * one: each copies the live cells in and round its block into a window, and has the kernel decide
 * them. Only when all are decided do the live cells change. */
#include "base/memory.h"
#include "base/runtime.h"
#include "base/threads.h"
#include "engine/range/blocks.h"

#include <stdatomic.h>
#include <string.h>

/* On a torus, a stretch that is longer than the board has nothing more to reach. */
static bg_axis_walk walk_once(const bg_axis *axis, int64_t from, uint64_t length)
{
    return bg_walk_axis(axis, from,
                        axis->wraps ? bg_min(length, (uint64_t)(axis->end - axis->first)) : length);
}

static bg_status want_area(bg_range *range, bg_rect area, bg_error *error)
{
    const bg_rect everywhere = bg_everywhere();
    if (!bg_contains(&everywhere, &area))
        return BG_FAIL_TOO_FAR(error);
    for (bg_axis_walk y = walk_once(&range->down, area.y, area.height); bg_next_piece(&y);) {
        for (bg_axis_walk x = walk_once(&range->across, area.x, area.width); bg_next_piece(&x);) {
            bg_block *block;
            BG_TRY(bg_obtain_block(range, (bg_point){x.block, y.block}, &block, error));
            block->wanted = bg_enclose(
                &block->wanted, &(bg_rect){x.at, y.at, (uint64_t)x.length, (uint64_t)y.length});
        }
    }
    return BG_OK;
}

static bg_status want_all_in_reach(bg_range *range, bg_error *error)
{
    const bg_axis *across = &range->across, *down = &range->down;
    for (size_t i = 0; i < range->count; i++)
        range->blocks[i].wanted = (bg_rect){0};
    if (range->is_restless)
        return want_area(range,
                         (bg_rect){across->first, down->first,
                                   (uint64_t)(across->end - across->first),
                                   (uint64_t)(down->end - down->first)},
                         error);
    for (size_t i = 0; i < range->count; i++) {
        const bg_block block = range->blocks[i];
        if (bg_is_empty(&block.box))
            continue;
        BG_TRY(want_area(range, bg_expand(&block.box, range->plans->range), error));
        i = bg_seek_block(range, block.corner);
    }
    bg_drop_idle_blocks(range);
    return BG_OK;
}

static void copy_piece(const bg_range *range, const bg_axis_walk *x, const bg_axis_walk *y,
                       uint64_t *to, uint64_t to_bit, size_t to_stride)
{
    const bg_block *block = bg_find_block(range, (bg_point){x->block, y->block});
    if (!block || bg_is_empty(&block->box))
        return;
    const uint64_t from_bit = (uint64_t)(x->at - x->block), count = (uint64_t)x->length;
    const uint64_t *from = bg_block_row(range, block, y->at);
    const bool has_whole_words = (from_bit | to_bit | count) % 64 == 0;
    for (int64_t i = 0; i < y->length; i++, from += range->stride, to += to_stride) {
        if (!has_whole_words)
            bg_or_bits(to, to_bit, from, from_bit, count);
        else if (count == 64)
            to[to_bit / 64] = from[from_bit / 64];
        else
            memcpy(to + to_bit / 64, from + from_bit / 64, count / 8);
    }
}

/* A board that is smaller than the area may show in it many times. */
static void fill_window(const bg_range *range, const bg_rect *area, uint64_t *window)
{
    const size_t stride = area->width / 64;
    memset(window, 0, area->height * stride * sizeof *window);
    for (bg_axis_walk y = bg_walk_axis(&range->down, area->y, area->height); bg_next_piece(&y);)
        for (bg_axis_walk x = bg_walk_axis(&range->across, area->x, area->width);
             bg_next_piece(&x);)
            copy_piece(range, &x, &y, window + (size_t)(y.from - area->y) * stride,
                       (uint64_t)(x.from - area->x), stride);
}

static bg_range_block wanted_rows(const bg_range *range, const bg_block *block)
{
    return (bg_range_block){bg_block_row(range, block, block->wanted.y), block->wanted.height,
                            range->stride, range->plane_stride};
}

static void decide(const bg_range *range, const bg_range_plan *plan, const bg_block *block,
                   const bg_range_scratch *scratch)
{
    const bg_rect *wanted = &block->wanted;
    const size_t left = (size_t)(wanted->x - block->corner.x),
                 margin = bg_range_margin(plan->range);
    const size_t words = bg_words_for(left % 64 + wanted->width) + 2 * margin;
    const bg_rect window = {bg_word_start(wanted->x) - 64 * (int64_t)margin,
                            wanted->y - plan->range, 64 * words, wanted->height + 2 * plan->range};
    const bg_range_block rows = wanted_rows(range, block);
    fill_window(range, &window, scratch->window);
    range->board.kernel->decide_block(plan, &rows,
                                      &(bg_range_work){left, left + wanted->width, scratch->window,
                                                       scratch->next, scratch->tables});
}

/* Returns whether the block may differ again in the next generation. */
static bool commit(const bg_range *range, const bg_range_plan *plan, bg_block *block)
{
    const bg_range_block rows = wanted_rows(range, block);
    const bg_range_outcome found = range->board.kernel->commit_block(plan, &rows);
    block->box =
        (bg_rect){block->corner.x + (int64_t)found.left, block->wanted.y + (int64_t)found.top,
                  found.right - found.left, found.bottom - found.top};
    return found.has_changed;
}

typedef struct generation {
    bg_range *range;
    uint64_t number;
    const bg_range_plan *plan;
    atomic_size_t taken[2]; /* blocks, in each phase */
} generation;

static void decide_with_chance(const generation *work, const bg_block *block,
                               const bg_range_scratch *scratch)
{
    const bg_range *range = work->range;
    if (range->chance.stay)
        bg_save_old_states(range, block, scratch);
    decide(range, work->plan, block, scratch);
    if (bg_has_chance(&range->chance))
        bg_apply_chance_to_block(range, block, scratch, work->number);
}

static uint64_t take_blocks(void *context, size_t phase, size_t thread)
{
    generation *work = context;
    bg_range *range = work->range;
    uint64_t changed = 0;
    for (size_t i; (i = atomic_fetch_add(&work->taken[phase], 1)) < range->count;) {
        if (phase == 0)
            decide_with_chance(work, &range->blocks[i], &range->scratch[thread]);
        else
            changed += commit(range, work->plan, &range->blocks[i]);
    }
    return changed;
}

static bg_status add_scratch(bg_range *range, bg_error *error)
{
    const bg_range_plan *plan = range->plans;
    const size_t next = bg_divide_up(range->stride, BG_WIDEST_VECTOR) * BG_WIDEST_VECTOR;
    const size_t tables = bg_range_table_bytes(plan, range->stride) / sizeof(uint64_t);
    const size_t window = (range->stride + 2 * bg_range_margin(plan->range)) *
                          ((size_t)range->down.side + 2 * plan->range);
    uint64_t *memory;
    if (!BG_RESERVE(range->scratch, range->scratch_capacity, range->scratch_count + 1))
        return BG_FAIL_MEMORY(error);
    BG_TRY(bg_range_allocate(
        range, (next + tables + window + bg_random_block_words(range)) * sizeof *memory, &memory,
        error));
    range->scratch[range->scratch_count++] = (bg_range_scratch){
        memory + next + tables, memory, memory + next, memory + next + tables + window};
    return BG_OK;
}

/* In units of about a cycle. */
static uint64_t estimate_cost(const bg_range *range)
{
    const bg_range_plan *plan = range->plans;
    uint64_t words = 0;
    for (size_t i = 0; i < range->count; i++)
        words += (range->blocks[i].wanted.width / 64 + 1 + 2 * bg_range_margin(plan->range)) *
                 (range->blocks[i].wanted.height + plan->range);
    const size_t steps = 16 + plan->entry_count + plan->test_counts[0] + plan->test_counts[1];
    return 1000 +
           words * steps * plan->lane_bytes * (BG_WIDEST_VECTOR / range->board.kernel->words);
}

/* Threads that have no memory for their tables are done without. */
static bg_status gather_threads(bg_range *range, uint64_t cost, size_t *threads, bg_error *error)
{
    enum { WORTH_A_THREAD = 1 << 16 };
    const uint64_t useful = bg_clamp(cost / WORTH_A_THREAD, 1, range->count);
    if (range->scratch_count == 0)
        BG_TRY(add_scratch(range, error));
    if (useful > range->most_useful_threads) {
        range->most_useful_threads = useful;
        const uint32_t planned = bg_plan_threads(range->board.runtime->threads, useful);
        while (range->scratch_count < planned && add_scratch(range, NULL) == BG_OK)
            continue;
        bg_parallel_grow(&range->parallel, (uint32_t)range->scratch_count);
    }
    *threads = useful > 1 ? range->parallel.threads : 1;
    return BG_OK;
}

bg_status bg_step_range(bg_board *board, uint64_t most, uint64_t *done, bg_error *error)
{
    enum { SLICE_COST = 1 << 26 };
    bg_range *range = (bg_range *)board;
    *done = 0;
    for (uint64_t spent = 0, still = 0; *done < most && (spent < SLICE_COST || still > 0);) {
        BG_TRY(want_all_in_reach(range, error));
        const uint64_t cost = estimate_cost(range);
        size_t threads;
        BG_TRY(gather_threads(range, cost, &threads, error));
        const uint64_t number = board->generation + *done;
        generation work = {range, number, &range->plans[range->alternates ? number % 2 : 0], {0}};
        const bg_loop loop = {take_blocks, &work, .phases = 2, threads, cost > SLICE_COST};
        const bool has_changed = bg_parallel_run(&range->parallel, &loop) > 0;
        still = has_changed || bg_has_chance(&range->chance) ? 0 : still + 1;
        board->threads = range->parallel.most_at_once;
        spent += cost;
        /* Two generations in which nothing happens have both parities, and no dying cell left. */
        *done = still == 2 ? most : *done + 1;
    }
    return BG_OK;
}
