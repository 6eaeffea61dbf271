#include "cli/exhaustive.h"

#include "base/machine.h"
#include "base/numbers.h"
#include "base/target.h"
#include "cli/board_options.h"
#include "cli/console.h"
#include "cli/figures.h"
#include "cli/json.h"

#include <bitgrid/sweep.h>

#include <inttypes.h>
#include <string.h>

typedef struct example {
    char text[192];
} example;

/* Every cell is spelt out, so that the position on the board shows. */
static example example_of(const bg_enumeration *found, const bg_world_options *board)
{
    example rle;
    char *out =
        rle.text + snprintf(rle.text, sizeof rle.text, "x = %u, y = %u, rule = %s:%c%u,%u\n",
                            (unsigned)board->width, (unsigned)board->height, found->rule,
                            board->edges == BG_EDGES_DEAD ? 'P' : 'T', (unsigned)board->width,
                            (unsigned)board->height);
    for (uint64_t i = 0, cells = board->width * board->height; i < cells; i++) {
        *out++ = found->longest_example >> i & 1 ? 'o' : 'b';
        if ((i + 1) % board->width == 0)
            *out++ = i + 1 < cells ? '$' : '!';
    }
    memcpy(out, "\n", sizeof "\n");
    return rle;
}

static bg_status write_json(const bg_enumeration *found, const bg_world_options *board,
                            double seconds, const char *path, bg_error *error)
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
    put(&out, "longest_example", json_string(example_of(found, board).text));
    put(&out, "periods", close_record(&periods));
    put(&out, "seconds", json_figure(seconds));
    return write_record(&out, path, error);
}

static bg_status write_text(const bg_enumeration *found, const bg_world_options *board,
                            double seconds, const char *path, bg_error *error)
{
    bg_output *out;
    clear_progress();
    BG_TRY(bg_output_open(path, bg_text_ends_with(path, ".gz"), &out, error));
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
    bg_output_format(out, "\nA start with the longest transient:\n%s",
                     example_of(found, board).text);
    return bg_output_finish(out, BG_OK, error);
}

static bg_status read_board(const arguments *given, bg_world_options *board, bg_error *error)
{
    static const char *const unused[] = {"density",         "pattern", "rules", "runs",
                                         "max-generations", "fill",    "seed",  "plot"};
    for (size_t i = 0; i < BG_COUNT_OF(unused); i++)
        BG_TRY(forbid_together(given, "exhaustive", unused[i], error));
    BG_TRY(require_for(given, "exhaustive", "size", error));
    const char *rule = option_text(given, "rule");
    if (count_values(given, "rule") > 1 || count_values(given, "size") > 1 ||
        strchr(option_text(given, "size"), ',') || (rule && strchr(rule, ':')))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--exhaustive takes one size, and one rule without a suffix");
    board_size size;
    BG_TRY(option_size(given, "size", &size, error));
    *board = (bg_world_options){sizeof *board, rule, size.width, .height = size.height};
    return read_edges(given, &board->edges, error);
}

bg_status run_exhaustive(const arguments *given, const bg_runtime *runtime, bg_error *error)
{
    const char *path = has_option(given, "output") ? option_text(given, "output") : "-";
    bg_world_options board;
    bg_enumeration *found;
    BG_TRY(read_board(given, &board, error));
    BG_TRY(bg_target_check(path, error));
    const double start = bg_seconds();
    BG_TRY(bg_enumerate(&board, runtime, &found, error));
    const bg_status status = (has_option(given, "json") ? write_json : write_text)(
        found, &board, bg_seconds() - start, path, error);
    bg_enumeration_free(found);
    return status;
}
