/* Callers compiled against older and newer headers, whose structs have other sizes. */
#include "support/worlds.h"

static void an_unset_size_is_refused(void **state)
{
    (void)state;
    bg_world_options options = {.width = 8, .height = 8};
    bg_error error;
    expect_failure(bg_world_check(&options, NULL, &error), &error, BG_ERROR_ARGUMENT,
                   "struct_size");
    options.struct_size = SIZE_MAX;
    expect_failure(bg_world_check(&options, NULL, &error), &error, BG_ERROR_ARGUMENT,
                   "struct_size");
}

static void fields_that_an_older_caller_lacks_take_their_defaults(void **state)
{
    (void)state;
    const bg_world_options options = {.struct_size = offsetof(bg_world_options, edges),
                                      .width = 8,
                                      .height = 8,
                                      .edges = BG_EDGES_DEAD};
    assert_string_equal(info_of(world_from_text("o!", &options)).topology, "T8,8");
}

static void a_newer_caller_is_refused_only_if_it_sets_a_new_field(void **state)
{
    (void)state;
    struct {
        bg_world_options known;
        uint64_t added;
    } newer = {{.struct_size = sizeof newer, .width = 8, .height = 8}, 0};
    bg_error error;
    expect_ok(bg_world_check(&newer.known, NULL, &error), &error);
    newer.added = 1;
    expect_failure(bg_world_check(&newer.known, NULL, &error), &error, BG_ERROR_UNSUPPORTED,
                   "newer");
}

static bg_world *three_cells(void)
{
    return world_from_text("3o!", &SIZED(bg_world_options, .width = 8, .height = 8));
}

static void a_result_stops_at_an_older_callers_size(void **state)
{
    (void)state;
    bg_world_summary summary = {.struct_size = offsetof(bg_world_summary, digest), .digest = 77};
    bg_world_summarize(three_cells(), &summary);
    assert_int_equal(summary.struct_size, offsetof(bg_world_summary, digest));
    assert_int_equal(summary.population, 3);
    assert_int_equal(summary.digest, 77);
}

static void a_newer_callers_extra_results_are_zero(void **state)
{
    (void)state;
    struct {
        bg_world_info known;
        uint64_t added;
    } newer = {{.struct_size = sizeof newer}, 77};
    bg_world_describe(three_cells(), &newer.known);
    assert_int_equal(newer.known.width, 8);
    assert_int_equal(newer.added, 0);
}

static void a_caller_of_the_first_release_sees_only_its_engines(void **state)
{
    (void)state;
    const bg_world *worlds[] = {
        world_from_text("3o!", &SIZED(bg_world_options, .engine = BG_ENGINE_HASH)),
        world_from_text("3o!", &SIZED(bg_world_options, .rule = "Bosco")),
        world_from_text(
            "3o!", &SIZED(bg_world_options, .width = 8, .height = 8, .engine = BG_ENGINE_DENSE))};
    const bg_engine real[] = {BG_ENGINE_HASH, BG_ENGINE_RANGE, BG_ENGINE_DENSE},
                    seen[] = {BG_ENGINE_TILES, BG_ENGINE_TILES, BG_ENGINE_DENSE};
    for (size_t i = 0; i < COUNT_OF(real); i++) {
        bg_world_info older = {.struct_size = offsetof(bg_world_info, states)};
        bg_world_describe(worlds[i], &older);
        assert_int_equal(older.engine, seen[i]);
        assert_int_equal(info_of(worlds[i]).engine, real[i]);
    }
}

/* Such a caller has a table of six kinds, and may take a code to mean that the pattern repeats. */
static void a_caller_of_the_first_release_sees_growth_as_unsettled(void **state)
{
    (void)state;
    bg_world *switch_engine = world_from_text("6bo$4bob2o$4bobo$4bo$2bo$obo!", NULL);
    bg_identity *found;
    bg_error error;
    expect_ok(bg_identify(switch_engine, 1000000, &found, &error), &error);
    const bg_identity copy = *found;
    bg_identity_free(found);
    assert_int_equal(copy.kind, BG_KIND_UNSETTLED);
    assert_int_equal(copy.growth, BG_GROWTH_LINEAR);
    assert_null(copy.apgcode);
    assert_int_equal(copy.period + copy.object_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_unset_size_is_refused),
        TEST(fields_that_an_older_caller_lacks_take_their_defaults),
        TEST(a_newer_caller_is_refused_only_if_it_sets_a_new_field),
        TEST(a_result_stops_at_an_older_callers_size),
        TEST(a_newer_callers_extra_results_are_zero),
        TEST(a_caller_of_the_first_release_sees_only_its_engines),
        TEST(a_caller_of_the_first_release_sees_growth_as_unsettled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
