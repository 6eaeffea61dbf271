/* bitgrid bench --compare, on reports that are written here or were stored by the first release. */
#include "support/program.h"

#include <string.h>

#define COMPARE "bitgrid bench --compare "

/* Reports are written with single quotes for double ones. */
static void write_json(const char *path, const char *text)
{
    char *json = text_of("%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_file(path, json);
}

static void write_report(const char *path, const char *rows)
{
    write_json(path, text_of("{'machine': {'processor': 'P'}, 'rows': [%s]}", rows));
}

#define SOUND "'reliable': true, 'digest': 'd'"

static const char *row(int side, const char *isa, int threads, int billions, const char *rest)
{
    return text_of("{'width': %d, 'height': %d, 'rule': 'B3/S23', 'isa': '%s', 'threads': %d, "
                   "'ranks': 1, 'generations': 8, 'cell_updates_per_second': %de9, 'min': %de9, "
                   "'max': %de9, %s}",
                   side, side, isa, threads, billions, billions, billions, rest);
}

static const json_t *compared(const char *files, const char *list, size_t count)
{
    const json_t *lines =
        json_object_get(json_output(run_shell(COMPARE "%s --json -q", files)), list);
    assert_int_equal(json_array_size(lines), count);
    return lines;
}

static const json_t *cell(const json_t *lines, size_t line, size_t report)
{
    return json_array_get(json_object_get(json_array_get(lines, line), "results"), report);
}

static void rows_match_by_size_and_threads_in_any_order(void **state)
{
    (void)state;
    write_report("a", text_of("%s, %s, %s", row(64, "avx2", 1, 100, SOUND),
                              row(64, "avx2", 2, 200, SOUND), row(128, "avx2", 1, 50, SOUND)));
    write_report("b", text_of("%s, %s, %s", row(256, "avx2", 1, 70, SOUND),
                              row(64, "avx2", 2, 100, SOUND), row(64, "avx2", 1, 150, SOUND)));
    const json_t *lines = compared("a b a", "rows", 4);
    expect_fields(cell(lines, 0, 1), "{'ratio': 1.5, 'ratio_reliable': true}");
    expect_fields(cell(lines, 1, 1), "{'ratio': 0.5}");
    expect_fields(cell(lines, 1, 2), "{'ratio': 1.0}");
    assert_true(json_is_null(cell(lines, 2, 1)));
    expect_fields(json_array_get(lines, 3), "{'width': 256, 'threads': 1}");
    expect_fields(cell(lines, 3, 1), "{'cell_updates_per_second': 7e10, 'ratio': null}");
    expect_contains(text_output(run_shell(COMPARE "a b")),
                    " 64x64 avx2         1    100.0     150.0    1.50 \n");
}

static void instruction_sets_must_agree_only_where_a_report_has_several(void **state)
{
    (void)state;
    write_report("x86", row(64, "avx2", 1, 100, SOUND));
    write_report("arm", row(64, "neon", 1, 25, SOUND));
    write_report("all",
                 text_of("%s, %s", row(64, "sse2", 1, 40, SOUND), row(64, "avx2", 1, 80, SOUND)));
    expect_fields(cell(compared("x86 arm", "rows", 1), 0, 1), "{'isa': 'neon', 'ratio': 0.25}");
    expect_contains(text_output(run_shell(COMPARE "x86 arm")), " (avx2, neon)\n");
    expect_fields(cell(compared("x86 all", "rows", 2), 0, 1), "{'isa': 'avx2', 'ratio': 0.8}");
    compared("arm all", "rows", 3);
    expect_contains(run_shell(COMPARE "arm all").err, "arm and all have no row with the same");
}

static void other_rules_do_not_match_and_other_digests_are_noted(void **state)
{
    (void)state;
    write_report("a", row(64, "avx2", 1, 100, SOUND));
    write_report("seed", row(64, "avx2", 1, 100, "'digest': 'e'"));
    text_output(run_shell("sed s/B3/B36/ a >rule; sed 's/: 8,/: 9,/' seed >longer"));
    compared("a rule", "rows", 2);
    expect_fields(cell(compared("a seed", "rows", 1), 0, 1), "{'results_differ': true}");
    expect_fields(cell(compared("a longer", "rows", 1), 0, 1), "{'results_differ': false}");
    expect_contains(text_output(run_shell(COMPARE "a seed")), "their digests differ");
}

static void an_unreliable_rate_marks_its_ratios(void **state)
{
    (void)state;
    write_report("a", row(64, "avx2", 1, 50, "'reliable': false, 'reason': 'busy', 'digest': 'd'"));
    write_report("b", row(64, "avx2", 1, 100, SOUND));
    const json_t *lines = compared("a b", "rows", 1);
    expect_fields(cell(lines, 0, 0), "{'reliable': false, 'reason': 'busy'}");
    expect_fields(cell(lines, 0, 1), "{'reliable': true, 'ratio': 2.0, 'ratio_reliable': false}");
    const char *table = text_output(run_shell(COMPARE "a b"));
    expect_contains(table, " 50.0!    100.0    2.00!\n");
    expect_contains(table, "! A is unreliable: busy\n");
}

static void figures_of_the_tour_match_by_their_commands(void **state)
{
    (void)state;
    write_json("a", text_of("{'machine': {}, 'rows': [%s], 'tour': [{'name': 'census', 'command': "
                            "'census --soups 9', 'unit': 'soups', 'isa': 'avx2', 'per_second': "
                            "4000, 'min': 3900, 'max': 4100, 'result': 7}]}",
                            row(64, "avx2", 1, 50, SOUND)));
    text_output(run_shell("sed s/4000/4100/ a >b; sed 's/soups 9/soups 10/' a >c"));
    expect_fields(cell(compared("a b", "tour", 1), 0, 1), "{'per_second': 4100.0, 'ratio': 1.025}");
    expect_contains(text_output(run_shell(COMPARE "a b")), " 4 k     4.1 k ");
    compared("a c", "tour", 2);
}

/* Its first row has a wide range, and its second a narrow one. */
static void a_report_of_the_first_release_is_judged_by_its_ranges_alone(void **state)
{
    (void)state;
    text_output(
        run_shell("cp '%s' old; bitgrid bench --size 256,1024 --threads 1 -g 3 -o new.json.gz",
                  data_path("stored/0.1.0/bench.json")));
    const json_t *lines = compared("old new.json.gz", "rows", 2);
    expect_fields(cell(lines, 0, 0), "{'reliable': false, 'reason': 'its repeats differ by 18%'}");
    expect_fields(cell(lines, 1, 0), "{'reliable': null}");
    assert_float_equal(number_field(cell(lines, 1, 1), "ratio"),
                       number_field(cell(lines, 1, 1), "cell_updates_per_second") / 9.8660285e10,
                       1e-4);
    expect_contains(text_output(run_shell(COMPARE "old new.json.gz")),
                    "does not say whether it had its CPUs");
}

static void a_report_may_have_passed_through_other_programs(void **state)
{
    (void)state;
    write_report("a", row(64, "avx2", 1, 100, SOUND));
    text_output(run_shell("sed 's/: 64,/: 64.0,\\r\\n/' a | iconv -t UTF-16 >b"));
    expect_fields(cell(compared("a b", "rows", 1), 0, 1), "{'ratio': 1.0}");
}

static void a_file_that_is_no_report_gets_one_line(void **state)
{
    (void)state;
    const char *const faults[][2] = {
        {"", "b:1: this is not a report of bitgrid bench"},
        {"width,height\n", "b:1: this is not a report of bitgrid bench"},
        {"{'machine': {},\n'rows': [", "b:2: this is not a report of bitgrid bench"},
        {"[1]", "b: this is not a report of bitgrid bench"},
        {"{'rows': [{'rule': 'B3/S23'}]}", "it describes no \"machine\""},
        {"{'machine': {}, 'rows': []}", "b: this report has no \"rows\""},
        {"{'machine': {}, 'rows': [7]}",
         "b: item 1 of \"rows\" needs \"width\", as a whole number"},
        {text_of("{'machine': {}, 'rows': [%s]}", row(64, "avx2", 1, 0, SOUND)),
         "\"cell_updates_per_second\", as a number above 0"},
        {text_of("{'machine': {}, 'rows': [%s]}", row(64, "avx2", 1, 5, "'reliable': 'no'")),
         "\"reliable\", as true or false"},
    };
    write_report("a", row(64, "avx2", 1, 100, SOUND));
    expect_error_line(run_shell(COMPARE "a b"), 1, "b: cannot ");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_json("b", faults[i][0]);
        expect_error_line(run_shell(COMPARE "a b"), 1, faults[i][1]);
    }
}

static void wrong_usage_is_named(void **state)
{
    (void)state;
    write_report("a", row(64, "avx2", 1, 100, SOUND));
    expect_error_line(run_shell(COMPARE "a"), 2, "takes 2 to 26 reports");
    expect_error_line(run_shell(COMPARE "%s", repeated("a ", 27)), 2, "takes 2 to 26 reports");
    expect_error_line(run_shell(COMPARE "a a --size 64"), 2, "does not take --size");
    expect_error_line(run_shell(COMPARE "a a -o a"), 2, "would replace the input a");
}

static void text_from_a_report_stays_text(void **state)
{
#define ODD "\\u001b[2J\\u0027\\n`touch ran`%s"
    (void)state;
    write_json("a",
               text_of("{'machine': {'processor': '%s', 'date': []}, 'rows': [%s]}", ODD,
                       row(64, ODD, 1, 9, "'reliable': false, 'digest': '', 'reason': '" ODD "'")));
    const char *table = text_output(run_shell(COMPARE "a a --plot a.svg -o both.json"));
    assert_null(strchr(table, '\033'));
    expect_contains(table, "is unreliable: ?[2J'?`touch ran`%s\n");
    expect_contains(read_file("a.svg"), "B: ?[2J\xE2\x80\x99?`touch ran`%s");
    expect_status(run_shell("test -e ran"), 1);
    const json_t *lines = json_object_get(parse_json(read_file("both.json")), "rows");
    assert_string_equal(text_field(cell(lines, 0, 1), "reason"), "\033[2J'\n`touch ran`%s");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(rows_match_by_size_and_threads_in_any_order),
        TEST(instruction_sets_must_agree_only_where_a_report_has_several),
        TEST(other_rules_do_not_match_and_other_digests_are_noted),
        TEST(an_unreliable_rate_marks_its_ratios),
        TEST(figures_of_the_tour_match_by_their_commands),
        TEST(a_report_of_the_first_release_is_judged_by_its_ranges_alone),
        TEST(a_report_may_have_passed_through_other_programs),
        TEST(a_file_that_is_no_report_gets_one_line),
        TEST(wrong_usage_is_named),
        TEST(text_from_a_report_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
