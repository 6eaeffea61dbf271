#include "census/identify/batch_work.h"

#include "base/sized.h"
#include "census/identify/batch_results.h"
#include "census/identify/successors.h"
#include "formats/rle/rle.h"
#include "job/key.h"

#include <inttypes.h>

enum { DEFAULT_LIMIT = 1000000, CHUNK_PATTERNS = 128, WORKER_BYTES = 16 << 20 };

static bg_status read_rule(const char *text, bg_setup *setup, bg_error *error)
{
    *setup = bg_default_setup();
    return bg_setup_apply(
        setup, &(bg_world_options){.struct_size = sizeof(bg_world_options), .rule = text}, error);
}

static bg_status plan_box(bg_identify_plan *plan, const bg_setup *setup, bg_error *error)
{
    if (!bg_is_unbounded(&setup->topology))
        return BG_FAIL(
            error, BG_ERROR_ARGUMENT,
            "the patterns of a box run on the unbounded plane; give the rule without :%s",
            bg_topology_format(&setup->topology).text);
    plan->box_rule = bg_rule_format(&setup->rule);
    return bg_box_init(&plan->box, plan->options.box_width, plan->options.box_height, &setup->rule,
                       error);
}

bg_status bg_plan_identifying(bg_identify_plan *plan, const bg_identify_options *given,
                              const bg_runtime *runtime, bg_error *error)
{
    bg_identify_options *options = &plan->options;
    bg_setup setup;
    BG_TRY(bg_sized_read(options, sizeof *options, given, error));
    if (!options->each == (!options->box_width && !options->box_height))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "a batch needs either a list of patterns or a box");
    options->limit = options->limit ? options->limit : DEFAULT_LIMIT;
    BG_TRY(read_rule(options->rule, &setup, error));
    BG_TRY(bg_check_identifiable(&setup, error));
    if (!options->each)
        return plan_box(plan, &setup, error);
    if (bg_is_merging(options->long_job))
        return BG_OK;
    return bg_read_pattern_set(&plan->set, options->each, options->rule, runtime, error);
}

typedef struct worker {
    const bg_identify_plan *plan;
    const bg_runtime *runtime;
    const char *rule; /* the text that the identifier was made from, or NULL */
    bg_identifier identifier;
    bg_successors successors; /* for a box */
    bg_points cells;
    bg_packer pattern, rows;
    bg_identify_totals totals;
} worker;

static bg_status begin_worker(void *blank, const void *plan, const bg_runtime *runtime,
                              bg_error *error)
{
    (void)error;
    worker *self = blank;
    self->plan = plan;
    self->runtime = runtime;
    self->totals = BG_EMPTY_IDENTIFY_TOTALS;
    return BG_OK;
}

static void end_worker(void *context)
{
    worker *self = context;
    bg_identifier_free(&self->identifier);
    bg_successors_free(&self->successors);
    bg_points_free(&self->cells);
    bg_packer_free(&self->pattern);
    bg_packer_free(&self->rows);
    bg_identify_totals_free(&self->totals);
}

static bg_status use_rule(worker *self, const char *rule, bg_error *error)
{
    bg_setup setup;
    if (rule == self->rule)
        return BG_OK;
    BG_TRY(read_rule(rule, &setup, error));
    bg_identifier_free(&self->identifier);
    self->rule = rule;
    return bg_identifier_init(&self->identifier, &setup, self->runtime, error);
}

static bg_status identify_on_board(worker *self, bg_figure cells, bg_error *error)
{
    bg_world *world;
    BG_TRY(bg_world_make(&self->identifier.setup, self->runtime, &world, error));
    bg_status status =
        bg_board_commit(world->board, bg_figure_send(cells, bg_world_sink(world), error), error);
    if (status == BG_OK)
        status = bg_identify_board(&self->identifier, world, self->plan->options.limit, error);
    bg_world_free(world);
    return status;
}

static bg_status identify_on_plane(worker *self, bg_figure cells, bg_error *error)
{
    const bg_identify_options *options = &self->plan->options;
    const bg_identify_limits limits = {options->limit,
                                       BG_IDENTIFY_GAIN + (options->each ? cells.count : 0)};
    BG_TRY(options->each ? bg_identify_figure(&self->identifier, cells, limits, error)
                         : bg_identify_by_successors(&self->successors, &self->identifier, cells,
                                                     limits, error));
    return bg_split_periodic(&self->identifier, cells, error);
}

static bg_status add_pattern(worker *self, const char *rule, bool keeps_row, bg_error *error)
{
    const bg_identifier *identifier = &self->identifier;
    const bg_figure cells = bg_figure_of(&self->cells);
    BG_TRY(use_rule(self, rule, error));
    const bg_topology *board = &identifier->setup.topology;
    BG_TRY((bg_is_finite(board) ? identify_on_board : identify_on_plane)(self, cells, error));
    const bg_rect frame = bg_is_finite(board) ? bg_topology_area(board) : bg_figure_box(cells);
    bg_write_rle_line(cells, (bg_point){frame.x, frame.y}, &self->pattern);
    if (self->pattern.failed)
        return BG_FAIL_MEMORY(error);
    const char *pattern = (const char *)self->pattern.bytes;
    if (keeps_row)
        bg_pack_identify_row(&self->rows, pattern, &identifier->found, &identifier->codes);
    return bg_identify_totals_add(&self->totals, pattern, &identifier->found, &identifier->codes,
                                  error);
}

static bg_status work_on_filling(void *context, uint64_t item, uint64_t detail, bg_packer *result,
                                 bg_error *error)
{
    (void)result;
    worker *self = context;
    const uint64_t filling = bg_first_filling(&self->plan->box) + item;
    if (!bg_box_keeps(&self->plan->box, filling))
        return BG_OK;
    BG_TRY(bg_box_cells(&self->plan->box, filling, &self->cells, error));
    return add_pattern(self, self->plan->box_rule.text, detail > 0, error);
}

static bg_status work_on_pattern(void *context, uint64_t index, uint64_t detail, bg_packer *result,
                                 bg_error *error)
{
    (void)result;
    worker *self = context;
    const char *rule;
    BG_TRY(bg_pattern_at(&self->plan->set, index, &rule, &self->cells, error));
    const bg_status status = add_pattern(self, rule, detail > 0, error);
    if (status != BG_OK && status != BG_CANCELLED)
        bg_error_append(error, " (pattern %" PRIu64 " of the file)", index + 1);
    return status;
}

static bg_status end_items(void *context, bg_items done, bg_packer *result, bg_error *error)
{
    (void)done;
    worker *self = context;
    bg_identify_totals_pack(&self->totals, result);
    bg_pack_nested(result, &self->rows);
    bg_identify_totals_clear(&self->totals);
    self->rows.length = 0;
    return result->failed ? BG_FAIL_MEMORY(error) : BG_OK;
}

static void write_key(const void *context, bg_packer *key)
{
    const bg_identify_plan *plan = context;
    const bg_identify_options *options = &plan->options;
    bg_key_add_text(key, "job", "identify");
    bg_key_add_text(key, "kind of batch", options->each ? "list" : "box");
    bg_key_add_number(key, "limit", options->limit);
    if (!options->each) {
        bg_key_add_size(key, "box", options->box_width, options->box_height);
        bg_key_add_text(key, "rule", plan->box_rule.text);
    } else if (bg_is_merging(options->long_job)) {
        bg_key_add_unknown(key, "patterns");
    } else {
        bg_key_add_digest(key, "patterns", plan->set.digest);
    }
}

bg_job bg_identify_job(bg_identify_plan *plan)
{
    const bool is_box = !plan->options.each;
    const uint64_t fillings = bg_end_of_fillings(&plan->box) - bg_first_filling(&plan->box);
    /* Each chunk stores its own totals, so a large box has few and large ones. */
    const uint64_t chunk_fillings = bg_clamp(fillings >> 13, CHUNK_PATTERNS, 1 << 18);
    return (bg_job){.task = "identifying",
                    .unit = is_box ? "fillings" : "patterns",
                    .total = is_box ? fillings : plan->set.count,
                    .chunk_items = is_box ? chunk_fillings : CHUNK_PATTERNS,
                    .worker_bytes = WORKER_BYTES + (is_box ? BG_SUCCESSOR_BYTES : 0),
                    .context = plan,
                    .worker_size = sizeof(worker),
                    .begin_worker = begin_worker,
                    .end_worker = end_worker,
                    .work_item = is_box ? work_on_filling : work_on_pattern,
                    .end_items = end_items,
                    .long_job = plan->options.long_job,
                    .detail = plan->options.on_pattern != NULL,
                    .write_key = write_key};
}
