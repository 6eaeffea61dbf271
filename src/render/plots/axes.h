/* The ranges and tics of a plot's axes. */
#ifndef BG_RENDER_PLOTS_AXES_H
#define BG_RENDER_PLOTS_AXES_H

#include "render/plots/plot.h"

#include <stdio.h>

typedef struct axis_range {
    double from, to;    /* the ends of the axis */
    double least, most; /* of the values on it, which on a log axis are those above 0 */
    bool is_log;
    bool has_zeros; /* whether it is a log axis, and some values are 0 */
} axis_range;

typedef struct plot_axes {
    axis_range x, y;
    double place_of_zero; /* the x at which 0 is drawn, if x.has_zeros */
    bool is_whole;        /* whether every x is a whole number */
} plot_axes;

plot_axes fit_axes(const plot *figure);
void write_axes(const plot *figure, const plot_axes *axes, FILE *script);

/* How far along the axis a value lies, from 0 to 1. */
double share_of_axis(const axis_range *range, double value);

#endif
