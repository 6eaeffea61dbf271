/* Judging a file of games, one by one. */
#include "base/runtime.h"
#include "base/sized.h"
#include "mines/judge/judging.h"

#include <inttypes.h>

static bg_status play_and_show(const bg_judging *judging, bg_game_state *state, bg_move move,
                               bg_error *error)
{
    if (state->lost)
        return BG_OK;
    bg_turn turn = {.game = judging->judged + 1,
                    .field = {state->shape.width, state->shape.height, state->mines},
                    .open = state->open,
                    .move = move,
                    .before = bg_game_state_outcome(state)};
    BG_TRY(bg_game_state_play(state, move, error));
    turn.after = bg_game_state_outcome(state);
    judging->file->on_turn(judging->file->context, &turn);
    return bg_pace(&state->flood.pacer, (uint64_t)state->shape.width * state->shape.height, error);
}

bg_status bg_judge_next(const bg_judging *judging, bg_game_state *state, bg_source *source,
                        bg_outcome *outcome, bg_error *error)
{
    bg_field_shape shape;
    uint64_t moves;
    BG_TRY(bg_read_field_size(source, judging->file->classroom != 0, &shape, error));
    BG_TRY(bg_game_state_prepare(state, shape, error));
    BG_TRY(bg_read_field(source, state->kernel, shape, state->mines, error));
    BG_TRY(bg_game_state_start(state, error));
    BG_TRY(bg_read_number(source, "the number of moves", &moves, error));
    const bool shown = judging->file->on_turn != NULL;
    for (bg_move move; moves > 0; moves--) {
        BG_TRY(bg_read_move(source, shape, &move, error));
        BG_TRY(shown ? play_and_show(judging, state, move, error)
                     : bg_game_state_play(state, move, error));
    }
    *outcome = bg_game_state_outcome(state);
    return BG_OK;
}

bg_status bg_deliver(bg_judging *judging, const bg_outcome *outcomes, size_t count, bg_error *error)
{
    const bg_game_file *file = judging->file;
    const uint64_t first = judging->judged + 1;
    judging->judged += count;
    if (count > 0 && file->on_outcomes && !file->on_outcomes(file->context, first, outcomes, count))
        return BG_FAIL(error, BG_CANCELLED, "interrupted while judging");
    return BG_OK;
}

static bg_status judge_games(bg_judging *judging, bg_game_state *state, bg_source *source,
                             bg_error *error)
{
    while (judging->judged < judging->games) {
        bg_outcome outcome;
        const bg_status status = bg_judge_next(judging, state, source, &outcome, error);
        if (status == BG_CANCELLED)
            return status;
        if (status != BG_OK) {
            bg_error_locate_game(error, judging->judged + 1);
            bg_error_locate(error, source->name, source->line);
            return status;
        }
        /* A last number that a failed read cut short would give a wrong verdict. */
        if (bg_source_peek(source) == BG_END && bg_source_failed(source))
            return BG_OK;
        BG_TRY(bg_deliver(judging, &outcome, 1, error));
    }
    return BG_OK;
}

bg_status bg_judge_sequentially(bg_judging *judging, bg_source *source, bg_error *error)
{
    bg_game_state state = judging->blank;
    const bg_status status = judge_games(judging, &state, source, error);
    bg_game_state_free(&state);
    BG_TRY(status);
    bg_source_skip_space(source);
    if (bg_source_peek(source) != BG_END)
        return BG_FAIL_AT(source, source->line, error,
                          "there is more after game %" PRIu64
                          ", the last; check the number of games and of its moves",
                          judging->games);
    return BG_OK;
}

static bg_status read_count(bg_judging *judging, bg_source *source, bg_error *error)
{
    enum { CLASSROOM_GAMES = 10 };
    BG_TRY(bg_read_number(source, "the number of games", &judging->games, error));
    if (judging->file->classroom && (judging->games < 1 || judging->games > CLASSROOM_GAMES))
        return BG_FAIL(error, BG_ERROR_LIMIT,
                       "the number of games is %" PRIu64 ", not from 1 to %d", judging->games,
                       CLASSROOM_GAMES);
    return BG_OK;
}

static bg_status judge_source(bg_judging *judging, bg_source *source, bg_error *error)
{
    BG_TRY(bg_source_as_text(source, error));
    const bg_status status = read_count(judging, source, error);
    if (status != BG_OK) {
        bg_error_locate(error, source->name, source->line);
        return status;
    }
    /* Someone who is typing a few games should see each verdict at once. */
    const bool sequential = judging->file->on_turn || judging->file->classroom ||
                            judging->games < 2 || judging->blank.runtime->threads == 1;
    return (sequential ? bg_judge_sequentially : bg_judge_in_parallel)(judging, source, error);
}

bg_status bg_mines_judge_file(const bg_game_file *given_file, const bg_runtime *given_runtime,
                              bg_error *error)
{
    bg_game_file file;
    bg_runtime runtime;
    bg_judging judging = {.file = &file};
    bg_source *source;
    BG_TRY(bg_sized_read(&file, sizeof file, given_file, error));
    BG_TRY(bg_runtime_resolve(&runtime, given_runtime, error));
    BG_TRY(bg_game_state_init(&judging.blank, &runtime, file.reveal, error));
    BG_TRY(bg_source_open(file.name, file.bytes, file.byte_count, &runtime, &source, error));
    return bg_source_finish(source, judge_source(&judging, source, error), error);
}
