/* `run` and `convert`: the saved board, the report and the series. */
#include "combinations/trial.h"

#include "support/fill_model.h"
#include "support/pictures.h"

/* It reaches past a small board, and covers the middle of a large one. */
static const bg_rect region = {-37, -21, 70, 45};

static const char *draw_output(trial *test)
{
    static const char *const full[] = {"rle", "mc", "bgs", "npy"}, *const two_states[] = {
                                                                       "cells", "lif", "pbm"};
    if (has(test, TO_PNG) || has(test, TO_GIF))
        return has(test, TO_PNG) ? "out.png" : "out.gif";
    const char *extension = has(test, TO_MCELL)        ? "mcl"
                            : has(test, TO_TWO_STATES) ? RNG_PICK(&test->random, two_states)
                                                       : RNG_PICK(&test->random, full);
    return text_of("out.%s%s", extension, one_in(test, 5) ? ".gz" : "");
}

static const char *picture_options(const trial *test)
{
    if (!has(test, TO_PNG) && !has(test, TO_GIF))
        return "";
    return text_of("--scale 1 --region %" PRId64 ",%" PRId64 ",%" PRIu64 ",%" PRIu64, region.x,
                   region.y, region.width, region.height);
}

static void expect_output(const trial *test, const char *path, model *cells, uint64_t generation,
                          size_t frames)
{
    if (has(test, TO_PNG)) {
        const picture found = read_png(path);
        expect_picture_of(&found, cells, region, 1, 1);
    } else if (has(test, TO_GIF)) {
        size_t count;
        picture *found = read_gif(path, &count);
        assert_int_equal(count, frames);
        found[count - 1].colour_count = model_states(&cells->rule); /* a GIF pads its palette */
        expect_picture_of(&found[count - 1], cells, region, 1, 1);
    } else {
        expect_saved(test, path, cells, generation);
    }
}

void check_convert(trial *test)
{
    draw_rule(test, false);
    draw_board(test, one_in(test, 3) ? 9 : 140);
    const start first = write_start(test, 90);
    const char *path = draw_output(test), *chance = draw_chance(test, &(model_chance){0});
    const char *arguments = text_of("convert %s %s %s %s", start_arguments(test, first), path,
                                    picture_options(test), chance);
    if (launch(test, (job){arguments, "", NULL}))
        expect_output(test, path, first.cells, first.generation, 1);
}

/* Returns the arguments. An infinite side needs --fill. */
static const char *fill_at_random(trial *test, uint64_t seed, start *first)
{
    model *cells = draw_cells(test, 40);
    const bool is_whole = is_finite(test) && one_in(test, 2);
    const unsigned width = between(test, 1, (unsigned)cells->area.width),
                   height = between(test, 1, (unsigned)cells->area.height);
    memset(cells->cells, 0, cells->area.width * cells->area.height);
    model_fill(cells, is_whole ? cells->area.width : width, is_whole ? cells->area.height : height,
               seed, 3 << 13);
    *first = (start){.cells = cells};
    return text_of("--rule '%s' --density 0.375 %s %s", rule_with_board(test),
                   is_whole ? "" : text_of("--fill %ux%u", width, height),
                   has(test, NOISE) ? "" : text_of("--seed %" PRIu64, seed));
}

static const char *engine_of(const trial *test)
{
    return has(test, DENSE)   ? "dense"
           : has(test, TILES) ? "tiles"
           : has(test, RANGE) ? "range"
           : has(test, HASH)  ? "hash"
                              : "auto";
}

/* A checkpoint may come from any engine that runs the board. */
static const char *first_engine(trial *test)
{
    if (has(test, LONG_RANGE) || has(test, NOISE) || has(test, MPI))
        return "auto";
    return one_in(test, 2)    ? "tiles"
           : has(test, PLANE) ? "hash"
           : is_finite(test)  ? "dense"
                              : "auto";
}

/* Most boards are a few words wide. Some are large enough for `auto` to choose, and for threads;
 * and some so small that the model can follow them until they settle. Returns the most generations
 * between two rows of the series. */
static unsigned draw_scale(trial *test)
{
    const bool is_cheap = !has(test, PLANE) && !has(test, TUBE) && !has(test, LONG_RANGE);
    if (is_cheap && !test->conflicts && one_in(test, 20)) {
        do
            draw_board(test, 900);
        while (test->board.width * test->board.height < 1 << 19);
        return 1;
    }
    const bool is_small = one_in(test, 3);
    draw_board(test, is_small ? 12 : 140);
    return is_small && is_cheap ? 150 : has(test, LONG_RANGE) ? 3 : 12;
}

static void expect_report(const char *text, const model *cells, uint64_t generation)
{
    const json_t *report = parse_json(text);
    assert_int_equal(integer_field(report, "generation"), generation);
    assert_int_equal(integer_field(report, "population"), model_population(cells));
    assert_string_equal(text_field(report, "digest"), text_of("%016" PRIx64, model_digest(cells)));
}

void check_run(trial *test)
{
    draw_rule(test, false);
    const unsigned rows = between(test, 1, 3);
    const uint64_t every = amount_of_work(test, between(test, 1, draw_scale(test)));
    model_chance chance;
    const char *noise = draw_chance(test, &chance), *path = draw_output(test), *source;
    start first;
    if (one_in(test, 4)) {
        source = fill_at_random(test, chance.seed, &first);
    } else {
        first = write_start(test, 40);
        source = start_arguments(test, first);
    }
    const char *common =
        text_of("run %s %s --series series.csv --every %" PRIu64, source, noise, every);
    const char *whole = text_of("%s -g %" PRIu64 " --engine %s -o %s %s", common, rows * every,
                                engine_of(test), path, picture_options(test));
    const uint64_t stop = rng_between(&test->random, 0, rows * every);
    const char *shorter =
        text_of("%s -g %" PRIu64 " --engine %s", common, stop, first_engine(test));
    const char *results = launch(test, (job){whole, "--json", shorter});
    if (!results)
        return;
    const char *series = "generation,population\n";
    uint64_t generation = first.generation;
    for (unsigned row = 0; row <= rows; row++) {
        step_model(test, first.cells, chance, generation, row ? every : 0);
        generation += row ? every : 0;
        series = text_of("%s%" PRIu64 ",%" PRIu64 "\n", series, generation,
                         model_population(first.cells));
    }
    assert_string_equal(read_file("series.csv"), series);
    expect_report(results, first.cells, generation);
    expect_output(test, path, first.cells, generation, rows + 1);
}
