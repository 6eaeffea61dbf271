#include "engine/engine.h"

static const bg_engine_type *const engines[] = {&bg_dense_engine, &bg_tile_engine, &bg_range_engine,
                                                &bg_hash_engine, NULL};

const bg_engine_type *bg_find_engine(bg_engine number)
{
    const bg_engine_type *const *row = engines;
    while (*row && (*row)->number != number)
        row++;
    return *row;
}

const char *bg_engine_name(bg_engine number)
{
    const bg_engine_type *engine = bg_find_engine(number);
    return engine ? engine->name : number == BG_ENGINE_AUTO ? "auto" : NULL;
}

bool bg_engine_runs(const bg_engine_type *engine, const bg_setup *setup)
{
    if (engine->is_long_range != (bg_range_of(&setup->rule) > 1))
        return false;
    if (bg_has_chance(&setup->chance) && !engine->runs_chance)
        return false;
    if (engine->needs_plane)
        return bg_is_unbounded(&setup->topology);
    if (!bg_is_finite(&setup->topology))
        return engine->runs_infinite;
    return engine->runs_bounded_b0 || !bg_has_b0(&setup->rule);
}

/* A size would contradict the suffix of a tube or a strip. */
static const char *how_to_bound(const bg_topology *board)
{
    return bg_is_unbounded(board) ? "give a size" : "give the rule a suffix with no side of 0";
}

static bg_status check_chance(const bg_setup *setup, const bg_engine_type *asked, bg_error *error)
{
    if (!bg_is_finite(&setup->topology))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "noise and asynchrony need a finite board; %s",
                       how_to_bound(&setup->topology));
    if (asked && !asked->runs_chance)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "%s skips what repeats, so it cannot run noise or asynchrony; leave the "
                       "engine as auto",
                       asked->title);
    return BG_OK;
}

bg_status bg_check_runnable(const bg_setup *setup, bg_error *error)
{
    const bg_engine_type *asked = bg_find_engine(setup->engine);
    const bool is_long_range = bg_range_of(&setup->rule) > 1;
    const bool is_finite = bg_is_finite(&setup->topology);
    if (bg_has_chance(&setup->chance))
        BG_TRY(check_chance(setup, asked, error));
    if (is_long_range && !bg_is_plain(&setup->topology))
        return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                       "a Larger than Life rule runs on a plane or a torus without a shift, and "
                       "not on ':%s'; use one of those",
                       bg_topology_format(&setup->topology).text);
    if (bg_has_b0(&setup->rule) && bg_states_of(&setup->rule) > 2 && !is_finite)
        return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                       "a rule with B0 and more than two states needs a bounded board; %s",
                       how_to_bound(&setup->topology));
    if (asked && asked->is_long_range != is_long_range)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "%s does not run a rule of range %u; leave the engine as auto", asked->title,
                       bg_range_of(&setup->rule));
    if (asked && !asked->runs_infinite && !is_finite)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "%s needs a bounded board; %s", asked->title,
                       how_to_bound(&setup->topology));
    if (asked && asked->needs_plane && !bg_is_unbounded(&setup->topology))
        return BG_FAIL(
            error, BG_ERROR_ARGUMENT,
            "%s runs only on the unbounded plane, and not on ':%s'; leave the engine as auto",
            asked->title, bg_topology_format(&setup->topology).text);
    return BG_OK;
}

const bg_engine_type *bg_first_engine_for(const bg_setup *setup)
{
    const bg_engine_type *const *row = engines;
    while (row[1] && !bg_engine_runs(*row, setup))
        row++;
    return *row;
}

bg_status bg_estimate_nothing(const bg_setup *setup, const bg_runtime *runtime,
                              bg_engine_estimate *needs, bg_error *error)
{
    (void)setup;
    *needs = (bg_engine_estimate){.threads = 1};
    return bg_kernel_find(runtime->isa, &needs->kernel, error);
}
