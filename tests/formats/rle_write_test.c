#include "support/awkward.h"
#include "support/files.h"
#include "support/worlds.h"

#include <ctype.h>
#include <string.h>

static char *save(bg_world *world, const char *path, const char *format)
{
    bg_error error;
    expect_ok(bg_world_save(world, path, format, &error), &error);
    return read_file(path);
}

static void the_position_generation_comments_and_board_are_saved(void **state)
{
    (void)state;
    bg_world *world = world_from_text("#N Glider\n#O Richard Guy\n#C   indented\n"
                                      "x = 3, y = 3, rule = 23/3:t30\nbob$bbo$ooo!",
                                      NULL);
    step_world(world, 8);
    assert_string_equal(save(world, "out.rle", NULL),
                        "#CXRLE Pos=1,1 Gen=8\n#N Glider\n#O Richard Guy\n#C   indented\n"
                        "x = 3, y = 3, rule = B3/S23:T30,30\nbo$2bo$3o!\n");
}

static void runs_and_empty_rows_are_merged(void **state)
{
    (void)state;
    bg_world *world =
        world_from_text("x = 0, y = 0, rule = B3/S23:P400,20\n100o100o9b$$$b70bo$!", NULL);
    expect_contains(save(world, "out.rle", NULL), "\n200o3$71bo!\n");
}

static void expect_whole_items_in_70_columns(char *text)
{
    for (const char *line; (line = strsep(&text, "\n")) && *line;) {
        assert_in_range(strlen(line), 1, 70);
        assert_true(*line == '#' || *line == 'x' || !isdigit(line[strlen(line) - 1]));
    }
}

static void any_board_survives_a_round_trip(void **state)
{
    (void)state;
    static const unsigned percents[] = {0, 1, 50, 99, 100};
    rng random = {1};
    for (size_t i = 0; i < 40; i++) {
        const uint64_t width = awkward_length(&random), height = rng_between(&random, 1, 30);
        model *cells = new_model(width, height, model_random_rule(&random), i % 2);
        model_scatter(cells, &random, percents[i % COUNT_OF(percents)]);
        expect_whole_items_in_70_columns(save(world_from_model(cells, NULL), "out.rle", NULL));
        bg_world *loaded = world_from_file("out.rle", NULL);
        expect_world_equals(loaded, cells);
        /* A step shows that the rule and the edges came back too. */
        step_world(loaded, 1);
        model_step(cells, 1);
        expect_world_equals(loaded, cells);
    }
}

static void a_board_larger_than_any_buffer_survives_with_and_without_gzip(void **state)
{
    (void)state;
    model *cells = new_model(1500, 1000, MODEL_LIFE, true);
    model_scatter(cells, &(rng){2}, 50);
    bg_world *world = world_from_model(cells, NULL);
    assert_memory_equal(save(world, "out.rle", NULL), "#CXRLE", 6);
    assert_memory_equal(save(world, "out.rle.gz", NULL), "\x1f\x8b", 2);
    expect_world_equals(world_from_file("out.rle", NULL), cells);
    expect_world_equals(world_from_file("out.rle.gz", NULL), cells);
}

static void the_format_is_named_or_comes_from_the_extension(void **state)
{
    (void)state;
    bg_world *world = world_from_model(new_model(8, 8, MODEL_LIFE, true), NULL);
    assert_memory_equal(save(world, "OUT.RLE", NULL), "#CXRLE", 6);
    assert_memory_equal(save(world, "out.txt", "rle.gz"), "\x1f\x8b", 2);
    bg_error error;
    expect_failure(bg_world_check_save("out.doc", NULL, &error), &error, BG_ERROR_ARGUMENT, ".rle");
    expect_failure(bg_world_save(world, "out.rle", "doc", &error), &error, BG_ERROR_ARGUMENT,
                   "unknown format 'doc'");
}

static bool stop_at_once(void *context, const bg_progress *progress)
{
    (void)context;
    (void)progress;
    return false;
}

static void a_cancelled_save_leaves_the_old_file(void **state)
{
    (void)state;
    model *cells = new_model(1500, 1000, MODEL_LIFE, true);
    model_scatter(cells, &(rng){3}, 50);
    bg_world *world = world_from_model(cells, &SIZED(bg_runtime, .progress = stop_at_once));
    write_file("out.rle", "old");
    bg_error error;
    expect_failure(bg_world_save(world, "out.rle", NULL, &error), &error, BG_CANCELLED, "saving");
    assert_string_equal(read_file("out.rle"), "old");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_position_generation_comments_and_board_are_saved),
        TEST(runs_and_empty_rows_are_merged),
        TEST(any_board_survives_a_round_trip),
        TEST(a_board_larger_than_any_buffer_survives_with_and_without_gzip),
        TEST(the_format_is_named_or_comes_from_the_extension),
        TEST(a_cancelled_save_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
