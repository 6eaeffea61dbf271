#include "render/plots/rule_axis.h"

#include "render/plots/plot.h"

enum { LABELLED_COUNTS = 5 };

void make_rule_axis(const bool is_used[COUNT_SETS], rule_axis *axis)
{
    unsigned in_all = COUNT_SETS - 1, in_any = 0;
    *axis = (rule_axis){0};
    for (unsigned set = 0; set < COUNT_SETS; set++)
        if (is_used[set]) {
            axis->sets[axis->length++] = set;
            in_all &= set;
            in_any |= set;
        }
    if (axis->length <= MOST_PLOT_NAMES)
        return;
    axis->length = 0;
    for (unsigned set = 0; set < COUNT_SETS; set++)
        if ((set & in_all) == in_all && (set | in_any) == in_any)
            axis->sets[axis->length++] = set;
    for (int count = 0, varying = 0; count < COUNTS; count++)
        if ((in_any & ~in_all & bit_of_count(count)) && ++varying > LABELLED_COUNTS)
            axis->ruler_counts[axis->rulers++] = count;
}

count_label label_counts(char letter, unsigned set)
{
    count_label label = {{letter}};
    for (int count = 0, length = 1; count < COUNTS; count++)
        if (set & bit_of_count(count))
            label.text[length++] = (char)('0' + count);
    return label;
}

unsigned scan_counts(const char **text)
{
    unsigned set = 0;
    for (; **text >= '0' && **text < '0' + COUNTS; ++*text)
        set |= bit_of_count(**text - '0');
    return set;
}
