/* The player's two savings on large boards, against the ways that look at every cell. */
#include "mines/guess/shortlist.h"
#include "mines/solver/simulator.h"
#include "support/mines_boards.h"

#include <stdlib.h>

static void free_simulator(void *simulator)
{
    bg_simulator_free(simulator);
    free(simulator);
}

static bg_simulator *new_simulator(bg_rounds rounds)
{
    bg_error error;
    const bg_kernel *kernel;
    expect_ok(bg_kernel_find(BG_ISA_AUTO, &kernel, &error), &error);
    bg_simulator *simulator = malloc(sizeof *simulator);
    bg_simulator_init(simulator, kernel, NULL);
    simulator->keeps_moves = true;
    simulator->player.deducer.rounds = rounds;
    return keep(simulator, free_simulator);
}

static bg_game_record play(bg_simulator *simulator, const plain_game *game, bg_strategy strategy)
{
    bg_error error;
    bg_game_record record;
    const bg_minefield field = {(uint32_t)game->mines->area.width,
                                (uint32_t)game->mines->area.height,
                                keep(model_pack(game->mines), free)};
    expect_ok(bg_play_game(simulator, &field, game->moves[0], strategy, &record, &error), &error);
    return record;
}

static void for_each_board(void (*check)(bg_simulator *whole, bg_simulator *local,
                                         const plain_game *game))
{
    static const uint32_t kinds[][3] = {{9, 9, 12},    {30, 16, 99},  {63, 12, 120}, {64, 12, 120},
                                        {65, 12, 120}, {200, 7, 190}, {5, 150, 80},  {1, 60, 4},
                                        {130, 1, 5},   {4, 4, 7},     {70, 40, 450}};
    bg_simulator *whole = new_simulator(BG_ROUNDS_WHOLE), *local = new_simulator(BG_ROUNDS_LOCAL);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const bg_boards boards =
            random_boards(kinds[i][0], kinds[i][1], kinds[i][2], 30, BG_START_OPENING);
        const plain_game *games = generated_games(&boards, BG_PLAY_FIRST_CLICK, BG_REVEAL_RING);
        for (size_t board = 0; board < boards.count; board++)
            check(whole, local, &games[board]);
    }
}

static void expect_same_moves(const bg_simulator *whole, const bg_simulator *local)
{
    assert_int_equal(local->moves.count, whole->moves.count);
    assert_memory_equal(local->moves.at, whole->moves.at, whole->moves.count * sizeof(bg_move));
}

static void compare_games(bg_simulator *whole, bg_simulator *local, const plain_game *game)
{
    const bg_game_record expected = play(whole, game, BG_STRATEGY_FAST),
                         got = play(local, game, BG_STRATEGY_FAST);
    assert_int_equal(got.won, expected.won);
    assert_int_equal(got.guesses, expected.guesses);
    expect_same_moves(whole, local);
}

static void local_rounds_make_the_same_clicks_in_the_same_order(void **state)
{
    (void)state;
    for_each_board(compare_games);
}

/* Swaps random cells, whether they are open, flagged or hidden, as a repair does. */
static void compare_changed_games(bg_simulator *whole, bg_simulator *local, const plain_game *game)
{
    rng random = {model_digest(game->mines)};
    const bg_rect area = game->mines->area;
    bg_game_record expected = play(whole, game, BG_STRATEGY_LOGIC),
                   got = play(local, game, BG_STRATEGY_LOGIC);
    for (unsigned swaps = 0; swaps < 12 && !expected.won; swaps++) {
        for (unsigned flips = 0; flips < 2;) {
            const bg_move cell = {(uint32_t)(rng_next(&random) % area.height),
                                  (uint32_t)(rng_next(&random) % area.width)};
            if (*model_cell(game->mines, cell.column, cell.row) != flips)
                continue;
            *model_cell(game->mines, cell.column, cell.row) = !flips++;
            bg_flip_mine(whole, cell);
            bg_flip_mine(local, cell);
        }
        assert_int_equal(bg_resume_view(&whole->player, &expected, NULL), BG_OK);
        assert_int_equal(bg_resume_view(&local->player, &got, NULL), BG_OK);
        assert_int_equal(got.won, expected.won);
        expect_same_moves(whole, local);
    }
}

static void both_kinds_of_round_follow_a_board_that_changes(void **state)
{
    (void)state;
    for_each_board(compare_changed_games);
}

static bg_candidate rate_plainly(const bg_stuck_position *stuck, uint32_t place, double zero_bonus)
{
    const bg_clue around = bg_cells_around(&stuck->shape, stuck->hidden, place);
    const uint32_t *box_of = stuck->odds->box_of;
    const double safety = 1 - bg_box_at(stuck->odds, place)->odds;
    double all_clear = around.count ? 1 : -1;
    for (size_t i = 0; i < around.count; i++)
        if (box_of[place] == 0 || box_of[around.cells[i]] != box_of[place])
            all_clear *= 1 - bg_box_at(stuck->odds, around.cells[i])->odds;
    return (bg_candidate){place, safety, safety * (1 + zero_bonus * all_clear)};
}

static int by_promise(const void *first, const void *second)
{
    const bg_candidate *one = first, *other = second;
    if (one->promise != other->promise)
        return one->promise > other->promise ? -1 : 1;
    return (int)one->place - (int)other->place;
}

static void expect_plain_shortlist(const bg_stuck_position *stuck, bg_shortlist_settings how)
{
    static bg_candidate all[4096];
    bg_candidate list[BG_MOST_CANDIDATES + 1];
    const size_t listed = bg_shortlist(stuck, &how, list);
    size_t count = 0, matched = 0;
    double safest = 0;
    for (uint32_t place = 0; place < 64 * stuck->shape.end; place++) {
        if (bg_get_bit(stuck->hidden, place)) {
            all[count] = rate_plainly(stuck, place, how.zero_bonus);
            safest = all[count].safety > safest ? all[count].safety : safest;
            count++;
        }
    }
    qsort(all, count, sizeof *all, by_promise);
    for (size_t i = 0; i < count && matched < how.candidates; i++) {
        if (all[i].safety < safest * how.least_safety)
            continue;
        assert_true(matched < listed);
        assert_int_equal(list[matched].place, all[i].place);
        assert_true(list[matched++].promise == all[i].promise);
    }
    assert_int_equal(matched, listed);
}

static void compare_shortlists(bg_simulator *whole, bg_simulator *local, const plain_game *game)
{
    (void)local;
    if (play(whole, game, BG_STRATEGY_LOGIC).won)
        return;
    const bg_stuck_position stuck = {whole->shape, whole->player.deducer.hidden,
                                     .odds = &whole->player.counter, .open = whole->view.open};
    expect_plain_shortlist(&stuck, (bg_shortlist_settings){3, 0.95, 0.25});
    expect_plain_shortlist(&stuck, (bg_shortlist_settings){BG_MOST_CANDIDATES, 0.7, 0.1});
    expect_plain_shortlist(&stuck, (bg_shortlist_settings){8, 0.5, 0});
}

static void the_shortlist_is_the_best_of_all_hidden_cells(void **state)
{
    (void)state;
    for_each_board(compare_shortlists);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(local_rounds_make_the_same_clicks_in_the_same_order),
        TEST(both_kinds_of_round_follow_a_board_that_changes),
        TEST(the_shortlist_is_the_best_of_all_hidden_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
