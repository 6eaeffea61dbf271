/* The odds in a position, against every layout and against closed forms. */
#include "support/mines_boards.h"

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

/* Numbers on a lattice tie the whole board together in both directions. */
static void too_hard_a_position_is_refused(void **state)
{
    (void)state;
    enum { SIDE = 81 };
    bg_error error;
    puzzle posed = hidden_puzzle(SIDE, SIDE, 2000);
    for (size_t y = 1; y < SIDE; y += 2)
        for (size_t x = 1; x < SIDE; x += 2)
            posed.cells[y * SIDE + x] = 3;
    assert_int_equal(find_odds(&posed, &error), BG_ERROR_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(small_positions_match_brute_force), TEST(a_long_frontier_is_counted),
        TEST(counts_may_be_far_beyond_a_double), TEST(an_impossible_position_says_where),
        TEST(too_hard_a_position_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
