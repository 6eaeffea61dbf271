/* Whole grids against the model, under the plans that the library makes for itself. */
#include "engine/dense/dense.h"
#include "support/awkward.h"
#include "support/worlds.h"

static void step_both(bg_world *world, model *cells, uint64_t generations)
{
    step_world(world, generations);
    model_step(cells, generations);
    expect_world_equals(world, cells);
}

static void check_random_board(rng *random, bg_isa isa, uint64_t width, uint64_t height)
{
    const model_rule rule = model_any_rule(random);
    model *cells = new_model(width, height, rule, rng_next(random) & 1);
    model_scatter(cells, random, 40);
    const uint32_t threads = (uint32_t)rng_between(random, 1, 5);
    bg_world *world = world_from_model(cells, &SIZED(bg_runtime, .isa = isa, .threads = threads));
    assert_true(isa == BG_ISA_AUTO || info_of(world).isa == isa);
    step_both(world, cells, 1);
    step_both(world, cells, rng_between(random, 2, 12));
}

static void awkward_sizes_step_like_the_model(void **state)
{
    (void)state;
    rng random = {1};
    bg_isa isa = BG_ISA_AUTO;
    do {
        for (int i = 0; i < 40; i++) {
            const uint64_t awkward = awkward_length(&random), other = rng_between(&random, 1, 70);
            check_random_board(&random, isa, awkward, other);
            check_random_board(&random, isa, other, awkward);
        }
    } while (next_isa(&isa));
}

/* On a torus this small, a cell is its own neighbour, or another's twice over. */
static void tiny_boards_step_like_the_model(void **state)
{
    (void)state;
    rng random = {2};
    for (bg_isa isa = BG_ISA_AUTO; next_isa(&isa);)
        for (uint64_t i = 0; i < 180; i++)
            check_random_board(&random, isa, 1 + i % 3, 1 + i / 3 % 3);
}

/* Asks the planner rather than assuming its thresholds, which are tuned now and then. */
static uint64_t height_to_occupy(const bg_runtime *runtime, uint64_t width, bg_dense_plan *plan)
{
    for (uint64_t height = 301; height < 1 << 22; height += height / 4) {
        const bg_dense_shape shape = {.area = bg_centred(width, height)};
        bg_error error;
        const bg_rule life = bg_life();
        expect_ok(bg_dense_make_plan(&shape, &life, runtime, plan, &error), &error);
        if (plan->bands == runtime->threads)
            return height;
    }
    fail_test("no board puts %u threads to work", runtime->threads);
}

static void check_threads(rng *random, bg_isa isa, uint32_t threads, uint64_t width, bool wraps)
{
    const bg_runtime runtime =
        SIZED(bg_runtime, .isa = isa, .threads = threads, .max_memory = 1 << 30);
    bg_dense_plan plan;
    model *cells = new_model(width, height_to_occupy(&runtime, width, &plan), MODEL_LIFE, wraps);
    model_scatter(cells, random, 37);
    bg_world *world = world_from_model(cells, &runtime);
    for (uint64_t generations = plan.depth - 1; generations <= plan.depth + 1; generations++)
        step_both(world, cells, generations);
    assert_int_equal(info_of(world).threads, threads);
    assert_int_equal(info_of(world).generation, 3 * plan.depth);
}

static void one_to_five_threads_agree_around_the_pass_depth(void **state)
{
    (void)state;
    rng random = {3};
    for (bg_isa isa = BG_ISA_AUTO; next_isa(&isa);)
        for (uint32_t threads = 1; threads <= 5; threads++)
            check_threads(&random, isa, threads, 21, (isa + threads) % 2);
}

static void many_more_threads_than_processors_agree(void **state)
{
    (void)state;
    check_threads(&(rng){4}, BG_ISA_AUTO, 128, 7, true);
}

static void a_few_long_rows_use_every_thread(void **state)
{
    (void)state;
    for (uint64_t height = 1; height <= 3; height++) {
        const bg_runtime runtime = SIZED(bg_runtime, .isa = BG_ISA_SCALAR, .threads = 3);
        model *cells = new_model(200001, height, MODEL_LIFE, height != 2);
        model_scatter(cells, &(rng){height}, 37);
        bg_world *world = world_from_model(cells, &runtime);
        step_both(world, cells, 3);
        step_both(world, cells, 2);
        assert_int_equal(info_of(world).threads, 3);
    }
}

static void cells_added_between_steps_join_in(void **state)
{
    (void)state;
    model *cells = new_model(130, 100, MODEL_LIFE, true);
    model_scatter(cells, &(rng){5}, 30);
    bg_world *world = world_from_model(cells, NULL);
    step_both(world, cells, 7);
    /* The corners are the cells that the wrapped edges must learn of. */
    const uint64_t pair = 3;
    for (int corner = 0; corner < 4; corner++) {
        const bg_rect area = {corner % 2 ? 63 : -65, corner / 2 ? 49 : -50, 2, 1};
        assert_int_equal(bg_world_add_cells(world, &area, &pair, 1, NULL), BG_OK);
        model_draw(cells, area.x, area.y, "oo");
    }
    step_both(world, cells, 7);
}

/* Ties the model to a known fact, in case it and the library share a misreading. */
static void a_glider_moves_one_cell_in_four_generations(void **state)
{
    (void)state;
    model *cells = new_model(9, 9, MODEL_LIFE, true);
    model_draw(cells, 0, 0, ".o./..o/ooo");
    bg_world *world = world_from_model(cells, NULL);
    step_both(world, cells, 4);
    expect_picture(world, 1, 1, ".o./..o/ooo");
    step_both(world, cells, 32);
    expect_picture(world, 0, 0, ".o./..o/ooo");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(awkward_sizes_step_like_the_model),
        TEST(tiny_boards_step_like_the_model),
        TEST(one_to_five_threads_agree_around_the_pass_depth),
        TEST(many_more_threads_than_processors_agree),
        TEST(a_few_long_rows_use_every_thread),
        TEST(cells_added_between_steps_join_in),
        TEST(a_glider_moves_one_cell_in_four_generations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
