#include "cli/sweep_plot.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef enum variable { DENSITY, PATTERN, SIZE, RULE } variable;

static variable x_variable(const bg_sweep_options *options)
{
    if (options->density_count > 1)
        return DENSITY;
    if (options->pattern_count > 1)
        return PATTERN;
    if (options->size_count > 1 && options->rule_count <= MOST_PLOT_SERIES)
        return SIZE;
    return options->rule_count > 1 ? RULE : options->pattern_count ? PATTERN : DENSITY;
}

void begin_sweep_plot(plot *figure, const bg_sweep_options *options)
{
    static const char *const labels[] = {"starting density", "pattern", "side of the board",
                                         "rule"};
    static const plot_axis axes[] = {LINEAR_AXIS, NAMED_AXIS, DOUBLING_AXIS, NAMED_AXIS};
    const variable x = x_variable(options);
    *figure = (plot){options->edges == BG_EDGES_DEAD ? "Dead edges; bars are 95% intervals"
                                                     : "Tori; bars are 95% intervals",
                     labels[x], "mean final density", .axis = axes[x]};
}

void plot_sweep_point(plot *figure, const bg_sweep_options *options,
                      const bg_sweep_summary *summary)
{
    const bg_sweep_point *point = summary->point;
    const variable x = x_variable(options);
    const size_t starts = options->density_count + options->pattern_count;
    const size_t place =
        x == PATTERN ? figure->count % starts : figure->count / starts / options->size_count;
    char size[48], series[LONGEST_PLOT_TEXT];
    snprintf(size, sizeof size, "%" PRIu64 "x%" PRIu64, point->size.width, point->size.height);
    const bool shows_rule = x != RULE && (x != PATTERN || options->rule_count > 0);
    snprintf(series, sizeof series, "%s%s%s", shows_rule ? point->rule : "",
             shows_rule && x != SIZE ? ", " : "", x == SIZE ? "" : size);
    if (figure->axis == NAMED_AXIS)
        name_place(figure, place, x == RULE ? point->rule : point->pattern);
    const double side = sqrt((double)(point->size.width * point->size.height));
    const double mean = summary->mean_final_density, reach = summary->final_density_ci95;
    add_to_plot(figure, series,
                (plot_point){x == DENSITY ? point->density
                             : x == SIZE  ? side
                                          : (double)place,
                             mean, mean - reach, mean + reach, 0});
}
