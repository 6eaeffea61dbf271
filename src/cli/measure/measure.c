/* bitgrid measure */
#include "cli/core/runtime_options.h"
#include "cli/measure/plot.h"
#include "cli/measure/request.h"
#include "cli/output/destinations.h"
#include "cli/output/extensions.h"
#include "cli/output/figures.h"
#include "cli/sweep/point_columns.h"

typedef struct measure_report {
    const bg_measurement_options *options;
    const bg_runtime *runtime;
    char columns[512];
    table rows;
    measure_plot figure;
    bg_error refusal; /* of the plot, once its size is known */
    uint64_t runs;
    double cell_updates;
} measure_report;

static bool take_layout(void *context, const bg_measurement_layout *layout)
{
    measure_report *report = context;
    for (size_t i = 0; i < layout->measure_count; i++) {
        const char *name = layout->measures[i];
        add_text(report->columns, sizeof report->columns, ",%s_mean,%s_sd,%s_ci95", name, name,
                 name);
    }
    report->refusal.status =
        lay_out_measure_plot(&report->figure, layout, report->runtime, &report->refusal);
    return report->refusal.status == BG_OK;
}

static void write_rows(measure_report *report, const bg_measurement *result)
{
    const bg_measurement_layout *layout = result->layout;
    const bg_size fill = report->options->fill;
    const bg_estimate *estimate = result->estimates;
    table *rows = &report->rows;
    for (size_t at = 0; at < layout->generation_count; at++) {
        write_point(rows, result->point);
        table_text(rows, fill.width ? describe_size(fill).text : NULL);
        table_figure(rows, result->synchrony, EXACT_DIGITS);
        table_figure(rows, result->noise, EXACT_DIGITS);
        table_count(rows, result->runs);
        table_count(rows, layout->generations[at]);
        for (size_t i = 0; i < layout->measure_count; i++, estimate++) {
            table_figure(rows, estimate->mean, STATISTIC_DIGITS);
            table_figure(rows, estimate->sd, STATISTIC_DIGITS);
            table_figure(rows, estimate->ci95, STATISTIC_DIGITS);
        }
    }
}

static bool take_point(void *context, const bg_measurement *result)
{
    measure_report *report = context;
    report->runs += result->runs;
    report->cell_updates += result->cell_updates;
    plot_measurement(&report->figure, result);
    write_rows(report, result);
    return table_is_sound(&report->rows);
}

static bg_status begin_report(const arguments *given, measure_report *report, bg_error *error)
{
    report_style style;
    BG_TRY(check_distinct_destinations(given, (const char *[]){"output", "plot", NULL}, error));
    BG_TRY(read_report_style(given, ".csv or .json", &style, error));
    BG_TRY(read_measure_plot(given, report->options, &report->figure, error));
    return open_table(&report->rows, option_text(given, "output"), report->columns,
                      style == JSON_STYLE ? "rows" : NULL, error);
}

static bg_status end_report(measure_report *report, bg_status measured, bg_error *error)
{
    const bg_measurement_options *options = report->options;
    if (report->refusal.status != BG_OK)
        measured = bg_error_pass(error, &report->refusal);
    ending end = end_work(measured, error, report->runs, "run");
    record totals = record_totals(*options->long_job->seconds, report->cell_updates, options->seed);
    close_table(&end, &report->rows, &totals);
    if (has_whole_results(&end))
        note_outcome(&end, write_measure_plot(&report->figure, error), error);
    return status_of_ending(&end, error);
}

static bg_status measure_and_report(const arguments *given, bg_measurement_options options,
                                    const bg_runtime *runtime, bg_error *error)
{
    measure_report report = {.options = &options,
                             .runtime = runtime,
                             .columns = POINT_COLUMNS "fill,synchrony,noise,runs,generation"};
    options.on_layout = take_layout;
    options.on_point = take_point;
    options.context = &report;
    bg_status status = begin_report(given, &report, error);
    if (status == BG_OK)
        status = end_report(&report, bg_measure(&options, runtime, error), error);
    free_measure_plot(&report.figure);
    return status;
}

static bg_status measure_points(const arguments *given, long_request *long_job,
                                const bg_runtime *runtime, bg_error *error)
{
    measure_request request;
    bg_status status = read_measure_request(given, long_job, runtime, &request, error);
    if (status == BG_OK)
        status = long_job->reports ? measure_and_report(given, request.options, runtime, error)
                                   : bg_measure(&request.options, runtime, error);
    if (status == BG_ERROR_OUTSIDE)
        bg_error_append(error, "; give a larger --size");
    free_measure_request(&request);
    return status;
}

static bg_status measure(const arguments *given, bg_error *error)
{
    return run_long_job(given, measure_points, error);
}

static const option_group run_options = {
    "How to run them:",
    (const option[]){
        {"synchrony", 0, "LIST", "the chance that a cell follows the rule (default 1)"},
        {"noise", 0, "LIST", "the chance that it then flips (default 0)"},
        {"runs", 0, "N", "for each point (default 100; 1 if nothing is random)"},
        {"generations", 'g', "N", "the length of a run (default 1000)"},
        {0},
    },
};

static const option_group result_options = {
    "Results:",
    (const option[]){
        {"of", 0, "LIST", "live (default), activity, entropy, damage or extent"},
        {"at", 0, "LIST", "generations to report, every:N or log:N (default log:50)"},
        {"burn-in", 0, "N", "instead, each run's mean over generations N to -g"},
        {"output", 'o', "FILE", "instead of standard output", OPTION_OUTPUT},
        {"json", 0, NULL, "the rows as one JSON object", OPTION_STYLE},
        {"plot", 0, "FILE", "draw them, as .png, .svg or .pdf (needs gnuplot)", OPTION_OUTPUT},
        {"log", 0, "x|y|xy", "log axes in the plot"},
        {0},
    },
};

const command measure_command = {
    .name = "measure",
    .operands = "",
    .summary = "Average density, activity, entropy and more over many runs",
    .details = "It prints CSV: for each point and generation, the mean of each measure over the\n"
               "runs, its deviation and its 95% interval. --synchrony and --noise take values,\n"
               "or from:to:step. bitgrid run repeats run R with the seed --seed + R * 2^32.",
    .examples = "  bitgrid measure --size 256 --density 0.1,0.4,0.7 --plot decay.png --log xy\n"
                "  bitgrid measure --synchrony 0.8:1:0.02 --burn-in 500 --of live,activity\n"
                "  bitgrid measure --pattern acorn --size 128 --noise 0,1e-5 --of extent\n"
                "  bitgrid measure --rules all --size 32 --runs 1 --at 99 --plot all.png\n",
    .groups = {&point_options, &run_options, &result_options, &long_options, &processor_options,
               &compiler_options, &general_options},
    .spreads = SPREADS_ITEMS,
    .run = measure,
};
