/* The odds in a position, against every layout and against closed forms. */
#include "support/files.h"
#include "support/mines_boards.h"
#include "support/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct puzzle {
    bg_position position;
    uint8_t *cells;
    double *odds;
    bg_move best;
} puzzle;

static puzzle hidden_puzzle(uint32_t width, uint32_t height, uint64_t mines)
{
    const size_t count = (size_t)width * height;
    uint8_t *cells = memset(keep(malloc(count), free), BG_HIDDEN, count);
    return (puzzle){
        {width, height, mines, cells}, cells, keep(calloc(count, sizeof(double)), free), {0, 0}};
}

static bg_status find_odds(puzzle *posed, bg_error *error)
{
    return bg_mines_odds(&posed->position, NULL, posed->odds, &posed->best, error);
}

static void expect_chance(double found, double expected)
{
    const bool certain = expected == 0 || expected == 1;
    if (certain ? found != expected : !(fabs(found - expected) < 1e-10))
        fail_test("the chance is %.17g, not %.17g", found, expected);
}

/* In a layout, bit i is cell i. */
static bool layout_fits(const bg_position *position, uint32_t layout)
{
    for (uint32_t i = 0; i < position->width * position->height; i++) {
        unsigned count = 0;
        for (uint32_t k = 0; k < 9 && position->cells[i] != BG_HIDDEN; k++) {
            const uint32_t y = i / position->width + k / 3 - 1, x = i % position->width + k % 3 - 1;
            count += y < position->height && x < position->width &&
                     layout >> (y * position->width + x) & 1;
        }
        if (position->cells[i] != BG_HIDDEN && count != position->cells[i])
            return false;
    }
    return true;
}

/* Returns how many layouts fit, and adds to `mined` those with a mine in each cell. */
static double count_layouts(const bg_position *position, double mined[32])
{
    uint32_t hidden = 0, layout = 0;
    double layouts = 0;
    for (uint32_t i = 0; i < position->width * position->height; i++)
        hidden |= (uint32_t)(position->cells[i] == BG_HIDDEN) << i;
    do {
        if ((uint64_t)__builtin_popcount(layout) == position->mines &&
            layout_fits(position, layout)) {
            layouts++;
            for (uint32_t i = 0; i < 32; i++)
                mined[i] += layout >> i & 1;
        }
        layout = (layout - hidden) & hidden;
    } while (layout != 0);
    return layouts;
}

/* Returns whether any layout fits. */
static bool expect_counted_odds(puzzle *posed)
{
    bg_error error;
    double mined[32] = {0};
    const bg_position *position = &posed->position;
    const double layouts = count_layouts(position, mined);
    assert_int_equal(find_odds(posed, &error), layouts > 0 ? BG_OK : BG_ERROR_INPUT);
    uint32_t safest = UINT32_MAX;
    for (uint32_t i = 0; layouts > 0 && i < position->width * position->height; i++) {
        assert_int_equal(isnan(posed->odds[i]) != 0, position->cells[i] != BG_HIDDEN);
        if (position->cells[i] != BG_HIDDEN)
            continue;
        expect_chance(posed->odds[i], mined[i] / layouts);
        safest = safest == UINT32_MAX || mined[i] < mined[safest] ? i : safest;
    }
    if (safest != UINT32_MAX)
        assert_int_equal(posed->best.row * position->width + posed->best.column, safest);
    return layouts > 0;
}

/* Opens empty cells at random until no more than `hidden` cells are hidden, or none is empty. */
static puzzle random_puzzle(rng *random, uint32_t width, uint32_t height, uint64_t hidden)
{
    model *mines = new_model(width, height, MODEL_LIFE, false);
    model_scatter(mines, random, (unsigned)rng_between(random, 10, 35));
    puzzle posed = hidden_puzzle(width, height, model_population(mines));
    for (uint64_t left = width * height; left > hidden && left > posed.position.mines;) {
        const uint32_t i = (uint32_t)rng_between(random, 0, width * height - 1);
        if (!mines->cells[i] && posed.cells[i] == BG_HIDDEN) {
            posed.cells[i] = (uint8_t)mines_around(mines, i / width, i % width);
            left--;
        }
    }
    return posed;
}

static void small_positions_match_brute_force(void **state)
{
    (void)state;
    static const uint32_t shapes[][2] = {{1, 1}, {20, 1}, {2, 11}, {4, 4}, {5, 4}, {8, 3}, {6, 5}};
    enum { COUNT = 900 };
    rng random = {2};
    size_t possible = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const uint32_t *shape = RNG_PICK(&random, shapes);
        puzzle posed = random_puzzle(&random, shape[0], shape[1], rng_between(&random, 6, 16));
        const uint64_t spoilt = rng_between(&random, 0, shape[0] * shape[1] - 1);
        if (i % 3 == 1)
            posed.position.mines = spoilt / 2;
        else if (i % 6 == 2)
            posed.cells[spoilt] = (uint8_t)rng_between(&random, 0, 3);
        possible += expect_counted_odds(&posed);
    }
    assert_in_range(possible, COUNT / 2, COUNT - 100);
}

/* Between two hidden rows, a row of 1s puts one mine in every third column, above or below. With
 * 3k + 2 columns they start in column 0 or 1, so there are 2^(k+2) layouts. */
static void a_long_frontier_is_counted(void **state)
{
    (void)state;
    enum { WIDTH = 3 * 400 + 2 };
    bg_error error;
    puzzle posed = hidden_puzzle(WIDTH, 3, 401);
    memset(posed.cells + WIDTH, 1, WIDTH);
    expect_ok(find_odds(&posed, &error), &error);
    for (size_t x = 0; x < WIDTH; x++)
        expect_chance(posed.odds[x], x % 3 == 2 ? 0 : 0.25);
}

/* Two 1s that share four cells have one mine there, in 4 ways, or one each, in 9. The rest of the
 * board has about 10^19500 layouts for either, in a ratio that is known. */
static void counts_may_be_far_beyond_a_double(void **state)
{
    (void)state;
    enum { SIDE = 300, MINES = 18000, REST = SIDE * SIDE - 12, FIRST = 100 * SIDE + 100 };
    bg_error error;
    puzzle posed = hidden_puzzle(SIDE, SIDE, MINES);
    posed.cells[FIRST] = posed.cells[FIRST + 1] = 1;
    expect_ok(find_odds(&posed, &error), &error);
    const double apart = 9.0 * (MINES - 1) / (REST - MINES + 2), share = apart / (4 + apart);
    expect_chance(posed.odds[FIRST - 1], share / 3);
    expect_chance(posed.odds[FIRST - SIDE], (1 - share) / 4);
    expect_chance(posed.odds[0], (MINES - 1 - share) / REST);
}

/* Eight 1s share the cell between them, or four mines lie around them: about 1 layout in 10^17. */
static void rounding_makes_no_cell_certain(void **state)
{
    (void)state;
    enum { SIDE = 1200, MIDDLE = 5 * SIDE + 5 };
    bg_error error;
    puzzle posed = hidden_puzzle(SIDE, SIDE, 4);
    for (size_t i = 0; i < 9; i++)
        posed.cells[MIDDLE - SIDE - 1 + i / 3 * SIDE + i % 3] = i == 4 ? BG_HIDDEN : 1;
    expect_ok(find_odds(&posed, &error), &error);
    assert_true(posed.odds[MIDDLE] > 1 - 1e-14 && posed.odds[MIDDLE] < 1);
}

static void an_impossible_position_says_where(void **state)
{
    (void)state;
    bg_error error;
    puzzle posed = hidden_puzzle(9, 9, 10);
    posed.cells[1 * 9 + 1] = 1;
    posed.cells[8 * 9 + 6] = 6;
    expect_failure(find_odds(&posed, &error), &error, BG_ERROR_INPUT, "row 8, column 6");
    posed.cells[8 * 9 + 6] = 1;
    posed.cells[7 * 9 + 6] = 5;
    expect_failure(find_odds(&posed, &error), &error, BG_ERROR_INPUT, "column 6");
    posed.cells[7 * 9 + 6] = 4;
    posed.position.mines = 4;
    expect_failure(find_odds(&posed, &error), &error, BG_ERROR_INPUT, "4 mines");
}

static void the_total_counts_the_mines_that_are_certain(void **state)
{
    (void)state;
    bg_error error;
    puzzle posed = hidden_puzzle(9, 9, 2);
    posed.cells[0] = 3;
    expect_failure(find_odds(&posed, &error), &error, BG_ERROR_INPUT, "from 3 to 3, and 77 more");
}

/* The stored odds have nine decimals, and come from another program. */
static void stored_positions_have_their_known_odds(void **state)
{
    (void)state;
    static const char *const names[] = {"late_expert", "lattice_21x11"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        const char *stem = data_path(text_of("odds/%s", names[n]));
        const json_t *known =
            json_object_get(parse_json(read_file(text_of("%s.json", stem))), "odds");
        const json_t *found = json_object_get(
            json_output(run_shell("bitgrid mines odds '%s.mine' --json", stem)), "odds");
        const size_t width = json_array_size(json_array_get(known, 0));
        assert_true(width > 20 && json_array_size(found) == json_array_size(known));
        for (size_t i = 0; i < width * json_array_size(known); i++) {
            const json_t *one = json_array_get(json_array_get(found, i / width), i % width),
                         *other = json_array_get(json_array_get(known, i / width), i % width);
            assert_int_equal(json_is_number(one), json_is_number(other));
            assert_true(fabs(json_number_value(one) - json_number_value(other)) < 1e-9);
        }
    }
}

/* Opens an empty cell, and floods on from a zero. Returns how many cells that opened. */
static size_t open_cell(puzzle *posed, const model *mines, uint32_t row, uint32_t column)
{
    const uint32_t width = posed->position.width;
    if (row >= posed->position.height || column >= width ||
        posed->cells[row * width + column] != BG_HIDDEN)
        return 0;
    const unsigned number = mines_around(mines, row, column);
    size_t opened = 1;
    posed->cells[row * width + column] = (uint8_t)number;
    for (uint32_t i = 0; number == 0 && i < 9; i++)
        opened += open_cell(posed, mines, row + i / 3 - 1, column + i % 3 - 1);
    return opened;
}

/* The odds of all the hidden cells add up to the number of mines. */
static void expect_answer(puzzle *posed)
{
    bg_error error;
    double mines = 0;
    expect_ok(find_odds(posed, &error), &error);
    for (size_t i = 0; i < (size_t)posed->position.width * posed->position.height; i++)
        mines += posed->cells[i] == BG_HIDDEN ? posed->odds[i] : 0;
    assert_true(fabs(mines - (double)posed->position.mines) < 1e-8);
}

static void following_the_advice_meets_no_refusal(void **state)
{
    (void)state;
    const bg_boards boards = random_boards(30, 16, 99, 40, BG_START_SAFE);
    const plain_game *games = generated_games(&boards, BG_PLAY_FIRST_CLICK, BG_REVEAL_FLOOD);
    size_t wins = 0;
    for (const plain_game *game = games; game < games + boards.count; game++) {
        puzzle posed = hidden_puzzle(30, 16, 99);
        size_t left = 30 * 16 - 99 - open_cell(&posed, game->mines, 0, 0);
        while (left > 0) {
            expect_answer(&posed);
            const size_t best = posed.best.row * 30 + posed.best.column;
            if (game->mines->cells[best]) {
                assert_true(posed.odds[best] > 0);
                break;
            }
            left -= open_cell(&posed, game->mines, posed.best.row, posed.best.column);
        }
        wins += left == 0;
    }
    assert_in_range(wins, 5, 25);
}

/* A fifth to a third of the cells, opened at random, link most of the board into one component. */
static void scattered_numbers_are_counted(void **state)
{
    (void)state;
    rng random = {3};
    for (uint64_t hidden = 1600; hidden <= 2000; hidden += 100) {
        puzzle posed = random_puzzle(&random, 50, 50, hidden);
        expect_answer(&posed);
    }
}

/* Numbers on a lattice tie the whole board together in both directions. */
static puzzle lattice_puzzle(uint32_t width, uint32_t height, uint64_t mines)
{
    puzzle posed = hidden_puzzle(width, height, mines);
    for (size_t y = 1; y < height; y += 2)
        for (size_t x = 1; x < width; x += 2)
            posed.cells[y * width + x] = 3;
    return posed;
}

/* The two are mirror images, and each has to be counted along its length. */
static void a_lattice_is_counted_either_way_round(void **state)
{
    (void)state;
    enum { LONG = 61, SHORT = 7 };
    puzzle wide = lattice_puzzle(LONG, SHORT, 130), tall = lattice_puzzle(SHORT, LONG, 130);
    expect_answer(&wide);
    expect_answer(&tall);
    for (size_t i = 0; i < (size_t)LONG * SHORT; i++)
        if (wide.cells[i] == BG_HIDDEN)
            expect_chance(wide.odds[i], tall.odds[i % LONG * SHORT + i / LONG]);
}

static bool stop_at_third_report(void *reports, const bg_progress *progress)
{
    (void)progress;
    return ++*(int *)reports < 3;
}

static void too_hard_a_position_is_refused(void **state)
{
    (void)state;
    bg_error error;
    puzzle posed = lattice_puzzle(81, 81, 2000);
    assert_int_equal(find_odds(&posed, &error), BG_ERROR_LIMIT);
}

static void a_long_count_keeps_to_the_runtime(void **state)
{
    (void)state;
    bg_error error;
    int reports = 0;
    puzzle posed = lattice_puzzle(21, 15, 90);
    const bg_runtime small = SIZED(bg_runtime, .max_memory = 2 << 20),
                     impatient =
                         SIZED(bg_runtime, .progress = stop_at_third_report, .context = &reports);
    expect_failure(bg_mines_odds(&posed.position, &small, posed.odds, &posed.best, &error), &error,
                   BG_ERROR_MEMORY, "counting the layouts");
    assert_int_equal(error.reason, BG_REASON_MEMORY_LIMIT);
    expect_failure(bg_mines_odds(&posed.position, &impatient, posed.odds, &posed.best, &error),
                   &error, BG_CANCELLED, "counting");
    assert_int_equal(reports, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(small_positions_match_brute_force),
        TEST(a_long_frontier_is_counted),
        TEST(counts_may_be_far_beyond_a_double),
        TEST(rounding_makes_no_cell_certain),
        TEST(an_impossible_position_says_where),
        TEST(the_total_counts_the_mines_that_are_certain),
        TEST(stored_positions_have_their_known_odds),
        TEST(following_the_advice_meets_no_refusal),
        TEST(scattered_numbers_are_counted),
        TEST(a_lattice_is_counted_either_way_round),
        TEST(too_hard_a_position_is_refused),
        TEST(a_long_count_keeps_to_the_runtime),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
