/* The final objects can be run backwards, by their periods. The lifespan is the first generation at
 * which the pattern is what they would have been, and is found by bisection. */
#include "census/ash.h"

static bg_status expect_at(bg_ash *ash, uint64_t generation, bg_error *error)
{
    bg_dish *lab = &ash->catalogue.lab;
    const uint64_t phase = (generation + ash->cycle - ash->settled_by % ash->cycle) % ash->cycle;
    ash->expected.count = 0;
    BG_TRY(bg_dish_load(lab, bg_figure_of(&ash->rest), error));
    BG_TRY(bg_dish_step(lab, phase, error));
    BG_TRY(bg_mesh_list(&lab->mesh, &ash->expected, error));
    for (size_t i = 0; i < ash->fleet.count; i++)
        BG_TRY(bg_draw_ship(&ash->fleet, &ash->fleet.ships[i], generation, lab, &ash->expected,
                            error));
    return BG_OK;
}

/* Objects that would overlap are not all there. */
static bg_status is_final(bg_ash *ash, bg_figure cells, uint64_t generation, bool *answer,
                          bg_error *error)
{
    BG_TRY(expect_at(ash, generation, error));
    *answer = ash->expected.count == cells.count;
    if (*answer) {
        bg_points_sort(&ash->expected);
        *answer = bg_figures_equal(bg_figure_of(&ash->expected), cells);
    }
    return BG_OK;
}

static bg_status keep_earlier(bg_ash *ash, bg_figure cells, bg_error *error)
{
    ash->earlier.count = 0;
    return bg_points_add(&ash->earlier, cells, (bg_point){0}, error);
}

bg_status bg_find_lifespan(bg_ash *ash, bg_figure start, uint64_t *lifespan, uint64_t *population,
                           bg_error *error)
{
    /* The proof mostly comes within this many generations of the end. */
    enum { USUAL_DELAY = 1024 };
    bool final;
    BG_TRY(is_final(ash, start, 0, &final, error));
    BG_TRY(keep_earlier(ash, start, error));
    uint64_t early = 0, late = final ? 0 : ash->settled_by;
    for (uint64_t back = USUAL_DELAY; late - early > 1; back = bg_multiply_saturating(back, 4)) {
        const uint64_t middle = late - bg_min(back, (late - early) / 2);
        BG_TRY(bg_dish_load(&ash->dish, bg_figure_of(&ash->earlier), error));
        BG_TRY(bg_dish_read_after(&ash->dish, middle - early, error));
        BG_TRY(is_final(ash, bg_figure_of(&ash->dish.cells), middle, &final, error));
        *(final ? &late : &early) = middle;
        if (!final)
            BG_TRY(keep_earlier(ash, bg_figure_of(&ash->dish.cells), error));
    }
    BG_TRY(expect_at(ash, late, error));
    *lifespan = late;
    *population = ash->expected.count;
    return BG_OK;
}
