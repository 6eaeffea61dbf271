/* Minesweeper's files: games, boards and positions. */
#include "fuzz/harness.h"

#include "base/text.h"
#include "io/block.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool digest_outcomes(void *context, uint64_t first, const bg_outcome *outcomes, size_t count)
{
    uint64_t *digest = context;
    for (size_t i = 0; i < count; i++) {
        const uint64_t fields[] = {first + i, outcomes[i].verdict, outcomes[i].moves,
                                   outcomes[i].revealed, outcomes[i].remaining};
        *digest = bg_checksum(fields, sizeof fields, *digest);
    }
    return true;
}

static void check_turn(void *context, const bg_turn *turn)
{
    (void)context;
    REQUIRE(turn->move.row < turn->field.height && turn->move.column < turn->field.width);
    REQUIRE(turn->after.revealed + turn->after.remaining ==
            turn->before.revealed + turn->before.remaining);
}

static bg_status judge(fuzz_input input, bool by_turns, uint64_t *digest, bg_error *error)
{
    const bg_game_file file = {.struct_size = sizeof file,
                               .name = "input",
                               .bytes = input.count ? (const void *)input.bytes : "",
                               .byte_count = input.count,
                               .reveal = input.count % 2 ? BG_REVEAL_FLOOD : BG_REVEAL_RING,
                               .classroom = input.count % 5 == 0,
                               .on_outcomes = digest_outcomes,
                               .on_turn = by_turns ? check_turn : NULL,
                               .context = digest};
    bg_runtime runtime = *hasty_runtime();
    runtime.threads = by_turns ? 1 : 2;
    return explained(bg_mines_judge_file(&file, &runtime, error), error);
}

/* Games are judged in parallel or one by one, by different code that must agree. */
static bg_status judge_both_ways(fuzz_input input)
{
    uint64_t digest = 0, other_digest = 0;
    bg_error error, other_error;
    const bg_status status = judge(input, false, &digest, &error),
                    other = judge(input, true, &other_digest, &other_error);
    if (status == BG_CANCELLED || other == BG_CANCELLED)
        return BG_CANCELLED;
    REQUIRE(status == other && digest == other_digest);
    REQUIRE(status == BG_OK || error.line == other_error.line);
    return status;
}

/* Only a long file is cut into segments, so now and then the games are repeated to make one. */
bg_status fuzz_games(fuzz_input input)
{
    enum { LONG_FILE = 5 * BG_SOURCE_WINDOW, RARELY = 32 };
    if (input.count % RARELY != RARELY - 1 || !bg_is_digit(input.bytes[0]))
        return judge_both_ways(input);
    const size_t times = LONG_FILE / input.count;
    char games[24];
    bg_packer file = {0};
    snprintf(games, sizeof games, "%zu", times * (input.bytes[0] - '0'));
    bg_pack_raw(&file, games, strlen(games));
    for (size_t i = 0; i < times; i++)
        bg_pack_raw(&file, input.bytes + 1, input.count - 1);
    const bg_status status = judge_both_ways((fuzz_input){file.bytes, file.length});
    bg_packer_free(&file);
    return status;
}

static bg_status load_boards(const char *path)
{
    bg_loaded_boards *loaded;
    bg_mines_statistics *statistics = NULL;
    bg_error error;
    BG_TRY(explained(bg_mines_load_boards(&path, 1, hasty_runtime(), &loaded, &error), &error));
    const bg_boards boards = {sizeof boards, loaded->count, .games = loaded->games};
    REQUIRE(loaded->count > 0);
    const bg_status status = bg_mines_measure(&boards, NULL, hasty_runtime(), &statistics, &error);
    REQUIRE(explained(status, &error) != BG_ERROR_ARGUMENT);
    bg_mines_statistics_free(statistics);
    bg_loaded_boards_free(loaded);
    return BG_OK;
}

static void replay_first_game(const char *path)
{
    uint8_t cells[1 << 12];
    bg_loaded_boards *loaded;
    bg_outcome outcome;
    bg_error error;
    if (explained(bg_mines_load_game(path, 1, hasty_runtime(), &loaded, &error), &error) != BG_OK)
        return;
    REQUIRE(loaded->count == 1);
    const bg_game *game = loaded->games;
    if ((uint64_t)game->field.width * game->field.height <= sizeof cells)
        REQUIRE(bg_mines_replay(game, BG_REVEAL_FLOOD, hasty_runtime(), cells, &outcome, &error) !=
                BG_ERROR_ARGUMENT);
    bg_loaded_boards_free(loaded);
}

static void check_odds(const bg_position *position)
{
    enum { MOST_CELLS = 100 };
    const uint64_t cells = (uint64_t)position->width * position->height;
    double odds[MOST_CELLS], mines = 0;
    bg_move best;
    bg_error error;
    if (cells > MOST_CELLS ||
        explained(bg_mines_odds(position, hasty_runtime(), odds, &best, &error), &error) != BG_OK)
        return;
    for (size_t i = 0; i < cells; i++) {
        REQUIRE(position->cells[i] == BG_HIDDEN ? odds[i] >= 0 && odds[i] <= 1 : isnan(odds[i]));
        mines += position->cells[i] == BG_HIDDEN ? odds[i] : 0;
    }
    REQUIRE(fabs(mines - (double)position->mines) < 1e-6);
}

bg_status fuzz_boards(fuzz_input input)
{
    bg_position *position;
    bg_error error;
    put_file("input", input);
    const bg_status status = load_boards("input");
    replay_first_game("input");
    if (explained(bg_mines_load_position("input", hasty_runtime(), &position, &error), &error) &&
        explained(bg_mines_load_position_rows("input", 3, hasty_runtime(), &position, &error),
                  &error))
        return status;
    check_odds(position);
    bg_position_free(position);
    return BG_OK;
}
