/* bitgrid mines stats */
#include "cli/core/long_options.h"
#include "cli/core/runtime_options.h"
#include "cli/mines/request.h"
#include "cli/output/destinations.h"
#include "cli/output/extensions.h"
#include "cli/output/figures.h"
#include "cli/output/table.h"
#include "render/plots/plot.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define COLUMNS "board,width,height,mines,3bv,openings,islands"

typedef struct stats_run {
    const bg_runtime *runtime;
    long_request *long_job;
    bg_boards boards;
    report_style style;
    bg_mines_statistics *statistics;
} stats_run;

static bool take_board(void *context, uint64_t board, const bg_board_measures *measures)
{
    table *rows = context;
    table_count(rows, board);
    table_count(rows, measures->width);
    table_count(rows, measures->height);
    table_count(rows, measures->mines);
    table_count(rows, measures->three_bv);
    table_count(rows, measures->openings);
    table_count(rows, measures->islands);
    return table_is_sound(rows);
}

/* `rows` may be NULL, for the totals alone. */
static bg_status measure(stats_run *all, table *rows, bg_error *error)
{
    const bg_measure_options options = {sizeof options, rows ? take_board : NULL, rows,
                                        &all->long_job->job};
    return bg_mines_measure(&all->boards, &options, all->runtime, &all->statistics, error);
}

static bg_status measure_as_csv(stats_run *all, const char *path, ending *end, bg_error *error)
{
    table rows;
    BG_TRY(open_table(&rows, path, COLUMNS, NULL, error));
    const bg_status status = measure(all, &rows, error);
    *end = end_work(status, error, rows.count, "board");
    close_table(end, &rows, &(record){0});
    return BG_OK;
}

static record describe_statistics(const bg_mines_statistics *statistics, double seconds)
{
    record histogram = {0}, out = {0};
    for (size_t i = 0; i < statistics->bar_count; i++) {
        char value[24];
        snprintf(value, sizeof value, "%" PRIu64, statistics->histogram_3bv[i].value);
        put(&histogram, value, json_count(statistics->histogram_3bv[i].count));
    }
    put(&out, "boards", json_count(statistics->boards));
    put(&out, "mean_3bv", json_figure(statistics->mean_3bv));
    put(&out, "sd_3bv", json_figure(statistics->sd_3bv));
    put(&out, "mean_openings", json_figure(statistics->mean_openings));
    put(&out, "histogram_3bv", close_record(&histogram));
    put(&out, "seconds", json_figure(seconds));
    put(&out, "boards_per_second", json_figure((double)statistics->boards / seconds));
    return out;
}

static bg_status measure_as_json(stats_run *all, const char *path, ending *end, bg_error *error)
{
    bg_output *output;
    BG_TRY(bg_output_open_named(path, &output, error));
    const bg_status status = measure(all, NULL, error);
    *end = end_work(status, error, all->statistics ? all->statistics->boards : 0, "board");
    if (all->statistics && end->has_results) {
        record out = describe_statistics(all->statistics, all->long_job->seconds);
        put_minefield_options(&out, &all->boards);
        write_summary_record(end, &out, output);
    }
    finish_results(end, output, path);
    return BG_OK;
}

static bg_status plot_histogram(const bg_mines_statistics *statistics, const char *path,
                                bg_error *error)
{
    char title[LONGEST_PLOT_TEXT];
    snprintf(title, sizeof title, "3BV of %s board%s: mean %.2f",
             bg_describe_count(statistics->boards).text, plural(statistics->boards),
             statistics->mean_3bv);
    plot figure = {.title = title, .x_label = "3BV", .y_label = "boards", .axis = HISTOGRAM_AXIS};
    for (size_t i = 0; i < statistics->bar_count; i++) {
        const bg_histogram_bar bar = statistics->histogram_3bv[i];
        add_to_plot(&figure, "", (plot_point){(double)bar.value, (double)bar.count, NAN, NAN, 0});
    }
    const bg_status status = write_plot(&figure, path, error);
    free_plot(&figure);
    return status;
}

static bg_status measure_and_report(const arguments *given, stats_run *all, bg_error *error)
{
    const char *plot_path = option_text(given, "plot");
    const bool json = all->style == JSON_STYLE;
    if (!all->long_job->reports)
        return measure(all, json ? NULL : &(table){0}, error);
    if (plot_path)
        BG_TRY(check_plot(plot_path, error));
    ending end;
    BG_TRY((json ? measure_as_json : measure_as_csv)(all, results_path(given), &end, error));
    if (plot_path && all->statistics && has_whole_results(&end))
        note_outcome(&end, plot_histogram(all->statistics, plot_path, error), error);
    return status_of_ending(&end, error);
}

static bg_status load_and_measure(const arguments *given, long_request *long_job,
                                  const bg_runtime *runtime, bg_error *error)
{
    stats_run all = {runtime, long_job, .statistics = NULL};
    bg_loaded_boards *loaded;
    BG_TRY(read_minefield_options(given, USUAL_BOARD_COUNT, BG_START_ANY, &all.boards, error));
    BG_TRY(check_distinct_destinations(given, (const char *[]){"output", "plot", NULL}, error));
    BG_TRY(read_report_style(given, ".csv or .json", &all.style, error));
    BG_TRY(load_operand_boards(given, runtime, &all.boards, &loaded, error));
    const bg_status status = measure_and_report(given, &all, error);
    bg_mines_statistics_free(all.statistics);
    bg_loaded_boards_free(loaded);
    return status;
}

static bg_status stats(const arguments *given, bg_error *error)
{
    return run_long_job(given, load_and_measure, error);
}

static const option_group stats_options = {
    "Results:",
    (const option[]){
        {"output", 'o', "FILE", "instead of standard output", OPTION_OUTPUT},
        {"csv", 0, NULL, "a row for each board (the default)", OPTION_STYLE},
        {"json", 0, NULL, "the means and the histogram as one JSON object", OPTION_STYLE},
        {"plot", 0, "FILE", "draw the histogram, as .png, .svg or .pdf (needs gnuplot)",
         OPTION_OUTPUT},
        {0},
    },
};

const command stats_command = {
    .name = "mines stats",
    .operands = "[FILE...]",
    .most_operands = SIZE_MAX,
    .summary = "Measure the 3BV, openings and islands of Minesweeper boards",
    .details = "It prints CSV: " COLUMNS ". The boards are\n"
               "random, or from files: the classroom format, text grids, MBF, RAWVF or .npy.",
    .examples = "  bitgrid mines stats --level expert --count 1e6 --json --plot 3bv.png\n"
                "  bitgrid mines stats board.mbf replay.rawvf games.txt.gz\n",
    .groups = {&minefield_options, &stats_options, &long_options, &processor_options,
               &general_options},
    .spreads = SPREADS_ITEMS,
    .run = stats,
};
