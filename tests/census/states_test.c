/* Objects with dying cells: their codes, and how they are told apart. */
#include "support/objects.h"

static bg_world *world_in(const char *rule, const char *text)
{
    return world_from_text(text, &SIZED(bg_world_options, .rule = rule));
}

static const bg_identity *identify_picture(model_rule rule, const char *picture)
{
    model *cells = new_model(64, 64, rule, false);
    model_draw(cells, 0, 0, picture);
    bg_world *world = world_in(model_name_rule(rule).text, "x = 0, y = 0\n!");
    add_model(world, cells);
    return identity_of(world, 1000);
}

static const model_rule brians_brain = {.births = 1 << 2, .states = 3};

/* The counts are those of apgsearch 5.43. */
static void a_census_has_apgsearchs_counts_and_codes(void **state)
{
    (void)state;
    const bg_census_result *result =
        census_of(SIZED(bg_census_options, .rule = "g3b3s23", .root = "benchseed", .soups = 20000));
    const char *objects = list_objects(result->objects, result->object_count);
    assert_int_equal(result->object_count, 30);
    expect_contains(objects, "24745 xs4_33, 14779 xs6_696, 11504 xs5_253, 3830 xs7_2596, "
                             "2805 xs8_6996, 397 xp3_318c, 367 xs6_356");
    expect_contains(objects, " 16 xq4_46bqs8_08,");
    expect_contains(objects, " 3 xq14_4ehrr4,");
}

static void expect_decoded(const char *rule, const char *code, const char *picture)
{
    const bg_world_options options = SIZED(bg_world_options, .rule = rule, .width = 3, .height = 2);
    expect_picture(world_from_text(code, &options), -1, -1, picture);
}

static void layers_count_the_generations_that_a_cell_has_left(void **state)
{
    (void)state;
    expect_decoded("/2/3", "xq1_03_3", "Bo/Bo");
    expect_decoded("/2/4", "xq1_w3_33_03", "CBo/CBo");
    expect_decoded("/2/6", "xq1_w3_33_03", "EDo/EDo");
}

/* Two live cells fly at the speed of light, and grow a tail with a row for each dying state. */
static void a_ship_with_every_state_comes_back_from_its_code(void **state)
{
    (void)state;
    static const unsigned counts[] = {3, 4, 5, 18, 129, 256};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        model_rule rule = brians_brain;
        rule.states = counts[i];
        const bg_identity *grown = identify_picture(rule, "oo/BB");
        assert_int_equal(grown->lifespan, counts[i] - 3);
        const char *code = grown->apgcode ? grown->apgcode : grown->objects[0].code;
        bg_world *ship = world_in(model_name_rule(rule).text, code);
        bg_full_count cells[256];
        assert_int_equal(bg_world_count_fully(ship, cells, COUNT_OF(cells), NULL), BG_OK);
        for (unsigned s = 1; s < counts[i]; s++)
            assert_int_equal(cells[s].low, 2);
        assert_string_equal(identity_of(ship, 0)->apgcode, code);
    }
}

static void the_same_places_in_other_states_are_another_pattern(void **state)
{
    (void)state;
    const bg_identity *found = identify_picture((model_rule){.states = 200}, "oB/CD");
    assert_int_equal(found->kind, BG_KIND_DIES);
    assert_int_equal(found->lifespan, 199);
    assert_int_equal(identify_picture(brians_brain, "oo/BB")->dy, -1);
    assert_int_equal(identify_picture(brians_brain, "BB/oo")->dy, 1);
}

/* The lone cell dies, so that the pattern is not periodic as a whole. */
static void ships_that_only_touch_by_their_tails_are_two(void **state)
{
    (void)state;
    assert_string_equal(objects_of(identify_picture(brians_brain, "oo/BB/BB/oo/......o")),
                        "2 xq1_03_3");
    assert_string_equal(objects_of(identify_picture(brians_brain, "oo/BB/./oo/BB/././././....o")),
                        "2 xq1_03_3");
}

static void a_code_with_a_state_that_the_rule_lacks_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"B2/S", "xq1_03_3", "at least 3 states, but the rule has 2"},
        {"/2/3", "xq1_w3_33_03", "at least 4 states, but the rule has 3"},
        {"/2/256", "xp3_0_1_1_1_1_1_1_1_1_1", "at least 258 states"},
        {"/2/9", "xq1_3_3", "the number 3"},
        {"/2/9", "xq1_3_0_03", "the number 4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bg_world *world;
        bg_error error;
        expect_failure(bg_world_load(&SIZED(bg_pattern, .name = cases[i][1]),
                                     &SIZED(bg_world_options, .rule = cases[i][0]), NULL, &world,
                                     &error),
                       &error, BG_ERROR_INPUT, cases[i][2]);
    }
}

static void only_still_lifes_keep_their_common_names(void **state)
{
    (void)state;
    assert_string_equal(bg_object_name("xs4_33", "23/3/3"), "block");
    assert_null(bg_object_name("xp2_7", "23/3/3"));
    assert_null(bg_object_name("xq4_153", "Bosco"));
}

static bool stop_at_once(void *context, const bg_progress *progress)
{
    (void)progress;
    return ++*(unsigned *)context < 2;
}

/* Soup 2 grows for ever. */
static void an_exploding_soup_can_be_interrupted(void **state)
{
    (void)state;
    unsigned calls = 0;
    bg_error error;
    bg_census_result *result = NULL;
    const bg_status status =
        bg_census(&SIZED(bg_census_options, .rule = "/2/3", .first = 2, .soups = 1),
                  &SIZED(bg_runtime, .threads = 1, .progress = stop_at_once, .context = &calls),
                  &result, &error);
    const uint64_t soups = result ? result->soups : 0;
    bg_census_result_free(result);
    expect_failure(status, &error, BG_CANCELLED, "interrupted");
    assert_int_equal(soups, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_census_has_apgsearchs_counts_and_codes),
        TEST(layers_count_the_generations_that_a_cell_has_left),
        TEST(a_ship_with_every_state_comes_back_from_its_code),
        TEST(the_same_places_in_other_states_are_another_pattern),
        TEST(ships_that_only_touch_by_their_tails_are_two),
        TEST(a_code_with_a_state_that_the_rule_lacks_is_refused),
        TEST(only_still_lifes_keep_their_common_names),
        TEST(an_exploding_soup_can_be_interrupted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
