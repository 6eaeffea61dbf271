/* Advice and replays, against games that the best strategy has played. */
#include "support/mines_boards.h"
#include "support/program.h"

#include <string.h>

enum { MOST_CELLS = 70 * 5 };

static void expect_position_of_model(const bg_game *game, bg_reveal reveal, uint8_t *cells)
{
    bg_error error;
    bg_outcome outcome;
    const plain_game plain = unpacked_game(game);
    uint64_t open = 0;
    expect_ok(bg_mines_replay(game, reveal, NULL, cells, &outcome, &error), &error);
    expect_outcome(outcome, judge_plainly(&plain, reveal));
    for (uint32_t i = 0, width = game->field.width; i < width * game->field.height; i++) {
        if (cells[i] != BG_HIDDEN)
            assert_int_equal(cells[i], mines_around(plain.mines, i / width, i % width));
        open += cells[i] != BG_HIDDEN;
    }
    assert_int_equal(open, outcome.revealed);
}

static void a_replay_shows_what_the_moves_opened(void **state)
{
    (void)state;
    rng random = {7};
    uint8_t cells[MOST_CELLS];
    for (unsigned i = 0; i < 60; i++) {
        const plain_game plain = random_game(&random, 11 + i, 1 + i % 5);
        const bg_game game = packed_game(&plain);
        expect_position_of_model(&game, i % 2 ? BG_REVEAL_RING : BG_REVEAL_FLOOD, cells);
    }
}

typedef struct advised_games {
    bg_boards boards;
    unsigned reasons; /* a bit for each that was given */
} advised_games;

/* Where a cell is safe, the player may have opened another safe one first. */
static bool expect_advice_to_be_played(void *context, uint64_t board, const bg_played_game *played)
{
    (void)board;
    advised_games *all = context;
    uint8_t cells[MOST_CELLS];
    double odds[MOST_CELLS];
    const bg_position position = {all->boards.width, all->boards.height, all->boards.mines, cells};
    bg_game game = *played->game;
    uint64_t guesses = 0;
    for (game.move_count = 1; game.move_count < played->game->move_count; game.move_count++) {
        bg_error error;
        bg_outcome outcome;
        bg_move best;
        bg_advice advice;
        expect_ok(bg_mines_replay(&game, BG_REVEAL_FLOOD, NULL, cells, &outcome, &error), &error);
        expect_ok(bg_mines_advise(&position, NULL, odds, &best, &advice, &error), &error);
        const bool is_safe = odds[advice.cell.row * position.width + advice.cell.column] == 0;
        assert_int_equal(is_safe, advice.reason == BG_ADVICE_SAFE);
        if (!is_safe)
            assert_memory_equal(&advice.cell, &game.moves[game.move_count], sizeof(bg_move));
        guesses += !is_safe;
        all->reasons |= 1U << advice.reason;
    }
    assert_int_equal(guesses, played->guesses);
    return true;
}

static void the_advice_is_what_best_plays(void **state)
{
    (void)state;
    const bg_boards kinds[] = {random_boards(9, 9, 16, 16, BG_START_SAFE),
                               random_boards(64, 3, 22, 4, BG_START_SAFE)};
    advised_games all = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        bg_error error;
        uint64_t games, wins;
        const bg_solve_options options = {
            sizeof options, BG_STRATEGY_BEST, 1, expect_advice_to_be_played, &all, NULL};
        all.boards = kinds[i];
        expect_ok(bg_mines_solve(&all.boards, &options, NULL, &games, &wins, &error), &error);
    }
    const unsigned usual = 1 << BG_ADVICE_SAFE | 1 << BG_ADVICE_ENDGAME | 1 << BG_ADVICE_LOOK_AHEAD;
    assert_int_equal(all.reasons & usual, usual);
}

static outcome advise(const char *rows, const char *options)
{
    write_file("rows", rows);
    return run_shell("bitgrid mines odds - --advise %s < rows", options);
}

static void the_command_gives_the_move_and_its_reason(void **state)
{
    (void)state;
    expect_fields(json_output(advise("1?.\n?..\n", "--mines 1 --json")),
                  "{'best': [0, 2], 'advice': [0, 2], 'reason': 'safe'}");
    expect_fields(json_output(advise("1?\n", "--mines 1 --json")),
                  "{'best': [0, 1], 'advice': null, 'reason': 'finished'}");
    expect_fields(json_output(advise("1x1x0\n0\n", "--json")),
                  "{'best': null, 'advice': null, 'reason': 'finished'}");
    /* A click at an end wins two times in three, and one in the middle only once. */
    const json_t *found = json_output(advise("???\n", "--mines 1 --json"));
    expect_fields(found, "{'reason': 'endgame'}");
    assert_int_not_equal(json_integer_value(json_array_get(json_object_get(found, "advice"), 1)),
                         1);
    expect_contains(text_output(advise("1??\n", "--mines 1")),
                    "\nadvice: row 0, column 2 (safe): it cannot be a mine\n");
}

/* Mines cut off the top row, which has one more. The rows below are safer, but clicking an end of
 * the top one clears it two times in three, and nothing else ever tells about it. */
static void a_sealed_region_is_played_first(void **state)
{
    (void)state;
    const char *rows = text_of("???\n?3?\n353\n%s", repeated("???\n", 30));
    expect_fields(json_output(advise(rows, "--mines 26 --json")),
                  "{'best': [4, 0], 'advice': [0, 0], 'reason': 'sealed_region'}");
}

/* The exact odds can count this lattice of numbers, but the player gives up on it. */
static void too_hard_a_position_gets_the_safest_cell(void **state)
{
    (void)state;
    const char *hidden = "?????????????????\n";
    const char *rows =
        text_of("%s%s", repeated(text_of("%s?2?2?2?2?2?2?2?2?\n", hidden), 8), hidden);
    expect_fields(json_output(advise(rows, "--mines 57 --json")),
                  "{'best': [2, 2], 'advice': [2, 2], 'reason': 'safest'}");
}

static void rows_alone_are_the_same_position(void **state)
{
    (void)state;
    const char *expected = text_output(advise("4x3x3\n1HHH\nH2FH\nHHHH\n", ""));
    static const char *const typed[] = {"1???\n?2F?\n????",
                                        "\n 1 . . .\r\n . 2 f .\r\n . . . .\r\n\r\n",
                                        "4 x 3 x 3\n1...\n.2..\n....\n"};
    for (size_t i = 0; i < COUNT_OF(typed); i++)
        assert_string_equal(text_output(advise(typed[i], "--mines 3")), expected);
}

static void faults_in_rows_name_their_cause(void **state)
{
    (void)state;
    static const char *const faults[][3] = {
        {"1?\n??\n", "", "such as 30x16x99; for the rows alone, give --mines"},
        {"2x2x1\n1?\n??\n", "--mines 2", "input:1: the first line says 1 mines, not 2"},
        {"1?\n???\n", "--mines 1", "input:2: row 1 has 3 cells, but the board is 2 wide"},
        {"1?\n??\n\n1?\n", "--mines 1", "input:4: there are more rows after a blank line"},
        {"1?\n?*\n", "--mines 1", "input:2: row 1 has '*'"},
        {"1?\n??\n", "--mines 5", "5 mines do not fit into 4 cells"},
        {" \n", "--mines 1", "the file is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        expect_error_line(advise(faults[i][0], faults[i][1]), 1, faults[i][2]);
    expect_error_line(advise(repeated("?\n", 32769), "--mines 1"), 1, "from 1 to 32768");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_replay_shows_what_the_moves_opened),      TEST(the_advice_is_what_best_plays),
        TEST(the_command_gives_the_move_and_its_reason), TEST(rows_alone_are_the_same_position),
        TEST(faults_in_rows_name_their_cause),           TEST(a_sealed_region_is_played_first),
        TEST(too_hard_a_position_gets_the_safest_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
