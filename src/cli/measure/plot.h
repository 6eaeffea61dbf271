/* A measurement as a figure, with a panel for each measure: curves against the generation or
 * against an option that varies, or maps of rules. */
#ifndef BG_CLI_MEASURE_PLOT_H
#define BG_CLI_MEASURE_PLOT_H

#include "cli/core/arguments.h"
#include "render/plots/plot.h"

#include <bitgrid/measure.h>

/* What tells the rows of a measurement apart, in the order in which they are sorted. */
typedef enum row_variable {
    BY_RULE,
    BY_SIZE,
    BY_START,
    BY_SYNCHRONY,
    BY_NOISE,
    BY_GENERATION
} row_variable;

enum { ROW_VARIABLES = BY_GENERATION + 1 };

typedef struct measure_plot {
    const char *path; /* NULL if there is to be no plot; then the calls below do nothing */
    const bg_measurement_options *options;
    bool log_x, log_y, is_map;
    row_variable x;
    size_t counts[ROW_VARIABLES]; /* of the values that each has in the plot */
    size_t points_added;
    char title[2 * LONGEST_PLOT_TEXT];
    plot *panels;
    size_t panel_count;
} measure_plot;

/* Reads and checks --plot and --log. Free the plot even if this fails. */
bg_status read_measure_plot(const arguments *given, const bg_measurement_options *options,
                            measure_plot *figure, bg_error *error);
void free_measure_plot(measure_plot *figure);

/* Chooses the kind of figure, and takes its memory. */
bg_status lay_out_measure_plot(measure_plot *figure, const bg_measurement_layout *layout,
                               const bg_runtime *runtime, bg_error *error);

/* Points are added in the order in which they come. */
void plot_measurement(measure_plot *figure, const bg_measurement *result);

bg_status write_measure_plot(measure_plot *figure, bg_error *error);

#endif
