/* Endless growth: its names against apgsearch's, and the objects beside it against plain running.
 */
#include "support/objects.h"

#include <string.h>

#define BENCHSEED(...) SIZED(bg_census_options, .root = "benchseed", __VA_ARGS__)
#define BLOCK_LAYING "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
#define GLIDER_PRODUCING "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"

static uint64_t count_of(const bg_object_count *objects, size_t count, const char *code)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(objects[i].code, code) == 0)
            return objects[i].count;
    return 0;
}

static uint64_t found_in(const bg_census_result *result, const char *code)
{
    return count_of(result->objects, result->object_count, code);
}

static void soups_with_switch_engines_have_apgsearchs_names(void **state)
{
    (void)state;
    const bg_census_result *one = census_of(BENCHSEED(.first = 194768, .soups = 1));
    assert_int_equal(found_in(one, GLIDER_PRODUCING), 1);
    assert_true(found_in(one, "xs4_33") > 0);
    assert_int_equal(one->unsettled_count + one->longest_count, 0);
    /* At generation 7,680 their sparks lie apart from them. */
    assert_int_equal(found_in(census_of(BENCHSEED(.first = 356439, .soups = 1)), BLOCK_LAYING), 1);
    assert_int_equal(found_in(census_of(BENCHSEED(.first = 1715945, .soups = 1)), GLIDER_PRODUCING),
                     1);
    const bg_census_result *four =
        census_of(BENCHSEED(.symmetry = "C4_1", .first = 86018, .soups = 1));
    assert_int_equal(found_in(four, BLOCK_LAYING), 4);
}

static void highlifes_replicators_are_counted_once_in_a_soup(void **state)
{
    (void)state;
    const bg_census_result *result = census_of(BENCHSEED(.rule = "B36/S23", .soups = 330));
    assert_int_equal(found_in(result, "zz_REPLICATOR"), 3);
    assert_int_equal(result->unsettled_count, 0);
}

/* It lasts for more than twice as long as it takes to see growth, and gains cells all that time. */
static void a_long_lived_soup_is_not_taken_for_growth(void **state)
{
    (void)state;
    const bg_census_result *result = census_of(BENCHSEED(.first = 66846, .soups = 1));
    assert_int_equal(result->longest[0].lifespan, 17617);
    for (size_t i = 0; i < result->object_count; i++)
        assert_int_equal(result->objects[i].code[0], 'x');
}

static const bg_identity *growth_of(const char *cells, const char *rule)
{
    return identity_of(world_from_text(cells, &SIZED(bg_world_options, .rule = rule)), 10000);
}

static void each_kind_of_growth_is_told_apart(void **state)
{
    (void)state;
    assert_int_equal(growth_of("2b3o$bo2bo$o3bo$o2bo$3o!", "B36/S23")->growth,
                     BG_GROWTH_REPLICATOR);
    assert_int_equal(growth_of("o!", "B13/S13V")->growth, BG_GROWTH_REPLICATOR);
    assert_int_equal(growth_of("o!", "B1/S012345678")->growth, BG_GROWTH_QUADRATIC);
    assert_int_equal(growth_of("3o$obo$2o!", "B2/S")->growth, BG_GROWTH_EXPLOSIVE);
}

static void an_explosion_has_the_same_name_however_long_we_would_wait(void **state)
{
    (void)state;
    const bg_world_options options = SIZED(bg_world_options, .rule = "B3/S012345678");
    assert_int_equal(identity_of(world_from_text("b2o$2o$bo$4o!", &options), 1000000)->growth,
                     BG_GROWTH_EXPLOSIVE);
}

#define GUN                                                                                        \
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"        \
    "11bo3bo$12b2o"

static void the_objects_beside_a_gun_are_counted_but_not_its_stream(void **state)
{
    (void)state;
    const bg_identity *alone = growth_of(GUN "!", NULL),
                      *found = growth_of(GUN "30$3o5b2o$8b2o9$bo$o$3o!", NULL);
    assert_int_equal(alone->period, 30);
    assert_string_equal(list_objects(found->objects, found->object_count),
                        text_of("1 xp2_7, 1 xq4_153, 1 xs4_33, 1 %s", alone->apgcode));
}

static const bg_census_result *census_with_warnings(const char *rule, const char **warnings)
{
    bg_error error;
    bg_census_result *result = NULL;
    const bg_runtime runtime = collecting_warnings(warnings);
    expect_ok(bg_census(&BENCHSEED(.rule = rule, .soups = 2), &runtime, &result, &error), &error);
    return keep(result, (void (*)(void *))bg_census_result_free);
}

static void a_rule_that_explodes_is_said_to(void **state)
{
    (void)state;
    static const char *const rules[] = {"B2/S", "B1/S1", "B34/S34", "B3/S012345678"};
    const char *warnings;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        const bg_census_result *result = census_with_warnings(rules[i], &warnings);
        expect_contains(warnings, text_of("%s explodes", rules[i]));
        assert_string_equal(list_objects(result->objects, result->object_count), "2 zz_EXPLOSIVE");
    }
    static const char *const tame[] = {"B3/S23", "B36/S23", "B3678/S34678", "B2-a/S12"};
    for (size_t i = 0; i < COUNT_OF(tame); i++) {
        census_with_warnings(tame[i], &warnings);
        assert_string_equal(warnings, "");
    }
}

static const char *entries_of(bg_census_options options)
{
    const bg_census_result *result = census_of(options);
    for (size_t i = 0; i < result->object_count; i++)
        assert_int_equal(result->objects[i].code[0], 'x');
    return list_objects(result->soup_entries, result->soup_entry_count);
}

static void whole_soups_have_apgsearchs_entries(void **state)
{
    (void)state;
    assert_string_equal(entries_of(BENCHSEED(.symmetry = "C4_1", .first = 950, .soups = 250)),
                        "1 megasized_37h, 1 megasized_45h");
    assert_string_equal(entries_of(BENCHSEED(.symmetry = "D8_4", .first = 225320, .soups = 1)),
                        "1 messless_5h");
    /* Catagolue's predecessor of Lidka. */
    assert_string_equal(entries_of(SIZED(bg_census_options, .root = "l_xsQF3KKe8cgm",
                                         .first = 3386587, .soups = 1)),
                        "1 methuselah_29k");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(soups_with_switch_engines_have_apgsearchs_names),
        TEST(highlifes_replicators_are_counted_once_in_a_soup),
        TEST(a_long_lived_soup_is_not_taken_for_growth),
        TEST(each_kind_of_growth_is_told_apart),
        TEST(an_explosion_has_the_same_name_however_long_we_would_wait),
        TEST(the_objects_beside_a_gun_are_counted_but_not_its_stream),
        TEST(a_rule_that_explodes_is_said_to),
        TEST(whole_soups_have_apgsearchs_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
