#include "cli/compare/compare.h"

#include "cli/bench/outputs.h"
#include "cli/bench/plotting.h"
#include "cli/compare/reader.h"
#include "cli/compare/side_by_side.h"
#include "cli/output/console.h"

#include <stdlib.h>
#include <string.h>

static bool suits_comparing(const option *which)
{
    return (which->flags & OPTION_OUTPUT) || strcmp(which->name, "compare") == 0 ||
           strcmp(which->name, "json") == 0 || strcmp(which->name, "quiet") == 0;
}

static bg_status check_usage(const arguments *given, bg_error *error)
{
    for (const given_option *item = given->items; item < given->items + given->count; item++)
        if (item->which && !suits_comparing(item->which))
            return BG_FAIL(error, BG_ERROR_ARGUMENT,
                           "--compare only reads saved reports, and does not take --%s",
                           item->which->name);
    const size_t count = count_values(given, NULL);
    if (count < 2 || count > MOST_REPORTS)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--compare takes 2 to %d reports, each saved by bitgrid bench -o FILE.json",
                       MOST_REPORTS);
    return BG_OK;
}

static bool has_ratio(const comparison *matched, size_t report)
{
    for (size_t i = 0; i < matched->line_count; i++)
        if (matched->lines[i].cells[0].rate && matched->lines[i].cells[report].rate)
            return true;
    return false;
}

static bg_status write_comparison(const comparison *matched, const bench_outputs *outputs,
                                  bg_error *error)
{
    ending end = end_work(BG_OK, error, 0, NULL);
    record json = describe_comparison(matched);
    write_bench_json(&end, &json, outputs);
    if (outputs->style == USUAL_STYLE)
        print_comparison(matched);
    for (size_t i = 1; i < matched->report_count; i++)
        if (!has_ratio(matched, i))
            remark("%s and %s have no row with the same rule, size, threads and instruction set",
                   printable(matched->reports->path).text,
                   printable(matched->reports[i].path).text);
    if (outputs->plot_path)
        note_outcome(
            &end, plot_reports(matched->reports, matched->report_count, outputs->plot_path, error),
            error);
    return status_of_ending(&end, error);
}

bg_status compare_reports(const arguments *given, bg_error *error)
{
    bench_outputs outputs;
    BG_TRY(check_usage(given, error));
    BG_TRY(read_bench_outputs(given, &outputs, error));
    set_quiet(has_option(given, "quiet"));
    bench_report reports[MOST_REPORTS];
    comparison matched = {.reports = reports};
    bg_status status = BG_OK;
    for (const char *path; status == BG_OK && (path = operand(given, matched.report_count));)
        status = read_report(path, &reports[matched.report_count++], error);
    if (status == BG_OK)
        status = match_reports(&matched, error);
    if (status == BG_OK)
        status = write_comparison(&matched, &outputs, error);
    free(matched.lines);
    for (size_t i = 0; i < matched.report_count; i++)
        free_report(&reports[i]);
    return status;
}
