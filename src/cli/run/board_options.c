#include "cli/run/board_options.h"

#include "cli/core/runtime_options.h"
#include "cli/run/patterns.h"

const option_group board_options = {
    "The board:",
    (const option[]){
        {"size", 0, "WxH", "a bounded board; N is a square"},
        {"edges", 0, "wrap|dead", "a torus (default), or dead cells outside"},
        {"rule", 0, "RULE", "such as B36/S23:T64,64 or Bosco; overrides the file's"},
        {"density", 0, "D", "fill at random, from 0 to 1, instead of reading a pattern"},
        {"seed", 0, "N", "for --density, --synchrony and --noise (default 1)"},
        {"fill", 0, "WxH", "fill only this much, in the middle"},
        {"synchrony", 0, "A", "the chance that a cell follows the rule (default 1)"},
        {"noise", 0, "P", "the chance that a cell then flips (default 0)"},
        {"engine", 0, "NAME", "auto (default), dense, tiles, range or hash"},
        {"crop", 0, NULL, "drop cells that do not fit the board, with a warning"},
        {0},
    },
};

bg_status read_edges(const arguments *given, bg_edges *edges, bg_error *error)
{
    unsigned index = 0;
    BG_TRY(option_choice(given, "edges", "wrap|dead", &index, error));
    if (has_option(given, "edges"))
        *edges = index == 0 ? BG_EDGES_WRAP : BG_EDGES_DEAD;
    return BG_OK;
}

static const char *nth_engine(unsigned n)
{
    return bg_engine_name((bg_engine)n);
}

static bg_status read_world_options(const arguments *given, bg_world_options *options,
                                    bg_error *error)
{
    bg_size size = {0};
    unsigned engine = BG_ENGINE_AUTO;
    BG_TRY(option_size(given, "size", &size, error));
    if (has_option(given, "engine"))
        BG_TRY(
            parse_named_choice("engine", option_text(given, "engine"), nth_engine, &engine, error));
    *options = (bg_world_options){.struct_size = sizeof *options,
                                  .rule = option_text(given, "rule"),
                                  .width = size.width,
                                  .height = size.height,
                                  .engine = (bg_engine)engine};
    return read_edges(given, &options->edges, error);
}

static bg_status read_fill(const arguments *given, bg_random_fill *fill, bg_error *error)
{
    bg_size size = {0};
    BG_TRY(require_for(given, "fill", "density", error));
    BG_TRY(option_size(given, "fill", &size, error));
    *fill =
        (bg_random_fill){.struct_size = sizeof *fill, .width = size.width, .height = size.height};
    BG_TRY(option_decimal(given, "density", &fill->density, error));
    return read_seed(given, &fill->seed, error);
}

static bg_status read_randomness(const arguments *given, board_request *request, bg_error *error)
{
    bg_randomness *randomness = &request->randomness;
    *randomness = (bg_randomness){sizeof *randomness, .synchrony = 1, .seed = request->fill.seed};
    if (has_option(given, "synchrony") || has_option(given, "noise"))
        request->options.randomness = randomness;
    BG_TRY(option_decimal(given, "synchrony", &randomness->synchrony, error));
    return option_decimal(given, "noise", &randomness->noise, error);
}

bg_status read_board_request(const arguments *given, board_request *request, bg_error *error)
{
    request->pattern = (bg_pattern){.struct_size = sizeof request->pattern,
                                    .name = operand(given, 0),
                                    .crop = has_option(given, "crop")};
    BG_TRY(read_world_options(given, &request->options, error));
    BG_TRY(read_fill(given, &request->fill, error));
    BG_TRY(read_randomness(given, request, error));
    if (request->pattern.name && has_option(given, "density"))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "give a pattern or --density, not both");
    if (!request->pattern.name && !has_option(given, "density"))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "give a pattern (- reads standard input), or --density for a random board");
    return BG_OK;
}

bg_status open_board(const board_request *request, const bg_runtime *runtime, bg_world **world,
                     bg_error *error)
{
    if (!request->pattern.name)
        return bg_world_create_random(&request->fill, &request->options, runtime, world, error);
    return advise_on_pattern(
        request, bg_world_load(&request->pattern, &request->options, runtime, world, error), error);
}

bg_status advise_on_pattern(const board_request *request, bg_status status, bg_error *error)
{
    const char *name = request->pattern.name;
    if (status == BG_ERROR_OUTSIDE)
        bg_error_append(error, "; give a larger --size, or --crop to drop what does not fit");
    if (status == BG_ERROR_IO && name && error->reason == BG_REASON_NO_SUCH_PATTERN)
        suggest_bundled_pattern(name, error);
    return status;
}
