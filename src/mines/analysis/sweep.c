/* A sweep of Minesweeper as a job. Its items go round the points, one game of each at a time, so
 * that more games extend a checkpoint, and work that is stopped early still covers every point.
 *
 * A result is a list of entries: a point, and its games, wins and opened cells. A task gives an
 * entry for each game, and the total has one for each point. */
#include "base/memory.h"
#include "base/sized.h"
#include "job/key.h"
#include "mines/analysis/strategies.h"

#include <bitgrid/mine_sweep.h>

#include <inttypes.h>
#include <stdio.h>

typedef struct tally {
    uint64_t games, wins, opened;
} tally;

typedef struct sweep_job {
    bg_mines_sweep_options options;
    uint64_t points;
    bg_board_set largest; /* the point with the most cells */
    tally *tallies;
    bool has_games;
} sweep_job;

typedef struct worker {
    const sweep_job *job;
    const bg_runtime *runtime;
    bg_simulator simulator;
} worker;

static bg_size size_at(const sweep_job *job, uint64_t point)
{
    return job->options.sizes[point / job->options.density_count];
}

static double density_at(const sweep_job *job, uint64_t point)
{
    return job->options.densities[point % job->options.density_count];
}

static bg_boards boards_at(const sweep_job *job, uint64_t point)
{
    const double half = 0.5 + 1e-7; /* as doubles, 0.145 * 100 is just below 14.5 */
    const bg_size size = size_at(job, point);
    bg_boards boards = {
        .struct_size = sizeof boards,
        .count = job->options.count,
        .width = (uint32_t)size.width,
        .height = (uint32_t)size.height,
        .mines = (uint64_t)(density_at(job, point) * (double)(size.width * size.height) + half),
        .seed = job->options.seed,
        .start = job->options.start};
    boards.first_click = bg_mines_usual_first_click(&boards);
    return boards;
}

static bg_status begin_worker(void *blank, const void *job, const bg_runtime *runtime,
                              bg_error *error)
{
    worker *self = blank;
    const bg_kernel *kernel;
    self->job = job;
    self->runtime = runtime;
    BG_TRY(bg_kernel_find(runtime->isa, &kernel, error));
    bg_simulator_init(&self->simulator, kernel, runtime);
    self->simulator.keeps_moves = true;
    return BG_OK;
}

static void end_worker(void *context)
{
    bg_simulator_free(&((worker *)context)->simulator);
}

/* The moves are all the cells that were opened, and only the last can be a mine. */
static uint64_t count_opened(const bg_moves *moves, const bg_minefield *field)
{
    return moves->count - (moves->count > 0 && bg_has_mine(field, moves->at[moves->count - 1]));
}

static bg_status play_game(worker *self, bg_board_generator *generator, uint64_t board,
                           tally *outcome, bg_error *error)
{
    bg_game_record record;
    BG_TRY(bg_play_board(generator, board, &self->simulator, self->job->options.strategy, &record,
                         error));
    *outcome = (tally){1, record.won, count_opened(&self->simulator.moves, &generator->field)};
    return BG_OK;
}

static void pack_entry(uint64_t point, const tally *sums, bg_packer *result)
{
    bg_pack_number(result, point);
    bg_pack_number(result, sums->games);
    bg_pack_number(result, sums->wins);
    bg_pack_number(result, sums->opened);
}

/* A generator serves one kind of board, and is cheap to make. The simulator, which has the solver's
 * memory, lasts from game to game. */
static bg_status work_item(void *context, uint64_t item, uint64_t detail, bg_packer *result,
                           bg_error *error)
{
    (void)detail;
    worker *self = context;
    const uint64_t point = item % self->job->points;
    const bg_boards boards = boards_at(self->job, point);
    bg_board_set set;
    bg_board_generator generator;
    tally outcome;
    BG_TRY(bg_board_set_init(&set, &boards, NULL, error));
    bg_status status = bg_board_generator_init(&generator, &set, self->runtime, error);
    if (status == BG_OK)
        status = play_game(self, &generator, item / self->job->points, &outcome, error);
    if (status == BG_OK)
        pack_entry(point, &outcome, result);
    bg_board_generator_free(&generator);
    return status;
}

static bg_status merge(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    (void)error;
    sweep_job *job = context;
    for (uint64_t left = items.count; left > 0;) {
        const uint64_t point = bg_unpack_number(result), games = bg_unpack_number(result),
                       wins = bg_unpack_number(result), opened = bg_unpack_number(result);
        result->failed |= point >= job->points || games == 0 || games > left || wins > games;
        if (result->failed)
            break;
        tally *sums = &job->tallies[point];
        *sums = (tally){sums->games + games, sums->wins + wins, sums->opened + opened};
        job->has_games = true;
        left -= games;
    }
    return BG_OK;
}

static void pack_total(const void *context, bg_packer *result)
{
    const sweep_job *job = context;
    for (uint64_t point = 0; point < job->points; point++)
        if (job->tallies[point].games > 0)
            pack_entry(point, &job->tallies[point], result);
}

static void write_key(const void *context, bg_packer *key)
{
    const sweep_job *job = context;
    uint64_t sizes = 0, mines = 0;
    for (size_t i = 0; i < job->options.size_count; i++)
        sizes = bg_digest_number(sizes,
                                 job->options.sizes[i].width << 32 | job->options.sizes[i].height);
    for (uint64_t point = 0; point < job->points; point++)
        mines = bg_digest_number(mines, boards_at(job, point).mines);
    bg_key_add_text(key, "job", "mines sweep");
    bg_key_add_digest(key, "sizes", sizes);
    bg_key_add_digest(key, "densities", mines);
    bg_key_add_start(key, job->options.start);
    bg_key_add_number(key, "seed", job->options.seed);
    bg_key_add_strategy(key, job->options.strategy);
}

static bool report_points(const sweep_job *job)
{
    for (uint64_t i = 0; i < job->points; i++) {
        const tally *sums = &job->tallies[i];
        if (sums->games == 0)
            continue;
        const bg_boards boards = boards_at(job, i);
        const uint64_t empty = (uint64_t)boards.width * boards.height - boards.mines;
        const bg_mines_point point = {
            boards.width,
            boards.height,
            boards.mines,
            density_at(job, i),
            sums->games,
            sums->wins,
            empty ? (double)sums->opened / ((double)empty * (double)sums->games) : 1};
        if (!job->options.on_point(job->options.context, &point))
            return false;
    }
    return true;
}

static void fill_in_defaults(bg_mines_sweep_options *options)
{
    static const bg_size size = {30, 16};
    static const double densities[] = {0.02, 0.04, 0.06, 0.08, 0.1,  0.12, 0.14, 0.16,
                                       0.18, 0.2,  0.22, 0.24, 0.26, 0.28, 0.3};
    if (options->size_count == 0) {
        options->sizes = &size;
        options->size_count = 1;
    }
    if (options->density_count == 0) {
        options->densities = densities;
        options->density_count = BG_COUNT_OF(densities);
    }
    options->count = options->count ? options->count : 1000;
}

static bg_status check_point(const sweep_job *job, uint64_t point, bg_board_set *set,
                             bg_error *error)
{
    const bg_size size = size_at(job, point);
    const double density = density_at(job, point);
    char name[48];
    snprintf(name, sizeof name, "density %.12g", density);
    if (!bg_is_field_size(size.width, size.height))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "a size is %" PRIu64 "x%" PRIu64 ", but a side must be from 1 to %d",
                       size.width, size.height, BG_LONGEST_MINEFIELD_SIDE);
    if (!(density >= 0 && density <= 1))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "%s is not between 0 and 1", name);
    const bg_boards boards = boards_at(job, point);
    const bg_status status = bg_board_set_init(set, &boards, NULL, error);
    if (status != BG_OK)
        bg_error_locate(error, name, 0);
    return status == BG_OK ? bg_check_playable(set, error) : status;
}

static bg_status plan_sweep(sweep_job *job, const bg_runtime *runtime, bg_error *error)
{
    enum { COPIES = 3 }; /* of the tallies, while a checkpoint is being saved */
    bg_mines_sweep_options *options = &job->options;
    fill_in_defaults(options);
    BG_TRY(bg_check_strategy(options->strategy, error));
    BG_TRY(bg_check_start(options->start, error));
    job->points = bg_multiply_saturating(options->size_count, options->density_count);
    if (options->count > UINT32_MAX ||
        bg_multiply_saturating(job->points, options->count) > UINT64_C(1) << 48)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "a sweep has fewer than 2^32 games for each point, and at most 2^48 in all");
    BG_TRY(bg_check_memory(runtime, COPIES * job->points * sizeof(tally),
                           "every size with every density", error));
    for (uint64_t point = 0; point < job->points; point++) {
        bg_board_set set;
        BG_TRY(check_point(job, point, &set, error));
        if (set.largest_cells > job->largest.largest_cells)
            job->largest = set;
    }
    return BG_OK;
}

static bg_status run_sweep(sweep_job *task, const bg_runtime *runtime, bg_error *error)
{
    const bg_mines_sweep_options *options = &task->options;
    bg_long_job long_job;
    BG_TRY(bg_sized_read(&long_job, sizeof long_job, options->long_job, error));
    bg_job job = bg_playing_job(&task->largest, options->strategy);
    job.total = task->points * options->count;
    job.context = task;
    job.long_job = options->long_job;
    job.write_key = write_key;
    job.worker_size = sizeof(worker);
    job.begin_worker = begin_worker;
    job.work_item = work_item;
    job.end_worker = end_worker;
    job.merge = merge;
    job.pack_total = pack_total;
    const bg_status status = bg_job_run(&job, runtime, error);
    if (!options->on_point || long_job.shards ||
        !bg_hands_over_result(options->long_job, status, task->has_games))
        return status;
    if (!report_points(task) && status == BG_OK)
        return BG_FAIL(error, BG_CANCELLED, "interrupted while writing");
    return status;
}

bg_status bg_mines_sweep(const bg_mines_sweep_options *options, const bg_runtime *given,
                         bg_error *error)
{
    bg_runtime runtime;
    sweep_job task = {0};
    BG_TRY(bg_runtime_resolve(&runtime, given, error));
    BG_TRY(bg_sized_read(&task.options, sizeof task.options, options, error));
    BG_TRY(plan_sweep(&task, &runtime, error));
    task.tallies = bg_allocate_zeroed(task.points, sizeof *task.tallies);
    const bg_status status =
        task.tallies ? run_sweep(&task, &runtime, error) : BG_FAIL_MEMORY(error);
    free(task.tallies);
    return status;
}
