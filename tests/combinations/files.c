/* Patterns in every format, going in and coming out. */
#include "combinations/trial.h"

#include <stdio.h>

typedef void writer(FILE *out, const model *cells, bg_rect area);

static unsigned state_in(const model *cells, bg_rect area, uint64_t column, uint64_t row)
{
    return row < area.height ? model_state(cells, area.x + (int64_t)column, area.y + (int64_t)row)
                             : 0;
}

static void write_rle_cells(FILE *out, const model *cells, bg_rect area)
{
    for (uint64_t i = 0; i < area.width * area.height; i++) {
        const unsigned state = state_in(cells, area, i % area.width, i / area.width);
        if (state > 24)
            fputc('o' + (int)(state - 1) / 24, out);
        fputc(cells->rule.states == 2 ? "bo"[state]
              : state                 ? 'A' + (int)(state - 1) % 24
                                      : '.',
              out);
        if ((i + 1) % area.width == 0)
            fputs(i + 1 < area.width * area.height ? "$\n" : "!\n", out);
    }
}

static void write_life_106(FILE *out, const model *cells, bg_rect area)
{
    fputs("#Life 1.06\n", out);
    for (int64_t y = area.y; y < area.y + (int64_t)area.height; y++)
        for (int64_t x = area.x; x < area.x + (int64_t)area.width; x++)
            if (model_lives(cells, x, y))
                fprintf(out, "%" PRId64 " %" PRId64 "\n", x, y);
}

static void write_matrix(FILE *out, const model *cells, bg_rect area)
{
    for (uint64_t i = 0; i < area.width * area.height; i++)
        fprintf(out, "%u%c", state_in(cells, area, i % area.width, i / area.width),
                (i + 1) % area.width ? ',' : '\n');
}

/* A character for each column of five cells, and a z between such strips. */
static void write_apgcode(FILE *out, const model *cells, bg_rect area)
{
    for (uint64_t top = 0; top < area.height; top += 5) {
        fputs(top ? "z" : "xp2_", out);
        for (uint64_t x = 0; x < area.width; x++) {
            unsigned column = 0;
            for (unsigned y = 0; y < 5; y++)
                column |= state_in(cells, area, x, top + y) << y;
            fputc("0123456789abcdefghijklmnopqrstuv"[column], out);
        }
    }
}

static const char *written_by(writer *write, const model *cells, bg_rect area)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    write(out, cells, area);
    assert_int_equal(fclose(out), 0);
    return keep(text, free);
}

const char *rle_of(const trial *test, const model *cells, bg_rect area, uint64_t generation)
{
    return text_of("#CXRLE Pos=%" PRId64 ",%" PRId64 " Gen=%" PRIu64 "\nx = %" PRIu64
                   ", y = %" PRIu64 ", rule = %s\n%s",
                   area.x, area.y, generation, area.width, area.height, rule_with_board(test),
                   written_by(write_rle_cells, cells, area));
}

/* What each format holds, as docs/formats.md has it. */
enum { RULE = 1, STATES = 2, POSITION = 4, GENERATION = 8, WHOLE_BOARD = 16 };

typedef struct format {
    const char *name;
    unsigned holds;
    writer *write; /* if NULL, `convert` makes it from RLE */
} format;

static const format formats[] = {
    {"rle", RULE | STATES | POSITION | GENERATION, NULL},
    {"bgs", RULE | STATES | POSITION | GENERATION, NULL},
    {"mc", RULE | STATES | POSITION | GENERATION, NULL},
    {"mcl", RULE | STATES, NULL},
    {"lif", RULE | POSITION, NULL},
    {"cells", WHOLE_BOARD, NULL},
    {"pbm", WHOLE_BOARD, NULL},
    {"npy", STATES | WHOLE_BOARD, NULL},
    {"106", POSITION, write_life_106},
    {"csv", STATES | WHOLE_BOARD, write_matrix},
    {"apgcode", 0, write_apgcode},
};

static const format *draw_format(trial *test)
{
    const format *drawn = &RNG_PICK(&test->random, formats);
    const bool is_unfit =
        (strcmp(drawn->name, "mcl") == 0 && !has(test, PLANE) && !has(test, TORUS)) ||
        (drawn->write == write_apgcode && test->board.width * test->board.height > 20000);
    return test->conflicts || is_unfit ? &formats[0] : drawn;
}

model *draw_cells(trial *test, unsigned longest)
{
    const unsigned width = between(test, 1, longest), height = between(test, 1, longest);
    model *cells = new_model(test->board.width ? (unsigned)test->board.width : width,
                             test->board.height ? (unsigned)test->board.height : height, test->rule,
                             test->board.letter == 'T');
    model_scatter(cells, &test->random, one_in(test, 4) ? 4 : between(test, 20, 60));
    return cells;
}

/* A format that holds less than the whole board is placed by its bounding box, and two live corners
 * make that known. A refusal for dying cells needs one. */
static void fit_cells(const trial *test, model *cells, unsigned holds)
{
    const uint64_t count = cells->area.width * cells->area.height;
    for (uint64_t i = 0; i < count && !(holds & STATES); i++)
        cells->cells[i] = cells->cells[i] == 1;
    if (!(holds & POSITION) && !(holds & WHOLE_BOARD && is_finite(test)))
        cells->cells[0] = cells->cells[count - 1] = 1;
    if (test->conflicts && has(test, DYING_STATES))
        cells->cells[0] = 2;
}

/* Returns a larger model, in which the cells start at the corner of `area`. */
static model *moved_to(const trial *test, const model *cells, bg_rect area)
{
    const uint64_t width =
                       test->board.width ? area.width : 2 * (area.width + (uint64_t)llabs(area.x)),
                   height = test->board.height ? area.height
                                               : 2 * (area.height + (uint64_t)llabs(area.y));
    model *moved = new_model(width, height, cells->rule, cells->wraps_x);
    for (uint64_t y = 0; y < area.height; y++)
        memcpy(model_cell(moved, (uint64_t)(area.x - moved->area.x),
                          (uint64_t)(area.y - moved->area.y) + y),
               model_cell(cells, 0, y), area.width);
    return moved;
}

start write_start(trial *test, unsigned longest)
{
    const format *kind = draw_format(test);
    model *cells = draw_cells(test, longest);
    fit_cells(test, cells, kind->holds);
    bg_rect area = cells->area;
    if (kind->holds & POSITION) {
        area.x += test->board.width ? 0 : (int)between(test, 0, 20) - 10;
        area.y += test->board.height ? 0 : (int)between(test, 0, 20) - 10;
    } else if (has(test, PLANE)) {
        area.x = area.y = 0;
    }
    const bool is_older = kind->holds & GENERATION && (has(test, RUN) || has(test, CONVERT));
    start first = {moved_to(test, cells, area), is_older ? between(test, 0, 5) : 0,
                   text_of("start.%s", kind->name), kind->holds & RULE};
    if (kind->write) {
        write_file(first.file, written_by(kind->write, first.cells, area));
        return first;
    }
    write_file("start.rle", rle_of(test, first.cells, area, first.generation));
    if (kind != &formats[0]) {
        first.file = text_of("%s%s", first.file, one_in(test, 4) ? ".gz" : "");
        results_of("bitgrid convert start.rle %s", first.file);
    }
    return first;
}

const char *start_arguments(const trial *test, start first)
{
    return first.has_rule ? first.file
                          : text_of("%s --rule '%s'", first.file, rule_with_board(test));
}

/* For a format that loses the position. */
static void expect_same_shape(bg_world *world, const model *cells)
{
    const bg_rect box = summary_of(world).bounding_box, expected = model_bounding_box(cells);
    assert_int_equal(box.width, expected.width);
    assert_int_equal(box.height, expected.height);
    uint8_t *states = keep(malloc(box.width * box.height + 1), free);
    bg_error error;
    expect_ok(bg_world_get_states(world, &box, states, box.width, &error), &error);
    for (uint64_t i = 0; i < box.width * box.height; i++)
        assert_int_equal(states[i], state_in(cells, expected, i % box.width, i / box.width));
}

/* One more step shows that the file has the right rule and board too. */
void expect_saved(const trial *test, const char *path, model *cells, uint64_t generation)
{
    const char *extension = strchr(path, '.') + 1;
    const char *name = text_of("%.*s", (int)strcspn(extension, "."), extension);
    const format *kind = formats;
    while (strcmp(kind->name, name) != 0)
        kind++;
    bg_world *world = world_from_file(
        path, &SIZED(bg_world_options, .rule = kind->holds & RULE ? NULL : rule_with_board(test)));
    generation = kind->holds & GENERATION ? generation : 0;
    assert_int_equal(info_of(world).generation, generation);
    if (!(kind->holds & POSITION) && !(kind->holds & WHOLE_BOARD && is_finite(test))) {
        expect_same_shape(world, cells);
        return;
    }
    expect_world_equals(world, cells);
    step_world(world, 1);
    model_step_on(&test->board, cells, generation, 1);
    expect_world_equals(world, cells);
}
