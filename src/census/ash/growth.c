/* Noticing that a pattern grows without end, and taking it apart into its growth and its objects.
 *
 * Following a trend (growth/trend.h) costs as much as a hundred soups, so it is done at most once,
 * when the pattern has become wide, has sent out many ships, is old or has very many cells. It
 * begins from the pattern's start, and the pattern is taken apart at fixed generations, so the
 * answer does not depend on when the growth was noticed. */
#include "census/ash/ash.h"
#include "census/growth/trend.h"

#include <string.h>

/* At this generation and its doubles, ships of every kind have just been taken off the plane. */
enum { FIRST_CHECK = BG_FIRST_FULL_SEARCH, OLD = 4 * FIRST_CHECK };

/* A pattern is taken apart at the first check or at its doubles, into the regions
 * (regions.c) of the generations that follow. Those must be enough to hold a gun or a puffer
 * together, but a replicator is not named piece by piece. */
enum { LAST_SPLIT = 8 * FIRST_CHECK, LINEAR_GENERATIONS = 1280, REPLICATOR_GENERATIONS = 120 };

/* HashLife's work on a trend, for each generation of the horizon. */
enum { WORK_FOR_A_GENERATION = 8, SOUP_WORK = WORK_FOR_A_GENERATION * BG_SOUP_GENERATIONS };

static void add_growth(bg_ash *ash, const bg_growth_found *found)
{
    bg_pack_raw(&ash->codes, found->name, strlen(found->name) + 1);
    if (!ash->growth.kind || strcmp(found->name, ash->growth.name) < 0)
        ash->growth = *found;
}

/* Adds the codes of the regions that repeat alone, and for linear growth the names of those that
 * grow regularly. Sets *is_whole unless another grows too. */
static bg_status name_regions(bg_ash *ash, bg_growth kind, bool *is_whole, bg_error *error)
{
    const bg_motion_limits limits = {
        kind == BG_GROWTH_LINEAR ? LINEAR_GENERATIONS : REPLICATOR_GENERATIONS, false};
    ash->remaining.count = ash->codes.length = 0;
    ash->growth = (bg_growth_found){0};
    BG_TRY(bg_mesh_list(&ash->plane.mesh, &ash->remaining, error));
    BG_TRY(bg_cluster_by_envelope(ash, &ash->catalogue.plane, limits.longest_period, error));
    *is_whole = true;
    for (size_t i = 0; i < ash->clusters.count; i++) {
        const bg_figure region = bg_cluster_at(&ash->clusters, i);
        bg_motion motion;
        bg_growth_found found = {0};
        BG_TRY(bg_look_up(&ash->catalogue, region, limits, &motion, &ash->codes, error));
        if (motion.period == 0 && kind == BG_GROWTH_LINEAR)
            BG_TRY(bg_name_regular_growth(&ash->catalogue.plane, region, &found, error));
        if (found.period)
            add_growth(ash, &found);
        *is_whole &= !found.kind || found.period;
    }
    return BG_OK;
}

static bg_status bring_ships_back(bg_ash *ash, bg_error *error)
{
    for (size_t i = 0; i < ash->escaped.count; i++) {
        ash->expected.count = 0;
        BG_TRY(bg_draw_ship(&ash->escaped, &ash->escaped.ships[i], ash->plane.generation,
                            &ash->catalogue.plane, &ash->expected, error));
        BG_TRY(bg_scratch_add(&ash->plane, bg_figure_of(&ash->expected), error));
    }
    return BG_OK;
}

/* Linear growth may still be joined to a part that is chaotic, and so gets further tries, for as
 * long as those are cheap. */
static bg_status take_apart(bg_ash *ash, bg_figure start, bg_growth kind, bg_error *error)
{
    enum { MOST_WORK = 1 << 21 };
    bg_scratch_plane *plane = &ash->plane;
    bool is_done = false;
    BG_TRY(plane->generation == FIRST_CHECK ? bring_ships_back(ash, error)
                                            : bg_scratch_load(plane, start, error));
    for (uint64_t split = FIRST_CHECK; !is_done; split *= 2) {
        BG_TRY(bg_scratch_step(plane, split - plane->generation, error));
        BG_TRY(name_regions(ash, kind, &is_done, error));
        is_done = (is_done && ash->growth.kind) || kind != BG_GROWTH_LINEAR ||
                  split == LAST_SPLIT || split * plane->mesh.awake_count > MOST_WORK;
    }
    return BG_OK;
}

static bg_status describe(bg_ash *ash, bg_figure start, bg_growth kind, bg_error *error)
{
    ash->codes.length = 0;
    if (kind == BG_GROWTH_LINEAR || kind == BG_GROWTH_REPLICATOR)
        BG_TRY(take_apart(ash, start, kind, error));
    const bg_growth_found irregular = bg_irregular_growth(kind);
    if (!ash->growth.kind)
        add_growth(ash, &irregular);
    return ash->codes.failed ? BG_FAIL_MEMORY(error) : BG_OK;
}

/* Whether the population has grown faster than linearly over the second half of its age. */
static bg_status judge_overgrown(bg_ash *ash, bg_figure start, bool *explodes, bg_error *error)
{
    bg_scratch_plane *earlier = &ash->catalogue.plane;
    BG_TRY(bg_scratch_load(earlier, start, error));
    BG_TRY(bg_scratch_step(earlier, ash->plane.generation / 2, error));
    *explodes =
        bg_is_explosive(bg_mesh_population(&earlier->mesh), bg_mesh_population(&ash->plane.mesh));
    return BG_OK;
}

/* How much the width and height of the cells on the plane have grown, together. A switch engine
 * adds one in 6 generations. */
static uint64_t spread(const bg_ash *ash, bg_figure start)
{
    const bg_rect before = bg_figure_box(start), box = bg_mesh_bounds(&ash->plane.mesh);
    return bg_max(box.width + box.height, before.width + before.height) - before.width -
           before.height;
}

static bg_status follow_if_suspect(bg_ash *ash, bg_growth_watch *watch, bool is_overgrown,
                                   bg_growth *kind, bg_error *error)
{
    const uint64_t now = ash->plane.generation, grown = spread(ash, watch->start);
    watch->has_followed =
        is_overgrown || now >= OLD || grown >= now / 8 || ash->escaped.count >= BG_MANY_SHIPS;
    const bg_trend_limits limits = {watch->horizon, watch->most_work,
                                    !is_overgrown && grown >= now / 4};
    return watch->has_followed ? bg_find_trend(&ash->plane, watch->start, limits, kind, error)
                               : BG_OK;
}

bg_status bg_watch_for_growth(bg_ash *ash, bg_growth_watch *watch, bg_error *error)
{
    const uint64_t now = ash->plane.generation;
    const bool is_check = now % FIRST_CHECK == 0 && bg_count_bits(now / FIRST_CHECK) == 1;
    const bool is_overgrown = bg_mesh_exceeds(&ash->plane.mesh, watch->most_cells);
    bg_growth kind = BG_GROWTH_NONE;
    bool explodes = false;
    if (is_overgrown) {
        watch->most_cells = bg_multiply_saturating(watch->most_cells, 2);
        BG_TRY(judge_overgrown(ash, watch->start, &explodes, error));
    }
    /* The trend can then only show that the growth is orderly, which takes little work. A chaotic
     * explosion would use up all that it was given. */
    if (explodes)
        watch->most_work = bg_min(watch->most_work, SOUP_WORK);
    if (!watch->has_followed && (is_overgrown ? !ash->expects_explosions : is_check))
        BG_TRY(follow_if_suspect(ash, watch, is_overgrown, &kind, error));
    if (!kind && explodes)
        kind = BG_GROWTH_EXPLOSIVE;
    return kind ? describe(ash, watch->start, kind, error) : BG_OK;
}

bg_growth_watch bg_begin_growth_watch(const bg_ash *ash, bg_figure start, bg_ash_limits limits)
{
    enum { MOST_WORK = 1 << 25, WORK_AMONG_EXPLOSIONS = 1 << 16 };
    const uint64_t horizon = bg_max(limits.generations, BG_SOUP_GENERATIONS);
    if (ash->expects_explosions)
        return (bg_growth_watch){start, horizon, WORK_AMONG_EXPLOSIONS, limits.population, false};
    return (bg_growth_watch){
        start, horizon, bg_min(horizon, MOST_WORK / WORK_FOR_A_GENERATION) * WORK_FOR_A_GENERATION,
        bg_max(bg_max(BG_SOUP_POPULATION, horizon / 8), 16 * start.count), false};
}
