/* Collecting a map's rules. A point's x is its births times COUNT_SETS, plus its survivals. */
#include "render/plots/rule_map.h"

#include "render/plots/rule_axis.h"

#include <bitgrid/rule.h>

#include <math.h>
#include <stdio.h>

static bool read_canonical(const char *text, unsigned *births, unsigned *survivals)
{
    if (*text++ != 'B')
        return false;
    *births = scan_counts(&text);
    if (*text++ != '/' || *text++ != 'S')
        return false;
    *survivals = scan_counts(&text);
    return *text == '\0';
}

/* A range of one rule gives its canonical text, without the cost of compiling it. */
static bool read_any_notation(const char *text, unsigned *births, unsigned *survivals)
{
    char range[2 * LONGEST_PLOT_TEXT];
    bg_rule_list *list;
    if (read_canonical(text, births, survivals))
        return true;
    if (snprintf(range, sizeof range, "%s..%s", text, text) >= (int)sizeof range ||
        bg_list_rules(range, NULL, NULL, &list, NULL) != BG_OK)
        return false;
    const bool is_read = list->count == 1 && read_canonical(list->rules[0], births, survivals);
    bg_rule_list_free(list);
    return is_read;
}

/* Rules that are few enough to be named are mapped only if they fill half of the map. */
bool suits_rule_map(const char *const *rules, size_t count)
{
    uint64_t seen[COUNT_SETS][COUNT_SETS / 64] = {{0}};
    bool has_row[COUNT_SETS] = {false}, has_column[COUNT_SETS] = {false};
    size_t distinct = 0, rows = 0, columns = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned births, survivals;
        if (!read_any_notation(rules[i], &births, &survivals))
            return false;
        uint64_t *word = &seen[births][survivals / 64];
        distinct += !(*word >> survivals % 64 & 1);
        rows += !has_row[births];
        columns += !has_column[survivals];
        *word |= UINT64_C(1) << survivals % 64;
        has_row[births] = has_column[survivals] = true;
    }
    return distinct > MOST_PLOT_NAMES ||
           (distinct > MOST_PLOT_SERIES && 2 * distinct >= rows * columns);
}

void add_to_rule_map(plot *figure, const char *panel, const char *rule, double value)
{
    unsigned births, survivals;
    figure->axis = RULE_MAP_AXES;
    if (read_canonical(rule, &births, &survivals))
        add_to_plot(figure, panel,
                    (plot_point){births * COUNT_SETS + survivals, value, NAN, NAN, 0});
}
