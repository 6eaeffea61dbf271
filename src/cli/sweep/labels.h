/* Words for the plots of sweeps and measurements. */
#ifndef BG_CLI_SWEEP_LABELS_H
#define BG_CLI_SWEEP_LABELS_H

#include "render/plots/plot.h"

#include <bitgrid/sweep.h>

/* Adds to a list with commas. An empty phrase adds nothing. */
void add_phrase(char *text, size_t room, const char *phrase);

/* A long rule keeps its start. Several may start alike, so its place among them is added. */
plot_name label_rule(const char *rule, size_t place, size_t rule_count);

/* For an axis along which a board stands at the square root of its cells. */
const char *label_sizes(const bg_size *sizes, size_t count);

#endif
