/* The pool against the general way through a soup, and against a world that knows no ships. */
#include "base/runtime.h"
#include "census/soups/search.h"
#include "support/objects.h"

#include <stdlib.h>

typedef struct tally {
    unsigned settled, handed_back;
} tally;

static void free_search(void *search)
{
    bg_soup_search_free(search);
    free(search);
}

static const char *list_codes(const bg_packer *codes)
{
    bg_object_table objects = BG_EMPTY_OBJECT_TABLE;
    assert_int_equal(bg_count_objects(&objects, codes, 0, NULL), BG_OK);
    const char *text = list_objects(bg_rank_objects(&objects), objects.count);
    bg_dictionary_free(&objects);
    return text;
}

static void expect_same_ash(bg_soup_search *search, uint64_t number, const bg_pool_outcome *pooled)
{
    bg_ash *ash = &search->ash;
    uint64_t lifespan, population;
    assert_int_equal(bg_make_soup(search->setup, number, &search->soup, NULL), BG_OK);
    const bg_figure soup = bg_figure_of(&search->soup);
    assert_int_equal(
        bg_run_until_settled(ash, soup, (bg_ash_limits){BG_SOUP_GENERATIONS, UINT64_MAX}, NULL),
        BG_OK);
    assert_true(ash->cycle > 0);
    assert_int_equal(bg_find_lifespan(ash, soup, &lifespan, &population, NULL), BG_OK);
    assert_true(lifespan <= pooled->generation);
    assert_int_equal(bg_name_ash(ash, NULL), BG_OK);
    assert_string_equal(list_codes(&pooled->codes), list_codes(&ash->codes));
}

static void expect_same_cells(bg_world *soup, bg_figure start, const bg_pool_outcome *pooled)
{
    const bg_rect before = summary_of(soup).bounding_box, box = bg_figure_box(start);
    step_world(soup, pooled->generation);
    assert_int_equal(bg_world_population(soup), pooled->cells.count);
    for (size_t i = 0; i < pooled->cells.count; i++) {
        const bg_point cell = pooled->cells.at[i];
        const bg_rect place = {cell.x - box.x + before.x, cell.y - box.y + before.y, 1, 1};
        uint8_t state = 0;
        assert_int_equal(bg_world_get_states(soup, &place, &state, 1, NULL), BG_OK);
        assert_int_equal(state, 1);
    }
}

static bg_soup_search *search_for(bg_census_options options, bg_isa isa, bool rule_explodes)
{
    bg_runtime *runtime = keep(calloc(1, sizeof *runtime), free);
    bg_soup_setup *setup = keep(calloc(1, sizeof *setup), free);
    assert_int_equal(
        bg_runtime_resolve(runtime, &SIZED(bg_runtime, .threads = 1, .isa = isa), NULL), BG_OK);
    assert_int_equal(bg_read_soup_setup(setup, &options, NULL), BG_OK);
    bg_soup_search *search = keep(calloc(1, sizeof *search), free_search);
    assert_int_equal(bg_soup_search_init(search, setup, rule_explodes, runtime, NULL), BG_OK);
    return search;
}

/* Every `stride`th soup is asked for, so that with more than 1 the pool must drop what it began. */
static tally check_soups(bg_census_options options, bg_isa isa, uint64_t stride)
{
    bg_soup_search *search = search_for(options, isa, false);
    tally seen = {0};
    for (uint64_t number = 0; number < options.soups; number += stride) {
        const bg_pool_outcome *pooled;
        assert_int_equal(bg_pool_run(&search->pool, number, options.soups, &pooled, NULL), BG_OK);
        seen.settled += pooled->has_settled;
        seen.handed_back += !pooled->has_settled;
        assert_int_equal(bg_make_soup(search->setup, number, &search->soup, NULL), BG_OK);
        if (pooled->has_settled)
            expect_same_ash(search, number, pooled);
        else
            expect_same_cells(soup_world(options, number), bg_figure_of(&search->soup), pooled);
    }
    return seen;
}

static void nearly_all_of_lifes_soups_settle_in_the_pool(void **state)
{
    (void)state;
    const tally seen = check_soups(SIZED(bg_census_options, .soups = 800), BG_ISA_AUTO, 1);
    assert_in_range(seen.handed_back, 1, 16);
    for (bg_isa isa = 0; next_isa(&isa);)
        assert_true(
            check_soups(SIZED(bg_census_options, .root = "isa", .soups = 30), isa, 1).settled > 25);
}

static void other_rules_and_soups_settle_there_or_are_handed_back(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"B36/S23", "C1"}, {"B3/S2-i34q", "C1"},   {"B2-a/S12", "C1"}, {"B368/S245", "C2_1"},
        {"B2/S34H", "C1"}, {"B3678/S34678", "C1"}, {"B3/S23", "D8_1"}, {"B3/S23", "1x256"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const tally seen = check_soups(
            SIZED(bg_census_options, .rule = cases[i][0], .symmetry = cases[i][1], .soups = 80),
            BG_ISA_AUTO, 1);
        assert_true(seen.settled > 0);
    }
    const tally exploding =
        check_soups(SIZED(bg_census_options, .rule = "B34/S34", .soups = 2), BG_ISA_AUTO, 1);
    assert_int_equal(exploding.handed_back, 2);
}

static void soups_may_be_skipped(void **state)
{
    (void)state;
    assert_true(check_soups(SIZED(bg_census_options, .soups = 100), BG_ISA_AUTO, 3).settled > 30);
}

/* The bound is set by hand, as if the pool had settled this soup after it had passed the limit. */
static void a_soup_that_is_given_up_on_its_second_run_has_no_lifespan(void **state)
{
    (void)state;
    bg_soup_search *search =
        search_for(SIZED(bg_census_options, .rule = "B2/S", .soups = 1), BG_ISA_AUTO, true);
    search->lifespan_bounds[search->totals.soups++] = 1000;
    assert_int_equal(bg_measure_longest(search, 0, 0, NULL), BG_OK);
    assert_int_equal(search->totals.longest_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(nearly_all_of_lifes_soups_settle_in_the_pool),
        TEST(other_rules_and_soups_settle_there_or_are_handed_back),
        TEST(soups_may_be_skipped),
        TEST(a_soup_that_is_given_up_on_its_second_run_has_no_lifespan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
