/* `bitgrid census` and `bitgrid identify`: their reports, and how they fail. */
#include "support/program.h"
#include "support/worlds.h"

#include <signal.h>
#include <string.h>

static const char *untimed_census(const char *options)
{
    return text_output(run_shell("bitgrid census --soups 1100 --json %s >out && sed -E "
                                 "'s/\"(seconds|soups_per_second)\": *[-+.e0-9]*//g' out",
                                 options));
}

static void results_are_the_same_on_any_threads_and_instruction_set(void **state)
{
    (void)state;
    const char *expected = untimed_census("--threads 1");
    expect_contains(expected, "xq4_153");
    assert_string_equal(untimed_census("--threads 2"), expected);
    for (bg_isa isa = 0; next_isa(&isa);)
        assert_string_equal(untimed_census(text_of("--threads 3 --isa %s", bg_isa_name(isa))),
                            expected);
}

static void identify_has_the_fields_of_each_kind(void **state)
{
    (void)state;
    expect_fields(json_output(run_shell("bitgrid identify glider --json")),
                  "{'kind': 'spaceship', 'period': 4, 'dx': 1, 'dy': 1, 'apgcode': 'xq4_153', "
                  "'population': 5}");
    expect_fields(
        json_output(run_shell("echo '2o$o!' | bitgrid identify - --json")),
        "{'kind': 'settles', 'lifespan': 1, 'final_population': 4, 'objects': {'xs4_33': 1}}");
    expect_fields(json_output(run_shell("bitgrid identify acorn -g 5205 --json")),
                  "{'kind': 'unsettled'}");
    expect_contains(text_output(run_shell("bitgrid identify block")),
                    "still life\nxs4_33  block\n");
}

static void one_of_anything_is_singular(void **state)
{
    (void)state;
    expect_contains(text_output(run_shell("bitgrid census --rule B/S --soups 1")),
                    "soup 0 (1 generation)\n");
    expect_contains(text_output(run_shell("echo 'bo$obo!' | bitgrid identify - --rule B/S023")),
                    "with 1 cell:\n");
    expect_contains(text_output(run_shell("bitgrid identify acorn -g 1")), "within 1 generation\n");
}

static void a_shown_soup_gives_what_the_census_counted(void **state)
{
    (void)state;
    const char *options = "--root mine --symmetry C2_4 --rule B36/S23";
    const json_t *census =
        json_output(run_shell("bitgrid census %s --first 7 --soups 1 --json", options));
    const json_t *soup =
        json_output(run_shell("bitgrid census %s --show 7 | bitgrid identify - --json", options));
    assert_true(json_equal(json_object_get(census, "objects"), json_object_get(soup, "objects")));
    assert_int_equal(
        integer_field(json_array_get(json_object_get(census, "longest"), 0), "lifespan"),
        integer_field(soup, "lifespan"));
}

static void the_haul_has_apgsearchs_layout(void **state)
{
    (void)state;
    const char *table =
        text_output(run_shell("bitgrid census --root benchseed --soups 2 --haul haul"));
    expect_contains(table, "blinker");
    assert_string_equal(
        read_file("haul"),
        text_of("@VERSION bitgrid-%s\n"
                "@MD5 a89c6e2e11cdfc3eb74930633a224388\n@ROOT benchseed\n@RULE b3s23\n"
                "@SYMMETRY C1\n@NUM_SOUPS 2\n@NUM_OBJECTS 94\n\n@CENSUS TABLE\n"
                "xp2_7 36\nxs4_33 22\nxs6_696 14\nxq4_153 10\nxs7_2596 6\nxs5_253 4\nxs6_356 2\n"
                "\n@SAMPLE_SOUPIDS\nxp2_7 0 1\nxs4_33 0 1\nxs6_696 0\nxq4_153 0 1\n"
                "xs7_2596 0 1\nxs5_253 0\nxs6_356 0 1\n",
                bg_version()));
}

static void a_generations_census_has_its_haul_and_its_shards(void **state)
{
    (void)state;
    const char *census = "bitgrid census --rule B3/S2-i34q/C4 --soups 600";
    expect_status(run_shell("%s --haul whole", census), 0);
    expect_contains(read_file("whole"), "@RULE g4b3s2-i34q\n");
    expect_status(run_shell("%s --shard 1/2 -o 1.part && %s --shard 2/2 -o 2.part && "
                            "bitgrid merge 1.part 2.part --haul merged",
                            census, census),
                  0);
    assert_string_equal(read_file("merged"), read_file("whole"));
}

static void a_longer_range_is_identified_but_has_no_census(void **state)
{
    (void)state;
    const char *identify = "echo '2o$2o9$o!' | bitgrid identify - --rule R2,C2,S3,B9";
    assert_string_equal(text_output(run_shell("%s", identify)),
                        "settles at generation 1, with 4 cells: still life\n"
                        "            1  xs4_33                block\n");
    expect_fields(json_output(run_shell("%s --json", identify)),
                  "{'kind': 'settles', 'lifespan': 1, 'final_population': 4, 'period': 1, 'dx': 0, "
                  "'dy': 0, 'objects': {'xs4_33': 1}}");
    expect_error_line(run_shell("bitgrid census --rule Bosco"), 2, "needs a rule of range 1");
    expect_error_line(run_shell("bitgrid census --rule Bosco --haul haul"), 2, "has range 5");
}

static void any_root_stays_text_on_one_line(void **state)
{
    (void)state;
    static const struct {
        const char *root;
        bool is_utf8;
    } roots[] = {{"a\n@RULE b0\r\nb", true},
                 {"\"q\" \\ 'r' %s \xC3\xA9", true},
                 {"\x01\x1B[2J\x7F\v\f.", true},
                 {"\xC2\x85 \xE2\x80\xA8 \xE2\x80\xA9", true},
                 {"\xFF\xC3 \xE2\x80", false}};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        write_file("root", roots[i].root);
        const json_t *report = json_output(run_shell(
            "bitgrid census --root \"$(cat root)\" --rule B/S --soups 1 --haul haul --json"));
        assert_int_equal(strcmp(text_field(report, "root"), roots[i].root) == 0, roots[i].is_utf8);
        const char *haul = read_file("haul");
        assert_int_equal(count_lines(haul), 11);
        assert_null(strpbrk(haul, "\r\v\f\x1B\x85\xA8\xFF"));
        expect_contains(haul, text_of("@MD5 %.32s\n", text_output(run_shell("md5sum root"))));
    }
}

static void bad_requests_say_why(void **state)
{
    (void)state;
    expect_error_line(run_shell("bitgrid census --symmetry C3"), 2, "D4_x4");
    expect_error_line(run_shell("bitgrid census --rule B2/S34H --symmetry D2_+1"), 2,
                      "only C1 C2_1 C2_2 C2_4 D2_x D4_x1 D4_x4");
    expect_error_line(run_shell("bitgrid census --soups 1e12 --rule MAPAAD//w --haul haul"), 2,
                      "Catagolue has no spelling");
    expect_error_line(run_shell("bitgrid census --rule B03/S23"), 2, "B0");
    expect_error_line(run_shell("bitgrid identify glider --rule B03/S23"), 2, "B0");
    expect_error_line(run_shell("bitgrid identify glider --rule B3/S23:T8,0"), 1, "unbounded");
    expect_error_line(run_shell("bitgrid census --soups 1e12 --haul no/haul"), 1, "no/haul");
}

/* The signal waits for the second thread, which shows that the search has begun. */
static void an_interrupted_census_keeps_its_counts_apart(void **state)
{
    (void)state;
    write_file("old", "old");
    const outcome run = run_shell(
        "bitgrid census --soups 1e12 --threads 2 --json -o old &\n"
        "until [ $(ls /proc/$!/task | wc -l) != 1 ]; do sleep 0.01; done; kill -INT $!; wait $!");
    expect_status(run, 128 + SIGINT);
    expect_contains(run.err, "old.partial");
    assert_string_equal(read_file("old"), "old");
    expect_fields(parse_json(read_file("old.partial")), "{'partial': true}");
}

/* The three cells are a blinker across the seam. Without the seam they die. */
static void the_advice_for_a_bounded_board_keeps_its_seam(void **state)
{
    (void)state;
    static const char *const boards[][2] = {{"T8,6", ",still,0,1,3\n"}, {"P8,6", ",extinct,1,"}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        write_file("a.rle", text_of("x = 8, y = 6, rule = R2,C2,S2,B9:%s\n2$2o5bo!", boards[i][0]));
        const outcome run = run_shell("bitgrid identify a.rle");
        expect_error_line(run, 1, "--pattern of bitgrid sweep");
        const char *advice = strstr(run.err, "bitgrid sweep");
        expect_contains(
            text_output(run_shell("%.*s --pattern a.rle", (int)strlen(advice) - 1, advice)),
            boards[i][1]);
    }
    expect_error_line(run_shell("bitgrid identify glider --rule 'B3/S23:K8*,8'"), 1,
                      "; bitgrid run steps it on that board");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(results_are_the_same_on_any_threads_and_instruction_set),
        TEST(identify_has_the_fields_of_each_kind),
        TEST(one_of_anything_is_singular),
        TEST(a_shown_soup_gives_what_the_census_counted),
        TEST(the_haul_has_apgsearchs_layout),
        TEST(a_generations_census_has_its_haul_and_its_shards),
        TEST(a_longer_range_is_identified_but_has_no_census),
        TEST(any_root_stays_text_on_one_line),
        TEST(bad_requests_say_why),
        TEST(an_interrupted_census_keeps_its_counts_apart),
        TEST(the_advice_for_a_bounded_board_keeps_its_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
