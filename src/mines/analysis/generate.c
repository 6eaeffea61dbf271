/* Generating boards as a job, with moves that lead to a chosen verdict if they are wanted.
 *
 * A winning game is every empty cell in random order, less the cells that earlier moves have opened
 * already. Cutting it short gives an unfinished game, and adding a click on a mine to that gives a
 * lost one. The result of a task is its games, packed as in game_bytes.h. */
#include "base/memory.h"
#include "base/runtime.h"
#include "base/sized.h"
#include "mines/board/board_generator.h"
#include "mines/board/rng.h"
#include "mines/judge/game_state.h"

typedef struct generate_job {
    bg_board_set set;
    bg_generate_options options;
    bg_unpacked_game unpacked;
} generate_job;

typedef struct worker {
    const generate_job *job;
    bg_board_generator generator;
    bg_game_state state;
    bg_moves moves;
} worker;

static void end_worker(void *context)
{
    worker *self = context;
    bg_board_generator_free(&self->generator);
    bg_game_state_free(&self->state);
    free(self->moves.at);
}

static bg_status begin_worker(void *blank, const void *job, const bg_runtime *runtime,
                              bg_error *error)
{
    worker *self = blank;
    self->job = job;
    BG_TRY(bg_game_state_init(&self->state, runtime, self->job->options.reveal, error));
    BG_TRY(bg_board_generator_init(&self->generator, &self->job->set, runtime, error));
    self->generator.draws_ahead = true;
    return BG_OK;
}

static void swap_moves(bg_move *one, bg_move *other)
{
    const bg_move kept = *one;
    *one = *other;
    *other = kept;
}

/* Adds every empty cell to the moves, in random order, behind the first click if that is there
 * already. Also sets *mine to one of the mines, chosen uniformly, if the board has any. */
static bg_status shuffle_cells(worker *self, bg_rng *rng, bg_move *mine, bg_error *error)
{
    enum { STEPS_FOR_A_CELL = 4 };
    const bg_board_generator *generator = &self->generator;
    bg_moves *moves = &self->moves;
    const size_t fixed = moves->count;
    uint64_t mines = 0;
    for (bg_move cell = {0}; cell.row < generator->field.height; cell.row++) {
        for (cell.column = 0; cell.column < generator->field.width; cell.column++) {
            if (bg_has_mine(&generator->field, cell)) {
                *mine = bg_rng_below(rng, ++mines) == 0 ? cell : *mine;
                continue;
            }
            BG_TRY(bg_add_move(moves, cell, error));
            swap_moves(&moves->at[moves->count - 1],
                       &moves->at[fixed + bg_rng_below(rng, moves->count - fixed)]);
        }
        BG_TRY(bg_pace(&self->generator.pacer, STEPS_FOR_A_CELL * (uint64_t)cell.column, error));
    }
    return BG_OK;
}

static bg_status add_moves(worker *self, uint64_t board, bg_error *error)
{
    const bg_minefield *field = &self->generator.field;
    bg_rng rng = bg_rng_for_board(self->job->set.boards.seed, board, BG_STREAM_MOVES);
    bg_moves *moves = &self->moves;
    const size_t fixed = moves->count;
    bg_move mine = {UINT32_MAX, 0};
    BG_TRY(shuffle_cells(self, &rng, &mine, error));
    BG_TRY(bg_drop_redundant_moves(&self->state, field, moves->at, &moves->count, error));
    const bool can_lose = mine.row != UINT32_MAX;
    bg_play play = self->job->options.play;
    if (play == BG_PLAY_MIXED) {
        static const bg_play choices[] = {BG_PLAY_WON, BG_PLAY_UNFINISHED, BG_PLAY_LOST};
        play = choices[bg_rng_below(&rng, moves->count == 0 ? 1 : can_lose ? 3 : 2)];
    }
    if (play == BG_PLAY_WON)
        return BG_OK;
    if (moves->count == 0 || (play == BG_PLAY_LOST && !can_lose))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "a board with no %s cannot be %s",
                       moves->count ? "mines" : "empty cells",
                       play == BG_PLAY_LOST ? "lost" : "left unfinished");
    /* The last move is the one that wins, so at least that one must go. */
    const size_t fewest = bg_min(fixed, moves->count - 1);
    moves->count = fewest + bg_rng_below(&rng, moves->count - fewest);
    return play == BG_PLAY_LOST ? bg_add_move(moves, mine, error) : BG_OK;
}

static bg_status work_item(void *context, uint64_t board, uint64_t detail, bg_packer *result,
                           bg_error *error)
{
    (void)detail;
    worker *self = context;
    BG_TRY(bg_generate_board(&self->generator, board, error));
    self->moves.count = 0;
    if (self->generator.is_first_click_safe)
        BG_TRY(bg_add_move(&self->moves, self->generator.first_click, error));
    if (self->job->options.play != BG_PLAY_FIRST_CLICK)
        BG_TRY(add_moves(self, board, error));
    return bg_pack_game(result, &self->generator.field, &self->moves, &self->generator.pacer,
                        error);
}

static bg_status merge(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    generate_job *job = context;
    for (uint64_t board = items.first; board < items.first + items.count; board++) {
        BG_TRY(bg_unpack_game(result, &job->unpacked, error));
        if (!job->options.on_game(job->options.context, board, &job->unpacked.game))
            return BG_FAIL(error, BG_CANCELLED, "interrupted while generating");
    }
    return BG_OK;
}

bg_status bg_mines_generate(const bg_boards *boards, const bg_generate_options *options,
                            const bg_runtime *given, bg_error *error)
{
    enum { BYTES_FOR_A_MOVE = 48, PLAYING_COST = 32 };
    bg_runtime runtime;
    generate_job task = {.unpacked.pacer = {.runtime = &runtime, .task = "generating"}};
    BG_TRY(bg_runtime_resolve(&runtime, given, error));
    BG_TRY(bg_board_set_init(&task.set, boards, NULL, error));
    BG_TRY(bg_sized_read(&task.options, sizeof task.options, options, error));
    if (!task.options.on_game || (unsigned)task.options.play > BG_PLAY_MIXED)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "generating needs on_game, and a known kind of play");
    const bool plays = task.options.play != BG_PLAY_FIRST_CLICK;
    bg_job job = bg_board_set_job(&task.set, plays ? PLAYING_COST : 2);
    job.worker_bytes =
        4 * job.worker_bytes + (plays ? BYTES_FOR_A_MOVE * task.set.largest_cells : 0);
    job.task = "generating";
    job.context = &task;
    job.worker_size = sizeof(worker);
    job.begin_worker = begin_worker;
    job.end_worker = end_worker;
    job.work_item = work_item;
    job.merge = merge;
    const bg_status status = bg_job_run(&job, &runtime, error);
    bg_unpacked_game_free(&task.unpacked);
    return status;
}
