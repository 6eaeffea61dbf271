/* Heat maps of B/S rules: a row for each set of births, and a column for each set of survivals.
 *
 * A map is a `plot`, so it is reserved, written and freed as any other. Its y_label names the
 * colours, and its x_label is not used. Each series is a panel, and the series of one plot share
 * their colours; give write_plots a plot for each quantity.
 *
 *     if (suits_rule_map(rules, count))
 *         add_to_rule_map(&panels[measure], "64x64", "B36/S23", mean);
 *
 * rule_axis.h explains the order and the labels. */
#ifndef BG_RENDER_PLOTS_RULE_MAP_H
#define BG_RENDER_PLOTS_RULE_MAP_H

#include "render/plots/plot.h"

/* More panels than this, over all the plots, make a figure too large to be useful. */
enum { MOST_RULE_MAPS = 10 };

/* Whether the rules, in any notation, are all two-state B/S rules of the Moore neighbourhood, and
 * many enough that a map shows them better than a series or a name for each. It reads every rule,
 * so ask once. */
bool suits_rule_map(const char *const *rules, size_t count);

/* Makes the plot a map, and gives a rule its value in the panel of that name, which may be "".
 * `rule` is canonical, and one of those that suit a map. A rule that is given several values shows
 * their mean, and one with none, or with NaN, stays white. */
void add_to_rule_map(plot *figure, const char *panel, const char *rule, double value);

/* For write_plots. The points are sorted by series, and then by x. */
bg_status draw_rule_maps(const plot *plots, size_t count, const char *path, bg_error *error);

#endif
