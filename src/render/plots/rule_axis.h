/* One axis of a map of rules: the sets of births, or of survivals, in order.
 *
 * A set of neighbour counts is a number of nine bits, with count 0 as the highest and count 8 as
 * the lowest. The low counts change a rule's behaviour the most, so in the order of these numbers
 * like rules lie together, and the map falls into blocks.
 *
 * A few sets have a place and a label each. With more, the axis has every combination of the counts
 * that vary, in 32 blocks. A block's label gives the counts that all its sets have. Each of the
 * other counts has a *ruler*: a strip along the axis, which is dark where the set has that count.
 */
#ifndef BG_RENDER_PLOTS_RULE_AXIS_H
#define BG_RENDER_PLOTS_RULE_AXIS_H

#include <stdbool.h>
#include <stddef.h>

enum { COUNTS = 9, COUNT_SETS = 1 << COUNTS };

static inline unsigned bit_of_count(int count)
{
    return 1U << (COUNTS - 1 - count);
}

typedef struct rule_axis {
    unsigned sets[COUNT_SETS]; /* at each place */
    size_t length;
    int ruler_counts[COUNTS], rulers;
} rule_axis;

/* The places from one label to the next. */
static inline size_t block_of(const rule_axis *axis)
{
    return (size_t)1 << axis->rulers;
}

/* `is_used` says which sets occur; at least one does. */
void make_rule_axis(const bool is_used[COUNT_SETS], rule_axis *axis);

typedef struct count_label {
    char text[COUNTS + 2];
} count_label;

/* Such as "B36". */
count_label label_counts(char letter, unsigned set);

/* Reads the digits of a set, and moves *text past them. */
unsigned scan_counts(const char **text);

#endif
