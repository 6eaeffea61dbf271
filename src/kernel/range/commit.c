/* Brings to life the cells of a block that have been marked, and finds the box round its cells. */
#include "kernel/vector/entries.h"

typedef struct committed {
    vector occupied, changed;
} committed;

INLINE committed commit_vector(const bg_range_plan *plan, unsigned planes, vector *cells,
                               size_t stride)
{
    vector alive = broadcast(UINT64_MAX), dying = broadcast(0);
    for (unsigned bit = 0; bit + 1 < planes; bit++)
        if ((plan->states - 1) >> bit & 1)
            alive &= cells[(1 + bit) * stride];
    for (unsigned plane = 1; plane < planes; plane++) {
        cells[plane * stride] = and_not(cells[plane * stride], alive);
        dying |= cells[plane * stride];
    }
    const committed result = {alive | dying, (alive ^ *cells) | dying};
    *cells = alive;
    return result;
}

static void enclose_columns(const uint64_t *columns, size_t words, bg_range_outcome *outcome)
{
    for (size_t i = 0; i < words; i++) {
        if (columns[i] && outcome->right == 0)
            outcome->left = 64 * i + bg_lowest_bit(columns[i]);
        if (columns[i])
            outcome->right = 64 * i + bg_highest_bit(columns[i]) + 1;
    }
}

bg_range_outcome KERNEL(commit_block)(const bg_range_plan *plan, const bg_range_block *block)
{
    const size_t count = block->stride / WORDS, stride = block->plane_stride / WORDS;
    uint64_t columns[BG_WIDEST_RANGE_BLOCK / 64] = {0};
    vector changed = broadcast(0);
    bg_range_outcome outcome = {0};
    for (size_t y = 0; y < block->rows; y++) {
        vector *row = (vector *)block->cells + y * count, in_row = broadcast(0);
        for (size_t k = 0; k < count; k++) {
            const committed each = plan->planes == 2
                                       ? commit_vector(plan, 2, row + k, stride)
                                       : commit_vector(plan, plan->planes, row + k, stride);
            store(columns + k * WORDS, load(columns + k * WORDS) | each.occupied);
            in_row |= each.occupied;
            changed |= each.changed;
        }
        if (or_words(in_row)) {
            outcome.top = outcome.bottom ? outcome.top : y;
            outcome.bottom = y + 1;
        }
    }
    enclose_columns(columns, block->stride, &outcome);
    outcome.has_changed = or_words(changed) != 0;
    return outcome;
}
