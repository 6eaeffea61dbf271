#include "cli/sweep/exhaustive.h"

#include "base/numbers.h"
#include "cli/output/destinations.h"
#include "cli/output/extensions.h"
#include "cli/output/figures.h"
#include "cli/output/json.h"
#include "cli/run/board_options.h"

#include <bitgrid/sweep.h>

#include <inttypes.h>
#include <string.h>

/* The start with the longest transient, as RLE. Every cell is spelt out, so that its position on
 * the board shows. Returns NULL if memory runs out. */
static json_t *example_of(const bg_enumeration *found, const bg_world_options *board)
{
    char cells[2 * BG_MOST_ENUMERATED_CELLS + 1] = "", *out = cells;
    const unsigned width = (unsigned)board->width, height = (unsigned)board->height;
    for (unsigned i = 0; i < width * height; i++) {
        *out++ = found->longest_example >> i & 1 ? 'o' : 'b';
        if ((i + 1) % width == 0)
            *out++ = i + 1 < width * height ? '$' : '!';
    }
    return json_sprintf("x = %u, y = %u, rule = %s:%c%u,%u\n%s\n", width, height, found->rule,
                        board->edges == BG_EDGES_DEAD ? 'P' : 'T', width, height, cells);
}

static record describe_enumeration(const bg_enumeration *found, const bg_world_options *board,
                                   double seconds)
{
    record periods = {0}, out = {0};
    for (size_t i = 0; i < found->period_count; i++) {
        char key[24];
        snprintf(key, sizeof key, "%" PRIu64, found->periods[i].period);
        put(&periods, key, json_count(found->periods[i].states));
    }
    put(&out, "rule", json_string(found->rule));
    put(&out, "width", json_count(board->width));
    put(&out, "height", json_count(board->height));
    put(&out, "edges", json_string(edges_name(board->edges)));
    put(&out, "states", json_count(found->states));
    put(&out, "fixed_points", json_count(found->fixed_points));
    put(&out, "longest_transient", json_count(found->longest_transient));
    put(&out, "longest_transient_to_fixed_point",
        found->fixed_points ? json_count(found->longest_transient_to_fixed_point) : json_null());
    put(&out, "longest_example", example_of(found, board));
    put(&out, "periods", close_record(&periods));
    put(&out, "seconds", json_figure(seconds));
    return out;
}

/* Returns false if memory runs out. */
static bool write_text(const bg_enumeration *found, const bg_world_options *board, double seconds,
                       bg_output *out)
{
    bg_output_format(out, "states             %s, in %s\n", bg_describe_count(found->states).text,
                     describe_duration(seconds).text);
    bg_output_format(out, "fixed points       %s\n", bg_describe_count(found->fixed_points).text);
    bg_output_format(out, "longest transient  %" PRIu64, found->longest_transient);
    if (found->fixed_points)
        bg_output_format(out, " (%" PRIu64 " into a fixed point)",
                         found->longest_transient_to_fixed_point);
    bg_output_text(out, "\n\nperiod  starting states\n");
    for (size_t i = 0; i < found->period_count; i++)
        bg_output_format(out, "%6" PRIu64 "  %15s\n", found->periods[i].period,
                         bg_describe_count(found->periods[i].states).text);
    json_t *example = example_of(found, board);
    if (!example)
        return false;
    bg_output_text(out, "\nA start with the longest transient:\n");
    bg_output_text(out, json_string_value(example));
    json_decref(example);
    return true;
}

static bg_status read_board(const arguments *given, bg_world_options *board, bg_error *error)
{
    static const char *const unused[] = {"density", "pattern", "rules", "runs",  "max-generations",
                                         "fill",    "seed",    "plot",  "sample"};
    for (size_t i = 0; i < BG_COUNT_OF(unused); i++)
        BG_TRY(forbid_together(given, "exhaustive", unused[i], error));
    BG_TRY(require_for(given, "exhaustive", "size", error));
    const char *rule = option_text(given, "rule");
    if (count_values(given, "rule") > 1 || count_values(given, "size") > 1 ||
        strchr(option_text(given, "size"), ',') || (rule && strchr(rule, ':')))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--exhaustive takes one size, and one rule without a suffix; give the board "
                       "with --size and --edges");
    bg_size size;
    BG_TRY(option_size(given, "size", &size, error));
    *board = (bg_world_options){sizeof *board, rule, size.width, .height = size.height};
    return read_edges(given, &board->edges, error);
}

bg_status run_exhaustive(const arguments *given, long_request *long_job, const bg_runtime *runtime,
                         bg_error *error)
{
    const char *path = results_path(given);
    bg_world_options board;
    bg_enumeration *found = NULL;
    bg_output *output = NULL;
    report_style style;
    BG_TRY(read_board(given, &board, error));
    BG_TRY(read_report_style(given, "text or .json", &style, error));
    if (long_job->reports)
        BG_TRY(bg_output_open_named(path, &output, error));
    const bg_status status = bg_enumerate(&board, &long_job->job, runtime, &found, error);
    ending end = end_work(status, error, found ? found->states : 0, "state");
    if (found && output && style == JSON_STYLE) {
        record out = describe_enumeration(found, &board, long_job->seconds);
        write_summary_record(&end, &out, output);
    } else if (found && output && !write_text(found, &board, long_job->seconds, output)) {
        end.has_results = note_outcome(&end, BG_FAIL_MEMORY(error), error);
    }
    bg_enumeration_free(found);
    finish_results(&end, output, path);
    return status_of_ending(&end, error);
}
