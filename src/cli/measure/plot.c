/* One variable goes along the x axis. Of the others, those with several values name the series,
 * and those with one go in the title. */
#include "cli/measure/plot.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/runtime.h"
#include "cli/sweep/labels.h"
#include "cli/sweep/request.h"
#include "render/plots/rule_map.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bg_status read_measure_plot(const arguments *given, const bg_measurement_options *options,
                            measure_plot *figure, bg_error *error)
{
    enum { X, Y, BOTH, NEITHER };
    unsigned log = NEITHER;
    BG_TRY(option_choice(given, "log", "x|y|xy", &log, error));
    *figure = (measure_plot){.path = option_text(given, "plot"),
                             .options = options,
                             .log_x = log == X || log == BOTH,
                             .log_y = log == Y || log == BOTH};
    if (figure->path)
        return check_plot(figure->path, error);
    return given->parts ? BG_OK
                        : require_for(given, "log", "plot", error); /* It may be a shard's. */
}

void free_measure_plot(measure_plot *figure)
{
    for (size_t i = 0; i < figure->panel_count; i++)
        free_plot(&figure->panels[i]);
    free(figure->panels);
}

/* The generation if it varies; or else the number with the most values; or else a name. */
static row_variable choose_x(const measure_plot *figure)
{
    static const row_variable numbers[] = {BY_SYNCHRONY, BY_NOISE, BY_START, BY_SIZE};
    const size_t *counts = figure->counts;
    if (counts[BY_GENERATION] > 1)
        return BY_GENERATION;
    row_variable x = BY_GENERATION;
    for (size_t i = 0; i < BG_COUNT_OF(numbers); i++)
        if (counts[numbers[i]] > counts[x] &&
            (numbers[i] != BY_START || !figure->options->pattern_count))
            x = numbers[i];
    const row_variable name = figure->options->pattern_count > counts[BY_RULE] ? BY_START : BY_RULE;
    return x == BY_GENERATION || counts[name] > bg_max(counts[x], MOST_PLOT_SERIES) ? name : x;
}

/* If there is no room for a map of every generation, only the last is shown. */
static void choose_kind(measure_plot *figure, const bg_measurement_layout *layout)
{
    const bg_measurement_options *options = figure->options;
    const uint64_t maps = layout->point_count / figure->counts[BY_RULE] * layout->measure_count;
    figure->is_map = maps <= MOST_RULE_MAPS && suits_rule_map(options->rules, options->rule_count);
    if (figure->is_map && maps * layout->generation_count > MOST_RULE_MAPS)
        figure->counts[BY_GENERATION] = 1;
    figure->x = figure->is_map ? BY_RULE : choose_x(figure);
}

static bool has_names_on_x(const measure_plot *figure)
{
    return figure->x == BY_RULE || (figure->x == BY_START && figure->options->pattern_count);
}

static const char *label_x(const measure_plot *figure)
{
    static const char *const labels[ROW_VARIABLES] = {"rule",      NULL,    "starting density",
                                                      "synchrony", "noise", "generation"};
    const bg_measurement_options *options = figure->options;
    if (has_names_on_x(figure) && figure->counts[figure->x] > MOST_PLOT_NAMES)
        return "place in the list";
    if (figure->x == BY_SIZE)
        return label_sizes(options->sizes, options->size_count);
    return figure->x == BY_START && options->pattern_count ? "pattern" : labels[figure->x];
}

static const char *label_measure(const char *name)
{
    return strcmp(name, "live") == 0      ? "share of live cells"
           : strcmp(name, "entropy") == 0 ? "entropy (bits)"
                                          : name;
}

bg_status lay_out_measure_plot(measure_plot *figure, const bg_measurement_layout *layout,
                               const bg_runtime *runtime, bg_error *error)
{
    enum { MOST_BARS = 25 };
    const bg_measurement_options *options = figure->options;
    if (!figure->path)
        return BG_OK;
    const size_t counts[ROW_VARIABLES] = {options->rule_count,
                                          options->size_count,
                                          options->density_count + options->pattern_count,
                                          options->synchrony_count,
                                          options->noise_count,
                                          layout->generation_count};
    for (size_t i = 0; i < ROW_VARIABLES; i++)
        figure->counts[i] = bg_max(counts[i], 1);
    choose_kind(figure, layout);
    const uint64_t rows = layout->point_count * figure->counts[BY_GENERATION];
    BG_TRY(bg_check_memory(runtime, rows * layout->measure_count * sizeof(plot_point), "the plot",
                           error));
    if (!(figure->panels = bg_allocate_zeroed(layout->measure_count, sizeof *figure->panels)))
        return BG_FAIL_MEMORY(error);
    figure->panel_count = layout->measure_count;
    for (size_t i = 0; i < figure->panel_count; i++) {
        plot *panel = &figure->panels[i];
        panel->title = figure->title;
        panel->x_label = label_x(figure);
        panel->y_label = label_measure(layout->measures[i]);
        panel->axis = has_names_on_x(figure) ? NAMED_AXIS
                      : figure->x == BY_SIZE ? DOUBLING_AXIS
                      : figure->log_x        ? LOG_AXIS
                                             : LINEAR_AXIS;
        panel->has_bands = !has_names_on_x(figure) &&
                           (figure->x == BY_GENERATION || figure->counts[figure->x] > MOST_BARS);
        panel->log_y = figure->log_y;
        BG_TRY(reserve_plot(panel, rows, runtime, error));
    }
    return BG_OK;
}

/* A point at one of its generations. */
typedef struct plotted_row {
    const bg_measurement *result;
    size_t point;
    uint64_t generation;
} plotted_row;

/* Which of the variable's values the row's point has. */
static size_t place_of(const measure_plot *figure, const plotted_row *row, row_variable variable)
{
    size_t place = row->point;
    for (unsigned later = variable + 1; later < BY_GENERATION; later++)
        place /= figure->counts[later];
    return place % figure->counts[variable];
}

typedef struct value_name {
    char text[64];
} value_name;

/* Empty for what goes without saying, and for the rule of several patterns that have their own. */
static value_name name_value(const measure_plot *figure, const plotted_row *row,
                             row_variable variable)
{
    const bg_measurement_options *options = figure->options;
    const bg_measurement *result = row->result;
    const bool varies = figure->counts[variable] > 1;
    value_name name = {""};
    const size_t room = sizeof name.text;
    if (variable == BY_RULE && (options->rule_count || options->pattern_count <= 1))
        snprintf(
            name.text, room, "%s",
            label_rule(result->point->rule, place_of(figure, row, BY_RULE), figure->counts[BY_RULE])
                .text);
    else if (variable == BY_SIZE)
        snprintf(name.text, room, "%s", describe_size(result->point->size).text);
    else if (variable == BY_START && options->pattern_count)
        snprintf(name.text, room, "%s", shorten_for_plot(result->point->pattern).text);
    else if (variable == BY_START)
        snprintf(name.text, room, "starting density %.12g", result->point->density);
    else if (variable == BY_SYNCHRONY && (varies || result->synchrony < 1))
        snprintf(name.text, room, "synchrony %.12g", result->synchrony);
    else if (variable == BY_NOISE && (varies || result->noise > 0))
        snprintf(name.text, room, "noise %.12g", result->noise);
    else if (variable == BY_GENERATION && options->burn_in)
        snprintf(name.text, room, "generations %" PRIu64 " to %" PRIu64, *options->burn_in,
                 row->generation);
    else if (variable == BY_GENERATION)
        snprintf(name.text, room, "generation %" PRIu64, row->generation);
    return name;
}

static void join(char *list, size_t room, const char *item)
{
    const size_t used = strlen(list);
    snprintf(list + used, room - used, "%s%s", used && *item ? ", " : "", item);
}

/* Names the row's values of the variables that vary, or of those that do not. */
static void list_values(const measure_plot *figure, const plotted_row *row, bool varying,
                        char *list, size_t room)
{
    list[0] = '\0';
    for (unsigned i = 0; i < ROW_VARIABLES; i++)
        if (i != figure->x && (figure->counts[i] > 1) == varying)
            join(list, room, name_value(figure, row, (row_variable)i).text);
}

static void write_title(measure_plot *figure, const plotted_row *row)
{
    const size_t room = sizeof figure->title;
    const uint64_t runs = row->result->runs;
    value_name fill, errors;
    snprintf(fill.text, sizeof fill.text, "fill %s", describe_size(figure->options->fill).text);
    snprintf(errors.text, sizeof errors.text, "%s runs%s", bg_describe_count(runs).text,
             figure->is_map ? "" : ", 95% intervals");
    list_values(figure, row, false, figure->title, room);
    join(figure->title, room, figure->options->fill.width ? fill.text : "");
    join(figure->title, room, row->result->point->edges == BG_EDGES_DEAD ? "dead edges" : "torus");
    join(figure->title, room, runs > 1 ? errors.text : "");
}

static double find_x(const measure_plot *figure, const plotted_row *row)
{
    const bg_measurement *result = row->result;
    const bg_size size = result->point->size;
    if (has_names_on_x(figure))
        return (double)place_of(figure, row, figure->x);
    const double values[ROW_VARIABLES] = {[BY_SIZE] = sqrt((double)(size.width * size.height)),
                                          [BY_START] = result->point->density,
                                          [BY_SYNCHRONY] = result->synchrony,
                                          [BY_NOISE] = result->noise,
                                          [BY_GENERATION] = (double)row->generation};
    return values[figure->x];
}

static void plot_row(measure_plot *figure, const plotted_row *row, const char *series,
                     const bg_estimate *estimates)
{
    const double x = find_x(figure, row);
    for (size_t i = 0; i < figure->panel_count; i++) {
        plot *panel = &figure->panels[i];
        const double mean = estimates[i].mean, reach = estimates[i].ci95;
        if (figure->is_map) {
            add_to_rule_map(panel, series, row->result->point->rule, mean);
            continue;
        }
        if (has_names_on_x(figure))
            name_place(panel, (size_t)x, name_value(figure, row, figure->x).text);
        add_to_plot(panel, series, (plot_point){x, mean, mean - reach, mean + reach, 0});
    }
}

void plot_measurement(measure_plot *figure, const bg_measurement *result)
{
    const bg_measurement_layout *layout = result->layout;
    if (!figure->path)
        return;
    const size_t first = layout->generation_count - figure->counts[BY_GENERATION];
    plotted_row row = {result, figure->points_added++, layout->generations[first]};
    if (row.point == 0)
        write_title(figure, &row);
    char series[LONGEST_PLOT_TEXT];
    for (size_t at = first; at < layout->generation_count; at++) {
        row.generation = layout->generations[at];
        if (at == first || figure->x != BY_GENERATION)
            list_values(figure, &row, true, series, sizeof series);
        plot_row(figure, &row, series, result->estimates + at * layout->measure_count);
    }
}

bg_status write_measure_plot(measure_plot *figure, bg_error *error)
{
    return figure->path ? write_plots(figure->panels, figure->panel_count, figure->path, error)
                        : BG_OK;
}
