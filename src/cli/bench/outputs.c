#include "cli/bench/outputs.h"

#include "cli/output/destinations.h"
#include "io/target.h"
#include "render/plots/plot.h"

bg_status read_bench_outputs(const arguments *given, bench_outputs *outputs, bg_error *error)
{
    static const char *const files[] = {"output", "plot", NULL};
    BG_TRY(forbid_together(given, "csv", "json", error));
    BG_TRY(check_extension(given, "output", ".json", error));
    BG_TRY(
        check_distinct_destinations(given, (const char *[]){"output", "plot", "csv", NULL}, error));
    BG_TRY(check_inputs_are_spared(given, files, error));
    const char *path = option_text(given, "output");
    const bool prints_json = has_option(given, "json") || is_standard_output(path);
    *outputs = (bench_outputs){.style = prints_json                ? JSON_STYLE
                                        : has_option(given, "csv") ? CSV_STYLE
                                                                   : USUAL_STYLE,
                               .json_path = is_standard_output(path) ? NULL : path,
                               .plot_path = option_text(given, "plot")};
    if (outputs->json_path)
        BG_TRY(bg_target_check(outputs->json_path, error));
    return outputs->plot_path ? check_plot(outputs->plot_path, error) : BG_OK;
}

static void write_copy(ending *end, const record *done, const char *path)
{
    bg_error cause;
    bg_output *output;
    if (!note_outcome(end, bg_output_open_named(path, &output, &cause), &cause))
        return;
    record copy = {json_incref(done->object), done->failed};
    write_summary_record(end, &copy, output);
    finish_results(end, output, path);
}

void write_bench_json(ending *end, record *done, const bench_outputs *outputs)
{
    if (outputs->json_path)
        write_copy(end, done, outputs->json_path);
    if (outputs->style == JSON_STYLE)
        write_copy(end, done, "-");
    json_decref(done->object);
}
