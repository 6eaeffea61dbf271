/* bitgrid run */
#include "base/machine.h"
#include "base/numbers.h"
#include "base/output.h"
#include "base/text.h"
#include "cli/board_options.h"
#include "cli/console.h"
#include "cli/destinations.h"
#include "cli/run_report.h"
#include "cli/runtime_options.h"

#include <inttypes.h>

typedef struct run_request {
    bg_runtime runtime;
    board_request board;
    uint64_t generations, every;
    const char *output, *format, *series;
    bool json;
} run_request;

static bg_status read_request(const arguments *given, run_request *request, bg_error *error)
{
    *request = (run_request){.generations = 100,
                             .every = 1,
                             .output = option_text(given, "output"),
                             .format = option_text(given, "format"),
                             .series = option_text(given, "series"),
                             .json = has_option(given, "json")};
    if (has_option(given, "checkpoint"))
        return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                       "this version has no checkpoints; save with -o and run on from that file");
    BG_TRY(read_runtime(given, &request->runtime, error));
    BG_TRY(option_count(given, "generations", 0, INT64_MAX, &request->generations, error));
    BG_TRY(option_count(given, "every", 1, INT64_MAX, &request->every, error));
    BG_TRY(read_board_request(given, &request->board, error));
    BG_TRY(require_for(given, "every", "series", error));
    BG_TRY(require_for(given, "format", "output", error));
    BG_TRY(check_distinct_destinations(given, (const char *[]){"output", "series", "json", NULL},
                                       error));
    return request->output ? bg_check_save(request->output, request->format, error) : BG_OK;
}

static uint64_t generation_of(const bg_world *world)
{
    bg_world_info info = {.struct_size = sizeof info};
    bg_world_describe(world, &info);
    return info.generation;
}

static bg_status timed_step(bg_world *world, uint64_t generations, run_result *result,
                            bg_error *error)
{
    const uint64_t before = generation_of(world);
    const double start = bg_seconds();
    const bg_status status = bg_world_step(world, generations, error);
    result->seconds += bg_seconds() - start;
    result->stepped += generation_of(world) - before;
    return status;
}

static bg_status step_with_series(bg_world *world, const run_request *request, bg_output *series,
                                  run_result *result, bg_error *error)
{
    bg_output_text(series, "generation,population\n");
    for (;;) {
        bg_output_format(series, "%" PRIu64 ",%" PRIu64 "\n", generation_of(world),
                         bg_world_population(world));
        BG_TRY(bg_output_status(series, error));
        const uint64_t left = request->generations - result->stepped;
        frame_progress(
            (bg_progress){"stepping", "generations", result->stepped, request->generations}, false);
        BG_TRY(timed_step(world, bg_min(left, request->every), result, error));
        if (left < request->every)
            return BG_OK;
    }
}

static bg_status report(bg_world *world, const run_request *request, run_result *result,
                        bg_error *error)
{
    result->info.struct_size = sizeof result->info;
    result->summary.struct_size = sizeof result->summary;
    bg_world_describe(world, &result->info);
    bg_world_summarize(world, &result->summary);
    if (request->json)
        return print_run_json(result, error);
    if (!is_standard_output(request->output) && !is_standard_output(request->series))
        print_run_text(result, stdout);
    else if (!is_quiet())
        print_run_text(result, stderr);
    return BG_OK;
}

/* Finishes the series. */
static bg_status run_world(bg_world *world, const run_request *request, bg_output *series,
                           bg_error *error)
{
    run_result result = {.seed = request->board.fill.seed};
    bg_status status = series ? step_with_series(world, request, series, &result, error)
                              : timed_step(world, request->generations, &result, error);
    frame_progress((bg_progress){0}, false);
    result.partial = status == BG_CANCELLED;
    if (series && is_standard_output(request->series))
        bg_output_flush(series);
    if (status == BG_OK && request->output)
        status = bg_world_save(world, request->output, request->format, error);
    status = bg_output_finish(series, status, error);
    if (status == BG_OK || result.partial)
        BG_TRY(report(world, request, &result, error));
    return status;
}

static bg_status run(const arguments *given, bg_error *error)
{
    run_request request;
    bg_output *series = NULL;
    bg_world *world;
    BG_TRY(read_request(given, &request, error));
    if (request.series)
        BG_TRY(bg_output_open(request.series, bg_text_ends_with(request.series, ".gz"), &series,
                              error));
    bg_status status = open_board(&request.board, &request.runtime, &world, error);
    if (status != BG_OK)
        return bg_output_finish(series, status, error);
    status = run_world(world, &request, series, error);
    bg_world_free(world);
    return status;
}

static const option_group run_options = {
    "The run:",
    (const option[]){
        {"generations", 'g', "N", "advance N generations (default 100)"},
        {"output", 'o', "FILE", "save the result; - is standard output"},
        {"format", 0, "NAME", "the format to save, if not by the extension"},
        {"series", 0, "FILE", "write generation,population as CSV"},
        {"every", 0, "N", "generations between rows of the series (default 1)"},
        {"checkpoint", 0, "FILE", "not in this version"},
        {"json", 0, NULL, "print the result as one JSON object"},
        {0},
    },
};

const command run_command = {
    .name = "run",
    .operands = "[PATTERN]",
    .most_operands = 1,
    .summary = "Advance a pattern or a random board",
    .details = "PATTERN is a file, - for standard input, a name from bitgrid patterns, or an\n"
               "apgcode. Files are recognised by content: RLE, plaintext, Life 1.05 and 1.06,\n"
               "macrocell, PBM, NumPy .npy, .bgs and matrices of 0 and 1, gzipped or not.\n\n"
               "-o saves .rle, .cells, .lif, .mc, .pbm, .npy or .bgs, each also with .gz.",
    .examples = "  bitgrid run --size 65536 --density 0.37 -g 200\n"
                "  bitgrid run acorn -g 5206 -o ash.rle\n"
                "  bitgrid run --size 512 --density 0.5 --rule B36/S23 --series counts.csv\n",
    .groups = {&run_options, &board_options, &processor_options, &general_options},
    .run = run,
};
