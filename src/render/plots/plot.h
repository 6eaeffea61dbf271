/* Plots, drawn by gnuplot as PNG, SVG or PDF.
 *
 * A `plot` collects points in named series. Check the path before the work, add the points in any
 * order, and write the plot alone or as one of several panels:
 *
 *     plot panels[2] = {{.title = "B3/S23", .x_label = "generation", .y_label = "live"}, ...};
 *     add_to_plot(&panels[0], "64x64", (plot_point){x, mean, mean - ci, mean + ci, 0});
 *     write_plots(panels, 2, path, error);
 *
 * A plot can also be a heat map of rules: see rule_map.h. */
#ifndef BG_RENDER_PLOTS_PLOT_H
#define BG_RENDER_PLOTS_PLOT_H

#include "base/error.h"

#include <bitgrid/runtime.h>

#include <stdbool.h>
#include <stddef.h>

/* Only the first MOST_PLOT_SERIES series get a line and a name each. The points of all the others
 * are drawn together, without lines. */
enum { MOST_PLOT_SERIES = 16, MOST_PLOT_NAMES = 40, LONGEST_PLOT_TEXT = 256 };

/* With more points than this in a plot, a line has a band in place of bars, and points that are
 * not joined are plain dots. */
enum { MOST_PLOT_BARS = 5000 };

/* What x is. On the first three, a line joins the points of each series. */
typedef enum plot_axis {
    LINEAR_AXIS,
    LOG_AXIS,       /* points at x = 0 stand apart at the left, over a tic of their own */
    DOUBLING_AXIS,  /* logarithmic, with a tic at each power of two; x is above 0 */
    NAMED_AXIS,     /* x counts from 0; see name_place */
    HISTOGRAM_AXIS, /* a bar for each whole x */
    RULE_MAP_AXES   /* see rule_map.h */
} plot_axis;

typedef struct plot_point {
    double x, y;      /* a y of NaN is not drawn */
    double low, high; /* the ends of the error bar or band, or NaN for none */
    size_t series;    /* set by add_to_plot */
} plot_point;

/* The caller sets the first group of fields, at any time before writing, and zeroes the rest. The
 * texts are borrowed. The range of y fits the points and their errors, and starts at 0 if they come
 * near it. */
typedef struct plot {
    const char *title, *x_label, *y_label;
    plot_axis axis;
    bool has_bands; /* a shaded band along each line, in place of error bars */
    bool log_y;     /* leaves out values of 0, and says so; ignored if all of them are 0 */
    /* Only for curves: lines of small print under the figure, and places to draw a ring round. */
    const char *const *notes;
    const plot_point *rings;
    size_t note_count, ring_count;

    char series[MOST_PLOT_SERIES][LONGEST_PLOT_TEXT], names[MOST_PLOT_NAMES][LONGEST_PLOT_TEXT];
    size_t series_count, name_count;
    plot_point *points;
    size_t count, capacity;
    bool failed;
} plot;

/* Fails unless the path is a .png, .svg or .pdf that can be written, and gnuplot can draw it. */
bg_status check_plot(const char *path, bg_error *error);

/* Takes the memory for so many points now, so that a long job does not run out of it later. */
bg_status reserve_plot(plot *figure, uint64_t points, const bg_runtime *runtime, bg_error *error);

/* The name of the series is copied, and shown in the key unless it is "". A line may have millions
 * of points: only those that show are drawn, so the file stays small. If memory runs out, writing
 * the plot fails. */
void add_to_plot(plot *figure, const char *series, plot_point point);

typedef struct plot_name {
    char text[32];
} plot_name;

plot_name shorten_for_plot(const char *name);

/* Names a place on a NAMED_AXIS. If there are too many, the places are numbered instead. */
void name_place(plot *figure, size_t x, const char *name);

/* Draws plots as the panels of one figure, and sorts their points to do so. The title, the notes
 * and the key are those of the first, so all should have the same series, first added in the same
 * order. Either all of them are maps of rules, or none is. */
bg_status write_plots(plot *panels, size_t count, const char *path, bg_error *error);

static inline bg_status write_plot(plot *figure, const char *path, bg_error *error)
{
    return write_plots(figure, 1, path, error);
}

void free_plot(plot *figure);

#endif
