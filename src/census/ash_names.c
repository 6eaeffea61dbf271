/* Splitting ash into clusters that cannot touch each other, and looking those up. */
#include "census/ash.h"

/* Stops, with *all_alone false, at a cluster that does not come back within the period by itself.
 */
static bg_status name_clusters(bg_ash *ash, uint64_t period, bool *all_alone, bg_error *error)
{
    ash->codes.length = 0;
    *all_alone = true;
    for (size_t i = 0; *all_alone && i < ash->clusters.count; i++) {
        bg_motion motion;
        BG_TRY(bg_look_up(&ash->catalogue, bg_cluster_at(&ash->clusters, i),
                          (bg_patience){period, true}, &motion, &ash->codes, error));
        *all_alone = motion.period > 0 && !bg_is_ship(&motion);
    }
    return BG_OK;
}

/* Every cell that lives in any phase. Shortens the cycle to the true period. */
static bg_status find_envelope(bg_ash *ash, bg_error *error)
{
    bg_dish *dish = &ash->dish;
    size_t sorted = ash->rest.count;
    ash->envelope.count = 0;
    BG_TRY(bg_dish_load(dish, bg_figure_of(&ash->rest), error));
    do {
        BG_TRY(bg_dish_read_after(dish, 1, error));
        BG_TRY(bg_points_add(&ash->envelope, bg_figure_of(&dish->cells), (bg_point){0}, error));
        if (ash->envelope.count > 4 * sorted) {
            bg_points_sort(&ash->envelope);
            sorted = ash->envelope.count;
        }
    } while (!bg_figures_equal(bg_figure_of(&dish->cells), bg_figure_of(&ash->rest)));
    ash->cycle = dish->generation;
    bg_points_sort(&ash->envelope);
    return BG_OK;
}

static bg_status cluster_by_envelope(bg_ash *ash, bg_error *error)
{
    const bg_figure rest = bg_figure_of(&ash->rest);
    BG_TRY(find_envelope(ash, error));
    BG_TRY(bg_clusters_find(&ash->regions, bg_figure_of(&ash->envelope), BG_INFLUENCE, error));
    BG_TRY(bg_clusters_begin(&ash->clusters, rest.count, error));
    for (size_t i = 0; i < ash->regions.count; i++) {
        const bg_figure region = bg_cluster_at(&ash->regions, i);
        size_t first = SIZE_MAX;
        for (size_t c = 0; c < region.count; c++) {
            const size_t cell = bg_figure_find(rest, region.at[c]);
            first = bg_min(first, cell);
            if (cell != SIZE_MAX)
                bg_join(ash->clusters.leaders, first, cell);
        }
    }
    return bg_clusters_collect(&ash->clusters, rest, error);
}

bg_status bg_name_ash(bg_ash *ash, bg_error *error)
{
    /* With a cycle of 2, clusters of one phase are enough if each comes back alone: they cannot
     * touch in the first generation, and the second gives the same apart as together. */
    bool named = false;
    if (ash->cycle == 2) {
        BG_TRY(bg_clusters_find(&ash->clusters, bg_figure_of(&ash->rest), BG_INFLUENCE, error));
        BG_TRY(name_clusters(ash, 2, &named, error));
    }
    /* These never touch in any phase, so each does come back alone. */
    if (!named) {
        BG_TRY(cluster_by_envelope(ash, error));
        BG_TRY(name_clusters(ash, ash->cycle, &named, error));
    }
    for (size_t i = 0; i < ash->fleet.count; i++) {
        const bg_ship *ship = &ash->fleet.ships[i];
        bg_motion motion;
        BG_TRY(bg_look_up(&ash->catalogue, bg_ship_figure(&ash->fleet, ship),
                          (bg_patience){ship->motion.period, true}, &motion, &ash->codes, error));
    }
    return BG_OK;
}
