/* Files of many patterns, as people save them. */
#include "support/batches.h"

#include <string.h>

#define GLIDER "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"
#define BLOCK "x = 2, y = 2\n2o$2o!"

static void all_of_these_hold_a_glider_and_a_block(void **state)
{
    (void)state;
    static const char *const lists[] = {
        GLIDER "\n" BLOCK "\n",
        GLIDER BLOCK,
        "#N Glider!\n#C x = 1\n" GLIDER "#N Block\n#C see xs6_696\n" BLOCK "\n#C the end",
        "\xEF\xBB\xBFx = 3, y = 3\r\nbo$2b\r\no$3o!\r\n\r\nx = 2, y = 2\r2o$2o!\r",
        "Two finds, wow!\nCode: Select all\n" GLIDER " the first\nIt makes xs4_33:\n" BLOCK
        "\nBye!",
        "```\n" GLIDER "\n```\n[code]" BLOCK "[/code]\n",
        "> x = 3, y = 3\n> bo$2bo$\n> 3o!\n>\n> x = 2, y = 2\n> 2o$2o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o! x = 2, y = 2, rule = B3/S23 2o$2o!",
        "x = 3, y = 3\nbo$2bo$3o\nx = 2, y = 2\n2o$2o",
        "#CXRLE Pos=5,5\n" GLIDER "\n#C between\n#CXRLE Pos=-9,0\n" BLOCK,
        "name,rle\nglider,\"" GLIDER "\"\nblock,\"" BLOCK "\"\n",
        "bo$2bo$3o!\n2o$2o!\n",
        "bo$2bo$3o! 2o$2o!",
        "bo$2bo\n$3o!\n\n2o$\n2o!",
        "1 bo$2bo$3o!\n2 2o$2o!",
        "index,pattern,apgcode\n0,bo$2bo$3o!,xq4_153\n1,2o$2o!,xs4_33\n",
        "bo$2bo$3o!\nxs4_33",
        GLIDER "\n  xs4_33  a block"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const batch_run run = run_batch(list_options(lists[i]), 1);
        if (run.count != 2 || strcmp(run.patterns[0], "bo$2bo$3o!") != 0 ||
            strcmp(run.patterns[1], "2o$2o!") != 0)
            fail_test("%zu patterns, from %s on, in:\n%s", run.count, run.patterns[0], lists[i]);
    }
}

static void apgcodes_may_be_in_a_list_or_a_table(void **state)
{
    (void)state;
    static const char *const lists[] = {
        "xs4_33\nxp2_7",
        "# mine\n\n  XS4_33  \n\nxp2_7 # not xs6_696\n",
        "\"apgcode\",\"occurrences\"\n\"xs4_33\",\"12\"\n\"xp2_7\",\"9\"\n",
        "My finds\nname;code\nblock;xs4_33\n;\nblinker;xp2_7\n",
        "@VERSION v5\n@CENSUS TABLE\nxs4_33 12\nxp2_7\t9\n",
        "| code |\n|---|\n| `xs4_33` |\n| `xp2_7` |\n",
        "[\"xs4_33\", \"xp2_7\"]"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const bg_identify_result *totals = run_batch(list_options(lists[i]), 1).totals;
        assert_string_equal(list_objects(totals->objects, totals->object_count),
                            "1 xp2_7, 1 xs4_33");
    }
}

static void a_bad_pattern_is_given_by_its_line_and_number(void **state)
{
    (void)state;
    static const struct {
        const char *list;
        unsigned line, number;
        const char *cause;
    } cases[] = {{GLIDER "\n#C c\n\nx = 2, y = 2\n2o$\n#C c\n2k!", 8, 2, "'k' does not belong"},
                 {GLIDER "\nx = 2, y\n2o$2o!", 3, 2, "bad RLE header"},
                 {GLIDER "\nx = 2, y = 2, rule = B9\n2o$2o!", 3, 2, "B9"},
                 {GLIDER "\nx = 2, y = 2, rule = B0/S8\n2o$2o!", 3, 2, "has B0"},
                 {GLIDER "\nx = 2, y = 2, rule = B3/S23:S9\n2o$2o!", 3, 2, "on the board :S9"},
                 {GLIDER "\n.O.\n..O\nOOO", 3, 2, "'.O.' is neither RLE nor an apgcode"},
                 {GLIDER "\n#C pasted x = 2, y = 2 2o$2o!", 3, 2, "this comment"},
                 {"3o!\nbo$2bk$3o!", 2, 2, "'k' does not belong"},
                 {"3o!\nbo$2bo$3o\n2o$2o\n", 2, 2, "no '!'"},
                 {"xs4_33\n\nxp2_7\nblinker\n", 4, 3, "'blinker' is neither"},
                 {"xs4_33\nxs4_3?\n", 2, 2, "'?'"},
                 {"xs4_33\nzz_LINEAR\n", 2, 2, "zz_LINEAR"},
                 {"x4_33\nxp2_7\n", 1, 1, "'x4_33' is neither"},
                 {"xs4_33\n\x1b[2J\n", 2, 2, "'?[2J' is neither"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const bg_identify_options options = list_options(cases[i].list);
        bg_identify_result *result = NULL;
        bg_error error;
        assert_int_not_equal(bg_identify_many(&options, NULL, &result, &error), BG_OK);
        assert_int_not_equal(error.status, BG_ERROR_ARGUMENT);
        assert_null(result);
        expect_contains(error.message, text_of("list:%u: ", cases[i].line));
        expect_contains(error.message, text_of("(pattern %u of the file)", cases[i].number));
        expect_contains(error.message, cases[i].cause);
    }
}

static void a_title_that_could_be_a_misspelt_pattern_gets_a_warning(void **state)
{
    (void)state;
    static const struct {
        const char *list;
        unsigned line;
    } cases[] = {{"code\nxs4_33", 0},
                 {"index,x,final_population,apgcode\n0,1,4,xs4_33", 0},
                 {"Two\ntitles\n" BLOCK, 0},
                 {"code\nblock\nxs4_33", 2},
                 {"xs4-33\nxp2_7", 1},
                 {"xs433\nxp2_7", 1},
                 {"4_33\nxp2_7", 1},
                 {"snake,xs_bd\nblinker,xp2_7", 1},
                 {"block,x4_33\nblinker,xp2_7", 1},
                 {"ko$obo!\n3o!", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *warnings;
        const bg_runtime runtime = collecting_warnings(&warnings);
        const bg_identify_options options = list_options(cases[i].list);
        bg_identify_result *result;
        bg_error error;
        expect_ok(bg_identify_many(&options, &runtime, &result, &error), &error);
        bg_identify_result_free(result);
        const char *warning =
            text_of("list:%u: this line has no pattern, and is taken for a title\n", cases[i].line);
        assert_string_equal(warnings, cases[i].line ? warning : "");
    }
}

static void a_line_may_be_longer_than_any_buffer(void **state)
{
    (void)state;
    const char *blocks = repeated("2o3b", 20000);
    const char *list = text_of("%s$%s!\n3o!", blocks, blocks);
    const bg_identify_result *totals = run_batch(list_options(list), 1).totals;
    assert_string_equal(list_objects(totals->objects, totals->object_count),
                        "20000 xs4_33, 1 xp2_7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(all_of_these_hold_a_glider_and_a_block),
        TEST(apgcodes_may_be_in_a_list_or_a_table),
        TEST(a_bad_pattern_is_given_by_its_line_and_number),
        TEST(a_title_that_could_be_a_misspelt_pattern_gets_a_warning),
        TEST(a_line_may_be_longer_than_any_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
