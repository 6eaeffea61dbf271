/* HashLife against the model, the tile engine and arithmetic. */
#include "support/rules.h"
#include "support/trees.h"
#include "world/world.h"

#include <string.h>

#define FARTHEST (INT64_C(1) << 61)

static model_rule rule_for_the_plane(rng *random)
{
    model_rule rule = any_range_1_rule(random);
    if (rule.states > 2) {
        rule.births &= ~1U;
        rule.table[0] &= ~UINT64_C(1);
    }
    return rule;
}

static bool has_live_background(const model_rule *rule, uint64_t generation)
{
    return model_next(rule, 0) && (model_next(rule, 511) || generation % 2 == 1);
}

/* Between true states and those on the plane, which tell where cells differ from the background. */
static void flip_with_background(model *cells, uint64_t generation)
{
    const bool flips = has_live_background(&cells->rule, generation);
    for (size_t i = 0; flips && i < cells->area.width * cells->area.height; i++)
        cells->cells[i] ^= 1;
}

static bg_world *empty_tree_for(const model *cells, const bg_runtime *runtime)
{
    const model_rule_name rule = model_name_rule(cells->rule);
    const bg_world_options options =
        SIZED(bg_world_options, .rule = rule.text, .engine = BG_ENGINE_HASH);
    bg_world *world = NULL;
    bg_error error;
    expect_ok(bg_world_create(&options, runtime, &world, &error), &error);
    return keep_world(world);
}

/* The model is a torus round which nothing has time to travel. */
static void check_against_model(model_rule rule, const bg_runtime *runtime, rng *random)
{
    enum { SOUP = 24, STEPS = 3, LONGEST_STEP = 19, MARGIN = STEPS * LONGEST_STEP };
    model *cells = new_model(SOUP + 2 * MARGIN, SOUP + 2 * MARGIN, rule, true);
    model *soup = new_model(SOUP, SOUP, rule, false);
    model_scatter(soup, random, 40);
    for (uint64_t y = 0; y < SOUP; y++)
        memcpy(model_cell(cells, MARGIN, MARGIN + y), model_cell(soup, 0, y), SOUP);
    bg_world *world = empty_tree_for(cells, runtime);
    add_model(world, soup);
    for (int i = 0; i < STEPS; i++) {
        const uint64_t generations = rng_between(random, 1, LONGEST_STEP);
        flip_with_background(cells, info_of(world).generation);
        model_step(cells, generations);
        step_world(world, generations);
        flip_with_background(cells, info_of(world).generation);
        expect_world_equals(world, cells);
    }
    assert_int_equal(info_of(world).engine, BG_ENGINE_HASH);
}

static void any_rule_steps_like_the_model(void **state)
{
    (void)state;
    rng random = {17};
    for (bg_isa isa = BG_ISA_AUTO; next_isa(&isa);)
        for (int i = 0; i < 10; i++)
            check_against_model(i ? rule_for_the_plane(&random) : MODEL_LIFE,
                                &SIZED(bg_runtime, .isa = isa), &random);
}

static void step_both(bg_world *tree, bg_world *tiles, uint64_t generations)
{
    step_world(tree, generations);
    step_world(tiles, generations);
    expect_same_summary(tree, tiles);
}

/* Equal steps in a row reuse what the last one has left, and unequal ones must not. */
static void check_against_tiles(const char *rule, const bg_runtime *runtime, rng *random)
{
    const uint64_t side = rng_between(random, 8, 140);
    bg_world *tree = soup_on(BG_ENGINE_HASH, rule, side, runtime);
    bg_world *tiles = soup_on(BG_ENGINE_TILES, rule, side, NULL);
    for (uint64_t i = 0, generations = 1; i < 7; i++) {
        if (rng_next(random) % 3)
            generations = rng_between(random, 1, UINT64_C(2) << rng_between(random, 0, 6));
        step_both(tree, tiles, generations);
    }
}

static void digests_are_those_of_tiles(void **state)
{
    (void)state;
    static const char *const rules[] = {
        "B3/S23",  "B36/S23", "B3/S2-i34q",      "B2/S34H", "B2/S013V", "B03/S23",  "B01/S2V",
        "B02/S3H", "/2/3",    "B0123478/S34678", "345/2/4", "23/3/256", "B2a/S12/7"};
    rng random = {2};
    bg_isa isa = BG_ISA_AUTO;
    for (size_t i = 0; i < 3 * COUNT_OF(rules); i++) {
        const model_rule_name any = model_name_rule(rule_for_the_plane(&random));
        isa = next_isa(&isa) ? isa : BG_ISA_AUTO;
        check_against_tiles(i < COUNT_OF(rules) ? rules[i] : any.text,
                            &SIZED(bg_runtime, .isa = isa, .no_jit = i % 7 == 6), &random);
    }
}

/* The run without a limit shows how many times over the memory has been filled. */
static void collecting_garbage_changes_no_cell(void **state)
{
    (void)state;
    enum { LIMIT = 400 << 10, SIDE = 150 };
    /* The last two have B0, with a background that stays and one that alternates. */
    static const struct {
        const char *rule;
        uint64_t last_step;
    } runs[] = {
        {"B45/S1234", 2701}, {"01234/4567/3", 2701}, {"B01238/S0125678", 2701}, {"B03/S23", 401}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const char *rule = runs[i].rule;
        const uint64_t steps[] = {1, 133, 64, 64, runs[i].last_step};
        bg_world *tight =
            soup_on(BG_ENGINE_HASH, rule, SIDE, &SIZED(bg_runtime, .max_memory = LIMIT));
        bg_world *roomy = soup_on(BG_ENGINE_HASH, rule, SIDE, NULL);
        bg_world *tiles = soup_on(BG_ENGINE_TILES, rule, SIDE, NULL);
        for (size_t s = 0; s < COUNT_OF(steps); s++) {
            step_both(tight, tiles, steps[s]);
            step_world(roomy, steps[s]);
            assert_in_range(tight->board->bytes, 1, LIMIT);
        }
        expect_same_summary(roomy, tiles);
        assert_in_range(roomy->board->bytes, 3 * LIMIT, UINT32_MAX);
    }
}

static void a_pattern_that_outgrows_the_memory_stays_whole(void **state)
{
    (void)state;
    bg_world *tree = soup_on(BG_ENGINE_HASH, "B2/S", 40, &SIZED(bg_runtime, .max_memory = 1 << 18));
    bg_world *tiles = soup_on(BG_ENGINE_TILES, "B2/S", 40, NULL);
    bg_error error;
    expect_failure(bg_world_step(tree, 100000, &error), &error, BG_ERROR_MEMORY, "256 KiB");
    assert_in_range(info_of(tree).generation, 100, 2000);
    step_world(tiles, info_of(tree).generation);
    expect_same_summary(tree, tiles);
    save_world(tree, "last.mc");
    expect_same_summary(world_from_file("last.mc", NULL), tiles);
}

typedef struct interrupter {
    uint64_t last_done;
    int left;
} interrupter;

/* A report that repeats the one before comes from within a jump. */
static bool interrupt_a_jump(void *context, const bg_progress *progress)
{
    interrupter *self = context;
    if (strcmp(progress->task, "stepping") != 0)
        return true;
    const bool stops = progress->done == self->last_done && self->left > 0;
    self->left -= stops;
    self->last_done = stops ? UINT64_MAX : progress->done;
    return !stops;
}

static void a_jump_can_be_cancelled_and_taken_again(void **state)
{
    (void)state;
    enum { GENERATIONS = 3001, INTERRUPTIONS = 2 };
    interrupter user = {UINT64_MAX, INTERRUPTIONS};
    bg_world *tree = soup_on(BG_ENGINE_HASH, "B3/S23", 1200,
                             &SIZED(bg_runtime, .progress = interrupt_a_jump, .context = &user));
    bg_world *tiles = soup_on(BG_ENGINE_TILES, "B3/S23", 1200, NULL);
    for (int i = 0; i < INTERRUPTIONS; i++) {
        bg_error error;
        expect_failure(bg_world_step(tree, GENERATIONS - info_of(tree).generation, &error), &error,
                       BG_CANCELLED, "interrupted while stepping");
        step_world(tiles, info_of(tree).generation - info_of(tiles).generation);
        expect_same_summary(tree, tiles);
    }
    step_both(tree, tiles, GENERATIONS - info_of(tree).generation);
}

/* Sets the states in a random area, or else brings some of its cells to life. */
static void edit_both(bg_world *world, model *cells, bool only_adds, rng *random)
{
    model *patch =
        new_model(rng_between(random, 1, 99), rng_between(random, 1, 99), cells->rule, false);
    const uint64_t left = rng_between(random, 0, 100), top = rng_between(random, 0, 100);
    patch->area.x = cells->area.x + (int64_t)left;
    patch->area.y = cells->area.y + (int64_t)top;
    patch->rule.states = only_adds ? 0 : patch->rule.states;
    model_scatter(patch, random, (unsigned)rng_between(random, 0, 2) * 30);
    for (uint64_t y = 0; y < patch->area.height; y++)
        for (uint64_t x = 0; x < patch->area.width; x++)
            if (!only_adds || *model_cell(patch, x, y))
                *model_cell(cells, left + x, top + y) = *model_cell(patch, x, y);
    bg_error error;
    if (only_adds)
        add_model(world, patch);
    else
        expect_ok(bg_world_set_states(world, &patch->area, patch->cells, patch->area.width, &error),
                  &error);
}

/* Nothing is born under these rules, so the cells stay on the model's board. */
static void cells_can_be_set_between_steps(void **state)
{
    (void)state;
    static const unsigned states[] = {0, 3, 9, 256};
    rng random = {3};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        model *cells = new_model(200, 200, (model_rule){0, 0x1E, .states = states[i]}, false);
        bg_world *world = empty_tree_for(cells, NULL);
        for (int round = 0; round < 8; round++) {
            edit_both(world, cells, round % 2, &random);
            expect_world_equals(world, cells);
            step_world(world, 1);
            model_step(cells, 1);
        }
        bg_error error;
        memset(cells->cells, 0, cells->area.width * cells->area.height);
        expect_ok(bg_world_set_states(world, &cells->area, cells->cells, 200, &error), &error);
        step_world(world, 1000);
        expect_world_equals(world, cells);
    }
}

static void cells_can_be_set_in_the_corners_of_the_plane(void **state)
{
    (void)state;
    bg_world *tree = world_from_text(full_tree(40), NULL);
    for (int corner = 0; corner < 4; corner++) {
        const bg_rect area = {corner % 2 ? FARTHEST - 2 : -FARTHEST,
                              corner / 2 ? FARTHEST - 2 : -FARTHEST, 2, 2};
        uint8_t block[] = {1, 1, 1, 1}, found[4];
        bg_error error;
        expect_ok(bg_world_set_states(tree, &area, block, 2, &error), &error);
        expect_ok(bg_world_get_states(tree, &area, found, 2, &error), &error);
        assert_memory_equal(found, block, sizeof block);
    }
    assert_string_equal(full_count_of(tree, 0), "1208925819614629174706192"); /* 2^80 + 16 */
    step_world(tree, 1);
    /* The square leaves its corners, and a line along each side. */
    assert_int_equal(bg_world_population(tree), 16 + 4 + 4 * ((UINT64_C(1) << 40) - 2));
    const bg_rect box = bg_world_bounds(tree);
    assert_memory_equal(&box, (&(bg_rect){-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST}),
                        sizeof box);
}

static bg_world *copy_of(bg_world *world)
{
    bg_world *copy = NULL;
    bg_error error;
    expect_ok(bg_world_copy(world, &copy, &error), &error);
    return keep_world(copy);
}

static void a_copy_goes_on_by_itself(void **state)
{
    (void)state;
    static const char *const rules[] = {"B3/S23", "B03/S23", "345/2/40"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        bg_world *tree = soup_on(BG_ENGINE_HASH, rules[i], 70, NULL);
        bg_world *tiles = soup_on(BG_ENGINE_TILES, rules[i], 70, NULL);
        step_both(tree, tiles, 33);
        bg_world *copy = copy_of(tree);
        step_both(tree, copy_of(tiles), 50);
        step_both(copy, tiles, 21);
        assert_int_equal(info_of(copy).engine, BG_ENGINE_HASH);
    }
    assert_string_equal(full_count_of(copy_of(world_from_text(full_tree(40), NULL)), 0),
                        "1208925819614629174706176");
}

/* Where a glider that flies `towards` a corner of the plane is, having started at `start`. */
static bg_rect glider_box(const char *picture, bg_point towards, bg_point start,
                          uint64_t generation)
{
    model *cells = new_model(16, 16, MODEL_LIFE, false);
    model_draw(cells, 0, 0, picture);
    model_step(cells, generation % 4);
    const bg_rect box = model_bounding_box(cells);
    const int64_t periods = (int64_t)(generation / 4);
    return (bg_rect){start.x + box.x + towards.x * periods, start.y + box.y + towards.y * periods,
                     box.width, box.height};
}

static bool is_on_the_plane(bg_rect box)
{
    return box.x >= -FARTHEST && box.y >= -FARTHEST && box.x + (int64_t)box.width <= FARTHEST &&
           box.y + (int64_t)box.height <= FARTHEST;
}

static void a_glider_flies_to_the_last_cell_of_the_plane(void **state)
{
    (void)state;
    enum { HEAD_START = 1001 };
    static const struct {
        const char *picture;
        bg_point towards, start;
    } flights[] = {{".o/..o/ooo", {1, 1}, {HEAD_START, 0}},
                   {".o/..o/ooo", {1, 1}, {0, HEAD_START}},
                   {"ooo/o/.o", {-1, -1}, {-HEAD_START, 0}},
                   {"ooo/o/.o", {-1, -1}, {0, -HEAD_START}}};
    for (size_t i = 0; i < COUNT_OF(flights); i++) {
        const bg_point towards = flights[i].towards, start = flights[i].start;
        model *glider = new_model(3, 3, MODEL_LIFE, false);
        model_draw(glider, -1, -1, flights[i].picture);
        glider->area = (bg_rect){start.x, start.y, 3, 3};
        bg_world *world = empty_tree_for(glider, NULL);
        add_model(world, glider);
        uint64_t last = 4 * (uint64_t)(FARTHEST - HEAD_START - 5);
        while (is_on_the_plane(glider_box(flights[i].picture, towards, start, last + 1)))
            last++;
        bg_error error;
        expect_failure(bg_world_step(world, INT64_MAX, &error), &error, BG_ERROR_LIMIT, "2^61");
        assert_int_equal(info_of(world).generation, last);
        const bg_rect box = bg_world_bounds(world),
                      expected = glider_box(flights[i].picture, towards, start, last);
        assert_memory_equal(&box, &expected, sizeof box);
        assert_int_equal(bg_world_population(world), 5);
    }
}

static void a_blinker_reaches_the_last_generation(void **state)
{
    (void)state;
    bg_world *world = world_from_text("3o!", ON_HASH);
    bg_error error;
    step_world(world, INT64_MAX);
    expect_picture(world, 1, -1, "o/o/o");
    expect_failure(bg_world_step(world, 1, &error), &error, BG_ERROR_LIMIT, "2^63 - 1");
    assert_int_equal(info_of(world).generation, INT64_MAX);
}

static void a_square_grows_past_2_to_the_64_cells(void **state)
{
    (void)state;
    static const struct {
        int64_t generation;
        const char *population;
    } stages[] = {{(INT64_C(1) << 31) - 1, "18446744065119617025"},
                  {INT64_C(1) << 31, "18446744082299486209"},
                  {INT64_C(5000000000), "100000000020000000001"},
                  {FARTHEST - 1, "21267647932558653957237540927630737409"}};
    bg_world *world = world_from_text(GROWING_SQUARE, ON_HASH);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        const int64_t g = stages[i].generation;
        const uint64_t side = 2 * (uint64_t)g + 1;
        step_world(world, (uint64_t)g - info_of(world).generation);
        const bg_world_summary summary = summary_of(world);
        assert_string_equal(full_count_of(world, 0), stages[i].population);
        assert_string_equal(full_count_of(world, 1), stages[i].population);
        assert_int_equal(summary.population, i == 0 ? side * side : UINT64_MAX);
        assert_memory_equal(&summary.bounding_box, (&(bg_rect){-g, -g, side, side}),
                            sizeof(bg_rect));
        assert_true(summary.lacks_digest);
    }
}

static void states_are_counted_past_2_to_the_64(void **state)
{
    (void)state;
    bg_world *world = world_from_text(dying_tree(40), NULL);
    bg_full_count counts[6];
    bg_error error;
    step_world(world, 1);
    expect_ok(bg_world_count_fully(world, counts, COUNT_OF(counts), &error), &error);
    static const uint64_t high_words[] = {1 << 16, 0, 1 << 14, 1 << 14, 1 << 15, 0};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_int_equal(counts[i].high, high_words[i]);
        assert_int_equal(counts[i].low, 0);
    }
    assert_string_equal(counts[4].text, "604462909807314587353088");
    expect_failure(bg_world_count_fully(world, counts, 0, &error), &error, BG_ERROR_ARGUMENT,
                   "from 1 to 256");
    step_world(world, 3);
    assert_string_equal(full_count_of(world, 0), "0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(any_rule_steps_like_the_model),
        TEST(digests_are_those_of_tiles),
        TEST(collecting_garbage_changes_no_cell),
        TEST(a_pattern_that_outgrows_the_memory_stays_whole),
        TEST(a_jump_can_be_cancelled_and_taken_again),
        TEST(cells_can_be_set_between_steps),
        TEST(cells_can_be_set_in_the_corners_of_the_plane),
        TEST(a_copy_goes_on_by_itself),
        TEST(a_glider_flies_to_the_last_cell_of_the_plane),
        TEST(a_blinker_reaches_the_last_generation),
        TEST(a_square_grows_past_2_to_the_64_cells),
        TEST(states_are_counted_past_2_to_the_64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
