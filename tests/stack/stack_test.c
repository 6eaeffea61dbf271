/* Stacks of boards against the model, which holds its cells as they do. */
#include "support/worlds.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void expect_like_model(bg_stack_options options, model_rule rule, const bg_runtime *runtime,
                              rng *random)
{
    bg_error error;
    const model_rule_name name = model_name_rule(rule);
    const size_t cells = options.width * options.height, stack = cells * options.count;
    const uint64_t frames = options.every ? options.generations / options.every + 1 : 1;
    uint8_t *expected = malloc(frames * stack), *from = malloc(stack), *to = malloc(frames * stack);
    assert_true(expected && from && to);
    for (size_t i = 0; i < options.count; i++) {
        model board =
            model_create(options.width, options.height, rule, options.edges == BG_EDGES_WRAP);
        model_scatter(&board, random, 40);
        memcpy(from + i * cells, board.cells, cells);
        for (uint64_t frame = 0; frame < frames; frame++) {
            model_step(&board, frame ? options.every : options.every ? 0 : options.generations);
            memcpy(expected + frame * stack + i * cells, board.cells, cells);
        }
        model_free(&board);
    }
    options.rule = name.text;
    const bool is_in_place = rng_next(random) % 2;
    expect_ok(
        bg_step_stack(&options, is_in_place ? memcpy(to, from, stack) : from, runtime, to, &error),
        &error);
    if (memcmp(to, expected, frames * stack) != 0)
        fail_test("%s differs on %zu boards of %zux%zu", name.text, (size_t)options.count,
                  (size_t)options.width, (size_t)options.height);
    free(expected);
    free(from);
    free(to);
}

static model_rule rule_for_case(unsigned number, rng *random)
{
    return number % 4 == 0   ? MODEL_LIFE
           : number % 4 == 1 ? model_any_rule(random)
           : number % 8 < 7  ? model_generations_rule(random)
                             : model_long_range_rule(random, 2);
}

static void any_stack_steps_like_the_model(void **state)
{
    (void)state;
    static const uint64_t widths[] = {1,  2,  5,  7,  8,   9,   12,  16, 30,
                                      32, 33, 64, 65, 100, 128, 131, 520};
    rng random = {22};
    for (bg_isa isa = 0; next_isa(&isa);) {
        for (unsigned i = 0; i < 60; i++) {
            const model_rule rule = rule_for_case(i, &random);
            const uint64_t width = RNG_PICK(&random, widths) + 4 * (uint64_t)rule.range,
                           height = rng_between(&random, 1, 9) + 4 * (uint64_t)rule.range;
            const uint64_t most = i % 3 ? 1 + 12000 / width / height : 3;
            expect_like_model(SIZED(bg_stack_options, rng_between(&random, 1, most), width, height,
                                    .edges = i / 8 % 2 ? BG_EDGES_WRAP : BG_EDGES_DEAD,
                                    .generations = rng_between(&random, 0, 6),
                                    .every = rng_between(&random, 0, 2)),
                              rule, &SIZED(bg_runtime, .isa = isa), &random);
        }
    }
}

static void threads_share_many_boards_or_one_large_one(void **state)
{
    (void)state;
    rng random = {23};
    const bg_runtime runtime = SIZED(bg_runtime, .threads = 3);
    expect_like_model(
        SIZED(bg_stack_options, 9001, 16, 12, .edges = BG_EDGES_WRAP, .generations = 1), MODEL_LIFE,
        &runtime, &random);
    expect_like_model(
        SIZED(bg_stack_options, 1, 2100, 2001, .edges = BG_EDGES_DEAD, .generations = 1),
        MODEL_LIFE, &runtime, &random);
}

static void a_suffix_gives_another_surface(void **state)
{
    (void)state;
    bg_error error;
    const char *rule = "B3/S23:K12*,10";
    uint8_t cells[2][120] = {{[1] = 1, [14] = 1, [24] = 1, [25] = 1, [26] = 1}}, expected[120];
    const bg_rect area = {-6, -5, 12, 10};
    bg_world *world = world_from_text("x = 0, y = 0\n!", &SIZED(bg_world_options, .rule = rule));
    expect_ok(bg_world_set_states(world, &area, cells[0], 12, &error), &error);
    step_world(world, 50);
    expect_ok(bg_world_get_states(world, &area, expected, 12, &error), &error);
    expect_ok(bg_step_stack(&SIZED(bg_stack_options, 2, 12, 10, rule, .generations = 50), *cells,
                            NULL, *cells, &error),
              &error);
    assert_memory_equal(cells[0], expected, sizeof expected);
    assert_null(memchr(cells[1], 1, sizeof expected));
}

static void bad_stacks_are_refused(void **state)
{
    (void)state;
    bg_error error;
    uint8_t from[3 * 80] = {[2 * 80 + 3 * 10 + 7] = 4}, to[sizeof from];
    static const char *const rules[] = {"B3/S23", "B2/S/C4", "R2,C0,S2-3,B3,NM"};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        expect_failure(
            bg_step_stack(&SIZED(bg_stack_options, 3, 10, 8, rules[i]), from, NULL, to, &error),
            &error, BG_ERROR_ARGUMENT, "board 2 has 4 in row 3, column 7");
    expect_ok(bg_step_stack(&SIZED(bg_stack_options, 3, 10, 8, "B2/S/C5"), from, NULL, to, &error),
              &error);
    expect_ok(bg_step_stack(&SIZED(bg_stack_options, 0, 10, 8), NULL, NULL, NULL, &error), &error);
    expect_failure(bg_step_stack(&SIZED(bg_stack_options, 1, 0, 8), from, NULL, to, &error), &error,
                   BG_ERROR_ARGUMENT, "a width and a height");
    expect_failure(
        bg_step_stack(&SIZED(bg_stack_options, UINT64_MAX / 9, 10, 8), from, NULL, to, &error),
        &error, BG_ERROR_LIMIT, "more cells than");
}

static bool refuse(void *context, const bg_progress *progress)
{
    (void)context, (void)progress;
    return false;
}

static void an_endless_stack_can_be_cancelled(void **state)
{
    (void)state;
    static uint8_t cells[5000 * 64];
    const bg_runtime runtime = SIZED(bg_runtime, .threads = 2, .progress = refuse);
    for (uint64_t count = 1; count <= 5000; count += 4999)
        assert_int_equal(
            bg_step_stack(&SIZED(bg_stack_options, count, 8, 8, .generations = INT64_MAX), cells,
                          &runtime, cells, NULL),
            BG_CANCELLED);
}

static void a_child_of_fork_can_use_threads_too(void **state)
{
    (void)state;
    enum { BOARDS = 5000, SECONDS_FOR_A_HANG = 60 };
    static uint8_t cells[BOARDS * 256];
    const bg_stack_options options = SIZED(bg_stack_options, BOARDS, 16, 16, .generations = 100);
    const bg_runtime runtime = SIZED(bg_runtime, .threads = 2);
    assert_int_equal(bg_step_stack(&options, cells, &runtime, cells, NULL), BG_OK);
    const pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_FOR_A_HANG);
        _exit(bg_step_stack(&options, cells, &runtime, cells, NULL));
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_int_equal(bg_step_stack(&options, cells, &runtime, cells, NULL), BG_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(any_stack_steps_like_the_model),    TEST(threads_share_many_boards_or_one_large_one),
        TEST(a_suffix_gives_another_surface),    TEST(bad_stacks_are_refused),
        TEST(an_endless_stack_can_be_cancelled), TEST(a_child_of_fork_can_use_threads_too)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
