#include "cli/sweep/labels.h"

#include <stdio.h>

plot_name label_rule(const char *rule, size_t place, size_t rule_count)
{
    plot_name label;
    if (snprintf(label.text, sizeof label.text, "%s", rule) < (int)sizeof label.text)
        return label;
    if (rule_count <= 1)
        snprintf(label.text, sizeof label.text, "%.28s...", rule);
    else
        snprintf(label.text, sizeof label.text, "%.16s... #%u", rule, (unsigned)place);
    return label;
}

const char *label_sizes(const bg_size *sizes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (sizes[i].width != sizes[i].height)
            return "side of a square of as many cells";
    return "side of the board";
}
