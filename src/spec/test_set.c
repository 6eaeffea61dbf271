/* A verdict says little, and a game at random gets the same one from most wrong programs. Those
 * that tell programs apart are won with no move to spare, or end a single move short of that. So
 * such games are drawn until the model of the mistake in hand gets one wrong. That holds for every
 * seed: a seed decides only how many draws it takes. */
#include "spec/test_set.h"

#include "base/numbers.h"
#include "base/philox.h"
#include "spec/mistakes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct test_plan {
    size_t rank; /* A set with fewer tests than usual keeps those of low rank. */
    int games, least_side, most_side;
} test_plan;

static const test_plan small_plans[] = {
    {9, 1, 2, 2},  {10, 2, 2, 3},  {13, 3, 2, 3},   {15, 5, 3, 4},   {1, 10, 2, 4},
    {3, 10, 3, 5}, {4, 10, 3, 5},  {5, 10, 4, 6},   {6, 10, 4, 7},   {7, 10, 5, 8},
    {8, 10, 5, 9}, {14, 10, 6, 9}, {16, 10, 7, 10}, {17, 10, 8, 10}, {18, 10, 11, 16},
};
static const test_plan extra_plan = {0, 10, 3, 10};
static const test_plan large_plans[] = {{11, 3, 17, 30}, {12, 3, 51, 70}, {2, 2, 100, 100}};
static const test_plan reading_plan = {0, 4, 3, 5};

typedef struct test_maker {
    uint64_t seed, draws;
    test_set *set;
    int times_aimed_at[MOST_MISTAKES];
} test_maker;

static int draw(test_maker *maker, int least, int most)
{
    const uint64_t n = maker->draws++;
    const bg_philox_block counter = {{(uint32_t)n, (uint32_t)(n >> 32), 0, BG_STREAM_MINES}};
    return least + (int)(bg_philox(maker->seed, counter).x[0] % (uint32_t)(most - least + 1));
}

static cell draw_cell(test_maker *maker, int side)
{
    const int index = draw(maker, 0, side * side - 1);
    return (cell){(uint8_t)(index / side), (uint8_t)(index % side)};
}

static void insert_move(mines_game *game, int place, cell at)
{
    memmove(game->moves + place + 1, game->moves + place,
            (size_t)(game->move_count++ - place) * sizeof at);
    game->moves[place] = at;
}

/* One cell in `rarity` is a mine. A large board has more on its edges, where the rows of an array
 * that is too short run into each other. */
static bool draw_mine(test_maker *maker, int side, int rarity, cell at)
{
    enum { LARGE_SIDE = 17, EDGE_RARITY = 3 };
    const bool is_edge = at.row % (side - 1) == 0 || at.column % (side - 1) == 0;
    return draw(maker, 1, is_edge && side >= LARGE_SIDE ? EDGE_RARITY : rarity) == 1;
}

/* No move is spare. The game ends at `last`, unless a ring opens that sooner: it is won there, or
 * left with that move missing, or lost on a mine there. */
static void draw_close_game(test_maker *maker, int side, int rarity, cell last, bg_verdict verdict,
                            mines_game *game)
{
    cell order[MOST_CELLS];
    int count = 0;
    for (cell at = {0, 0}; at.row < side; at.row++) {
        for (at.column = 0; at.column < side; at.column++) {
            game->mines[at.row][at.column] = draw_mine(maker, side, rarity, at);
            if (at.row == last.row && at.column == last.column)
                continue;
            const int other = draw(maker, 0, count);
            order[count] = at;
            order[count++] = order[other];
            order[other] = at;
        }
    }
    order[count++] = last;
    game->mines[last.row][last.column] = verdict == BG_LOST;
    game->side = side;
    game->move_count = 0;
    play_closed_cells(game, order, count);
    if (verdict != BG_WON && game->move_count > 0)
        game->move_count--;
    if (verdict == BG_LOST)
        insert_move(game, game->move_count, last);
}

/* Moves anywhere: on open cells, on mines, after the end. Or no move at all. */
static void disturb(test_maker *maker, mines_game *game)
{
    if (draw(maker, 1, 8) == 1)
        game->move_count = 0;
    for (int strays = draw(maker, 0, 2); strays > 0; strays--) {
        const int place = (int)bg_min((uint64_t)draw(maker, 0, game->move_count * 3 / 2),
                                      (uint64_t)game->move_count);
        insert_move(game, place, draw_cell(maker, game->side));
    }
}

/* Plain games are tried first. A mistake may need an odd one, or a side beyond the plan's. */
static void draw_game(test_maker *maker, const test_plan *plan, int attempt, mines_game *game)
{
    enum { PLAIN_ATTEMPTS = 40, ATTEMPTS_PER_SIDE = 500, MOST_SLACK = 4 };
    const int slack = (int)bg_min((uint64_t)attempt / ATTEMPTS_PER_SIDE, MOST_SLACK);
    const int side = draw(maker, plan->least_side, plan->most_side + slack);
    const int rarity = draw(maker, 3, 10);
    const bg_verdict verdict = (bg_verdict)draw(maker, BG_UNFINISHED, BG_LOST);
    draw_close_game(maker, side, rarity, draw_cell(maker, side), verdict, game);
    if (attempt >= PLAIN_ATTEMPTS)
        disturb(maker, game);
}

/* Whether the games show the mistake however the program settles the `readings`. */
static bool always_exposes(slip_set slips, slip_set readings, const mines_game *games, int count)
{
    for (slip_set taken = readings; taken; taken = (taken - 1) & readings)
        if (!is_exposed(slips | taken, games, count))
            return false;
    return is_exposed(slips, games, count);
}

/* A program that has lost its place in the input still prints something, and could be right by
 * luck. It does not come upon a win and then a loss. */
static bool defies_luck(const mistake *aim, const mines_game *games)
{
    const answers right = predict(0, games, aim->games).answers;
    return !(aim->slips & DERAILMENTS) ||
           (right.verdicts[1] == BG_WON && right.verdicts[2] == BG_LOST &&
            is_exposed(aim->slips, games, 2));
}

/* Nearly every won game has a ring at the edge, so it takes care to tell a program that opens no
 * ring from one that opens none there. */
static bool has_look_alike(const mistake *aim, const mines_game *games)
{
    return aim->slips == UNOPENED(ALL_AROUND) && is_exposed(SLIP(NO_RING_AT_EDGE), games, 1);
}

static void add_aimed_games(test_maker *maker, const test_plan *plan, const mistake *aim,
                            mines_test *test)
{
    const slip_set readings = READINGS & ~test->reading;
    mines_game *games = test->input.games + test->input.count;
    test->input.count += aim->games;
    for (int attempt = 0;; attempt++) {
        for (int i = 0; i < aim->games; i++)
            draw_game(maker, plan, i == 0 ? attempt : 0, &games[i]);
        if (always_exposes(aim->slips, readings, games, aim->games) && defies_luck(aim, games) &&
            !has_look_alike(aim, games) && is_beyond_dispute(readings, games, aim->games) &&
            always_exposes(aim->slips, readings, test->input.games, test->input.count))
            return;
    }
}

/* Of the mistakes that need at most `room` games, the first that has had the fewest. */
static const mistake *next_aim(test_maker *maker, int room)
{
    int chosen = 0;
    for (int i = 1; known_mistakes[i].slips; i++)
        if (known_mistakes[i].games > 0 && known_mistakes[i].games <= room &&
            maker->times_aimed_at[i] < maker->times_aimed_at[chosen])
            chosen = i;
    maker->times_aimed_at[chosen]++;
    return &known_mistakes[chosen];
}

static mines_test *add_test(test_maker *maker, const char *suffix)
{
    mines_test *test = &maker->set->tests[maker->set->count++];
    snprintf(test->name, sizeof test->name, "%02zu%s", maker->set->count, suffix);
    return test;
}

static void add_small_test(test_maker *maker, const test_plan *plan)
{
    mines_test *test = add_test(maker, "");
    while (test->input.count < plan->games)
        add_aimed_games(maker, plan, next_aim(maker, plan->games - test->input.count), test);
}

/* Aimed at arrays that are too short: a game of each verdict, which ends in the farthest corner.
 * The lost one is cut short, to spare a slow program that scans the board after every move. */
static void add_large_test(test_maker *maker, const test_plan *plan)
{
    enum { RARITY = 16 };
    static const bg_verdict verdicts[] = {BG_WON, BG_LOST, BG_UNFINISHED};
    game_list *input = &add_test(maker, "")->input;
    for (; input->count < plan->games; input->count++) {
        const int side = draw(maker, plan->least_side, plan->most_side);
        const cell corner = {(uint8_t)(side - 1), (uint8_t)(side - 1)};
        const bg_verdict verdict = verdicts[input->count % 3];
        mines_game *game = &input->games[input->count];
        draw_close_game(maker, side, RARITY, corner, verdict, game);
        if (verdict == BG_LOST && game->move_count > side) {
            game->move_count = side;
            game->moves[side - 1] = corner;
        }
    }
}

static game_list *add_reading_test(test_maker *maker, slip reading, const char *suffix)
{
    const mistake aim = {.slips = SLIP(reading), .games = 1};
    mines_test *test = add_test(maker, suffix);
    test->reading = aim.slips;
    while (test->input.count < reading_plan.games)
        add_aimed_games(maker, &reading_plan, &aim, test);
    return &test->input;
}

static void add_reading_tests(test_maker *maker)
{
    static const mines_game only_mines = {.side = 2, .mines = {{true, true}, {true, true}}};
    game_list *wins = add_reading_test(maker, STOPS_AT_WIN, "-reading-mine-after-win");
    wins->games[wins->count++] = only_mines;
    add_reading_test(maker, EXPANDS_OPEN_CELL, "-reading-move-on-open-cell");
}

bg_status make_test_set(uint64_t seed, size_t count, bool with_readings, test_set *set,
                        bg_error *error)
{
    *set = (test_set){0, calloc(count, sizeof *set->tests)};
    if (!set->tests)
        return BG_FAIL_MEMORY(error);
    test_maker maker = {.seed = seed, .set = set};
    const size_t ordinary = count > 2 ? count - 2 : count;
    for (size_t i = 0; i < BG_COUNT_OF(small_plans); i++)
        if (small_plans[i].rank <= ordinary)
            add_small_test(&maker, &small_plans[i]);
    for (size_t i = USUAL_TEST_COUNT; i < count; i++)
        add_small_test(&maker, &extra_plan);
    for (size_t i = 0; i < BG_COUNT_OF(large_plans); i++)
        if (large_plans[i].rank <= ordinary)
            add_large_test(&maker, &large_plans[i]);
    if (with_readings && ordinary < count)
        add_reading_tests(&maker);
    return BG_OK;
}

bool set_exposes(const test_set *set, slip_set slips)
{
    for (const mines_test *test = set->tests; test < set->tests + set->count; test++)
        if (is_exposed(slips, test->input.games, test->input.count))
            return true;
    return false;
}
