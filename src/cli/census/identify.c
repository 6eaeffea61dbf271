/* bitgrid identify */
#include "base/numbers.h"
#include "base/runtime.h"
#include "base/text.h"
#include "cli/census/identify_batch.h"
#include "cli/census/identity.h"
#include "cli/core/runtime_options.h"

#include <inttypes.h>
#include <string.h>

/* Taking the bounds away is no way out, since cells at an edge or a seam then go on differently. A
 * sweep takes a finite torus or plane whose edges have no shift. */
static void advise_on_bounds(const bg_world_info *info, bg_error *error)
{
    const char kind = info->topology[0];
    if (info->width && info->height && strchr("TP", kind) && !strpbrk(info->topology, "+-"))
        bg_error_append(error,
                        "; for its period on that board, give it as the --pattern of bitgrid sweep "
                        "--rule %s --size %" PRIu64 "x%" PRIu64 " --edges %s",
                        bg_shorten(info->rule).text, info->width, info->height,
                        kind == 'T' ? "wrap" : "dead");
}

static bg_status identify_world(bg_world *world, uint64_t limit, bool json, bg_error *error)
{
    bg_world_info info = {.struct_size = sizeof info};
    bg_identity *found;
    bg_world_describe(world, &info);
    bg_status status = bg_identify_fully(world, limit, &found, error);
    if (status == BG_ERROR_UNSUPPORTED && *info.topology)
        advise_on_bounds(&info, error);
    BG_TRY(status);
    const identity_report report = {found, info.rule, info.topology, bg_world_population(world),
                                    limit};
    if (json)
        status = print_identity_json(&report, error);
    else
        print_identity(&report);
    bg_identity_free(found);
    return status;
}

static bg_status check_one_pattern(const arguments *given, bg_error *error)
{
    static const char *const for_batches[] = {"output", "shard", "checkpoint", "checkpoint-every"};
    if (!operand(given, 0))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "too few arguments; give a PATTERN, --each FILE or --box WxH");
    for (size_t i = 0; i < BG_COUNT_OF(for_batches); i++)
        if (has_option(given, for_batches[i]))
            return BG_FAIL(error, BG_ERROR_ARGUMENT, "--%s needs --each or --box", for_batches[i]);
    return BG_OK;
}

/* One pattern is no job to share, so under bitgrid-mpi the first rank works alone. */
static bg_status identify_one(const arguments *given, bg_error *error)
{
    bg_runtime runtime;
    uint64_t limit = 1000000;
    bg_world *world;
    BG_TRY(check_one_pattern(given, error));
    BG_TRY(read_runtime(given, &runtime, error));
    BG_TRY(option_count(given, "max-generations", 0, MOST_GENERATIONS, &limit, error));
    if (given->follows)
        return BG_OK;
    bg_drop_extension(&runtime);
    const bg_pattern pattern = {.struct_size = sizeof pattern, .name = operand(given, 0)};
    const bg_world_options options = {.struct_size = sizeof options,
                                      .rule = option_text(given, "rule")};
    BG_TRY(bg_world_load(&pattern, &options, &runtime, &world, error));
    const bg_status status = identify_world(world, limit, has_option(given, "json"), error);
    bg_world_free(world);
    return status;
}

static bg_status identify(const arguments *given, bg_error *error)
{
    BG_TRY(forbid_together(given, "each", "box", error));
    if (!has_option(given, "each") && !has_option(given, "box"))
        return identify_one(given, error);
    if (operand(given, 0))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "unexpected '%.200s'; --each takes one file, and --box no pattern",
                       operand(given, 0));
    if (count_values(given, "each") > 1)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--each takes one file; join several with cat, and give --each -");
    return run_long_job(given, identify_batch, error);
}

static const option_group identify_options = {
    "Options:",
    (const option[]){
        {"max-generations", 'g', "MAX", "the longest lifespan to wait for (default 1000000)"},
        {"rule", 0, "RULE", "overrides the file's"},
        {"json", 0, NULL, "print the result, or a batch's totals, as one JSON object",
         OPTION_STYLE},
        {0},
    },
};

static const option_group batch_options = {
    "Many patterns, with a row of CSV for each:",
    (const option[]){
        {"each", 0, "FILE", "RLEs one after another, or apgcodes one to a line", OPTION_INPUT},
        {"box", 0, "WxH", "all with that bounding box, but for mirrors and rotations"},
        {"output", 'o', "FILE", "instead of standard output", OPTION_OUTPUT},
        {0},
    },
};

const command identify_command = {
    .name = "identify",
    .operands = "[PATTERN]",
    .most_operands = 1,
    .summary = "Say what a pattern is, or what it turns into",
    .details = "It gives the period, displacement and apgcode of a pattern that comes back, the\n"
               "lifespan and final objects of one that settles, and the name of one that grows.\n"
               "A pattern on a torus or a finite plane is run there.",
    .examples = "  bitgrid identify acorn\n"
                "  bitgrid identify ship.rle --json\n"
                "  bitgrid census --show 42 | bitgrid identify -\n"
                "  bitgrid identify acorn --rule B3/S23:T64,64\n"
                "  bitgrid identify --each collisions.rle -o results.csv\n"
                "  bitgrid identify --box 4x4 --json\n",
    .groups = {&identify_options, &batch_options, &long_options, &processor_options,
               &compiler_options, &general_options},
    .spreads = SPREADS_ITEMS,
    .run = identify,
};
