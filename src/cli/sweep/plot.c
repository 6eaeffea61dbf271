#include "cli/sweep/plot.h"

#include "base/numbers.h"
#include "cli/sweep/labels.h"
#include "cli/sweep/request.h"
#include "render/plots/rule_map.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum variable { DENSITY, PATTERN, SIZE, RULE } variable;

/* With more densities than this, error bars would crowd each other. */
enum { MOST_DENSITY_BARS = 25 };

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

static const char *x_label(const bg_sweep_options *options, variable x)
{
    if (x == RULE)
        return options->rule_count > MOST_PLOT_NAMES ? "rule, by its place in the list" : "rule";
    if (x == PATTERN)
        return options->pattern_count > MOST_PLOT_NAMES ? "pattern, by its place in the list"
                                                        : "pattern";
    return x == SIZE ? label_sizes(options->sizes, options->size_count) : "starting density";
}

static plot_name describe_start(const bg_sweep_point *point)
{
    if (point->pattern)
        return shorten_for_plot(point->pattern);
    plot_name start;
    snprintf(start.text, sizeof start.text, "starting density %g", point->density);
    return start;
}

/* What all the points share, other than what is on the axis. */
static void write_title(sweep_plot *curves, const bg_sweep_options *options, variable x,
                        const bg_sweep_summary *first)
{
    const bg_sweep_point *point = first->point;
    const size_t room = sizeof curves->title;
    char fill[48];
    snprintf(fill, sizeof fill, "fill %s", describe_size(options->fill).text);
    if (options->rule_count == 1 || (options->rule_count == 0 && options->pattern_count <= 1))
        add_phrase(curves->title, room, label_rule(point->rule, 0, 1).text);
    if ((x == SIZE || x == RULE) && options->density_count + options->pattern_count == 1)
        add_phrase(curves->title, room, describe_start(point).text);
    if (options->size_count == 1)
        add_phrase(curves->title, room, describe_size(point->size).text);
    if (options->fill.width)
        add_phrase(curves->title, room, fill);
    add_phrase(curves->title, room, point->edges == BG_EDGES_DEAD ? "dead edges" : "torus");
    const bool is_joined = x == DENSITY || x == SIZE;
    if (first->runs > 1 && !curves->is_map &&
        (is_joined || count_points(options) <= MOST_PLOT_BARS))
        add_phrase(curves->title, room, "with 95% intervals");
}

static void begin_plot(sweep_plot *curves, const bg_sweep_options *options,
                       const bg_sweep_summary *first)
{
    static const plot_axis axes[] = {LINEAR_AXIS, NAMED_AXIS, DOUBLING_AXIS, NAMED_AXIS};
    plot *figure = &curves->figure;
    curves->is_map = suits_rule_map(options->rules, options->rule_count) &&
                     count_points(options) / options->rule_count <= MOST_RULE_MAPS;
    const variable x = curves->is_map ? RULE : x_variable(options);
    write_title(curves, options, x, first);
    figure->title = curves->title;
    figure->x_label = x_label(options, x);
    figure->y_label = first->runs > 1 ? "mean final density" : "final density";
    figure->axis = axes[x];
    figure->has_bands = options->density_count > MOST_DENSITY_BARS;
}

/* Each size and each start has a map of its own. */
static void add_to_map(plot *figure, const bg_sweep_options *options,
                       const bg_sweep_summary *summary)
{
    const bg_sweep_point *point = summary->point;
    char panel[LONGEST_PLOT_TEXT] = "";
    if (options->size_count > 1)
        add_phrase(panel, sizeof panel, describe_size(point->size).text);
    if (options->density_count + options->pattern_count > 1)
        add_phrase(panel, sizeof panel, describe_start(point).text);
    add_to_rule_map(figure, panel, point->rule, summary->mean_final_density);
}

static void add_to_curves(plot *figure, const bg_sweep_options *options,
                          const bg_sweep_summary *summary)
{
    const bg_sweep_point *point = summary->point;
    const variable x = x_variable(options);
    const size_t place =
        x == PATTERN ? figure->count % options->pattern_count : figure->count / options->size_count;
    const plot_name rule = label_rule(
        point->rule, figure->count / (count_points(options) / bg_max(options->rule_count, 1)),
        options->rule_count);
    if (figure->axis == NAMED_AXIS)
        name_place(figure, place, x == RULE ? rule.text : point->pattern);
    char series[LONGEST_PLOT_TEXT] = "";
    if (x != RULE && options->rule_count > 1)
        add_phrase(series, sizeof series, rule.text);
    if (x != SIZE && options->size_count > 1)
        add_phrase(series, sizeof series, describe_size(point->size).text);
    const double side = sqrt((double)(point->size.width * point->size.height));
    const double along = x == DENSITY ? point->density : x == SIZE ? side : (double)place;
    const double mean = summary->mean_final_density, reach = summary->final_density_ci95;
    add_to_plot(figure, series, (plot_point){along, mean, mean - reach, mean + reach, 0});
}

void plot_sweep_point(sweep_plot *curves, const bg_sweep_options *options,
                      const bg_sweep_summary *summary)
{
    if (!curves->figure.title)
        begin_plot(curves, options, summary);
    if (curves->is_map)
        add_to_map(&curves->figure, options, summary);
    else
        add_to_curves(&curves->figure, options, summary);
}
