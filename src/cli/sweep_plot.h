/* A sweep's mean final density, against whichever of its options varies. */
#ifndef BG_CLI_SWEEP_PLOT_H
#define BG_CLI_SWEEP_PLOT_H

#include "render/plot.h"

#include <bitgrid/sweep.h>

void begin_sweep_plot(plot *figure, const bg_sweep_options *options);

/* Points are added in the order in which they come. */
void plot_sweep_point(plot *figure, const bg_sweep_options *options,
                      const bg_sweep_summary *summary);

#endif
