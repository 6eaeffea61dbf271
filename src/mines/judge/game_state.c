#include "mines/judge/game_state.h"

#include "base/memory.h"
#include "base/runtime.h"

bg_status bg_game_state_init(bg_game_state *state, const bg_runtime *runtime, bg_reveal reveal,
                             bg_error *error)
{
    *state = (bg_game_state){
        .runtime = runtime, .reveal = reveal, .flood.pacer = {runtime, .task = "judging"}};
    if ((unsigned)reveal > BG_REVEAL_FLOOD)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "unknown way to reveal cells");
    return bg_kernel_find(runtime->isa, &state->kernel, error);
}

uint64_t bg_game_state_bytes(bg_field_shape shape)
{
    return (3 * bg_field_words(shape) + 2 * shape.stride) * sizeof(uint64_t);
}

bg_status bg_game_state_prepare(bg_game_state *state, bg_field_shape shape, bg_error *error)
{
    const uint64_t bytes = bg_game_state_bytes(shape);
    if (bytes > state->capacity) {
        BG_TRY(bg_check_memory(state->runtime, bytes, "the board", error));
        free(state->mines);
        state->mines = bg_allocate_aligned(bytes, 1);
        state->capacity = state->mines ? bytes : 0;
        if (!state->mines)
            return BG_FAIL_MEMORY(error);
    }
    const size_t words = bg_field_words(shape);
    state->shape = shape;
    state->zeros = state->mines + words;
    state->open = state->zeros + words + shape.stride;
    return bg_clear_paced(&state->flood.pacer, state->mines, words * sizeof(uint64_t), error);
}

bg_status bg_game_state_start(bg_game_state *state, bg_error *error)
{
    const bg_field_shape shape = state->shape;
    BG_TRY(bg_clear_paced(&state->flood.pacer, state->open - shape.stride,
                          (bg_field_words(shape) + 2 * shape.stride) * sizeof(uint64_t), error));
    state->moves = 0;
    state->lost = false;
    return bg_find_untouched(shape, state->mines, state->zeros, &state->flood.pacer, error);
}

static bg_status load_board(bg_game_state *state, const bg_minefield *field, bg_error *error)
{
    BG_TRY(bg_game_state_prepare(state, bg_shape_of(field->width, field->height), error));
    bg_copy_mines(field, state->mines);
    return bg_game_state_start(state, error);
}

bg_status bg_game_state_run(bg_game_state *state, const bg_game *game, bg_error *error)
{
    BG_TRY(load_board(state, &game->field, error));
    for (size_t first = 0; first < game->move_count; first += BG_STEPS_BETWEEN_REPORTS) {
        const size_t end = bg_min(first + BG_STEPS_BETWEEN_REPORTS, game->move_count);
        for (size_t m = first; m < end; m++)
            BG_TRY(bg_game_state_play(state, game->moves[m], error));
        BG_TRY(bg_pace(&state->flood.pacer, end - first, error));
    }
    return BG_OK;
}

bg_status bg_drop_redundant_moves(bg_game_state *state, const bg_minefield *field, bg_move *moves,
                                  size_t *count, bg_error *error)
{
    BG_TRY(load_board(state, field, error));
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        const bg_move move = moves[kept] = moves[i];
        kept += !bg_get_bit(state->open + move.row * state->shape.stride, move.column);
        BG_TRY(bg_game_state_play(state, move, error));
        BG_TRY(bg_pace(&state->flood.pacer, 1, error));
    }
    *count = kept;
    return BG_OK;
}

bg_status bg_game_state_open_around(bg_game_state *state, bg_move move, bg_error *error)
{
    const bg_field_shape shape = state->shape;
    if (state->reveal == BG_REVEAL_FLOOD)
        return bg_flood_from(&state->flood, shape, move, state->zeros, state->open, error);
    const uint64_t left = move.column - (move.column > 0), all = UINT64_MAX;
    const uint64_t count = bg_min(move.column + 2, shape.width) - left;
    uint64_t *above = state->open - shape.stride + move.row * shape.stride;
    for (size_t r = 0; r < 3; r++)
        bg_or_bits(above + r * shape.stride, left, &all, 0, count);
    return BG_OK;
}

bg_outcome bg_game_state_outcome(bg_game_state *state)
{
    const bg_field_shape shape = state->shape;
    const size_t words = bg_field_words(shape);
    const uint64_t last_mask = bg_last_word_mask(shape.width);
    for (size_t i = shape.stride - 1; i < words; i += shape.stride)
        state->open[i] &= last_mask;
    const uint64_t revealed = state->kernel->count_bits(state->open, words);
    const uint64_t remaining = (uint64_t)shape.width * shape.height - revealed -
                               state->kernel->count_bits(state->mines, words);
    const bg_verdict verdict = state->lost ? BG_LOST : remaining == 0 ? BG_WON : BG_UNFINISHED;
    return (bg_outcome){verdict, state->moves, revealed, remaining};
}

void bg_game_state_free(bg_game_state *state)
{
    free(state->mines);
    free(state->flood.queue);
}
