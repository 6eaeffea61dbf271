/* Drawing plots of y against x: lines, bands, bars and dots. */
#ifndef BG_RENDER_PLOTS_CURVES_H
#define BG_RENDER_PLOTS_CURVES_H

#include "render/plots/plot.h"

/* For write_plots. The points are sorted by series, and then by x. */
bg_status draw_curves(const plot *panels, size_t count, const char *path, bg_error *error);

#endif
