/* The census as a job. Any range of soups gives its totals, and those add up in any order. */
#include "base/runtime.h"
#include "census/soups/search.h"
#include "job/job.h"
#include "job/key.h"

#include <stdatomic.h>
#include <string.h>

enum { WORKER_BYTES = 16 << 20 };

typedef struct census {
    bg_census_result result; /* first, so that the caller's pointer leads to the rest */
    bg_soup_setup setup;
    bool rule_explodes;
    bg_rule_name rule_name;
    bg_census_totals totals;
    bool has_totals; /* false before the first merge, and after one that failed halfway */
    /* The merged totals' value, for the workers. They may read an old one, which only makes them
     * measure lifespans that will not reach the list. */
    atomic_uint_fast64_t lifespan_to_beat;
    char root[];
} census;

typedef struct worker {
    const census *whole;
    bg_soup_search search;
} worker;

static void end_worker(void *context)
{
    bg_soup_search_free(&((worker *)context)->search);
}

static bg_status begin_worker(void *blank, const void *context, const bg_runtime *runtime,
                              bg_error *error)
{
    worker *self = blank;
    self->whole = context;
    return bg_soup_search_init(&self->search, &self->whole->setup, self->whole->rule_explodes,
                               runtime, error);
}

static bg_status work_item(void *context, uint64_t item, uint64_t detail, bg_packer *result,
                           bg_error *error)
{
    (void)detail, (void)result;
    worker *self = context;
    const bg_census_options *options = &self->whole->setup.options;
    const uint64_t end = bg_min(options->soups, (item / BG_CHUNK_SOUPS + 1) * BG_CHUNK_SOUPS);
    return bg_search_soup(&self->search, options->first + item, options->first + end,
                          self->whole->lifespan_to_beat, error);
}

static bg_status end_items(void *context, bg_items done, bg_packer *result, bg_error *error)
{
    worker *self = context;
    BG_TRY(bg_measure_longest(&self->search, self->whole->setup.options.first + done.first,
                              self->whole->lifespan_to_beat, error));
    bg_totals_pack(&self->search.totals, result);
    bg_totals_clear(&self->search.totals);
    return BG_OK;
}

static bg_status merge(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    (void)items;
    census *whole = context;
    whole->has_totals = false;
    BG_TRY(bg_totals_merge(&whole->totals, result, error));
    whole->has_totals = true;
    whole->lifespan_to_beat = bg_lifespan_to_beat(&whole->totals);
    return BG_OK;
}

static void pack_total(const void *context, bg_packer *result)
{
    bg_totals_pack(&((const census *)context)->totals, result);
}

static void write_key(const void *context, bg_packer *key)
{
    const bg_soup_setup *setup = &((const census *)context)->setup;
    bg_key_add_text(key, "job", "census");
    bg_key_add_text(key, "root", setup->options.root);
    bg_key_add_text(key, "rule", bg_rule_format(&setup->rule).text);
    bg_key_add_text(key, "symmetry", setup->options.symmetry);
    bg_key_add_number(key, "first soup", setup->options.first);
}

static void publish(census *whole)
{
    bg_census_totals *totals = &whole->totals;
    whole->rule_name = bg_rule_format(&whole->setup.rule);
    const bg_object_count *counts = bg_rank_objects(&totals->objects);
    const size_t entries = bg_count_soup_entries(&totals->objects);
    const size_t objects = totals->objects.count - entries;
    whole->result = (bg_census_result){
        .root = whole->root,
        .symmetry = whole->setup.options.symmetry,
        .rule = whole->rule_name.text,
        .first = whole->setup.options.first,
        .soups = totals->soups,
        .objects = counts,
        .object_count = objects,
        .longest = totals->longest,
        .longest_count = totals->longest_count,
        .unsettled_count = totals->unsettled_count,
        .unsettled = totals->unsettled,
        .soup_entries = entries ? counts + objects : NULL,
        .soup_entry_count = entries,
    };
}

bg_status bg_census(const bg_census_options *options, const bg_runtime *given,
                    bg_census_result **result, bg_error *error)
{
    bg_runtime runtime;
    bg_soup_setup setup;
    BG_TRY(bg_runtime_resolve(&runtime, given, error));
    BG_TRY(bg_read_soup_setup(&setup, options, error));
    bool rule_explodes;
    BG_TRY(bg_probe_for_explosions(&setup.rule, &runtime, &rule_explodes, error));
    if (rule_explodes)
        bg_warn(&runtime,
                "%s explodes: many of its soups grow without end, so any that passes %d cells is "
                "given up, and its objects are not counted",
                bg_rule_format(&setup.rule).text, BG_EXPLODING_POPULATION);
    const size_t root_bytes = strlen(setup.options.root) + 1;
    census *whole = calloc(1, sizeof *whole + root_bytes);
    if (!whole)
        return BG_FAIL_MEMORY(error);
    whole->setup = setup;
    whole->rule_explodes = rule_explodes;
    whole->totals = BG_EMPTY_TOTALS;
    memcpy(whole->root, setup.options.root, root_bytes);
    const bg_job job = {.task = "searching",
                        .unit = "soups",
                        .total = setup.options.soups,
                        .chunk_items = BG_CHUNK_SOUPS,
                        .worker_bytes = WORKER_BYTES,
                        .context = whole,
                        .worker_size = sizeof(worker),
                        .begin_worker = begin_worker,
                        .end_worker = end_worker,
                        .work_item = work_item,
                        .end_items = end_items,
                        .hint = &whole->lifespan_to_beat,
                        .merge = merge,
                        .long_job = setup.options.long_job,
                        .write_key = write_key,
                        .pack_total = pack_total};
    const bg_status status = bg_job_run(&job, &runtime, error);
    if (bg_hands_over_result(setup.options.long_job, status, whole->has_totals)) {
        publish(whole);
        *result = &whole->result;
    } else {
        bg_census_result_free(&whole->result);
    }
    return status;
}

void bg_census_result_free(bg_census_result *result)
{
    if (result)
        bg_dictionary_free(&((census *)result)->totals.objects);
    free(result);
}
