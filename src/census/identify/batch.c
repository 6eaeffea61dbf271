/* Merges the results of a batch in order, and hands them to the caller. */
#include "base/runtime.h"
#include "census/identify/batch_results.h"
#include "census/identify/batch_work.h"

typedef struct outcome {
    bg_identify_result result; /* first, so that the caller's pointer leads to the rest */
    bg_identify_totals totals;
} outcome;

typedef struct batch {
    bg_identify_plan plan; /* first, for the workers */
    bg_identify_totals *totals;
    bg_stored_row row;
    bool is_spoiled; /* by a result that was merged only in part */
} batch;

static bg_status deliver_rows(batch *all, uint64_t first, bg_unpacker *rows, bg_error *error)
{
    const bg_identify_options *options = &all->plan.options;
    for (uint64_t index = first; index < all->totals->patterns; index++) {
        BG_TRY(bg_unpack_identify_row(rows, &all->row, error));
        if (rows->failed)
            break;
        if (!options->on_pattern(options->context,
                                 &(bg_identify_row){index, all->row.pattern, &all->row.found}))
            return BG_FAIL(error, BG_CANCELLED, "interrupted while writing");
    }
    return BG_OK;
}

static bg_status merge(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    batch *all = context;
    const uint64_t first = all->totals->patterns;
    all->is_spoiled = true;
    BG_TRY(bg_identify_totals_merge(all->totals, result, error));
    bg_unpacker rows = bg_unpack_bytes(result);
    const uint64_t count = all->totals->patterns - first;
    result->failed |= all->plan.options.each ? count != items.count : count > items.count;
    all->is_spoiled = result->failed;
    if (result->failed || !all->plan.options.on_pattern)
        return BG_OK;
    const bg_status status = deliver_rows(all, first, &rows, error);
    result->failed |= rows.failed;
    return status;
}

static bg_status run_batch(batch *all, const bg_identify_options *options, bg_runtime *runtime,
                           bg_error *error)
{
    BG_TRY(bg_plan_identifying(&all->plan, options, runtime, error));
    runtime->max_memory -= bg_min(bg_pattern_set_bytes(&all->plan.set), runtime->max_memory - 1);
    bg_job job = bg_identify_job(&all->plan);
    job.merge = merge;
    return bg_job_run(&job, runtime, error);
}

static void publish(outcome *made)
{
    bg_identify_totals *totals = &made->totals;
    made->result = (bg_identify_result){.patterns = totals->patterns,
                                        .kinds = totals->kinds,
                                        .kind_count = BG_KINDS,
                                        .objects = bg_rank_objects(&totals->objects),
                                        .object_count = totals->objects.count,
                                        .longest = totals->longest,
                                        .longest_count = totals->longest_count};
}

/* Sets *is_wanted to whether the totals are for the caller. */
static bg_status fill_totals(bg_identify_totals *totals, const bg_identify_options *options,
                             bg_runtime *runtime, bool *is_wanted, bg_error *error)
{
    batch *all = calloc(1, sizeof *all);
    if (!all)
        return BG_FAIL_MEMORY(error);
    all->totals = totals;
    all->row = BG_EMPTY_STORED_ROW;
    const bg_status status = run_batch(all, options, runtime, error);
    *is_wanted = bg_hands_over_result(all->plan.options.long_job, status,
                                      totals->patterns > 0 && !all->is_spoiled);
    bg_pattern_set_free(&all->plan.set);
    bg_dictionary_free(&all->row.objects);
    free(all);
    return status;
}

bg_status bg_identify_many(const bg_identify_options *options, const bg_runtime *given,
                           bg_identify_result **result, bg_error *error)
{
    bg_runtime runtime;
    BG_TRY(bg_runtime_resolve(&runtime, given, error));
    outcome *made = calloc(1, sizeof *made);
    if (!made)
        return BG_FAIL_MEMORY(error);
    made->totals = BG_EMPTY_IDENTIFY_TOTALS;
    bool is_wanted = false;
    const bg_status status = fill_totals(&made->totals, options, &runtime, &is_wanted, error);
    if (is_wanted) {
        publish(made);
        *result = &made->result;
    } else {
        bg_identify_result_free(&made->result);
    }
    return status;
}

void bg_identify_result_free(bg_identify_result *result)
{
    if (result)
        bg_identify_totals_free(&((outcome *)result)->totals);
    free(result);
}
