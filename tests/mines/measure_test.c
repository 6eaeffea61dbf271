/* 3BV, openings and islands, against a flood fill of single cells. */
#include "support/mines_boards.h"

#include <math.h>
#include <stdlib.h>

/* Clears the 8-connected group at a cell, and returns whether there was one. */
static bool clear_group(model *cells, uint32_t row, uint32_t column)
{
    if (row >= cells->area.height || column >= cells->area.width ||
        !*model_cell(cells, column, row))
        return false;
    *model_cell(cells, column, row) = 0;
    for (uint32_t i = 0; i < 9; i++)
        clear_group(cells, row + i / 3 - 1, column + i % 3 - 1);
    return true;
}

static uint64_t clear_groups(model *cells)
{
    uint64_t groups = 0;
    for (uint32_t y = 0; y < cells->area.height; y++)
        for (uint32_t x = 0; x < cells->area.width; x++)
            groups += clear_group(cells, y, x);
    return groups;
}

static bg_board_measures measure_plainly(const model *mines)
{
    const uint32_t width = (uint32_t)mines->area.width, height = (uint32_t)mines->area.height;
    model *zeros = new_model(width, height, MODEL_LIFE, false);
    model *lone = new_model(width, height, MODEL_LIFE, false);
    for (uint32_t i = 0; i < width * height; i++)
        zeros->cells[i] = mines_around(mines, i / width, i % width) == 0;
    for (uint32_t i = 0; i < width * height; i++)
        lone->cells[i] = !mines->cells[i] && mines_around(zeros, i / width, i % width) == 0;
    const uint64_t openings = clear_groups(zeros), three_bv = openings + model_population(lone);
    return (bg_board_measures){width,    height,   model_population(mines),
                               three_bv, openings, clear_groups(lone)};
}

static bool compare_board(void *games, uint64_t board, const bg_board_measures *found)
{
    const bg_board_measures expected = measure_plainly(((plain_game *)games)[board].mines);
    assert_memory_equal(found, &expected, sizeof expected);
    return true;
}

static void free_statistics(void *statistics)
{
    bg_mines_statistics_free(statistics);
}

/* With `games`, each board is compared with them. */
static const bg_mines_statistics *measure(const bg_boards *boards, plain_game *games, bg_isa isa)
{
    bg_error error;
    bg_mines_statistics *statistics = NULL;
    const bg_measure_options options = {sizeof options, games ? compare_board : NULL, games, NULL};
    /* One thread, since a failed comparison jumps out of the call. */
    const bg_runtime runtime = SIZED(bg_runtime, .threads = 1, .isa = isa);
    expect_ok(bg_mines_measure(boards, &options, &runtime, &statistics, &error), &error);
    assert_int_equal(statistics->boards, boards->count);
    return keep(statistics, free_statistics);
}

static void given_boards_measure_like_the_model(void **state)
{
    (void)state;
    static const uint32_t widths[] = {1, 2, 9, 30, 31, 32, 33, 62, 63, 64, 65, 127, 128, 129, 200};
    enum { COUNT = 600 };
    rng random = {1};
    plain_game games[COUNT];
    bg_game packed[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const uint32_t width = RNG_PICK(&random, widths);
        games[i] = random_game(&random, width, (uint32_t)rng_between(&random, 1, 34));
        packed[i] = packed_game(&games[i]);
    }
    for (bg_isa isa = 0; next_isa(&isa);)
        measure(&SIZED(bg_boards, .count = COUNT, .games = packed), games, isa);
}

static void an_opening_may_enclose_mines(void **state)
{
    (void)state;
    for (uint32_t width = 13; width <= 73; width += 60) {
        plain_game game = empty_game(width, 7, 0);
        *model_cell(game.mines, width - 9, 3) = *model_cell(game.mines, width - 4, 3) = 1;
        const bg_game packed = packed_game(&game);
        const bg_mines_statistics *found =
            measure(&SIZED(bg_boards, .count = 1, .games = &packed), &game, BG_ISA_AUTO);
        assert_true(found->mean_openings == 1 && found->mean_3bv == 1);
    }
}

static void expect_histogram(const bg_mines_statistics *found, const plain_game *games)
{
    uint64_t counts[1000] = {0}, total = 0, openings = 0;
    for (size_t i = 0; i < found->boards; i++) {
        const bg_board_measures measures = measure_plainly(games[i].mines);
        counts[measures.three_bv]++;
        openings += measures.openings;
    }
    for (size_t i = 0; i < found->bar_count; i++) {
        assert_int_equal(found->histogram_3bv[i].count, counts[found->histogram_3bv[i].value]);
        assert_true(i == 0 || found->histogram_3bv[i - 1].value < found->histogram_3bv[i].value);
        total += found->histogram_3bv[i].count;
    }
    assert_int_equal(total, found->boards);
    assert_int_equal(llround(found->mean_openings * (double)total), openings);
}

static void random_boards_measure_like_the_model(void **state)
{
    (void)state;
    static const uint32_t shapes[][3] = {{9, 9, 10},  {16, 16, 40}, {30, 16, 99}, {32, 20, 40},
                                         {64, 9, 50}, {65, 9, 50},  {3, 70, 20}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const bg_boards boards =
            random_boards(shapes[i][0], shapes[i][1], shapes[i][2], 131, (bg_start)(i % 3));
        plain_game *games = generated_games(&boards, BG_PLAY_FIRST_CLICK, BG_REVEAL_RING);
        for (bg_isa isa = 0; next_isa(&isa);) {
            measure(&boards, games, isa);
            expect_histogram(measure(&boards, NULL, isa), games);
        }
    }
}

static void the_levels_have_their_known_means(void **state)
{
    (void)state;
    static const struct {
        uint32_t width, height, mines;
        double mean, deviation, openings;
    } levels[] = {{9, 9, 10, 15.59, 5.12, 2.740},
                  {16, 16, 40, 64.91, 11.71, 7.206},
                  {30, 16, 99, 173.59, 19.43, 13.331}};
    enum { COUNT = 100000 };
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        const bg_boards boards =
            random_boards(levels[i].width, levels[i].height, levels[i].mines, COUNT, BG_START_ANY);
        const bg_mines_statistics *found = measure(&boards, NULL, BG_ISA_AUTO);
        const double four_errors = 4 * levels[i].deviation / sqrt(COUNT);
        assert_float_equal(found->mean_3bv, levels[i].mean, four_errors);
        assert_float_equal(found->sd_3bv, levels[i].deviation, four_errors);
        assert_float_equal(found->mean_openings, levels[i].openings, 0.04);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(given_boards_measure_like_the_model),
        TEST(an_opening_may_enclose_mines),
        TEST(random_boards_measure_like_the_model),
        TEST(the_levels_have_their_known_means),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
