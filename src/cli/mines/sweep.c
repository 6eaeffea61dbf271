/* bitgrid mines sweep */
#include "cli/core/fractions.h"
#include "cli/core/runtime_options.h"
#include "cli/mines/request.h"
#include "cli/mines/strategy.h"
#include "cli/output/destinations.h"
#include "cli/output/extensions.h"
#include "cli/output/figures.h"
#include "cli/sweep/labels.h"
#include "cli/sweep/point_columns.h"
#include "cli/sweep/request.h"

#include <bitgrid/mine_sweep.h>

#include <math.h>
#include <stdio.h>

#define COLUMNS "width,height,mines,density,games,wins,win_rate,ci95,mean_cleared"

enum { WINS, CLEARED, PANELS };

typedef struct sweep_report {
    bg_mines_sweep_options options;
    table rows;
    const char *plot_path; /* NULL if there is to be no plot */
    plot panels[PANELS];
    char title[LONGEST_PLOT_TEXT];
    uint64_t games;
} sweep_report;

/* Otherwise the density is along the x axis, and each size is a line. */
static bool has_sizes_on_x(const bg_mines_sweep_options *options)
{
    return options->density_count == 1 && options->size_count > 1;
}

static void write_title(sweep_report *report, const bg_mines_point *first, const char *size)
{
    const bg_mines_sweep_options *options = &report->options;
    char shared[48] = "";
    if (has_sizes_on_x(options))
        snprintf(shared, sizeof shared, "density %.12g, ", first->density);
    else if (options->size_count <= 1)
        snprintf(shared, sizeof shared, "%s, ", size);
    snprintf(report->title, sizeof report->title,
             "Minesweeper: %sstrategy %s, start %s, %s games a point, 95%% intervals", shared,
             name_of_strategy(options->strategy), name_of_start(options->start),
             bg_describe_count(first->games).text);
}

/* A point stands at the density that its whole number of mines really has. */
static void plot_games(sweep_report *report, const bg_mines_point *point)
{
    const bg_mines_sweep_options *options = &report->options;
    const bg_phrase size = describe_size((bg_size){point->width, point->height});
    const bool by_size = has_sizes_on_x(options);
    const char *series = by_size || options->size_count <= 1 ? "" : size.text;
    const double cells = (double)point->width * point->height;
    plot_point wins = {.x = by_size ? sqrt(cells) : (double)point->mines / cells};
    wins.y = bg_mines_win_rate(point->games, point->wins, &wins.low, &wins.high, NULL);
    if (report->panels[WINS].count == 0)
        write_title(report, point, size.text);
    add_to_plot(&report->panels[WINS], series, wins);
    add_to_plot(&report->panels[CLEARED], series,
                (plot_point){wins.x, point->mean_cleared, NAN, NAN, 0});
}

static bg_status draw_plot(sweep_report *report, bg_error *error)
{
    static const char *const labels[PANELS] = {"share of games won", "share of empty cells opened"};
    const bg_mines_sweep_options *options = &report->options;
    const bool by_size = has_sizes_on_x(options);
    for (size_t i = 0; i < PANELS; i++) {
        plot *panel = &report->panels[i];
        panel->title = report->title;
        panel->x_label =
            by_size ? label_sizes(options->sizes, options->size_count) : "density of mines";
        panel->y_label = labels[i];
        panel->axis = by_size ? DOUBLING_AXIS : LINEAR_AXIS;
        panel->has_bands = !by_size;
    }
    return write_plots(report->panels, PANELS, report->plot_path, error);
}

static bool take_point(void *context, const bg_mines_point *point)
{
    sweep_report *report = context;
    table *rows = &report->rows;
    double ci95;
    const double rate = bg_mines_win_rate(point->games, point->wins, NULL, NULL, &ci95);
    table_count(rows, point->width);
    table_count(rows, point->height);
    table_count(rows, point->mines);
    table_figure(rows, point->density, EXACT_DIGITS);
    table_count(rows, point->games);
    table_count(rows, point->wins);
    table_figure(rows, rate, STATISTIC_DIGITS);
    table_figure(rows, ci95, STATISTIC_DIGITS);
    table_figure(rows, point->mean_cleared, STATISTIC_DIGITS);
    report->games += point->games;
    if (report->plot_path)
        plot_games(report, point);
    return table_is_sound(rows);
}

static record describe_totals(const sweep_report *report)
{
    const bg_mines_sweep_options *options = &report->options;
    const double seconds = *options->long_job->seconds;
    record out = {0};
    put(&out, "games", json_count(report->games));
    put(&out, "seconds", json_figure(seconds));
    put(&out, "games_per_second", json_figure((double)report->games / seconds));
    put(&out, "strategy", json_string(name_of_strategy(options->strategy)));
    put(&out, "start", json_string(name_of_start(options->start)));
    put(&out, "seed", json_seed(options->seed));
    return out;
}

static bg_status sweep_and_report(const arguments *given, sweep_report *report,
                                  const bg_runtime *runtime, bg_error *error)
{
    report_style style;
    BG_TRY(check_distinct_destinations(given, (const char *[]){"output", "plot", NULL}, error));
    BG_TRY(read_report_style(given, ".csv or .json", &style, error));
    report->plot_path = option_text(given, "plot");
    if (report->plot_path)
        BG_TRY(check_plot(report->plot_path, error));
    BG_TRY(open_table(&report->rows, option_text(given, "output"), COLUMNS,
                      style == JSON_STYLE ? "rows" : NULL, error));
    report->options.on_point = take_point;
    report->options.context = report;
    const bg_status status = bg_mines_sweep(&report->options, runtime, error);
    ending end = end_work(status, error, report->games, "game");
    record totals = describe_totals(report);
    close_table(&end, &report->rows, &totals);
    if (report->plot_path && has_whole_results(&end))
        note_outcome(&end, draw_plot(report, error), error);
    return status_of_ending(&end, error);
}

/* The packers are the storage behind the options' arrays. */
static bg_status read_options(const arguments *given, bg_packer *sizes, bg_packer *densities,
                              bg_mines_sweep_options *options, bg_error *error)
{
    unsigned start = BG_START_SAFE;
    BG_TRY(read_size_lists(given, sizes, error));
    BG_TRY(
        read_fractions(given, &(fraction_list){"density", "densities", false}, densities, error));
    BG_TRY(option_choice(given, "start", "any|safe|opening", &start, error));
    options->sizes = (const bg_size *)sizes->bytes;
    options->size_count = sizes->length / sizeof(bg_size);
    options->densities = (const double *)densities->bytes;
    options->density_count = densities->length / sizeof(double);
    options->start = (bg_start)start;
    BG_TRY(option_count(given, "count", 1, UINT32_MAX, &options->count, error));
    BG_TRY(read_seed(given, &options->seed, error));
    return read_strategy(given, &options->strategy, error);
}

static bg_status play_points(const arguments *given, long_request *long_job,
                             const bg_runtime *runtime, bg_error *error)
{
    bg_packer sizes = {0}, densities = {0};
    sweep_report report = {.options = {sizeof report.options, .long_job = &long_job->job}};
    bg_status status = read_options(given, &sizes, &densities, &report.options, error);
    if (status == BG_OK)
        status = long_job->reports ? sweep_and_report(given, &report, runtime, error)
                                   : bg_mines_sweep(&report.options, runtime, error);
    for (size_t i = 0; i < PANELS; i++)
        free_plot(&report.panels[i]);
    bg_packer_free(&sizes);
    bg_packer_free(&densities);
    return status;
}

static bg_status mines_sweep(const arguments *given, bg_error *error)
{
    return run_long_job(given, play_points, error);
}

static const option_group game_options = {
    "Games:",
    (const option[]){
        {"size", 0, "LIST", "such as 9,16,30x16 (default 30x16)"},
        {"density", 0, "LIST", "values, or from:to:step (default 0.02:0.3:0.02)"},
        {"count", 0, "N", "games for each point (default 1000)"},
        {"seed", 0, "N", "default 1"},
        {"start", 0, "NAME", "any, safe (default) or opening"},
        {"strategy", 0, "NAME", STRATEGY_HELP},
        {0},
    },
};

static const option_group report_options = {
    "Results:",
    (const option[]){
        {"output", 'o', "FILE", "instead of standard output", OPTION_OUTPUT},
        {"json", 0, NULL, "the rows as one JSON object", OPTION_STYLE},
        {"plot", 0, "FILE", "draw them, as .png, .svg or .pdf (needs gnuplot)", OPTION_OUTPUT},
        {0},
    },
};

const command mines_sweep_command = {
    .name = "mines sweep",
    .operands = "",
    .summary = "Find Minesweeper's win rate over board sizes and densities",
    .details = "It prints CSV, with a row for each size and density:\n" COLUMNS "\n"
               "The mines are the density times the cells, rounded. mean_cleared is the share of\n"
               "the empty cells that were opened. A row has the games of bitgrid mines solve.",
    .examples = "  bitgrid mines sweep --size 9,16,30x16 --density 0.1:0.25:0.01 --plot wins.png\n"
                "  bitgrid mines sweep --strategy logic --start opening --count 1e4 --json\n",
    .groups = {&game_options, &report_options, &long_options, &processor_options, &general_options},
    .spreads = SPREADS_ITEMS,
    .run = mines_sweep,
};
