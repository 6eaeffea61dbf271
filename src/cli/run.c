/* bitgrid run */
#include "cli/board_options.h"
#include "cli/console.h"
#include "cli/destinations.h"
#include "cli/long_options.h"
#include "cli/run_report.h"
#include "cli/runtime_options.h"

#include <bitgrid/run.h>

typedef struct run_request {
    bg_runtime runtime;
    board_request board;
    long_request lasting;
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
    BG_TRY(read_runtime(given, &request->runtime, error));
    BG_TRY(option_count(given, "generations", 0, INT64_MAX, &request->generations, error));
    BG_TRY(option_count(given, "every", 1, INT64_MAX, &request->every, error));
    BG_TRY(read_board_request(given, &request->board, error));
    BG_TRY(read_long_request(given, &request->lasting, error));
    BG_TRY(require_for(given, "every", "series", error));
    BG_TRY(require_for(given, "format", "output", error));
    BG_TRY(check_distinct_destinations(given, (const char *[]){"output", "series", "json", NULL},
                                       error));
    return request->output ? bg_check_save(request->output, request->format, error) : BG_OK;
}

typedef struct run_outputs {
    bg_output *series; /* or NULL */
    bool has_rows;
} run_outputs;

static bool take_population(void *context, uint64_t generation, uint64_t population)
{
    run_outputs *outputs = context;
    if (!outputs->has_rows)
        bg_output_text(outputs->series, "generation,population\n");
    outputs->has_rows = true;
    bg_output_count(outputs->series, generation, ',');
    bg_output_count(outputs->series, population, '\n');
    return bg_output_status(outputs->series, NULL) == BG_OK;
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

static bg_status run_board(const run_request *request, run_outputs *outputs, bg_world **world,
                           uint64_t *stepped, bg_error *error)
{
    const board_request *board = &request->board;
    const bg_run_options options = {.struct_size = sizeof options,
                                    .pattern = board->pattern.name ? &board->pattern : NULL,
                                    .fill = board->pattern.name ? NULL : &board->fill,
                                    .world = &board->options,
                                    .generations = request->generations,
                                    .every = request->every,
                                    .on_population = outputs->series ? take_population : NULL,
                                    .context = outputs,
                                    .long_job = &request->lasting.job};
    const bg_status status = bg_run(&options, &request->runtime, world, stepped, error);
    if (outputs->series && is_standard_output(request->series))
        bg_output_flush(outputs->series);
    if (outputs->series)
        BG_TRY(bg_output_status(outputs->series, error));
    return advise_on_pattern(board, status, error);
}

static bg_status run(const arguments *given, bg_error *error)
{
    run_request request;
    run_outputs outputs = {0};
    bg_world *world;
    BG_TRY(read_request(given, &request, error));
    if (request.series)
        BG_TRY(open_results(request.series, &outputs.series, error));
    run_result result = {.seed = request.board.fill.seed};
    bg_status status = run_board(&request, &outputs, &world, &result.stepped, error);
    result.seconds = request.lasting.seconds;
    result.partial = status == BG_CANCELLED && world;
    if (status == BG_OK && request.output)
        status = bg_world_save(world, request.output, request.format, error);
    status = outputs.has_rows ? finish_results(outputs.series, request.series, status, error)
                              : bg_output_finish(outputs.series, status, error);
    if (status == BG_OK || result.partial) {
        const bg_status reported = report(world, &request, &result, error);
        status = reported == BG_OK ? status : reported;
    }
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
                "  bitgrid run --size 65536 --density 0.37 -g 1e6 --checkpoint soup.bgs\n"
                "  bitgrid run --size 512 --density 0.5 --rule B36/S23 --series counts.csv\n",
    .groups = {&run_options, &board_options, &checkpoint_options, &processor_options,
               &general_options},
    .spreads = SPREADS_BOARD,
    .run = run,
};
