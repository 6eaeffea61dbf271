/* A sweep's mean final density, against whichever of its options varies, or as a map of rules. */
#ifndef BG_CLI_SWEEP_PLOT_H
#define BG_CLI_SWEEP_PLOT_H

#include "render/plots/plot.h"

#include <bitgrid/sweep.h>

/* Starts as all zeros. */
typedef struct sweep_plot {
    plot figure;
    char title[2 * LONGEST_PLOT_TEXT];
    bool is_map;
} sweep_plot;

/* Points are added in the order in which they come. */
void plot_sweep_point(sweep_plot *curves, const bg_sweep_options *options,
                      const bg_sweep_summary *summary);

#endif
