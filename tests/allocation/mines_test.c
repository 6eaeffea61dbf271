/* Minesweeper, when memory runs out. Its long jobs are in jobs_test.c. */
#include "allocation/trials.h"

#include "base/error.h"

#include <string.h>

static bool note_game(void *self, uint64_t board, const bg_game *game)
{
    const bg_minefield *field = &game->field;
    NOTE(self, board, field->width, field->height, game->move_count);
    note_bytes(self, field->mines, sizeof(uint64_t) * field->height * ((field->width + 63) / 64));
    note_bytes(self, game->moves, game->move_count * sizeof *game->moves);
    return true;
}

static bg_status generate(trial *self)
{
    const bg_generate_options options =
        SIZED(bg_generate_options, .play = BG_PLAY_MIXED, .reveal = BG_REVEAL_FLOOD,
              .on_game = note_game, .context = self);
    return bg_mines_generate(self->subject, &options, &self->runtime, &self->error);
}

static bool note_played(void *self, uint64_t board, const bg_played_game *played)
{
    NOTE(self, played->won, played->guesses);
    return note_game(self, board, played->game);
}

static bg_status solve_strongly(trial *self)
{
    const bg_solve_options options =
        SIZED(bg_solve_options, .strategy = BG_STRATEGY_STRONG, .keep_moves = 1,
              .on_game = note_played, .context = self);
    uint64_t games, wins;
    return bg_mines_solve(self->subject, &options, &self->runtime, &games, &wins, &self->error);
}

static void generating_and_solving(void **state)
{
    (void)state;
    bg_boards boards = SIZED(bg_boards, .count = 6, .width = 9, .height = 9, .mines = 15, .seed = 1,
                             .start = BG_START_OPENING, .first_click = {2, 2});
    fail_each_allocation((trial){"generating", .call = generate, .subject = &boards});
    fail_each_allocation((trial){"solving", .call = solve_strongly, .subject = &boards});
    boards.no_guess = 1;
    fail_each_allocation((trial){"without guesses", .call = generate, .subject = &boards});
    boards.repair = 1;
    boards.mines = 25;
    fail_each_allocation((trial){"repairing", .call = generate, .subject = &boards});
    boards = SIZED(bg_boards, .count = 1, .width = 4, .height = 60, .mines = 20);
    fail_each_allocation((trial){"local rounds", .call = solve_strongly, .subject = &boards});
}

static bg_status step_games(trial *self)
{
    int8_t observations[2 * 9 * 9];
    bg_mines_env *env = NULL;
    bg_status status = bg_mines_env_create(self->subject, NULL, &self->runtime, &env, &self->error);
    BG_TRY(given_if_ok(status, env));
    bg_mines_env_reset(env, NULL);
    status = bg_mines_env_step(env, (int64_t[]){0, 40}, NULL, &self->error);
    bg_mines_env_observe(env, observations);
    bg_mines_env_free(env);
    BG_TRY(status);
    note_bytes(self, observations, sizeof observations);
    return BG_OK;
}

static void games_side_by_side(void **state)
{
    (void)state;
    const bg_boards boards = SIZED(bg_boards, .count = 2, .width = 9, .height = 9, .mines = 10,
                                   .start = BG_START_OPENING, .no_guess = 1);
    fail_each_allocation((trial){"stepping", .call = step_games, .subject = &boards});
}

static bg_status find_odds(trial *self)
{
    double odds[4 * 3];
    bg_move best;
    bg_position *position = NULL;
    bg_status status = bg_mines_load_position(self->name, &self->runtime, &position, &self->error);
    BG_TRY(given_if_ok(status, position));
    status = bg_mines_odds(position, &self->runtime, odds, &best, &self->error);
    bg_position_free(position);
    BG_TRY(status);
    note_bytes(self, odds, sizeof odds);
    NOTE(self, best.row, best.column);
    return BG_OK;
}

static bg_status advise(trial *self)
{
    double odds[5 * 4];
    bg_move best;
    bg_advice advice;
    bg_position *position = NULL;
    bg_status status =
        bg_mines_load_position_rows(self->name, 4, &self->runtime, &position, &self->error);
    BG_TRY(given_if_ok(status, position));
    status = bg_mines_advise(position, &self->runtime, odds, &best, &advice, &self->error);
    bg_position_free(position);
    BG_TRY(status);
    NOTE(self, advice.cell.row, advice.cell.column, advice.reason);
    return BG_OK;
}

static void odds_of_a_position(void **state)
{
    (void)state;
    write_file("rows", "1????\n??2??\n?????\n????1\n");
    fail_each_allocation((trial){"rows", .call = advise});
    fail_each_allocation((trial){data_path("seeds/boards/position.mine"), .call = find_odds});
}

static bool note_outcomes(void *self, uint64_t first, const bg_outcome *outcomes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        NOTE(self, first + i, outcomes[i].verdict, outcomes[i].moves, outcomes[i].revealed);
    return true;
}

static void note_turn(void *self, const bg_turn *turn)
{
    NOTE(self, turn->game, turn->after.revealed);
}

static bg_status judge_file(trial *self)
{
    bg_game_file file = *(const bg_game_file *)self->subject;
    file.context = self;
    return bg_mines_judge_file(&file, &self->runtime, &self->error);
}

static bg_status judge_batch(trial *self)
{
    const bg_game game = {{3, 3, (uint64_t[]){1, 0, 0}}, &(bg_move){2, 2}, 1};
    bg_outcome outcome;
    BG_TRY(bg_mines_judge(&game, 1, BG_REVEAL_FLOOD, &self->runtime, &outcome, &self->error));
    note_outcomes(self, 0, &outcome, 1);
    return BG_OK;
}

static void judging(void **state)
{
    (void)state;
    bg_game_file file = SIZED(bg_game_file, .name = data_path("seeds/games/two.txt"),
                              .reveal = BG_REVEAL_FLOOD, .on_outcomes = note_outcomes);
    bg_game_file large = file;
    large.bytes = text_of(
        "700\n%s", repeated(text_of("20\n%s1\n0 0\n",
                                    repeated("x x x x x x x x x x x x x x x x x x x b\n", 20)),
                            700));
    large.byte_count = strlen(large.bytes);
    fail_each_allocation((trial){"a small file", .call = judge_file, .subject = &file});
    fail_each_allocation(
        (trial){"in parallel", .call = judge_file, .subject = &large, .threads = 2});
    file.on_turn = note_turn;
    fail_each_allocation((trial){"by turns", .call = judge_file, .subject = &file});
    fail_each_allocation((trial){"a batch", .call = judge_batch});
}

static bg_status load_boards(trial *self)
{
    bg_loaded_boards *boards = NULL;
    const bg_status status = bg_mines_load_boards((const char *[]){self->name, self->name}, 2,
                                                  &self->runtime, &boards, &self->error);
    BG_TRY(given_if_ok(status, boards));
    for (size_t i = 0; i < boards->count; i++)
        note_game(self, i, &boards->games[i]);
    bg_loaded_boards_free(boards);
    return BG_OK;
}

static bg_status replay_game(trial *self)
{
    uint8_t cells[3 * 2];
    bg_outcome outcome;
    bg_loaded_boards *boards = NULL;
    bg_status status = bg_mines_load_game(self->name, 2, &self->runtime, &boards, &self->error);
    BG_TRY(given_if_ok(status, boards));
    status = bg_mines_replay(boards->games, BG_REVEAL_FLOOD, &self->runtime, cells, &outcome,
                             &self->error);
    bg_loaded_boards_free(boards);
    BG_TRY(status);
    note_bytes(self, cells, sizeof cells);
    return BG_OK;
}

static void loading_boards(void **state)
{
    (void)state;
    write_file("games", "2\n1\nx\n0\n3x2\nx x b\nx x x\n2\n0 0\n1 2\n");
    fail_each_allocation((trial){"games", .call = replay_game});
    static const char *const names[] = {"games.txt", "grids.txt", "board.mbf", "board.rawvf",
                                        "boards.npy"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        fail_each_allocation(
            (trial){data_path(text_of("seeds/boards/%s", names[i])), .call = load_boards});
    fail_each_allocation((trial){data_path("seeds/pattern/columns.npy"), .call = load_boards});
}

static bg_status write_game(trial *self)
{
    const bg_game game = {{3, 3, (uint64_t[]){1, 0, 4}}, &(bg_move){1, 1}, 1};
    const uint64_t promised = *(const uint64_t *)self->subject;
    bg_game_writer *writer = NULL;
    bg_status status = bg_game_writer_open(self->name, bg_game_format_of(self->name), promised,
                                           NULL, &writer, &self->error);
    BG_TRY(given_if_ok(status, writer));
    status = bg_game_writer_add(writer, &game, &self->error);
    if (status == BG_OK)
        status = promised == 1 ? bg_game_writer_finish(writer, &self->error)
                               : bg_game_writer_finish_partial(writer, NULL, &self->error);
    bg_game_writer_free(writer);
    return status;
}

static void writing_games(void **state)
{
    (void)state;
    static const char *const paths[] = {"out.txt", "out.mbf", "out.npy.gz"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        fail_each_allocation((trial){paths[i], NULL, write_game, .subject = &(uint64_t){1}});
    static const char *const unfinished[] = {"out.txt", "out.npy", "out.txt.gz"};
    for (size_t i = 0; i < COUNT_OF(unfinished); i++)
        fail_each_allocation((trial){unfinished[i], NULL, write_game, .subject = &(uint64_t){10}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(generating_and_solving), TEST(games_side_by_side),
                                       TEST(odds_of_a_position),     TEST(judging),
                                       TEST(loading_boards),         TEST(writing_games)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
