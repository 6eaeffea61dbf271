#include "cli/sweep/request.h"

#include "base/numbers.h"
#include "cli/core/fractions.h"
#include "cli/core/runtime_options.h"
#include "cli/run/board_options.h"
#include "cli/sweep/rule_options.h"

const option_group point_options = {
    "Boards:",
    (const option[]){
        {"size", 0, "LIST", "such as 16,32,64x48 (default 64)"},
        {"density", 0, "LIST", "values, or from:to:step (default 0.5)"},
        {"rule", 0, "RULE", "may be repeated (default B3/S23)"},
        {"rules", 0, "RULES", "MIN..MAX, all, no-b0, or a file with a rule to a line",
         OPTION_INPUT | OPTION_RULE_LIST},
        {"sample", 0, "N", "only N rules of that range, drawn from --seed"},
        {"pattern", 0, "PATTERN", "run this instead of random boards; may be repeated",
         OPTION_INPUT},
        {"fill", 0, "WxH", "fill only this much, in the middle"},
        {"edges", 0, "wrap|dead", "default wrap"},
        {"seed", 0, "N", "default 1"},
        {0},
    },
};

static bg_status read_rules(const arguments *given, const bg_runtime *runtime,
                            sweep_request *request, bg_error *error)
{
    BG_TRY(read_rule_options(given, runtime, &request->rule_texts, error));
    for (bg_unpacker texts = bg_unpack(&request->rule_texts); texts.at != texts.end;) {
        const char *text = bg_unpack_text(&texts);
        bg_pack_raw(&request->rules, &text, sizeof text);
    }
    return BG_OK;
}

static bg_status read_sizes(const char *text, bg_packer *sizes, bg_error *error)
{
    for (list_walk list = {.rest = text}; next_item(&list);) {
        bg_size size;
        BG_TRY(parse_size("size", list.item, &size, error));
        bg_pack_raw(sizes, &size, sizeof size);
    }
    return BG_OK;
}

bg_status read_size_lists(const arguments *given, bg_packer *sizes, bg_error *error)
{
    const char *text;
    for (size_t at = 0; (text = next_value(given, "size", &at));)
        BG_TRY(read_sizes(text, sizes, error));
    return sizes->failed ? BG_FAIL_MEMORY(error) : BG_OK;
}

static bg_status read_lists(const arguments *given, const bg_runtime *runtime,
                            sweep_request *request, bg_error *error)
{
    static const fraction_list density_list = {"density", "densities", false};
    const char *text;
    BG_TRY(read_rules(given, runtime, request, error));
    BG_TRY(read_size_lists(given, &request->sizes, error));
    BG_TRY(read_fractions(given, &density_list, &request->densities, error));
    for (size_t at = 0; (text = next_value(given, "pattern", &at));)
        bg_pack_raw(&request->patterns, &text, sizeof text);
    if (!has_option(given, "size"))
        BG_TRY(read_sizes("64", &request->sizes, error));
    if (!has_option(given, "density") && !has_option(given, "pattern"))
        bg_pack_raw(&request->densities, &(double){0.5}, sizeof(double));
    const bool failed = request->rule_texts.failed || request->rules.failed ||
                        request->sizes.failed || request->densities.failed ||
                        request->patterns.failed;
    return failed ? BG_FAIL_MEMORY(error) : BG_OK;
}

/* A merge has no file of rules to read, so a shard notes the rules themselves. */
static bg_status join_long_job(const arguments *given, long_request *long_job,
                               bg_sweep_options *options, bg_error *error)
{
    options->long_job = &long_job->job;
    if (!long_job->job.shards)
        return BG_OK;
    note_rule_options(given, options->rules, options->rule_count, &long_job->note);
    return attach_note(long_job, error);
}

bg_status read_sweep_request(const arguments *given, long_request *long_job,
                             const bg_runtime *runtime, sweep_request *request, bg_error *error)
{
    *request = (sweep_request){0};
    BG_TRY(forbid_together(given, "pattern", "density", error));
    BG_TRY(forbid_together(given, "pattern", "fill", error));
    BG_TRY(read_lists(given, runtime, request, error));
    bg_sweep_options *options = &request->options;
    *options = (bg_sweep_options){
        .struct_size = sizeof *options,
        .rules = (const char *const *)request->rules.bytes,
        .rule_count = request->rules.length / sizeof(char *),
        .sizes = (const bg_size *)request->sizes.bytes,
        .size_count = request->sizes.length / sizeof(bg_size),
        .densities = (const double *)request->densities.bytes,
        .density_count = request->densities.length / sizeof(double),
        .patterns = (const char *const *)request->patterns.bytes,
        .pattern_count = request->patterns.length / sizeof(char *),
    };
    BG_TRY(option_size(given, "fill", &options->fill, error));
    BG_TRY(read_edges(given, &options->edges, error));
    BG_TRY(read_seed(given, &options->seed, error));
    return join_long_job(given, long_job, options, error);
}

uint64_t count_points(const bg_sweep_options *options)
{
    return bg_multiply_saturating(
        bg_multiply_saturating(bg_max(options->rule_count, 1), options->size_count),
        options->density_count + options->pattern_count);
}

void free_sweep_request(sweep_request *request)
{
    bg_packer_free(&request->rule_texts);
    bg_packer_free(&request->rules);
    bg_packer_free(&request->sizes);
    bg_packer_free(&request->densities);
    bg_packer_free(&request->patterns);
}
