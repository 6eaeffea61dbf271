#include "world/run_checkpoint.h"

#include "base/memory.h"
#include "base/sized.h"
#include "base/text.h"
#include "formats/snapshot/snapshot.h"
#include "job/key.h"
#include "tree/walk.h"
#include "world/counts.h"
#include "world/save.h"

#include <stdio.h>

/* The probabilities are written so that a message can show them, and their digest is exact. */
static void add_chance_to_key(bg_packer *key, const bg_chance *chance)
{
    char text[24];
    snprintf(text, sizeof text, "%.9g", (double)~chance->stay * 0x1p-64);
    bg_key_add_text(key, "synchrony", text);
    snprintf(text, sizeof text, "%.9g", (double)chance->flip * 0x1p-64);
    bg_key_add_text(key, "noise", text);
    bg_key_add_digest(key, "probabilities", bg_digest_number(chance->stay, chance->flip));
    bg_key_add_number(key, "seed of the draws", chance->seed);
}

static void add_board_to_key(bg_run_state *run, const bg_setup *setup)
{
    const bg_topology_name topology = bg_topology_format(&setup->topology);
    bg_key_add_text(&run->key, "job", "run");
    bg_key_add_text(&run->key, "rule", bg_rule_format(&setup->rule).text);
    bg_key_add_text(&run->key, "board", topology.text[0] ? topology.text : "unbounded");
    bg_key_add_text(&run->key, "start", run->options.pattern ? "a pattern" : "random");
    if (bg_has_chance(&setup->chance))
        add_chance_to_key(&run->key, &setup->chance);
}

static bg_status write_fill_key(bg_run_state *run, bg_error *error)
{
    bg_random_fill random;
    bg_setup setup = bg_default_setup();
    bg_fill fill;
    BG_TRY(bg_sized_read(&random, sizeof random, run->options.fill, error));
    BG_TRY(bg_setup_apply(&setup, run->options.world, error));
    BG_TRY(bg_density_threshold(random.density, &fill.cells.threshold, error));
    BG_TRY(bg_setup_fill_area(&setup, random.width, random.height, &fill.area, error));
    add_board_to_key(run, &setup);
    bg_key_add_number(&run->key, "density in 65536ths", fill.cells.threshold);
    bg_key_add_number(&run->key, "seed", random.seed);
    bg_key_add_size(&run->key, "fill", fill.area.width, fill.area.height);
    return BG_OK;
}

/* The same under any engine and limit on memory: a pattern of more leaves than this would take
 * a hundred gigabytes as tiles, and so is a tree. */
static bg_status digest_pattern(bg_world *world, uint64_t *digest, bg_error *error)
{
    bg_board *board = world->board;
    bool can_list;
    BG_TRY(bg_can_list(world, UINT64_C(1) << 28, &can_list, error));
    return can_list ? board->methods->digest(board, digest, error)
                    : bg_digest_nodes(board->tree, digest, error);
}

static bg_status load_pattern(bg_run_state *run, bg_error *error)
{
    BG_TRY(
        bg_world_load(run->options.pattern, run->options.world, &run->runtime, &run->world, error));
    run->start = run->world->generation;
    if (run->checkpoint.path) {
        add_board_to_key(run, &run->world->setup);
        uint64_t digest;
        BG_TRY(digest_pattern(run->world, &digest, error));
        bg_key_add_digest(&run->key, "pattern", digest);
        bg_key_add_number(&run->key, "first generation", run->start);
    }
    return BG_OK;
}

/* Where the choice of engine stood, so that the run goes on as it would have. */
typedef struct engine_state {
    uint64_t engine, dense_generations;
    bg_choice_history history;
} engine_state;

static bg_status check_position(const bg_run_state *run, uint64_t every, bg_error *error)
{
    const bg_job_position *position = &run->position;
    if (position->next > run->options.generations)
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "it has run %s generations, more than the %s asked for",
                       bg_describe_count(position->next).text,
                       bg_describe_count(run->options.generations).text);
    if (every != 0 && position->detail == 0)
        return BG_FAIL(error, BG_ERROR_INPUT, "it has kept no series");
    if (every != 0 && position->detail != every)
        return BG_FAIL(error, BG_ERROR_INPUT, "its series is for every %s generations, not %s",
                       bg_describe_count(position->detail).text, bg_describe_count(every).text);
    return BG_OK;
}

/* Counts the spool's samples, and stays at UINT64_MAX once one is out of its place. */
static bg_status count_samples(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    (void)result;
    (void)error;
    uint64_t *samples = context;
    *samples = items.first == *samples ? bg_add_saturating(*samples, items.count) : UINT64_MAX;
    return BG_OK;
}

static bg_status read_state(bg_run_state *run, bg_block_reader *in, engine_state *was,
                            bg_error *error)
{
    const uint64_t every = run->position.detail;
    uint64_t samples = 0;
    bg_unpacker state;
    BG_TRY(bg_source_open(run->checkpoint.path, NULL, 0, NULL, &in->source, error));
    BG_TRY(bg_snapshot_read_state(in, &state, error));
    if (bg_bytes_left(&state) == 0)
        return BG_FAIL_AT(in->source, 0, error,
                          "this snapshot is not a checkpoint; give it as the pattern, and name "
                          "another file for checkpoints");
    BG_TRY(bg_checkpoint_restore(&run->checkpoint, &run->key, &state, &run->position, count_samples,
                                 &samples, error));
    was->engine = bg_unpack_number(&state);
    was->dense_generations = bg_unpack_number(&state);
    was->history.age = bg_unpack_number(&state);
    was->history.next_sample = bg_unpack_number(&state);
    was->history.patience = bg_unpack_number(&state);
    BG_TRY(bg_checkpoint_refuse(&run->checkpoint, check_position(run, every, error), error));
    const uint64_t spacing = run->position.detail;
    return bg_checkpoint_expect_spool(
        &run->checkpoint, samples == (spacing ? run->position.next / spacing + 1 : 0), error);
}

static bg_status load_checkpoint(bg_run_state *run, const engine_state *was, bg_error *error)
{
    const bg_pattern file = {.struct_size = sizeof file, .name = run->checkpoint.path};
    bg_world_options given;
    BG_TRY(bg_sized_read(&given, sizeof given, run->options.world, error));
    bg_world_options options = {
        .struct_size = sizeof options, .engine = given.engine, .randomness = given.randomness};
    const bool chooses = given.engine == BG_ENGINE_AUTO;
    if (chooses)
        options.engine = bg_engine_to_resume(was->engine, &run->runtime);
    BG_TRY(bg_world_load(&file, &options, &run->runtime, &run->world, error));
    if (run->world->generation - run->start != run->position.next)
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "%.200s: the checkpoint is damaged: its generation is wrong", file.name);
    bg_world *world = run->world;
    world->dense_generations = was->dense_generations;
    return chooses ? bg_resume_choice(&world->choice, &world->setup, &world->runtime, was->engine,
                                      was->history, error)
                   : BG_OK;
}

static bg_status resume(bg_run_state *run, bg_error *error)
{
    bg_block_reader in = {&bg_snapshot_kind, .runtime = &run->runtime};
    engine_state was = {0};
    bg_world_free(run->world); /* A board is never held twice. */
    run->world = NULL;
    bg_status status = read_state(run, &in, &was, error);
    status = bg_source_finish(in.source, status, error);
    free(in.words);
    return status == BG_OK ? load_checkpoint(run, &was, error) : status;
}

bg_status bg_start_run(bg_run_state *run, bg_error *error)
{
    const bg_run_options *options = &run->options;
    if (options->pattern)
        BG_TRY(load_pattern(run, error));
    else if (run->checkpoint.path)
        BG_TRY(write_fill_key(run, error));
    if (run->checkpoint.exists)
        return resume(run, error);
    return options->pattern ? BG_OK
                            : bg_world_create_random(options->fill, options->world, &run->runtime,
                                                     &run->world, error);
}

static bool report_and_go_on(void *context, const bg_progress *progress)
{
    const bg_runtime *runtime = context;
    if (runtime->progress)
        runtime->progress(runtime->context, progress);
    return true;
}

bg_status bg_save_run(bg_run_state *run, bg_error *error)
{
    const bg_world *world = run->world;
    const bg_runtime uninterruptible = {.max_memory = run->runtime.max_memory,
                                        .progress = report_and_go_on,
                                        .context = &run->runtime};
    bg_packer state = {0};
    bg_saving how = {&bg_snapshot_format, run->checkpoint.path, NULL, &uninterruptible, &state};
    bg_status status =
        bg_checkpoint_pack(&run->checkpoint, &run->key, &run->position, &state, error);
    const bg_choice_history *history = &world->choice.history;
    const uint64_t numbers[] = {world->board->engine->number, world->dense_generations,
                                history->age, history->next_sample, history->patience};
    for (size_t i = 0; i < BG_COUNT_OF(numbers); i++)
        bg_pack_number(&state, numbers[i]);
    if (status == BG_OK)
        status = bg_output_open_locked(how.path, &how.output, error);
    if (status == BG_OK)
        status = bg_write_world(run->world, &how, error);
    bg_packer_free(&state);
    return status;
}
