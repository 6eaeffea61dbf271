/* Trees in files, pictures and checkpoints. */
#include "formats/snapshot/snapshot.h"
#include "support/program.h"
#include "support/trees.h"
#include "tree/measure.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

static int version_of(const char *path)
{
    size_t count;
    return read_bytes(path, &count)[8];
}

static bg_world *run_with(bg_run_options options, const char *checkpoint)
{
    const bg_long_job plan = SIZED(bg_long_job, .checkpoint = checkpoint);
    bg_world *world = NULL;
    uint64_t stepped;
    bg_error error;
    options.struct_size = sizeof options;
    options.long_job = &plan;
    expect_ok(bg_run(&options, NULL, &world, &stepped, &error), &error);
    assert_int_equal(stepped, options.generations);
    return keep_world(world);
}

/* The soup is that of soup_on. A checkpoint holds even a small tree as one. */
static bg_world *run_soup(bg_engine engine, const char *rule, uint64_t generations,
                          const char *checkpoint)
{
    const bg_random_fill fill =
        SIZED(bg_random_fill, .density = 0.4, .seed = 90, .width = 90, .height = 90);
    const bg_world_options options = SIZED(bg_world_options, .rule = rule, .engine = engine);
    return run_with((bg_run_options){.fill = &fill, .world = &options, .generations = generations},
                    checkpoint);
}

static const char *const rules[] = {"B3/S23", "B03/S23", "345/2/4", "23/3/256"};

static void a_tree_opens_in_every_engine(void **state)
{
    (void)state;
    const bg_world_options boards[] = {
        *ON_HASH, *ON_TILES, SIZED(bg_world_options, .engine = BG_ENGINE_AUTO),
        SIZED(bg_world_options, .width = 300, .height = 200, .engine = BG_ENGINE_DENSE),
        SIZED(bg_world_options, .rule = "R2,C256,S2,B3")};
    for (size_t r = 0; r < COUNT_OF(rules); r++) {
        const char *paths[] = {text_of("%zu.bgs", r), "tree.mc", "listed.bgs"};
        bg_world *tree = run_soup(BG_ENGINE_HASH, rules[r], 20, paths[0]);
        bg_world *tiles = run_soup(BG_ENGINE_TILES, rules[r], 20, NULL);
        assert_int_equal(version_of(paths[0]), BG_TREE_SNAPSHOT);
        for (size_t p = 1; p < COUNT_OF(paths); p++) {
            save_world(tree, paths[p]);
            save_world(tiles, text_of("tiles-%s", paths[p]));
            expect_status(run_shell("cmp %s tiles-%s", paths[p], paths[p]), 0);
        }
        for (size_t i = 0; i < COUNT_OF(paths) * COUNT_OF(boards); i++) {
            bg_world *back =
                world_from_file(paths[i / COUNT_OF(boards)], &boards[i % COUNT_OF(boards)]);
            expect_same_summary(back, tiles);
            assert_int_equal(info_of(back).generation, 20);
        }
    }
}

static void expect_same_near(bg_world *world, bg_world *expected, bg_rect area)
{
    const size_t bytes = area.width * area.height;
    uint8_t *found = keep(malloc(bytes), free), *wanted = keep(malloc(bytes), free);
    bg_error error;
    expect_ok(bg_world_get_states(world, &area, found, area.width, &error), &error);
    expect_ok(bg_world_get_states(expected, &area, wanted, area.width, &error), &error);
    assert_memory_equal(found, wanted, bytes);
}

static void add_soup(bg_world *world, bg_rect area, unsigned states)
{
    model *soup = new_model(area.width, area.height, (model_rule){.states = states}, false);
    model_scatter(soup, &(rng){5}, 40);
    soup->area = area;
    add_model(world, soup);
}

/* A soup makes the nodes many, and unlike on every side. */
static void a_tree_that_cannot_be_listed_comes_back_whole(void **state)
{
    (void)state;
    static const char *const paths[] = {"out.mc", "out.bgs", "out.bgs.gz"};
    const bg_rect near = {-700, -300, 800, 700};
    for (unsigned states = 2; states <= 5; states += 3) {
        bg_world *tree = world_from_text((states == 2 ? full_tree : dying_tree)(50), NULL);
        step_world(tree, 1);
        add_soup(tree, near, states);
        for (size_t i = 0; i < COUNT_OF(paths); i++) {
            save_world(tree, paths[i]);
            bg_world *back = world_from_file(paths[i], NULL);
            expect_same_summary(back, tree);
            expect_same_near(back, tree, near);
            assert_string_equal(full_count_of(back, states - 1), full_count_of(tree, states - 1));
            assert_int_equal(info_of(back).generation, 1);
        }
        assert_int_equal(version_of("out.bgs"), BG_TREE_SNAPSHOT);
        bg_error error;
        expect_failure(bg_world_save(tree, "out.rle", NULL, &error), &error, BG_ERROR_LIMIT,
                       "too many cells to list in a .rle file");
    }
}

static void a_tree_is_cropped_as_its_cells_are(void **state)
{
    (void)state;
    static const char *const sizes[] = {"1x1", "33x200", "200x64", "77x51"};
    for (size_t r = 0; r < COUNT_OF(sizes); r++) {
        const char *path = text_of("%zu.bgs", r), *crop = "--crop -g 0 -o - --size";
        save_world(run_soup(BG_ENGINE_HASH, rules[r], 20, path), "listed.rle");
        const outcome tree = run_shell("bitgrid run %s %s %s", path, crop, sizes[r]);
        const outcome listed = run_shell("bitgrid run listed.rle %s %s", crop, sizes[r]);
        expect_status(tree, 0);
        assert_string_equal(tree.out, listed.out);
        const char *dropped = strstr(listed.err, "dropped");
        assert_non_null(dropped);
        expect_contains(tree.err, text_of("%.*s", (int)strcspn(dropped, "\n"), dropped));
        expect_error_line(run_shell("bitgrid run %s --size %s", path, sizes[r]), 1,
                          "off the board");
    }
}

static uint64_t leaves_along(int64_t start, uint64_t length)
{
    return (uint64_t)(bg_divide_down(start + (int64_t)length - 1, BG_LEAF_SIDE) -
                      bg_divide_down(start, BG_LEAF_SIDE) + 1);
}

/* Each side of the area cuts the same node, but at another place. */
static void the_leaves_in_an_area_are_counted_without_listing_them(void **state)
{
    (void)state;
    bg_tree *tree = world_from_text(full_tree(40), NULL)->board->tree;
    rng random = {8};
    for (int i = 0; i < 200; i++) {
        const bg_rect area = {-(int64_t)rng_between(&random, 0, UINT64_C(1) << 30),
                              -(int64_t)rng_between(&random, 0, UINT64_C(1) << 30),
                              rng_between(&random, 1, UINT64_C(1) << i % 35),
                              rng_between(&random, 1, UINT64_C(1) << i % 33)};
        uint64_t count;
        bg_error error;
        expect_ok(bg_count_leaves_in(tree, &area, UINT64_MAX, &count, &error), &error);
        assert_int_equal(count, leaves_along(area.x, area.width) *
                                    leaves_along(area.y - BG_ROOT_CENTRE_Y, area.height));
    }
}

static void any_damage_to_a_tree_is_refused(void **state)
{
    (void)state;
    size_t count;
    save_world(world_from_text(full_tree(20), NULL), "tree.bgs");
    assert_int_equal(version_of("tree.bgs"), BG_TREE_SNAPSHOT);
    char *bytes = read_bytes("tree.bgs", &count);
    for (size_t i = BG_PREAMBLE_BYTES * 2; i < 2 * count; i++) {
        const size_t at = i / 2;
        const bg_pattern pattern =
            SIZED(bg_pattern, .bytes = bytes, .byte_count = i % 2 ? count : at);
        bg_world *world = NULL;
        bg_error error;
        bytes[at] ^= (char)(1 << at % 7);
        expect_failure(bg_world_load(&pattern, NULL, NULL, &world, &error), &error, BG_ERROR_INPUT,
                       "damaged");
        bytes[at] ^= (char)(1 << at % 7);
    }
}

/* Writes "in.bgs" as a snapshot of these records, with the right checksums. */
static void write_records(const uint64_t *words, size_t count)
{
    size_t length;
    bg_output *output;
    bg_error error;
    save_world(world_from_text(full_tree(20), NULL), "in.bgs");
    const char *good = read_bytes("in.bgs", &length);
    const size_t header_words = (unsigned char)good[BG_PREAMBLE_BYTES];
    expect_ok(bg_output_open("in.bgs", false, &output, &error), &error);
    bg_output_write(output, good, BG_PREAMBLE_BYTES + BG_BLOCK_OVERHEAD_BYTES + 8 * header_words);
    uint64_t *stored =
        memcpy(keep(calloc(count, sizeof *words), free), words, count * sizeof *words);
    bg_swap_words(stored, count);
    bg_write_block(output, stored, count * sizeof *words, 1);
    bg_write_block(output, stored, 0, 2);
    expect_ok(bg_output_finish(output, BG_OK, &error), &error);
}

static void records_that_make_no_tree_are_refused(void **state)
{
    (void)state;
    enum { LEAF_RECORD = 17, MOST_WORDS = 9 };
    static const struct {
        size_t count;
        uint64_t words[MOST_WORDS];
        const char *cause;
    } cases[] = {
        {6, {6, 1, 0, 7, 0, 1}, NULL},
        {3, {6, 1, 0}, "no root"},
        {6, {6, 2, 0, 7, 0, 1}, "before its quarters"},
        {6, {6, 1, 0, 8, 0, 1}, "before its quarters"},
        {6, {6, 1, 0, 7, 0, 0}, "empty or repeated"},
        {9, {6, 1, 0, 6, 1, 0, 7, 0, 1}, "empty or repeated"},
        {5, {6, 1, 0, 7, 0}, "makes no sense"},
        {3, {4, 1, 0}, "makes no sense"},
        {3, {64, 1, 0}, "makes no sense"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t words[LEAF_RECORD + MOST_WORDS] = {5, 2 | UINT64_C(1) << 32};
        memcpy(words + LEAF_RECORD, cases[i].words, sizeof cases[i].words);
        write_records(words, LEAF_RECORD + cases[i].count);
        if (cases[i].cause)
            expect_file_fault("in.bgs", NULL, (fault){NULL, BG_ERROR_INPUT, 0, cases[i].cause});
        else
            assert_int_equal(bg_world_bounds(world_from_file("in.bgs", NULL)).x, -64);
    }
    run_soup(BG_ENGINE_HASH, "345/2/4", 5, "states.bgs");
    expect_file_fault("states.bgs", &SIZED(bg_world_options, .rule = "345/2/3"),
                      (fault){NULL, BG_ERROR_INPUT, 0, "state 3 is not in the rule"});
}

static const uint8_t *picture_of(bg_world *world, bg_rect area, uint64_t side, size_t bytes)
{
    uint8_t *pixels = keep(calloc(bytes, 1), free);
    const bg_picture_options options =
        SIZED(bg_picture_options, .area = &area, .cells_per_square = side, .pixels = pixels,
              .pixel_capacity = bytes);
    bg_error error;
    expect_ok(bg_world_draw(world, &options, NULL, NULL, &error), &error);
    return pixels;
}

static void pictures_are_those_of_tiles(void **state)
{
    (void)state;
    static const uint64_t sides[] = {1, 7, 63, 64, 65, 100, 128, 333, 5000};
    rng random = {6};
    for (size_t r = 0; r < COUNT_OF(rules); r++) {
        bg_world *tree = soup_on(BG_ENGINE_HASH, rules[r], 600, NULL);
        bg_world *tiles = soup_on(BG_ENGINE_TILES, rules[r], 600, NULL);
        step_world(tree, 31);
        step_world(tiles, 31);
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            const bg_rect area = {-(int64_t)rng_between(&random, 1, 400),
                                  -(int64_t)rng_between(&random, 1, 400),
                                  rng_between(&random, 300, 800), rng_between(&random, 300, 800)};
            const size_t bytes = (area.width / sides[i] + 1) * (area.height / sides[i] + 1);
            assert_memory_equal(picture_of(tree, area, sides[i], bytes),
                                picture_of(tiles, area, sides[i], bytes), bytes);
        }
    }
}

static void a_checkpoint_goes_on_under_any_engine(void **state)
{
    (void)state;
    static const bg_engine engines[] = {BG_ENGINE_HASH, BG_ENGINE_HASH, BG_ENGINE_TILES,
                                        BG_ENGINE_HASH, BG_ENGINE_AUTO, BG_ENGINE_HASH};
    for (size_t r = 0; r < COUNT_OF(rules); r++) {
        bg_world *tiles = soup_on(BG_ENGINE_TILES, rules[r], 90, NULL);
        for (size_t i = 0; i < COUNT_OF(engines); i++) {
            step_world(tiles, 7);
            expect_same_summary(run_soup(engines[i], rules[r], 7 * (i + 1), text_of("%zu", r)),
                                tiles);
        }
    }
}

static bool list_population(void *text, uint64_t generation, const bg_full_count *population)
{
    const char **series = text;
    *series = text_of("%s%ju:%s ", *series, (uintmax_t)generation, population->text);
    return true;
}

static void a_checkpoint_keeps_a_series_past_2_to_the_64(void **state)
{
    (void)state;
    const char *series = "";
    write_file("cell.rle", GROWING_SQUARE);
    bg_run_options options = {.pattern = &SIZED(bg_pattern, .name = "cell.rle"),
                              .world = ON_HASH,
                              .generations = 4000000001,
                              .every = 2000000000,
                              .on_full_population = list_population,
                              .context = (void *)&series};
    run_with(options, "kept");
    series = "";
    options.generations = 6000000000;
    run_with(options, "kept");
    assert_string_equal(series,
                        "0:1 2000000000:16000000008000000001 4000000000:64000000016000000001 "
                        "6000000000:144000000024000000001 ");
}

static void a_checkpoint_knows_a_pattern_that_cannot_be_listed(void **state)
{
    (void)state;
    write_file("in.mc", full_tree(40));
    text_output(run_shell("bitgrid run in.mc -g 1 --checkpoint kept --engine hash"));
    save_world(world_from_file("in.mc", NULL), "same.bgs");
    expect_fields(json_output(run_shell("bitgrid run same.bgs -g 1 --checkpoint kept --json")),
                  "{'population': 4398046511100}");
    write_file("in.mc", full_tree(41));
    expect_error_line(run_shell("bitgrid run in.mc -g 2 --checkpoint kept"), 1, "its pattern");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_tree_opens_in_every_engine),
        TEST(a_tree_that_cannot_be_listed_comes_back_whole),
        TEST(a_tree_is_cropped_as_its_cells_are),
        TEST(the_leaves_in_an_area_are_counted_without_listing_them),
        TEST(any_damage_to_a_tree_is_refused),
        TEST(records_that_make_no_tree_are_refused),
        TEST(pictures_are_those_of_tiles),
        TEST(a_checkpoint_goes_on_under_any_engine),
        TEST(a_checkpoint_keeps_a_series_past_2_to_the_64),
        TEST(a_checkpoint_knows_a_pattern_that_cannot_be_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
