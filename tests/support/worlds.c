#include "support/worlds.h"

#include <stdlib.h>
#include <string.h>

bool next_isa(bg_isa *isa)
{
    while (bg_isa_name(++*isa))
        if (bg_isa_available(*isa))
            return true;
    return false;
}

static void release_model(void *cells)
{
    model_free(cells);
    free(cells);
}

model *new_model(uint64_t width, uint64_t height, model_rule rule, bool wraps)
{
    model *cells = keep(calloc(1, sizeof *cells), release_model);
    *cells = model_create(width, height, rule, wraps);
    return cells;
}

static void release_world(void *world)
{
    bg_world_free(world);
}

bg_world *keep_world(bg_world *world)
{
    return keep(world, release_world);
}

bg_world_options options_like(const model *cells)
{
    return SIZED(bg_world_options, .rule = text_of("%s", model_name_rule(cells->rule).text),
                 .width = cells->area.width, .height = cells->area.height,
                 .edges = cells->wraps_x ? BG_EDGES_WRAP : BG_EDGES_DEAD);
}

void add_model(bg_world *world, const model *cells)
{
    bg_error error;
    expect_ok(
        cells->rule.states > 2
            ? bg_world_set_states(world, &cells->area, cells->cells, cells->area.width, &error)
            : bg_world_add_cells(world, &cells->area, keep(model_pack(cells), free),
                                 model_stride(cells), &error),
        &error);
}

bg_world *world_from_model(const model *cells, const bg_runtime *runtime)
{
    const bg_world_options options = options_like(cells);
    bg_world *world = NULL;
    bg_error error;
    expect_ok(bg_world_create(&options, runtime, &world, &error), &error);
    add_model(keep_world(world), cells);
    return world;
}

static bg_world *load(const bg_pattern *pattern, const bg_world_options *options)
{
    bg_world *world = NULL;
    bg_error error;
    expect_ok(bg_world_load(pattern, options, NULL, &world, &error), &error);
    return keep_world(world);
}

bg_world *world_from_text(const char *text, const bg_world_options *options)
{
    return load(&SIZED(bg_pattern, .bytes = text, .byte_count = strlen(text)), options);
}

bg_world *world_from_file(const char *path, const bg_world_options *options)
{
    return load(&SIZED(bg_pattern, .name = path), options);
}

void step_world(bg_world *world, uint64_t generations)
{
    bg_error error;
    expect_ok(bg_world_step(world, generations, &error), &error);
}

bg_world_info info_of(const bg_world *world)
{
    bg_world_info info = {.struct_size = sizeof info};
    bg_world_describe(world, &info);
    return info;
}

bg_world_summary summary_of(bg_world *world)
{
    bg_world_summary summary = {.struct_size = sizeof summary};
    bg_world_summarize(world, &summary);
    return summary;
}

static void expect_same_cells(bg_world *world, const model *cells)
{
    const size_t stride = model_stride(cells), bytes = 8 * stride * cells->area.height;
    uint64_t *words = keep(malloc(bytes), free);
    memset(words, 0xA5, bytes);
    bg_error error;
    expect_ok(bg_world_get_cells(world, &cells->area, words, stride, &error), &error);
    const bg_world_info info = info_of(world);
    if (!model_equals_words(cells, words))
        fail_test("%s:%s differs from the model at generation %ju, with %s on %ju threads",
                  info.rule, info.topology, (uintmax_t)info.generation, bg_isa_name(info.isa),
                  (uintmax_t)info.threads);
}

static void expect_same_states(bg_world *world, const model *cells)
{
    const size_t bytes = cells->area.width * cells->area.height;
    uint8_t *states = keep(malloc(bytes), free);
    bg_full_count counts[256];
    uint64_t expected[256] = {0};
    bg_error error;
    expect_ok(bg_world_get_states(world, &cells->area, states, cells->area.width, &error), &error);
    expect_ok(bg_world_count_fully(world, counts, COUNT_OF(counts), &error), &error);
    for (size_t i = 0; i < bytes; i++) {
        if (states[i] != cells->cells[i])
            fail_test("%s:%s has state %u for %u in cell %zu", info_of(world).rule,
                      info_of(world).topology, states[i], cells->cells[i], i);
        expected[states[i]]++;
    }
    expected[0] = bytes - expected[0]; /* the population */
    for (size_t state = 0; state < COUNT_OF(counts); state++)
        assert_int_equal(counts[state].low, expected[state]);
}

void expect_world_equals(bg_world *world, const model *cells)
{
    expect_same_cells(world, cells);
    if (cells->rule.states > 2)
        expect_same_states(world, cells);
    const bg_world_summary summary = summary_of(world);
    const bg_rect box = model_bounding_box(cells);
    assert_int_equal(bg_world_population(world), model_population(cells));
    assert_int_equal(summary.population, model_population(cells));
    assert_memory_equal(&summary.bounding_box, &box, sizeof box);
    assert_int_equal(summary.digest, model_digest(cells));
}

void expect_picture(bg_world *world, int64_t x, int64_t y, const char *picture)
{
    const bg_world_info info = info_of(world);
    model *cells =
        new_model(info.width ? info.width : 64, info.height ? info.height : 64, MODEL_LIFE, false);
    cells->rule.states = (unsigned)info.states;
    model_draw(cells, x, y, picture);
    expect_world_equals(world, cells);
}

static void collect_warning(void *context, const char *message)
{
    const char **warnings = context;
    *warnings = text_of("%s%s\n", *warnings, message);
}

bg_runtime collecting_warnings(const char **warnings)
{
    *warnings = "";
    return SIZED(bg_runtime, .warning = collect_warning, .context = (void *)warnings);
}
