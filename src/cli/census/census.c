/* bitgrid census */
#include "cli/census/rarest.h"
#include "cli/census/report.h"
#include "cli/core/long_options.h"
#include "cli/core/runtime_options.h"
#include "cli/output/destinations.h"
#include "cli/output/extensions.h"
#include "cli/run/saving.h"
#include "io/target.h"
#include "render/plots/canvas.h"

static bg_status show_soup(const arguments *given, bg_census_options *options,
                           const bg_runtime *runtime, bg_error *error)
{
    save_request save;
    bg_world *world;
    BG_TRY(forbid_together(given, "show", "json", error));
    BG_TRY(forbid_together(given, "show", "haul", error));
    BG_TRY(forbid_together(given, "show", "gallery", error));
    BG_TRY(forbid_together(given, "show", "shard", error));
    BG_TRY(forbid_together(given, "show", "checkpoint", error));
    BG_TRY(option_count(given, "show", 0, INT64_MAX, &options->first, error));
    BG_TRY(read_save_request(given, results_path(given), &save, error));
    if (!*known_extension(save.path))
        save.format = "rle";
    BG_TRY(check_save_request(&save, error));
    options->soups = 0;
    BG_TRY(bg_world_create_soup(options, runtime, &world, error));
    const bg_status status = save_as_requested(world, &save, runtime, error);
    bg_world_free(world);
    return status;
}

static void report_census(ending *end, const arguments *given, const census_report *report)
{
    const char *path = option_text(given, "output"), *haul = option_text(given, "haul");
    const char *gallery = option_text(given, "gallery");
    if (path)
        write_census_json(end, report, path);
    if (haul)
        write_haul(end, report, haul);
    if (gallery)
        write_rarest_finds(end, report, gallery);
    if (is_standard_output(path) || is_standard_output(haul))
        return;
    if (has_option(given, "json"))
        write_census_json(end, report, "-");
    else
        print_census(report);
}

static bg_status check_destinations(const arguments *given, bg_error *error)
{
    BG_TRY(check_distinct_destinations(given, (const char *[]){"output", "haul", "gallery", NULL},
                                       error));
    BG_TRY(check_distinct_destinations(given, (const char *[]){"haul", "json", NULL}, error));
    BG_TRY(check_extension(given, "output", ".json", error));
    BG_TRY(check_extension(given, "haul", "text in apgsearch's layout", error));
    if (has_option(given, "output"))
        BG_TRY(bg_target_check(option_text(given, "output"), error));
    if (has_option(given, "gallery"))
        BG_TRY(check_figure("gallery", option_text(given, "gallery"), error));
    if (!has_option(given, "haul"))
        return BG_OK;
    BG_TRY(bg_census_check_haul(option_text(given, "rule"), error));
    return bg_target_check(option_text(given, "haul"), error);
}

static bg_status take_census(const arguments *given, long_request *long_job,
                             const bg_runtime *runtime, bg_error *error)
{
    bg_census_options options = {.struct_size = sizeof options,
                                 .root = option_text(given, "root"),
                                 .symmetry = option_text(given, "symmetry"),
                                 .rule = option_text(given, "rule"),
                                 .soups = 100000,
                                 .long_job = &long_job->job};
    BG_TRY(option_count(given, "soups", 1, INT64_MAX, &options.soups, error));
    BG_TRY(option_count(given, "first", 0, INT64_MAX, &options.first, error));
    if (has_option(given, "show") && (long_job->reports || long_job->job.shards))
        return show_soup(given, &options, runtime, error);
    if (long_job->reports)
        BG_TRY(check_destinations(given, error));
    bg_census_result *result = NULL;
    const bg_status status = bg_census(&options, runtime, &result, error);
    ending end = end_work(status, error, result ? result->soups : 0, "soup");
    if (result && end.has_results && long_job->reports)
        report_census(&end, given, &(census_report){result, long_job->seconds, end.is_partial});
    bg_census_result_free(result);
    return status_of_ending(&end, error);
}

static bg_status census(const arguments *given, bg_error *error)
{
    return run_long_job(given, take_census, error);
}

static const option_group census_options = {
    "Options:",
    (const option[]){
        {"root", 0, "TEXT", "what the soups are made from (default bitgrid)"},
        {"soups", 0, "N", "default 100000"},
        {"first", 0, "I", "the number of the first soup (default 0)"},
        {"symmetry", 0, "NAME", "apgsearch's, such as D8_1 or 8x32 (default C1)"},
        {"rule", 0, "RULE", "any of range 1 without B0 (default B3/S23)"},
        {"output", 'o', "FILE", "save the whole census as JSON", OPTION_OUTPUT},
        {"haul", 0, "FILE", "save it in apgsearch's layout", OPTION_OUTPUT},
        {"gallery", 0, "FILE", "draw the rarest finds: .png, .svg or .pdf (needs gnuplot)",
         OPTION_OUTPUT},
        {"json", 0, NULL, "print the JSON instead of a table", OPTION_STYLE},
        {"show", 0, "I", "print soup I as RLE, and stop", OPTION_LOCAL},
        {0},
    },
};

const command census_command = {
    .name = "census",
    .operands = "",
    .summary = "Count the objects that random 16x16 soups leave",
    .details = "The soups are those that apgsearch makes from the same root.",
    .examples = "  bitgrid census\n"
                "  bitgrid census --root mine --soups 1e7 --symmetry D8_1 -o census.json\n"
                "  bitgrid census --root mine --symmetry D8_1 --show 1234 > soup.rle\n",
    .groups = {&census_options, &long_options, &processor_options, &compiler_options,
               &general_options},
    .spreads = SPREADS_ITEMS,
    .run = census,
};
