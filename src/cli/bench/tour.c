#include "cli/bench/tour.h"

#include "base/error.h"
#include "cli/bench/request.h"

#include <bitgrid/census.h>
#include <bitgrid/mines.h>
#include <bitgrid/sweep.h>

enum { SEED = 1, SOUP_SIDE = 1024 };

static bg_status run_soup(bg_engine engine, uint64_t generations, const bg_runtime *runtime,
                          uint64_t *population, bg_error *error)
{
    const bg_random_fill fill = {sizeof fill, BENCH_DENSITY, SEED, SOUP_SIDE, SOUP_SIDE};
    const bg_world_options options = {.struct_size = sizeof options, .engine = engine};
    bg_world *world;
    BG_TRY(bg_world_create_random(&fill, &options, runtime, &world, error));
    const bg_status status = bg_world_step(world, generations, error);
    *population = bg_world_population(world);
    bg_world_free(world);
    return status;
}

static bg_status run_tiles(uint64_t generations, const bg_runtime *runtime, uint64_t *population,
                           bg_error *error)
{
    return run_soup(BG_ENGINE_TILES, generations, runtime, population, error);
}

static bg_status run_hashlife(uint64_t generations, const bg_runtime *runtime, uint64_t *population,
                              bg_error *error)
{
    return run_soup(BG_ENGINE_HASH, generations, runtime, population, error);
}

static bool note_updates(void *updates, const bg_sweep_summary *point)
{
    *(uint64_t *)updates = (uint64_t)point->cell_updates;
    return true;
}

static bg_status run_sweep(uint64_t runs, const bg_runtime *runtime, uint64_t *updates,
                           bg_error *error)
{
    const bg_sweep_options options = {.struct_size = sizeof options,
                                      .sizes = &(const bg_size){64, 64},
                                      .size_count = 1,
                                      .densities = &(const double){BENCH_DENSITY},
                                      .density_count = 1,
                                      .runs = runs,
                                      .seed = SEED,
                                      .limit = 100000,
                                      .on_point = note_updates,
                                      .context = updates};
    return bg_sweep(&options, runtime, error);
}

static bg_status run_census(uint64_t soups, const bg_runtime *runtime, uint64_t *commonest,
                            bg_error *error)
{
    const bg_census_options options = {.struct_size = sizeof options, .soups = soups};
    bg_census_result *census = NULL;
    const bg_status status = bg_census(&options, runtime, &census, error);
    if (status == BG_OK)
        *commonest = census->objects[0].count;
    bg_census_result_free(census);
    return status;
}

static bg_status run_mines(uint64_t games, const bg_runtime *runtime, uint64_t *wins,
                           bg_error *error)
{
    const bg_solve_options options = {.struct_size = sizeof options, .strategy = BG_STRATEGY_FAST};
    bg_boards boards = {
        .struct_size = sizeof boards, .count = games, .seed = SEED, .start = BG_START_SAFE};
    BG_TRY(bg_mines_set_level(&boards, BG_LEVEL_EXPERT, error));
    return bg_mines_solve(&boards, &options, runtime, &games, wins, error);
}

/* Reports are compared by these commands, so a change to the work must show in its command. */
const workload workloads[WORKLOADS] = {
    {"tiles", "run --density 0.37 --fill 1024 -g 20000 --engine tiles", "generations", 20000,
     run_tiles},
    {"hashlife", "run --density 0.37 --fill 1024 -g 2^20 --engine hash", "generations", 1 << 20,
     run_hashlife},
    {"sweep", "sweep --size 64 --density 0.37 --runs 1000", "runs", 1000, run_sweep},
    {"census", "census --soups 2000", "soups", 2000, run_census},
    {"mines", "mines solve --level expert --strategy fast --count 1000", "games", 1000, run_mines},
};
