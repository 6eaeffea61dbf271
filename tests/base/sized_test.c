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

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_unset_size_is_refused),
        TEST(fields_that_an_older_caller_lacks_take_their_defaults),
        TEST(a_newer_caller_is_refused_only_if_it_sets_a_new_field),
        TEST(a_result_stops_at_an_older_callers_size),
        TEST(a_newer_callers_extra_results_are_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
