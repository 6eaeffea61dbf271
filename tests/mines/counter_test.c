/* The layout counter's thorough count, on puzzles too large for brute force. */
#include "mines/solver/certain_cells.h"
#include "support/mines_boards.h"

#include <math.h>
#include <stdlib.h>

static const bg_effort quick = {1 << 22, 1 << 23, 1 << 26, .is_thorough = false},
                       thorough = {1 << 22, 1 << 23, 1 << 26, .is_thorough = true};

static void free_counter(void *counter)
{
    bg_counter_free(counter);
    free(counter);
}

/* Returns NULL if it takes more than the effort. */
static const bg_counter *count(bg_puzzle puzzle, const bg_effort *effort)
{
    bg_error error;
    bool is_counted;
    bg_counter *counter = keep(calloc(1, sizeof *counter), free_counter);
    puzzle.effort = effort;
    puzzle.pacer = &(bg_pacer){.runtime = &SIZED(bg_runtime, .max_memory = 1 << 30)};
    expect_ok(bg_try_counting(counter, &puzzle, &is_counted, &error), &error);
    return is_counted ? counter : NULL;
}

static bg_position scattered_position(rng *random, uint32_t width, uint32_t height)
{
    model *mines = new_model(width, height, MODEL_LIFE, false);
    uint8_t *cells = keep(calloc(width, height), free);
    const uint64_t share_open = rng_between(random, 15, 45);
    model_scatter(mines, random, 25);
    for (uint32_t i = 0; i < width * height; i++)
        cells[i] = !mines->cells[i] && rng_between(random, 0, 99) < share_open
                       ? (uint8_t)mines_around(mines, i / width, i % width)
                       : BG_HIDDEN;
    return (bg_position){width, height, model_population(mines), cells};
}

static bg_puzzle puzzle_of(const bg_position *position)
{
    const size_t places = (size_t)position->width * position->height;
    bg_clue *clues = keep(calloc(places, sizeof *clues), free);
    bg_puzzle puzzle = {clues, 0, places, position->width, .mines = position->mines};
    for (uint32_t place = 0; place < places; place++)
        if (position->cells[place] != BG_HIDDEN)
            clues[puzzle.clue_count++] = bg_clue_at(position, place);
    puzzle.hidden = places - puzzle.clue_count;
    return puzzle;
}

/* The quick count settles nothing first, takes the boxes in another order and keeps every layer.
 * The largest boards need extended floats. */
static void the_odds_match_a_quick_count(void **state)
{
    (void)state;
    static const uint32_t shapes[][2] = {{12, 12}, {30, 10}, {9, 40}, {16, 16}, {220, 8}};
    enum { COUNT = 60 };
    rng random = {4};
    size_t compared = 0;
    for (size_t i = 0; i < COUNT; i++) {
        bg_error error;
        const uint32_t *shape = shapes[i % COUNT_OF(shapes)];
        const bg_position position = scattered_position(&random, shape[0], shape[1]);
        const bg_counter *expected = count(puzzle_of(&position), &quick);
        double *odds = keep(calloc((size_t)shape[0] * shape[1], sizeof *odds), free);
        expect_ok(bg_mines_odds(&position, NULL, odds, &(bg_move){0}, &error), &error);
        for (uint32_t place = 0; expected && place < shape[0] * shape[1]; place++) {
            const double chance = bg_box_at(expected, place)->odds;
            if (position.cells[place] == BG_HIDDEN)
                assert_true(fabs(odds[place] - chance) <= 1e-11 * chance);
        }
        compared += expected != NULL;
    }
    assert_in_range(compared, COUNT - 10, COUNT);
}

/* In a square of cells, each two that are side by side hold one mine. Any order has a whole row of
 * clues unfinished at some time, but only the two chessboards fit. The one with a mine in the
 * corner has one mine more, and leaves 2 instead of 3 for the 10 other cells: 45 ways against 120.
 */
static void any_number_of_clues_may_be_unfinished(void **state)
{
    (void)state;
    enum { SIDE = 71, CELLS = SIDE * SIDE };
    bg_clue *clues = keep(calloc(2 * (size_t)CELLS, sizeof *clues), free);
    bg_puzzle puzzle = {clues, 0, CELLS, SIDE, .hidden = CELLS + 10, .mines = CELLS / 2 + 3};
    for (uint32_t place = 0; place < CELLS; place++) {
        if (place % SIDE > 0)
            clues[puzzle.clue_count++] = (bg_clue){{place - 1, place}, place, 2, 1};
        if (place >= SIDE)
            clues[puzzle.clue_count++] = (bg_clue){{place - SIDE, place}, place, 2, 1};
    }
    assert_null(count(puzzle, &quick));
    const bg_counter *counter = count(puzzle, &thorough);
    assert_true(counter && counter->tally_words > 2);
    for (uint32_t place = 0; place < CELLS; place++)
        assert_true(fabs(bg_box_at(counter, place)->odds - (place % 2 ? 120 : 45) / 165.0) < 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_odds_match_a_quick_count),
                                       TEST(any_number_of_clues_may_be_unfinished)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
