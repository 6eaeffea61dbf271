/* Playing boards as a job. The result of a task ends with its number of wins. If the caller wants
 * every game, that is preceded for each by 2 * guesses + won, the 3BV and, at the highest level of
 * detail, the board with its moves. */
#include "base/runtime.h"
#include "base/sized.h"
#include "mines/analysis/strategies.h"
#include "mines/board/measures.h"
#include "mines/judge/game_state.h"

#include <stdlib.h>

enum { ONLY_WINS, EACH_GAME, EACH_MOVE }; /* levels of detail */

typedef struct solve_job {
    bg_board_set set;
    bg_solve_options options;
    bg_unpacked_game unpacked;
    uint64_t *games, *wins;
} solve_job;

typedef struct worker {
    const solve_job *job;
    bg_board_generator generator;
    bg_measures_buffers buffers;
    bg_game_state state;
    uint64_t wins; /* in the task so far */
} worker;

static void end_worker(void *context)
{
    worker *self = context;
    bg_board_generator_free(&self->generator);
    bg_measures_buffers_free(&self->buffers);
    bg_game_state_free(&self->state);
}

static bg_status begin_worker(void *blank, const void *job, const bg_runtime *runtime,
                              bg_error *error)
{
    worker *self = blank;
    self->job = job;
    bg_measures_buffers_init(&self->buffers, runtime);
    BG_TRY(bg_game_state_init(&self->state, runtime, BG_REVEAL_FLOOD, error));
    return bg_board_generator_init(&self->generator, &self->job->set, runtime, error);
}

static bg_status pack_record(worker *self, const bg_game_record *record, bg_packer *result,
                             bg_error *error)
{
    bg_board_generator *generator = &self->generator;
    bg_moves *moves = &generator->simulator.moves;
    bg_board_measures measures;
    const bool needs_mine_count = !generator->is_first_click_safe;
    BG_TRY(bg_measure_field(&self->buffers, generator->kernel, &generator->field, needs_mine_count,
                            &measures, error));
    const bool first_is_guess = !generator->is_first_click_safe && measures.mines > 0;
    bg_pack_number(result, 2 * (record->guesses + first_is_guess) + record->won);
    bg_pack_number(result, measures.three_bv);
    if (generator->simulator.keeps_moves) {
        BG_TRY(bg_drop_redundant_moves(&self->state, &generator->field, moves->at, &moves->count,
                                       error));
        BG_TRY(bg_pack_game(result, &generator->field, moves, &generator->pacer, error));
    }
    return BG_OK;
}

static bg_status work_item(void *context, uint64_t board, uint64_t detail, bg_packer *result,
                           bg_error *error)
{
    worker *self = context;
    bg_board_generator *generator = &self->generator;
    bg_game_record record;
    generator->simulator.keeps_moves = detail >= EACH_MOVE;
    BG_TRY(bg_play_board(generator, board, &generator->simulator, self->job->options.strategy,
                         &record, error));
    if (detail >= EACH_GAME)
        BG_TRY(pack_record(self, &record, result, error));
    self->wins += record.won;
    return BG_OK;
}

static bg_status end_items(void *context, bg_items done, bg_packer *result, bg_error *error)
{
    (void)done, (void)error;
    worker *self = context;
    bg_pack_number(result, self->wins);
    self->wins = 0;
    return BG_OK;
}

static bg_status merge(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    solve_job *job = context;
    for (uint64_t i = 0; items.detail >= EACH_GAME && i < items.count && !result->failed; i++) {
        const uint64_t guesses_and_win = bg_unpack_number(result);
        const bg_played_game played = {guesses_and_win % 2, guesses_and_win / 2,
                                       bg_unpack_number(result),
                                       job->options.keep_moves ? &job->unpacked.game : NULL};
        if (items.detail >= EACH_MOVE)
            BG_TRY(bg_unpack_game(result, &job->unpacked, error));
        if (job->options.on_game && !result->failed &&
            !job->options.on_game(job->options.context, items.first + i, &played))
            return BG_FAIL(error, BG_CANCELLED, "interrupted while solving");
    }
    *job->games += items.count;
    *job->wins += bg_unpack_number(result);
    return BG_OK;
}

static void pack_total(const void *job, bg_packer *result)
{
    bg_pack_number(result, *((const solve_job *)job)->wins);
}

static void write_key(const void *context, bg_packer *key)
{
    const solve_job *job = context;
    bg_write_board_set_key(&job->set, "mines solve", key);
    bg_key_add_strategy(key, job->options.strategy);
}

bg_status bg_mines_solve(const bg_boards *boards, const bg_solve_options *options,
                         const bg_runtime *given, uint64_t *games, uint64_t *wins, bg_error *error)
{
    bg_runtime runtime;
    solve_job task = {
        .unpacked.pacer = {.runtime = &runtime, .task = "solving"}, .games = games, .wins = wins};
    *games = *wins = 0;
    BG_TRY(bg_runtime_resolve(&runtime, given, error));
    BG_TRY(bg_sized_read(&task.options, sizeof task.options, options, error));
    BG_TRY(bg_board_set_init(&task.set, boards, task.options.long_job, error));
    BG_TRY(bg_check_playable(&task.set, error));
    BG_TRY(bg_check_strategy(task.options.strategy, error));
    bg_job job = bg_playing_job(&task.set, task.options.strategy);
    job.context = &task;
    job.worker_size = sizeof(worker);
    job.begin_worker = begin_worker;
    job.end_worker = end_worker;
    job.work_item = work_item;
    job.end_items = end_items;
    job.merge = merge;
    job.long_job = task.options.long_job;
    job.detail = !task.options.on_game     ? ONLY_WINS
                 : task.options.keep_moves ? EACH_MOVE
                                           : EACH_GAME;
    job.write_key = write_key;
    job.pack_total = pack_total;
    const bg_status status = bg_job_run(&job, &runtime, error);
    bg_unpacked_game_free(&task.unpacked);
    return status;
}
