/* `sweep`, `sweep --exhaustive` and `measure`: their rows against the model's boards. */
#include "combinations/trial.h"

#include "support/fate_model.h"
#include "support/fill_model.h"

#include <math.h>

/* These commands have options for a torus and for dead edges. Only a suffix can ask for more. */
static const char *board_options(const trial *test)
{
    if (!has(test, TORUS))
        return text_of("--size 4 --rule '%s%s'", test->rule_text, surface_suffix(&test->board));
    return text_of("--size %dx%d --edges %s --rule '%s'", test->board.width, test->board.height,
                   test->board.letter == 'T' ? "wrap" : "dead", test->rule_text);
}

static model *empty_board(const trial *test)
{
    return new_model((uint64_t)test->board.width, (uint64_t)test->board.height, test->rule,
                     test->board.letter == 'T');
}

/* Boards that are narrower or wider than a word, filled at random or from a file. Returns the
 * options; *pattern is NULL for random boards. */
static const char *draw_starts(trial *test, const model **pattern)
{
    draw_rule(test, one_in(test, 2));
    draw_board(test, 12);
    if (has(test, TORUS) && one_in(test, 3))
        test->board.width = (int)between(test, 30, 70);
    *pattern = NULL;
    if (test->conflicts || !one_in(test, 3))
        return text_of("%s --density 0.375", board_options(test));
    const start first = write_start(test, 1);
    *pattern = first.cells;
    return text_of("%s --pattern %s", board_options(test), first.file);
}

/* Half of the time, the option for a rule of any family that shares the job. Its rows come first.
 */
static const char *draw_other_rule(trial *test, const model *pattern)
{
    if (pattern || test->conflicts || one_in(test, 2))
        return "";
    trial other = {.set = draw_features(&test->random, 0), .random = {rng_next(&test->random)}};
    draw_rule(&other, false);
    return text_of("--rule '%s'", other.rule_text);
}

static model *start_of_run(const trial *test, const model *pattern, uint64_t seed)
{
    model *cells = empty_board(test);
    if (pattern)
        memcpy(cells->cells, pattern->cells, cells->area.width * cells->area.height);
    else
        model_fill(cells, cells->area.width, cells->area.height, seed, 3 << 13);
    return cells;
}

static uint64_t number_from_end(const char *line, unsigned n)
{
    return strtoull(field_from_end(line, n), NULL, 10);
}

/* A sweep that is split has enough runs for several chunks, and the model follows a few. */
void check_sweep(trial *test)
{
    const model *pattern;
    const char *starts = draw_starts(test, &pattern),
               *noise = draw_chance(test, &(model_chance){0});
    const char *other = draw_other_rule(test, pattern);
    const bool is_split = has(test, CHECKPOINT) || has(test, SHARD) || has(test, MPI);
    const bool is_slow = has(test, LONG_RANGE) || strstr(other, "'R");
    const unsigned limit = between(test, 1, 70), most = !is_split ? 70 : is_slow ? 300 : 9000;
    const unsigned runs = pattern ? 1 : between(test, 1, most);
    const char *arguments =
        text_of("sweep %s %s %s -g %u %s", other, starts, noise, limit,
                pattern ? "" : text_of("--runs %" PRIu64, amount_of_work(test, runs)));
    const char *rows = launch(test, (job){arguments, "", NULL});
    if (!rows)
        return;
    rows = nth_line(rows, 1 + (*other ? runs : 0));
    assert_int_equal(count_lines(rows), runs);
    for (unsigned sample = 0; sample <= 4; sample++) {
        const unsigned run = (runs - 1) * sample / 4;
        const char *row = nth_line(rows, run);
        const model *cells = start_of_run(test, pattern, number_from_end(row, 4));
        const bg_fate fate = {number_from_end(row, 2), number_from_end(row, 1),
                              number_from_end(row, 0)};
        assert_int_equal(number_from_end(row, 5), run);
        expect_fate(fate, model_fate(cells, limit), cells, limit);
    }
}

/* Brent's search for a cycle, which needs no limit on its length. */
static uint64_t period_of(const model *first)
{
    const size_t size = first->area.width * first->area.height;
    model slow = model_copy(first), fast = model_copy(first);
    uint64_t period = 1;
    model_step(&fast, 1);
    for (uint64_t power = 1; memcmp(slow.cells, fast.cells, size) != 0; period++) {
        if (period == power) {
            memcpy(slow.cells, fast.cells, size);
            power *= 2;
            period = 0;
        }
        model_step(&fast, 1);
    }
    model_free(&slow);
    model_free(&fast);
    return period;
}

static int64_t transient_of(const model *first, uint64_t period)
{
    model behind = model_copy(first), ahead = model_copy(first);
    int64_t transient = 0;
    model_step(&ahead, period);
    for (; memcmp(behind.cells, ahead.cells, first->area.width * first->area.height) != 0;
         transient++) {
        model_step(&behind, 1);
        model_step(&ahead, 1);
    }
    model_free(&behind);
    model_free(&ahead);
    return transient;
}

static void expect_enumeration(const trial *test, const json_t *found)
{
    model *cells = empty_board(test);
    const unsigned count = (unsigned)(test->board.width * test->board.height);
    json_t *periods = (json_t *)parse_json("{}");
    int64_t fixed_points = 0, longest = 0;
    for (unsigned bits = 0; bits < 1U << count; bits++) {
        for (unsigned i = 0; i < count; i++)
            cells->cells[i] = bits >> i & 1;
        const uint64_t period = period_of(cells);
        const int64_t transient = transient_of(cells, period);
        const char *key = text_of("%" PRIu64, period);
        json_object_set_new(periods, key,
                            json_integer(json_integer_value(json_object_get(periods, key)) + 1));
        fixed_points += period == 1 && transient == 0;
        longest = transient > longest ? transient : longest;
    }
    assert_int_equal(integer_field(found, "fixed_points"), fixed_points);
    assert_int_equal(integer_field(found, "longest_transient"), longest);
    assert_true(json_equal(json_object_get(found, "periods"), periods));
}

void check_exhaustive(trial *test)
{
    do
        draw_rule(test, false);
    while (test->rule.states > 6);
    do
        draw_board(test, 5);
    while (test->board.width * test->board.height > 9);
    if (test->conflicts && has(test, TORUS))
        test->board = (surface){test->board.letter, .width = 5, .height = 8};
    const char *noise = draw_chance(test, &(model_chance){0});
    const char *results =
        launch(test, (job){text_of("sweep --exhaustive %s %s", board_options(test), noise),
                           "--json", NULL});
    if (results)
        expect_enumeration(test, parse_json(results));
}

static const char *const measures[] = {"live", "activity", "damage", "extent"};

static void add_run(const trial *test, model *cells, model_chance chance, unsigned generations,
                    double sums[COUNT_OF(measures)])
{
    model twin = model_twin(cells);
    step_model(test, &twin, chance, 0, generations);
    step_model(test, cells, chance, 0, generations - 1);
    model before = model_copy(cells);
    step_model(test, cells, chance, generations - 1, 1);
    const bg_tally tally = model_tally(cells, &before, &twin);
    const uint64_t counts[] = {tally.live, tally.changed, tally.damaged,
                               tally.box_width * tally.box_height};
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        sums[i] += (double)counts[i] / (double)(cells->area.width * cells->area.height);
    model_free(&twin);
    model_free(&before);
}

void check_measure(trial *test)
{
    const model *pattern;
    const char *starts = draw_starts(test, &pattern);
    model_chance chance;
    const char *noise = draw_chance(test, &chance);
    const char *other = draw_other_rule(test, pattern);
    const unsigned generations = between(test, 1, 9), runs = between(test, 2, 20);
    const char *common =
        text_of("measure %s %s %s -g %u --at %u --of live,activity,damage,extent", other, starts,
                *noise ? noise : text_of("--seed %" PRIu64, chance.seed), generations, generations);
    const char *results =
        launch(test, (job){text_of("%s --runs %" PRIu64, common, amount_of_work(test, runs)),
                           "--json", text_of("%s --runs %u", common, between(test, 1, runs))});
    if (!results)
        return;
    double sums[COUNT_OF(measures)] = {0};
    for (unsigned run = 0; run < runs; run++, chance.seed += UINT64_C(1) << 32)
        add_run(test, start_of_run(test, pattern, chance.seed), chance, generations, sums);
    const json_t *row = json_array_get(json_object_get(parse_json(results), "rows"), *other != 0);
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        if (fabs(number_field(row, text_of("%s_mean", measures[i])) - sums[i] / runs) > 1e-9)
            fail_test("the mean of %s should be %.10g in %s", measures[i], sums[i] / runs, results);
}
