#include "sweep/sweep_plan.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/runtime.h"
#include "base/sized.h"
#include "grid/canvas.h"
#include "io/source.h"
#include "job/job.h"
#include "world/names.h"

#include <bitgrid/files.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MOST_RUNS (UINT64_C(1) << 48)

static bg_status check_counts(bg_sweep_plan *plan, bg_error *error)
{
    bg_sweep_options *options = &plan->options;
    if ((options->density_count == 0) == (options->pattern_count == 0) || options->size_count == 0)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "%s needs sizes, and densities or patterns",
                       plan->name);
    options->runs = options->pattern_count ? 1 : bg_max(options->runs, 1);
    options->edges = options->edges == BG_EDGES_DEFAULT ? BG_EDGES_WRAP : options->edges;
    plan->starts = options->density_count + options->pattern_count;
    plan->total = bg_multiply_saturating(
        bg_multiply_saturating(bg_max(options->rule_count, 1), options->size_count),
        bg_multiply_saturating(plan->starts, options->runs));
    if (plan->total > MOST_RUNS)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "rules x sizes x densities x runs is more than 2^48, too many to count");
    if (options->limit > MOST_RUNS)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "the limit on generations can be at most 2^48");
    return BG_OK;
}

static bg_status read_rules(bg_sweep_plan *plan, bg_error *error)
{
    bg_rule rule = bg_life();
    if (plan->options.rule_count == 0 && !bg_has_own_rules(plan))
        return bg_rule_set_add(&plan->rules, &rule, error);
    unsigned fewest_states = BG_MOST_STATES;
    for (size_t i = 0; i < plan->options.rule_count; i++) {
        const char *text = plan->options.rules[i];
        BG_TRY(bg_rule_parse(text, &rule, error));
        if (bg_rule_suffix(text))
            return BG_FAIL(error, BG_ERROR_ARGUMENT,
                           "rule '%.60s' has a suffix, but %s has its own sizes and edges; leave "
                           "the suffix out",
                           text, plan->name);
        BG_TRY(bg_rule_set_add(&plan->rules, &rule, error));
        fewest_states = (unsigned)bg_min(fewest_states, bg_states_of(&rule));
    }
    snprintf(plan->reading_rule, sizeof plan->reading_rule, "B3/S23/%u", fewest_states);
    return BG_OK;
}

static bg_world_options board_options(const bg_sweep_plan *plan, size_t size)
{
    const bg_sweep_options *options = &plan->options;
    return (bg_world_options){.struct_size = sizeof(bg_world_options),
                              .rule = options->rule_count ? plan->reading_rule : NULL,
                              .width = options->sizes[size].width,
                              .height = options->sizes[size].height,
                              .edges = options->edges};
}

static bg_status place_pattern(bg_sweep_plan *plan, const bg_pattern *pattern, size_t size,
                               bg_placed_pattern *placed, bg_error *error)
{
    const bg_world_options board = board_options(plan, size);
    const bg_rect area = bg_centred(board.width, board.height);
    bg_world *world;
    BG_TRY(bg_world_load(pattern, &board, &plan->runtime, &world, error));
    *placed =
        (bg_placed_pattern){plan->rules.count, {.runtime = &plan->runtime}, bg_world_bounds(world)};
    bg_status status = world->board->methods->send(world->board, &area,
                                                   bg_span_buffer_sink(&placed->cells), error);
    if (status == BG_OK && bg_has_own_rules(plan))
        status = bg_rule_set_add(&plan->rules, &world->setup.rule, error);
    bg_world_free(world);
    return status;
}

/* Makes the pattern one in memory, with `content` as its storage. */
static bg_status hold_pattern(bg_pattern *pattern, const bg_runtime *runtime, bg_packer *content,
                              bg_error *error)
{
    bg_source *source;
    BG_TRY(bg_source_open(pattern->name, NULL, 0, runtime, &source, error));
    bg_status status = BG_OK;
    char piece[1 << 14];
    for (size_t count; status == BG_OK && (count = bg_source_read(source, piece, sizeof piece));) {
        bg_pack_raw(content, piece, count);
        status = content->failed ? BG_FAIL_MEMORY(error)
                                 : bg_check_memory(runtime, content->length, "the pattern", error);
    }
    if (status != BG_OK)
        bg_error_locate(error, source->name, 0);
    pattern->name = source->name;
    pattern->bytes = content->length ? (const void *)content->bytes : "";
    pattern->byte_count = content->length;
    return bg_source_finish(source, status, error);
}

/* Where a pattern goes depends on the board, so it is read for each size; a pipe has to be held. */
static bg_status place_on_every_size(bg_sweep_plan *plan, size_t index, bg_error *error)
{
    bg_pattern pattern = {.struct_size = sizeof pattern, .name = plan->options.patterns[index]};
    bg_packer content = {0};
    bg_status status = BG_OK;
    bg_resolve_name(&pattern);
    if (plan->options.size_count > 1 && !bg_can_reread(&pattern))
        status = hold_pattern(&pattern, &plan->runtime, &content, error);
    for (size_t size = 0; status == BG_OK && size < plan->options.size_count; size++)
        status = place_pattern(plan, &pattern, size, &plan->patterns[size * plan->starts + index],
                               error);
    bg_packer_free(&content);
    return status;
}

static bg_status check_size(const bg_sweep_plan *plan, size_t size, bg_error *error)
{
    const bg_sweep_options *options = &plan->options;
    const bg_world_options board = board_options(plan, size);
    if (board.width == 0 || board.height == 0)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "%s's boards need sides of 1 or more", plan->name);
    bg_setup setup = bg_default_setup();
    bg_rect fill;
    BG_TRY(bg_setup_apply(&setup, &board, error));
    return bg_setup_fill_area(&setup, options->fill.width, options->fill.height, &fill, error);
}

bg_status bg_plan_sweep(bg_sweep_plan *plan, const char *name, const bg_sweep_options *given,
                        const bg_runtime *runtime, bg_error *error)
{
    const bg_sweep_options *options = &plan->options;
    *plan = (bg_sweep_plan){.name = name, .runtime = *runtime};
    bg_drop_extension(&plan->runtime);
    BG_TRY(bg_sized_read(&plan->options, sizeof plan->options, given, error));
    BG_TRY(check_counts(plan, error));
    plan->thresholds = bg_allocate_zeroed(options->density_count, sizeof *plan->thresholds);
    plan->patterns =
        bg_allocate_zeroed(options->size_count * options->pattern_count, sizeof *plan->patterns);
    if (!plan->thresholds || !plan->patterns)
        return BG_FAIL_MEMORY(error);
    BG_TRY(read_rules(plan, error));
    for (size_t i = 0; i < options->density_count; i++)
        BG_TRY(bg_density_threshold(options->densities[i], &plan->thresholds[i], error));
    for (size_t i = 0; i < options->size_count; i++)
        BG_TRY(check_size(plan, i, error));
    for (size_t i = 0; i < options->pattern_count && !bg_is_merging(options->long_job); i++)
        BG_TRY(place_on_every_size(plan, i, error));
    return BG_OK;
}

void bg_sweep_plan_free(bg_sweep_plan *plan)
{
    for (size_t i = 0; plan->patterns && i < plan->options.size_count * plan->options.pattern_count;
         i++)
        bg_span_buffer_free(&plan->patterns[i].cells);
    bg_rule_set_free(&plan->rules);
    free(plan->thresholds);
    free(plan->patterns);
}

/* A permutation of the 48-bit numbers that the seed selects: a Feistel network, with SplitMix64's
 * mixer for its rounds. The board itself comes from Philox, so this need only keep seeds apart. */
static uint64_t run_seed(uint64_t seed, uint64_t index)
{
    uint64_t high = index >> 24, low = index & 0xFFFFFF;
    for (uint64_t round = 1; round <= 4; round++) {
        uint64_t z = seed + (round << 24 | low) * UINT64_C(0x9E3779B97F4A7C15);
        z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
        z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
        const uint64_t mixed = high ^ z >> 40;
        high = low;
        low = mixed;
    }
    return high << 24 | low;
}

static const bg_placed_pattern *pattern_of(const bg_sweep_plan *plan, const bg_sweep_item *item)
{
    return plan->options.pattern_count ? &plan->patterns[item->size * plan->starts + item->start]
                                       : NULL;
}

bg_sweep_item bg_sweep_item_at(const bg_sweep_plan *plan, uint64_t index)
{
    const bg_sweep_options *options = &plan->options;
    const uint64_t point = index / options->runs, board = point / plan->starts;
    bg_sweep_item item = {.size = board % options->size_count,
                          .start = point % plan->starts,
                          .run = index % options->runs,
                          .seed = options->pattern_count ? 0 : run_seed(options->seed, index),
                          .rule = board / options->size_count};
    if (bg_has_own_rules(plan))
        item.rule = pattern_of(plan, &item)->own_rule;
    return item;
}

static bg_fill fill_of(const bg_sweep_plan *plan, const bg_sweep_item *item)
{
    const bg_size fill = plan->options.fill, size = plan->options.sizes[item->size];
    return (bg_fill){
        {item->seed, plan->thresholds[item->start]},
        bg_centred(fill.width ? fill.width : size.width, fill.height ? fill.height : size.height)};
}

bg_sweep_point bg_point_of(const bg_sweep_plan *plan, const bg_sweep_item *item, const char *rule)
{
    const bg_sweep_options *options = &plan->options;
    return (bg_sweep_point){rule, options->sizes[item->size], options->edges,
                            options->pattern_count ? NAN : options->densities[item->start],
                            options->pattern_count ? options->patterns[item->start] : NULL};
}

/* A side, centred on 0, whose ends the cells from `first` on do not reach within the limit. */
static uint64_t side_out_of_reach(int64_t first, uint64_t length, uint64_t limit)
{
    return 2 * ((uint64_t)bg_max_signed(-first, first + (int64_t)length) + limit + 2);
}

/* A fate depends only on the generations up to the limit, and without B0 a pattern grows by at most
 * the range in each. So a huge board can lose what is out of its reach. */
static bg_size size_to_run(const bg_sweep_plan *plan, const bg_sweep_item *item,
                           const bg_rule *rule)
{
    const bg_size size = plan->options.sizes[item->size];
    if (!pattern_of(plan, item) || bg_has_b0(rule))
        return size;
    const bg_rect *box = &pattern_of(plan, item)->box;
    const uint64_t limit = (plan->options.limit + 1) * bg_range_of(rule) - 1;
    return (bg_size){bg_min(size.width, side_out_of_reach(box->x, box->width, limit)),
                     bg_min(size.height, side_out_of_reach(box->y, box->height, limit))};
}

uint64_t bg_most_cells(const bg_sweep_plan *plan)
{
    uint64_t cells = 1;
    for (size_t i = 0; i < plan->options.size_count; i++)
        cells = bg_max(cells, plan->options.sizes[i].width * plan->options.sizes[i].height);
    return cells;
}

uint64_t bg_filled_cells(const bg_sweep_plan *plan, size_t size)
{
    if (plan->options.pattern_count)
        return 0;
    const bg_rect area = fill_of(plan, &(bg_sweep_item){.size = size}).area;
    return area.width * area.height;
}

bg_setup bg_sweep_setup(const bg_sweep_plan *plan, const bg_sweep_item *item)
{
    bg_setup setup = {.busy_cells = bg_filled_cells(plan, item->size)};
    bg_rule_set_get(&plan->rules, item->rule, &setup.rule);
    const bg_size size = size_to_run(plan, item, &setup.rule);
    setup.topology = (bg_topology){plan->options.edges == BG_EDGES_DEAD ? BG_PLANE : BG_TORUS,
                                   .width = size.width, .height = size.height};
    return setup;
}

bg_status bg_send_start(const bg_sweep_plan *plan, const bg_sweep_item *item,
                        const bg_kernel *kernel, bg_sink sink, bg_error *error)
{
    if (pattern_of(plan, item))
        return bg_span_buffer_send(&pattern_of(plan, item)->cells, sink, error);
    const bg_fill fill = fill_of(plan, item);
    return bg_fill_send(&fill, kernel, fill.area.y, bg_bottom(&fill.area), sink, error);
}

void bg_draw_start(const bg_sweep_plan *plan, const bg_sweep_item *item, const bg_kernel *kernel,
                   unsigned extra_planes, uint64_t *words)
{
    const bg_size size = plan->options.sizes[item->size];
    bg_canvas canvas = {bg_centred(size.width, size.height), words, bg_words_for(size.width),
                        extra_planes};
    if (!pattern_of(plan, item) && !plan->options.fill.width && !plan->options.fill.height) {
        kernel->draw_cells(fill_of(plan, item).cells,
                           (bg_word_block){0, size.height, 0, canvas.stride},
                           bg_low_bits(size.width), words);
        const size_t plane = size.height * canvas.stride;
        memset(words + plane, 0, canvas.extra_planes * plane * sizeof *words);
    } else {
        bg_canvas_clear(&canvas);
        bg_send_start(plan, item, kernel, bg_canvas_sink(&canvas), NULL);
    }
}
