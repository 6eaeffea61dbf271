/* Every topology on both engines, against a model that looks one cell past each edge, and Golly. */
#include "support/chance_model.h"
#include "support/program.h"
#include "support/surface_model.h"
#include "support/worlds.h"

#include <stdlib.h>

static surface any_surface(rng *random, uint64_t shortest)
{
    return random_surface(random, "PTTKKCS", shortest, rng_next(random) % 2 ? 9 : 140);
}

static bg_world *world_with(const surface *shape, const model *cells, bg_world_options options)
{
    bg_world *world = NULL;
    bg_error error;
    options.rule = text_of("%s%s", model_name_rule(cells->rule).text, surface_suffix(shape));
    expect_ok(bg_world_create(&options, NULL, &world, &error), &error);
    add_model(keep_world(world), cells);
    return world;
}

static bg_world *world_on(const surface *shape, const model *cells, bg_engine engine)
{
    return world_with(shape, cells, SIZED(bg_world_options, .engine = engine));
}

static void both_engines_step_like_the_model(void **state)
{
    (void)state;
    rng random = {4};
    for (int i = 0; i < 300; i++) {
        const surface shape = any_surface(&random, 1);
        model *cells =
            new_model(shape.width, shape.height,
                      i % 3 ? model_any_rule(&random) : model_generations_rule(&random), false);
        model_scatter(cells, &random, (unsigned)rng_between(&random, 5, 50));
        bg_world *worlds[] = {world_on(&shape, cells, BG_ENGINE_DENSE),
                              world_on(&shape, cells, BG_ENGINE_TILES)};
        for (int part = 0; part < 2; part++) {
            const uint64_t generations = rng_between(&random, 1, 14);
            model_step_on(&shape, cells, 0, generations);
            for (size_t w = 0; w < 2; w++) {
                step_world(worlds[w], generations);
                expect_world_equals(worlds[w], cells);
            }
        }
    }
}

static void chance_crosses_every_seam(void **state)
{
    (void)state;
    rng random = {7};
    for (int i = 0; i < 60; i++) {
        const surface shape = any_surface(&random, 1);
        const model_chance chance = model_random_chance(&random);
        const bg_randomness randomness = {sizeof randomness, chance.synchrony, chance.noise,
                                          chance.seed};
        model *cells =
            new_model(shape.width, shape.height,
                      i % 3 ? model_any_rule(&random) : model_generations_rule(&random), false);
        model_scatter(cells, &random, 40);
        bg_world *world =
            world_with(&shape, cells, SIZED(bg_world_options, .randomness = &randomness));
        for (uint64_t generation = 0; generation < 5; generation++) {
            const unsigned char *before = keep(model_copy(cells).cells, free);
            model_step_on(&shape, cells, 0, 1);
            model_apply_chance(cells, before, chance, generation);
        }
        step_world(world, 5);
        expect_world_equals(world, cells);
    }
}

/* Long enough for tiles to fall asleep, and for gliders to wake them from across an edge. */
static void the_engines_agree_over_long_runs(void **state)
{
    (void)state;
    rng random = {5};
    for (int i = 0; i < 60; i++) {
        const surface shape = any_surface(&random, 8);
        model *cells = new_model(shape.width, shape.height, MODEL_LIFE, false);
        cells->rule.states = i % 3 ? 2 : 3 + (unsigned)i % 4;
        model_scatter(cells, &random, i % 3 ? 14 : 35);
        bg_world *dense = world_on(&shape, cells, BG_ENGINE_DENSE);
        bg_world *tiles = world_on(&shape, cells, BG_ENGINE_TILES);
        step_world(dense, 1501);
        step_world(tiles, 1501);
        assert_int_equal(info_of(tiles).engine, BG_ENGINE_TILES);
        assert_int_equal(summary_of(tiles).digest, summary_of(dense).digest);
    }
}

static void expect_golly_agrees(bg_world *world)
{
    bg_error error;
    expect_ok(bg_world_save(world, "start.rle", NULL, &error), &error);
    expect_status(run_shell("bgolly -q -q -m 40 -o golly.rle start.rle"), 0);
    step_world(world, 40);
    bg_world *golly = world_from_file("golly.rle", NULL);
    const bg_world_summary ours = summary_of(world), theirs = summary_of(golly);
    assert_string_equal(info_of(world).topology, info_of(golly).topology);
    assert_int_equal(ours.population, theirs.population);
    assert_int_equal(ours.bounding_box.width, theirs.bounding_box.width);
    assert_int_equal(ours.bounding_box.height, theirs.bounding_box.height);
}

static void golly_agrees(void **state)
{
    (void)state;
    require_tool("command -v bgolly");
    rng random = {6};
    for (int i = 0; i < 60; i++) {
        const surface shape = any_surface(&random, 4);
        model *cells = new_model(shape.width, shape.height, model_named_rules[2], false);
        model_scatter(cells, &random, 50);
        expect_golly_agrees(world_on(&shape, cells, BG_ENGINE_AUTO));
    }
    static const char *const infinite[] = {"B3/S23:T30,0",     "B3/S23:T0,31", "B3/S23:P29,0",
                                           "B3/S23:P0,30",     "B03/S23",      "B03/S23:T30,0",
                                           "B0123478/S0134678"};
    for (size_t i = 0; i < COUNT_OF(infinite); i++) {
        bg_world *world = NULL;
        bg_error error;
        expect_ok(bg_world_create_random(
                      &SIZED(bg_random_fill, .density = 0.4, .width = 29, .height = 30),
                      &SIZED(bg_world_options, .rule = infinite[i]), NULL, &world, &error),
                  &error);
        expect_golly_agrees(keep_world(world));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(both_engines_step_like_the_model),
        TEST(chance_crosses_every_seam),
        TEST(the_engines_agree_over_long_runs),
        TEST(golly_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
