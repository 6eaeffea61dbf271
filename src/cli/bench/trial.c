#include "cli/bench/trial.h"

#include "base/numbers.h"
#include "base/runtime.h"
#include "base/threads.h"
#include "cli/bench/stopwatch.h"
#include "cli/output/figures.h"

#include <math.h>

#define CEILING_SECONDS 0.02

/* The halos and padding of a row, in cells, and the rows of a band's halos. They are why narrow or
 * flat boards cost more than their cells. */
enum { EXTRA_WIDTH = 1024, EXTRA_HEIGHT = 16 };

/* Depends on the size and the rule alone, so that the digests agree on every machine. */
static uint64_t choose_generations(bg_size size, const bg_rule_info *rule)
{
    enum { DEEP_PASS = 32, BEFORE_IT_THINS_OUT = 64 };
    const uint64_t cells = (size.width + EXTRA_WIDTH) * (size.height + EXTRA_HEIGHT);
    if (rule->range == 1)
        return DEEP_PASS *
               bg_divide_up(UINT64_C(1) << 36, bg_multiply_saturating(cells, DEEP_PASS));
    /* Only a circle's cost grows with its range. */
    const uint64_t cost = bg_text_equals(rule->neighbourhood, "circular") ? rule->range : 1;
    return bg_clamp((UINT64_C(1) << 30) / cells / cost, 1, BEFORE_IT_THINS_OUT);
}

trial plan_trial(const bench_request *request, bg_size size, bg_isa isa, uint64_t threads,
                 bool is_spread)
{
    const uint64_t ranks = is_spread ? request->ranks : 1;
    if (!is_spread && !request->weak)
        size.height = bg_divide_up(size.height, request->ranks);
    trial planned = {.options = bench_board(request, size, threads * ranks),
                     .runtime = request->runtime};
    planned.runtime.isa = isa;
    planned.runtime.threads = (uint32_t)threads;
    if (!is_spread)
        bg_drop_extension(&planned.runtime);
    planned.row = (bench_row){
        .size = {planned.options.width, planned.options.height},
        .rule = request->rule->rule,
        .isa = name_bench_isa(request, isa),
        .threads_asked = threads,
        .threads =
            bg_threads_that_fit(bg_plan_threads((uint32_t)threads, threads), BG_THREADS_COMPUTE),
        .ranks = ranks,
        .generations =
            request->generations ? request->generations : choose_generations(size, request->rule),
        .is_weak = request->weak,
    };
    return planned;
}

double trial_bytes(const trial *planned, const bench_request *request)
{
    /* Each thread's band has halos of its own, and perhaps a folded copy. */
    enum { ROWS_FOR_A_THREAD = 80, BYTES_FOR_A_THREAD = 1 << 20 };
    const bench_row *row = &planned->row;
    const uint32_t states = request->rule->states;
    const double planes = states == 2 ? 1 : 1 + bg_bit_length(states - 2);
    const double rows = (double)(row->size.height + row->threads * ROWS_FOR_A_THREAD);
    return (double)(row->size.width + EXTRA_WIDTH) * rows * planes / 8 +
           (double)(row->threads * BYTES_FOR_A_THREAD);
}

static void note_threads_used(trial *timed)
{
    bg_world_info info = {.struct_size = sizeof info};
    bg_world_describe(timed->world, &info);
    timed->row.threads_used = bg_max(timed->row.threads_used, info.threads);
}

void free_trial_world(trial *timed)
{
    bg_world_free(timed->world);
    timed->world = NULL;
}

static bg_status make_world(trial *timed, uint64_t seed, bg_error *error)
{
    const bg_random_fill fill = {sizeof fill, BENCH_DENSITY, seed, 0, 0};
    free_trial_world(timed);
    return bg_world_create_random(&fill, &timed->options, &timed->runtime, &timed->world, error);
}

/* The digest is taken after the warm-up, so that `bitgrid run` with the same -g reproduces it. */
static bg_status make_and_warm_up(trial *timed, uint64_t seed, bg_error *error)
{
    BG_TRY(make_world(timed, seed, error));
    BG_TRY(bg_world_step(timed->world, timed->row.generations, error));
    note_threads_used(timed);
    if (timed->repeat_count == 0) {
        bg_world_summary summary = {.struct_size = sizeof summary};
        bg_world_summarize(timed->world, &summary);
        timed->row.digest = describe_digest(summary.digest);
    }
    return BG_OK;
}

/* Samples that are shorter than a time slice find the ceiling even while other processes take their
 * turns. But ranks do not start at quite the same moment, and need a long one to overlap. */
static bg_status sample_ceiling(trial *timed, bg_error *error)
{
    const int samples = timed->row.ranks > 1 ? 1 : 20;
    bg_runtime runtime = timed->runtime;
    runtime.threads = (uint32_t)timed->row.threads;
    for (int i = 0; i < samples; i++) {
        double sample;
        BG_TRY(bg_measure_ceiling(&runtime, CEILING_SECONDS / samples, &sample, error));
        timed->row.ceiling = fmax(timed->row.ceiling, sample);
    }
    return BG_OK;
}

/* The range engine steps only the blocks near cells, and random boards soon thin out. So each of
 * its repeats has the first generations of a new board. */
static bg_status prepare_world(trial *timed, uint64_t seed, bg_error *error)
{
    if (timed->options.engine != BG_ENGINE_RANGE)
        return timed->world ? BG_OK : make_and_warm_up(timed, seed, error);
    if (timed->repeat_count == 0)
        BG_TRY(make_and_warm_up(timed, seed, error));
    return make_world(timed, seed, error);
}

/* If so, the rate would count cells that the range engine has skipped. */
static bool has_died_out(const trial *timed)
{
    enum { CELLS_FOR_ONE_ALIVE = 10000 };
    return timed->options.engine == BG_ENGINE_RANGE && timed->row.generations > 1 &&
           bg_world_population(timed->world) <=
               timed->row.size.width * timed->row.size.height / CELLS_FOR_ONE_ALIVE;
}

bg_status repeat_trial(trial *timed, const bench_request *request, bg_error *error)
{
    BG_TRY(prepare_world(timed, request->seed, error));
    BG_TRY(sample_ceiling(timed, error));
    const stopwatch watch = start_stopwatch(timed->row.threads_used);
    BG_TRY(bg_world_step(timed->world, timed->row.generations, error));
    timed->repeats[timed->repeat_count++] = stop_stopwatch(&watch);
    note_threads_used(timed);
    timed->has_died_out = has_died_out(timed);
    if (!timed->keeps_world)
        free_trial_world(timed);
    return BG_OK;
}
