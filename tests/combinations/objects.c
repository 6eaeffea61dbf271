/* `identify` and `census`: the model must do what they say that a pattern does. */
#include "combinations/trial.h"

#include <ctype.h>

/* The model follows nothing for longer. */
enum { LONGEST_LIFESPAN = 100 };

typedef struct verdict {
    const char *kind;
    int64_t period, dx, dy, lifespan, final_population;
} verdict;

static model *stepped(const trial *test, const model *cells, int64_t generations)
{
    model *later = new_model(cells->area.width, cells->area.height, cells->rule, false);
    memcpy(later->cells, cells->cells, cells->area.width * cells->area.height);
    model_step_on(&test->board, later, 0, (uint64_t)generations);
    return later;
}

static bool is_moved_copy(const model *cells, const model *copy, int64_t dx, int64_t dy)
{
    const bg_rect box = model_bounding_box(cells);
    for (int64_t y = box.y; y < box.y + (int64_t)box.height; y++)
        for (int64_t x = box.x; x < box.x + (int64_t)box.width; x++)
            if (model_state(cells, x, y) != model_state(copy, x + dx, y + dy))
                return false;
    return model_population(cells) == model_population(copy);
}

static bool repeats(const trial *test, const model *cells, int64_t from, int64_t period)
{
    const model *first = stepped(test, cells, from);
    return is_moved_copy(first, stepped(test, first, period), 0, 0);
}

static void expect_cycle(const trial *test, const model *cells, int64_t lifespan, int64_t period)
{
    assert_true(repeats(test, cells, lifespan, period));
    assert_true(lifespan == 0 || !repeats(test, cells, lifespan - 1, period));
}

static void expect_verdict(const trial *test, const model *cells, verdict found)
{
    const bool ends = strcmp(found.kind, "settles") == 0 || strcmp(found.kind, "dies") == 0;
    if (strcmp(found.kind, "grows") == 0 || strcmp(found.kind, "unsettled") == 0) {
        assert_false(repeats(test, cells, 10, 12));
        return;
    }
    if (ends && found.lifespan <= LONGEST_LIFESPAN)
        assert_int_equal(model_population(stepped(test, cells, found.lifespan)),
                         found.final_population);
    if (found.lifespan > LONGEST_LIFESPAN)
        assert_false(repeats(test, cells, LONGEST_LIFESPAN, 12));
    else if (strcmp(found.kind, "dies") == 0)
        expect_cycle(test, cells, found.lifespan, 1);
    else if (is_finite(test) && !found.dx && !found.dy)
        expect_cycle(test, cells, found.lifespan, found.period);
    else if (!is_finite(test) && !ends)
        assert_true(is_moved_copy(cells, stepped(test, cells, found.period), found.dx, found.dy));
}

static int64_t integer_or_0(const json_t *object, const char *name)
{
    return json_integer_value(json_object_get(object, name));
}

static const char *draw_setting(trial *test)
{
    draw_rule(test, true);
    draw_board(test, 12);
    return draw_chance(test, &(model_chance){0});
}

void check_identify(trial *test)
{
    const char *noise = draw_setting(test);
    const start first = write_start(test, 6);
    const char *results =
        launch(test, (job){text_of("identify %s %s -g 200", start_arguments(test, first), noise),
                           "--json", NULL});
    if (!results)
        return;
    const json_t *found = parse_json(results);
    expect_verdict(test, first.cells,
                   (verdict){text_field(found, "kind"), integer_or_0(found, "period"),
                             integer_or_0(found, "dx"), integer_or_0(found, "dy"),
                             integer_or_0(found, "lifespan"),
                             integer_or_0(found, "final_population")});
}

static int64_t integer_from_end(const char *row, unsigned n)
{
    return strtoll(field_from_end(row, n), NULL, 10);
}

static verdict verdict_in(const char *row)
{
    return (verdict){field_from_end(row, 6),   integer_from_end(row, 5), integer_from_end(row, 4),
                     integer_from_end(row, 3), integer_from_end(row, 1), integer_from_end(row, 0)};
}

void check_each(trial *test)
{
    const char *noise = draw_setting(test), *file = "";
    enum { PATTERNS = 5 };
    const model *patterns[PATTERNS];
    for (size_t i = 0; i < PATTERNS; i++) {
        patterns[i] = draw_cells(test, 6);
        file = text_of("%s%s", file, rle_of(test, patterns[i], patterns[i]->area, 0));
    }
    write_file("many.rle", file);
    const char *rows =
        launch(test, (job){text_of("identify --each many.rle %s -g 200", noise), "", NULL});
    if (!rows)
        return;
    assert_int_equal(count_lines(rows), 1 + PATTERNS);
    for (size_t i = 0; i < PATTERNS; i++)
        expect_verdict(test, patterns[i], verdict_in(nth_line(rows, 1 + i)));
}

/* Reads RLE of up to 16x16 live and dead cells. */
static model *cells_of(const trial *test, const char *rle)
{
    model *cells = new_model(16, 16, test->rule, false);
    for (uint64_t x = 0, y = 0, count = 0; *rle != '!'; rle++) {
        if (isdigit((unsigned char)*rle) || *rle == '\n') {
            count = *rle == '\n' ? count : 10 * count + (uint64_t)(*rle - '0');
            continue;
        }
        count += count == 0;
        if (*rle == 'o' || *rle == 'A')
            memset(model_cell(cells, x, y), 1, count);
        y += *rle == '$' ? count : 0;
        x = *rle == '$' ? 0 : x + count;
        count = 0;
    }
    return cells;
}

void check_box(trial *test)
{
    const char *noise = draw_setting(test);
    const char *box = test->conflicts ? "5x8" : one_in(test, 2) ? "2x3" : "4x2";
    const char *rows = launch(test, (job){text_of("identify --box %s --rule '%s' %s -g 200", box,
                                                  rule_with_board(test), noise),
                                          "", NULL});
    for (size_t sample = 0; rows && sample <= 5; sample++) {
        const char *row = nth_line(rows, 1 + (count_lines(rows) - 2) * sample / 5);
        expect_verdict(test, cells_of(test, field_from_end(row, 7)), verdict_in(row));
    }
}

/* The census of one soup that is not followed to its end is checked only for not ending sooner. A
 * still life's name gives its population, and any object's its period. */
static void expect_ash(const trial *test, const model *soup, const json_t *census)
{
    const json_t *longest = json_array_get(json_object_get(census, "longest"), 0);
    if (!longest || integer_field(longest, "lifespan") > LONGEST_LIFESPAN) {
        assert_false(repeats(test, soup, LONGEST_LIFESPAN, 12));
        return;
    }
    const int64_t lifespan = integer_field(longest, "lifespan");
    json_t *objects = json_object_get(census, "objects");
    int64_t still_cells = 0, period = 1;
    bool has_ships = false;
    for (void *at = json_object_iter(objects); at; at = json_object_iter_next(objects, at)) {
        const char *code = json_object_iter_key(at);
        const int64_t number = strtoll(code + 2, NULL, 10), so_far = period;
        has_ships |= code[1] == 'q';
        if (code[1] == 's')
            still_cells += number * json_integer_value(json_object_iter_value(at));
        while (code[1] != 's' && period % number != 0)
            period += so_far;
    }
    const int64_t population = (int64_t)model_population(stepped(test, soup, lifespan));
    assert_true(period == 1 && !has_ships ? population == still_cells : population > still_cells);
    if (!has_ships)
        expect_cycle(test, soup, lifespan, period);
}

/* However it is split, it must equal the plain census, whose first soup the model follows. */
void check_census(trial *test)
{
    const char *noise = draw_setting(test);
    const char *common = text_of("census --rule '%s' --root %u %s", rule_with_board(test),
                                 between(test, 0, 9999), noise);
    const char *results =
        launch(test, (job){text_of("%s --soups %" PRIu64, common, amount_of_work(test, 6)),
                           "--json", text_of("%s --soups %u", common, between(test, 1, 6))});
    if (!results)
        return;
    expect_same_results(results_of("bitgrid %s --soups 6 --json", common), results);
    const model *soup = cells_of(test, results_of("bitgrid %s --show 0 | tail -n +3", common));
    expect_ash(test, soup, parse_json(results_of("bitgrid %s --soups 1 --json", common)));
}
