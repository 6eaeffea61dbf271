#include "world/world.h"

#include "base/memory.h"
#include "base/runtime.h"
#include "base/sized.h"

bg_status bg_world_check(const bg_world_options *options, const bg_runtime *runtime,
                         bg_error *error)
{
    bg_runtime resolved;
    bg_setup setup = bg_default_setup();
    bg_choice choice;
    const bg_engine_type *engine;
    BG_TRY(bg_runtime_read(&resolved, runtime, error));
    BG_TRY(bg_setup_apply(&setup, options, error));
    return bg_choose_engine(&setup, &resolved, &choice, &engine, error);
}

const bg_runtime *bg_world_runtime(bg_world *world)
{
    bg_runtime_complete(&world->runtime);
    return &world->runtime;
}

static bg_status create_board(bg_world *world, bg_error *error)
{
    const bg_engine_type *engine;
    BG_TRY(bg_choose_engine(&world->setup, &world->runtime, &world->choice, &engine, error));
    if (world->setup.engine != BG_ENGINE_AUTO && world->setup.engine != engine->number)
        bg_warn(&world->runtime, "a B0 rule on a bounded board always runs on %s", engine->title);
    if (world->choice.is_open)
        bg_world_runtime(world);
    return engine->create(&world->setup, &world->runtime, &world->board, error);
}

bg_status bg_world_make(const bg_setup *setup, const bg_runtime *runtime, bg_world **made,
                        bg_error *error)
{
    bg_world *world = malloc(sizeof *world);
    if (!world)
        return BG_FAIL_MEMORY(error);
    *world = (bg_world){
        .runtime = *runtime,
        .setup = *setup,
        .rule_name = bg_rule_format(&setup->rule),
        .topology_name = bg_topology_format(&setup->topology),
    };
    const bg_status status = create_board(world, error);
    if (status == BG_OK)
        *made = world;
    else
        free(world);
    return status;
}

bg_status bg_world_create(const bg_world_options *options, const bg_runtime *runtime,
                          bg_world **world, bg_error *error)
{
    bg_runtime resolved;
    bg_setup setup = bg_default_setup();
    BG_TRY(bg_runtime_read(&resolved, runtime, error));
    BG_TRY(bg_setup_apply(&setup, options, error));
    return bg_world_make(&setup, &resolved, world, error);
}

void bg_world_free(bg_world *world)
{
    if (!world)
        return;
    world->board->methods->destroy(world->board);
    bg_notes_free(&world->notes);
    free(world);
}

static bg_status take_span(void *context, const bg_plane_span *span, bg_error *error)
{
    bg_world *world = context;
    bg_leave_crowded_tiles(&world->choice, &world->setup, &world->board);
    return bg_board_take(world->board, span, error);
}

uint64_t bg_world_capacity(bg_world *world)
{
    const bg_engine_type *engine = world->board->engine;
    const bool has_room = world->choice.is_open || !engine->most_blocks;
    return has_room ? UINT64_MAX : engine->most_blocks(bg_world_runtime(world)->max_memory);
}

bg_sink bg_world_sink(bg_world *world)
{
    return (bg_sink){take_span, world};
}

bg_status bg_world_create_random(const bg_random_fill *given, const bg_world_options *options,
                                 const bg_runtime *runtime, bg_world **made, bg_error *error)
{
    bg_random_fill random;
    bg_runtime resolved;
    bg_setup setup = bg_default_setup();
    BG_TRY(bg_sized_read(&random, sizeof random, given, error));
    BG_TRY(bg_runtime_read(&resolved, runtime, error));
    BG_TRY(bg_setup_apply(&setup, options, error));
    bg_fill fill = {.cells.seed = random.seed};
    BG_TRY(bg_density_threshold(random.density, &fill.cells.threshold, error));
    BG_TRY(bg_setup_fill_area(&setup, random.width, random.height, &fill.area, error));
    setup.busy_cells = fill.area.width * fill.area.height;
    setup.fill = fill;
    bg_world *world;
    BG_TRY(bg_world_make(&setup, &resolved, &world, error));
    const bg_status status = world->board->methods->fill(world->board, &fill, error);
    if (status == BG_OK)
        *made = world;
    else
        bg_world_free(world);
    return status;
}

bg_status bg_check_generations(const bg_world *world, uint64_t generations, bg_error *error)
{
    if (generations > BG_LAST_GENERATION - world->generation)
        return BG_FAIL(error, BG_ERROR_LIMIT, "the generation would pass the limit, 2^63 - 1");
    return BG_OK;
}

bg_status bg_step_a_moment(bg_world *world, uint64_t most, bg_progress progress, bg_error *error)
{
    const bool dense = world->board->engine->steps_every_cell;
    uint64_t done = 0;
    world->board->generation = world->generation;
    world->board->progress = progress;
    const bg_status status =
        bg_step_choosing(&world->choice, &world->setup, &world->board, most, &done, error);
    world->generation += done;
    world->dense_generations += dense ? done : 0;
    return status;
}

bg_status bg_world_step(bg_world *world, uint64_t generations, bg_error *error)
{
    BG_TRY(bg_check_generations(world, generations, error));
    const uint64_t start = world->generation;
    for (uint64_t done = 0; done < generations; done = world->generation - start) {
        const bg_progress progress = {"stepping", "generations", done, generations};
        BG_TRY(bg_report(&world->runtime, progress, error));
        BG_TRY(bg_step_a_moment(world, generations - done, progress, error));
    }
    return BG_OK;
}

/* A program that was compiled for the first release, whose struct ends before `states`, may look
 * the engine up in a table of the two that it knows. */
static bg_engine engine_to_report(const bg_world *world, const bg_world_info *info)
{
    const bg_engine engine = world->board->engine->number;
    const bool knows_more = info->struct_size > offsetof(bg_world_info, states);
    return knows_more || engine == BG_ENGINE_DENSE ? engine : BG_ENGINE_TILES;
}

void bg_world_describe(const bg_world *world, bg_world_info *info)
{
    const bg_world_info whole = {
        .rule = world->rule_name.text,
        .topology = world->topology_name.text,
        .width = world->setup.topology.width,
        .height = world->setup.topology.height,
        .generation = world->generation,
        .dense_generations = world->dense_generations,
        .engine = engine_to_report(world, info),
        .isa = world->board->kernel->isa,
        .threads = world->board->threads,
        .states = bg_states_of(&world->setup.rule),
    };
    bg_sized_write(info, &whole, sizeof whole);
}
