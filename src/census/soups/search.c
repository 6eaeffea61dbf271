/* An exact lifespan takes a second run and a bisection, but only the few longest are reported. The
 * generation at which a soup was proved to have settled is an upper bound on its lifespan, so only
 * the soups whose bound could reach the list are run again. */
#include "census/soups/search.h"

#include <inttypes.h>
#include <stdio.h>

/* Catagolue's thresholds for its entries for whole soups. */
enum { METHUSELAH = 25000, MESSLESS = 500, MEGASIZED = 3000 };

static bg_status make_soup(const void *setup, uint64_t number, bg_points *cells, bg_error *error)
{
    return bg_make_soup(setup, number, cells, error);
}

bg_status bg_soup_search_init(bg_soup_search *search, const bg_soup_setup *setup,
                              bool rule_explodes, const bg_runtime *runtime, bg_error *error)
{
    *search = (bg_soup_search){.setup = setup, .totals = BG_EMPTY_TOTALS};
    BG_TRY(bg_ash_init(&search->ash, &setup->rule, runtime, error));
    search->ash.expects_explosions = rule_explodes;
    return bg_pool_init(&search->pool, &search->ash.catalogue, make_soup, setup, error);
}

void bg_soup_search_free(bg_soup_search *search)
{
    bg_pool_free(&search->pool);
    bg_ash_free(&search->ash);
    bg_dictionary_free(&search->totals.objects);
    bg_points_free(&search->soup);
}

/* Goes on from where the pool has handed the soup back, or if `handed` is NULL from the start. */
static bg_status run_soup(bg_soup_search *search, uint64_t number, const bg_pool_outcome *handed,
                          bg_error *error)
{
    const bg_ash_limits limits = {BG_SOUP_GENERATIONS, search->ash.expects_explosions
                                                           ? BG_EXPLODING_POPULATION
                                                           : BG_SOUP_POPULATION};
    BG_TRY(bg_make_soup(search->setup, number, &search->soup, error));
    const bg_figure start = bg_figure_of(&search->soup);
    return handed ? bg_continue_until_settled(&search->ash, start, bg_figure_of(&handed->cells),
                                              handed->generation, limits, error)
                  : bg_run_until_settled(&search->ash, start, limits, error);
}

/* From a bound on the lifespan, and the population in any phase of the ash. */
static bool may_earn_entry(const bg_soup_search *search, uint64_t lifespan, uint64_t population)
{
    return bg_is_life(&search->setup->rule) &&
           (lifespan >= (population ? METHUSELAH : MESSLESS) || population >= MEGASIZED * 2 / 3);
}

static bg_status add_entry(bg_soup_search *search, const char *kind, uint64_t figure, uint64_t unit,
                           uint64_t soup, bg_error *error)
{
    char code[48];
    snprintf(code, sizeof code, "%s_%" PRIu64 "%c", kind, figure / unit, unit == 100 ? 'h' : 'k');
    return bg_count_object(&search->totals.objects, code, soup, error);
}

/* For the soup that has just settled as ash. */
static bg_status measure_lifespan(bg_soup_search *search, uint64_t soup, bg_error *error)
{
    uint64_t lifespan, population;
    BG_TRY(
        bg_find_lifespan(&search->ash, bg_figure_of(&search->soup), &lifespan, &population, error));
    bg_totals_add_lifespan(&search->totals, (bg_soup_lifespan){soup, lifespan});
    if (!bg_is_life(&search->setup->rule))
        return BG_OK;
    if (lifespan >= METHUSELAH)
        BG_TRY(add_entry(search, "methuselah", lifespan, 1000, soup, error));
    if (population == 0 && lifespan >= MESSLESS)
        BG_TRY(add_entry(search, "messless", lifespan, 100, soup, error));
    return population >= MEGASIZED ? add_entry(search, "megasized", population, 100, soup, error)
                                   : BG_OK;
}

static bg_status search_as_ash(bg_soup_search *search, uint64_t soup, const bg_pool_outcome *handed,
                               uint64_t lifespan_to_beat, bg_error *error)
{
    bg_ash *ash = &search->ash;
    BG_TRY(run_soup(search, soup, handed, error));
    if (!ash->cycle && !ash->growth.kind) {
        bg_totals_add_unsettled(&search->totals, soup);
        return BG_OK;
    }
    if (ash->cycle &&
        (ash->settled_by >= bg_max(lifespan_to_beat, bg_lifespan_to_beat(&search->totals)) ||
         may_earn_entry(search, ash->settled_by, ash->remaining.count + ash->escaped.cells.count)))
        BG_TRY(measure_lifespan(search, soup, error));
    BG_TRY(bg_name_ash(ash, error));
    return bg_count_objects(&search->totals.objects, &ash->codes, soup, error);
}

bg_status bg_search_soup(bg_soup_search *search, uint64_t number, uint64_t end,
                         uint64_t lifespan_to_beat, bg_error *error)
{
    const bg_pool_outcome *pooled;
    uint64_t bound = 0;
    BG_TRY(bg_pool_run(&search->pool, number, end, &pooled, error));
    if (!pooled->has_settled) {
        BG_TRY(search_as_ash(search, number, pooled, lifespan_to_beat, error));
    } else if (may_earn_entry(search, pooled->generation, pooled->population)) {
        BG_TRY(search_as_ash(search, number, NULL, lifespan_to_beat, error));
    } else {
        BG_TRY(bg_count_objects(&search->totals.objects, &pooled->codes, number, error));
        bound = pooled->generation + 1;
    }
    search->lifespan_bounds[search->totals.soups++] = bound;
    return BG_OK;
}

/* The highest bounds go first, until none that is left could reach the list. */
bg_status bg_measure_longest(bg_soup_search *search, uint64_t first, uint64_t lifespan_to_beat,
                             bg_error *error)
{
    uint64_t *bounds = search->lifespan_bounds;
    while (search->totals.soups > 0) {
        size_t best = 0;
        for (size_t i = 1; i < search->totals.soups; i++)
            best = bounds[i] > bounds[best] ? i : best;
        if (bounds[best] <= bg_max(lifespan_to_beat, bg_lifespan_to_beat(&search->totals)))
            break;
        bounds[best] = 0;
        BG_TRY(run_soup(search, first + best, NULL, error));
        /* A pool has no limit on the population, so this run may give up a soup that it settled. */
        if (search->ash.cycle)
            BG_TRY(measure_lifespan(search, first + best, error));
    }
    return BG_OK;
}
