/* What decides a sweep's results. The runs are among it, since they decide each row's seed. */
#include "grid/tally.h"
#include "job/identity.h"
#include "job/job.h"
#include "search/sweep_plan.h"

static uint64_t digest_of_patterns(const bg_sweep_plan *plan)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < plan->options.size_count * plan->options.pattern_count; i++) {
        bg_tally tally = {0};
        bg_builder builder = {.sink = bg_tally_sink(&tally), .board = bg_everywhere()};
        bg_stash_replay(&plan->patterns[i].cells, &builder, NULL);
        bg_builder_flush(&builder, NULL);
        digest = bg_digest_number(bg_digest_number(digest, tally.digest), plan->patterns[i].rule);
    }
    return digest;
}

static void identify_lists(const bg_sweep_plan *plan, bg_packer *identity)
{
    const bg_sweep_options *options = &plan->options;
    uint64_t rules = 0, sizes = 0, densities = 0;
    for (size_t i = 0; i < bg_max(options->rule_count, !bg_has_own_rules(plan)); i++)
        rules = bg_digest_number(rules, plan->rules[i]);
    for (const bg_size *size = options->sizes; size < options->sizes + options->size_count; size++)
        sizes = bg_digest_number(bg_digest_number(sizes, size->width), size->height);
    for (size_t i = 0; i < options->density_count; i++)
        densities = bg_digest_number(densities, plan->thresholds[i]);
    bg_identify_number(identity, "number of patterns", options->pattern_count);
    bg_identify_digest(identity, "rules", rules);
    bg_identify_digest(identity, "sizes", sizes);
    bg_identify_digest(identity, "densities", densities);
}

void bg_identify_sweep(const void *context, bg_packer *identity)
{
    const bg_sweep_plan *plan = context;
    const bg_sweep_options *options = &plan->options;
    bg_identify_text(identity, "job", "sweep");
    identify_lists(plan, identity);
    bg_identify_text(identity, "kind of edge", options->edges == BG_EDGES_DEAD ? "dead" : "wrap");
    bg_identify_number(identity, "generation limit", options->limit);
    if (options->pattern_count == 0) {
        bg_identify_number(identity, "number of runs", options->runs);
        bg_identify_number(identity, "seed", options->seed);
        bg_identify_size(identity, "fill", options->fill.width, options->fill.height);
    } else if (!bg_is_merging(options->long_job)) {
        bg_identify_digest(identity, "patterns", digest_of_patterns(plan));
    }
}
