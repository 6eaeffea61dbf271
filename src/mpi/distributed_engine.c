/* bitgrid-mpi's row of the table of engines. */
#include "mpi/distributed_board.h"

static bg_status check_setup(const bg_setup *setup, bg_error *error)
{
    static const char *const surfaces[] = {[BG_TORUS] = "a shifted torus",
                                           [BG_KLEIN_BOTTLE] = "a Klein bottle",
                                           [BG_CROSS_SURFACE] = "a cross-surface",
                                           [BG_SPHERE] = "a sphere"};
    if (bg_range_of(&setup->rule) > 1)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "bitgrid-mpi does not spread the board of a Larger than Life rule over "
                       "ranks; use bitgrid");
    const bg_topology *topology = &setup->topology;
    const bg_engine_type *asked = bg_find_engine(setup->engine);
    const bool asks_for_another = asked && asked->number != distributed_engine.number;
    const char *refused = asks_for_another            ? asked->title
                          : bg_is_unbounded(topology) ? "the unbounded plane"
                          : !bg_is_finite(topology)   ? "an endless strip or tube"
                          : !bg_is_plain(topology)    ? surfaces[topology->surface]
                                                      : NULL;
    if (refused)
        return BG_FAIL(
            error, BG_ERROR_ARGUMENT,
            "bitgrid-mpi runs only a bounded plane or torus, densely, and not %s; %suse bitgrid",
            refused, asks_for_another || bg_is_finite(topology) ? "" : "give --size, or ");
    return BG_OK;
}

static bg_status estimate(const bg_setup *setup, const bg_runtime *runtime,
                          bg_engine_estimate *needs, bg_error *error)
{
    band rows = {.runtime = *runtime};
    BG_TRY(check_setup(setup, error));
    BG_TRY(plan_band(&rows, setup, error));
    *needs =
        (bg_engine_estimate){.kernel = rows.plan.kernel, .threads = bg_dense_threads(&rows.plan)};
    return BG_OK;
}

typedef struct plan_order {
    bg_setup setup;
    shared_settings settings;
} plan_order;

bg_status handle_plan(const void *details, size_t bytes, answer *mine)
{
    (void)bytes;
    const plan_order *asked = details;
    BG_TRY(adopt_settings(asked->settings, &own_band.runtime, &mine->error));
    BG_TRY(plan_band(&own_band, &asked->setup, &mine->error));
    mine->depth = own_band.area.height > 0 ? own_band.plan.depth : UINT64_MAX;
    return BG_OK;
}

bg_status handle_create(const void *details, size_t bytes, answer *mine)
{
    (void)bytes;
    return create_band(&own_band, *(const uint64_t *)details, &mine->error);
}

/* Neighbours exchange rows after each pass, so all take the shallowest that any has planned. */
static bg_status create_bands(const plan_order *asked, bg_error *error)
{
    BG_TRY(give_order(ORDER_PLAN, asked, sizeof *asked, error));
    uint64_t depth = UINT64_MAX;
    for (int rank = 0; rank < ranks.size; rank++)
        depth = bg_min(depth, ranks.answers[rank].depth);
    return give_order(ORDER_CREATE, &depth, sizeof depth, error);
}

static bg_status create(const bg_setup *setup, const bg_runtime *runtime, bg_board **made,
                        bg_error *error)
{
    static bg_board board;
    if (own_band.block)
        return BG_FAIL(error, BG_ERROR_LIMIT, "bitgrid-mpi holds one board at a time");
    const bg_status status = create_bands(&(plan_order){*setup, settings_to_share(runtime)}, error);
    if (status != BG_OK) {
        distributed_methods.destroy(&board);
        return status;
    }
    const bg_board *body = bg_dense_board(own_band.pieces[BODY]);
    board = (bg_board){&distributed_methods, &distributed_engine, runtime, body->kernel,
                       .threads = body->threads};
    *made = &board;
    return BG_OK;
}

typedef struct ceiling_order {
    shared_settings settings;
    double seconds;
} ceiling_order;

bg_status handle_ceiling(const void *details, size_t bytes, answer *mine)
{
    (void)bytes;
    const ceiling_order *asked = details;
    bg_runtime runtime;
    BG_TRY(adopt_settings(asked->settings, &runtime, &mine->error));
    return bg_measure_ceiling(&runtime, asked->seconds, &mine->ceiling, &mine->error);
}

static bg_status measure_ceiling(const bg_runtime *runtime, double seconds, double *ceiling,
                                 bg_error *error)
{
    const ceiling_order asked = {settings_to_share(runtime), seconds};
    BG_TRY(give_order(ORDER_CEILING, &asked, sizeof asked, error));
    *ceiling = 0;
    for (int rank = 0; rank < ranks.size; rank++)
        *ceiling += ranks.answers[rank].ceiling;
    return BG_OK;
}

const bg_engine_type distributed_engine = {
    .number = BG_ENGINE_DENSE,
    .name = "dense",
    .title = "the dense engine",
    .runs_bounded_b0 = true,
    .runs_chance = true,
    .steps_every_cell = true,
    .estimate = estimate,
    .create = create,
    .measure_ceiling = measure_ceiling,
};
