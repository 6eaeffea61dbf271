/* spec mines --make-tests and --grade, against the wrong programs of student.c. */
#include "support/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

/* The argument of student.c, and a part of what --grade should say of it. */
static const struct wrong_program {
    const char *bugs, *diagnosis;
} wrong_programs[] = {
    {"break-on-loss", "stops reading the moves after a loss"},
    {"win-last-row,win-last-column", "skips the last row and column"},
    {"flood", "behaves like a flood fill"},
    {"break-on-win", "stops reading the moves after a win"},
    {"break-on-open", "stops reading the moves at one on an open cell"},
    {"do-while", "even if the game has none"},
    {"no-ring", "never opens the neighbours"},
    {"always-ring", "even next to a mine"},
    {"inner-only", "for a move at the edge"},
    {"cross", "four neighbours"},
    {"count-cross", "mines on the diagonals"},
    {"open-cross", "the diagonal neighbours"},
    {"short-loops", "with < for <="},
    {"swap", "swaps row and column"},
    {"from-1", "rows and columns from 1"},
    {"python", "index -1"},
    {"python-count", "as Python does, when it counts"},
    {"python-open", "as Python does, when it opens"},
    {"flat", "off the end of a row"},
    {"above-zero", "row 0 or column 0 for a neighbour"},
    {"below-last", "last row or column for a neighbour"},
    {"win-last-row", "skips the last row when"},
    {"win-last-column", "skips the last column when"},
    {"win-from-1", "skips row 0 and column 0"},
    {"win-first", "lets a cleared board win"},
    {"last-decides", "forgets a mine"},
    {"alive-wins", "every game won that is not lost"},
    {"open-loses", "an open cell for a mine"},
    {"skip-last", "the last move"},
    {"recount-move,at-least", "again when a move is on it"},
    {"recount-move,exactly", "again when a move is on it"},
    {"recount-ring,at-least", "again when a ring covers it"},
    {"recount-ring,exactly", "again when a ring covers it"},
    {"old-opened,at-least", "count of open cells"},
    {"old-opened,exactly", "count of open cells"},
    {"old-closed,countdown", "count of closed cells"},
    {"old-open", "leaves cells open"},
    {"old-mines", "keeps the mines"},
    {"old-loss", "carries a loss over"},
    {"no-upper-bound", "looks past the edge"},
    {"one-game", "only the first game"},
    {"blind-0", "a mine above and left of the"},
    {"blind-1", "a mine above the"},
    {"blind-2", "a mine above and right of the"},
    {"blind-3", "a mine left of the"},
    {"blind-5", "a mine right of the"},
    {"blind-6", "a mine below and left of the"},
    {"blind-7", "a mine below the"},
    {"blind-8", "a mine below and right of the"},
    {"shut-0", "neighbour above and left of the"},
    {"shut-1", "neighbour above the"},
    {"shut-2", "neighbour above and right of the"},
    {"shut-3", "neighbour left of the"},
    {"shut-5", "neighbour right of the"},
    {"shut-6", "neighbour below and left of the"},
    {"shut-7", "neighbour below the"},
    {"shut-8", "neighbour below and right of the"},
    {"side-10", "only for small boards"},
    {"side-50", "no room for wide boards"},
    {"side-99", "a side of 100"},
    {"100-moves", "hundreds of moves"},
    {"1000-moves", "thousands of moves"},
};

/* It is compiled without a sanitizer, since it is started hundreds of times. */
static void compile_student(void)
{
    require_tool("command -v cc");
    expect_status(run_shell("cc -Og -o student '%s'", source_path("tests/spec/student.c")), 0);
}

/* The tests from 01 to 18 in the folder t, and then the readings. */
enum { ORDINARY_TESTS = 18, MINE_AFTER_WIN, MOVE_ON_OPEN_CELL };

/* Without a shell, which would double the number of processes. */
static bool passes(const char *bugs, int test)
{
    const char *name = text_of("t/%02d%s", test,
                               test == MINE_AFTER_WIN      ? "-reading-mine-after-win"
                               : test == MOVE_ON_OPEN_CELL ? "-reading-move-on-open-cell"
                                                           : "");
    char *words[] = {"./student", (char *)bugs, NULL};
    posix_spawn_file_actions_t files;
    pid_t child;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, text_of("%s.in", name), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, "got", O_WRONLY | O_CREAT | O_EXCL, 0600);
    remove("got");
    assert_int_equal(posix_spawn(&child, words[0], &files, NULL, words, (char *[]){NULL}), 0);
    posix_spawn_file_actions_destroy(&files);
    assert_int_equal(waitpid(child, NULL, 0), child);
    return strcmp(read_file("got"), read_file(text_of("%s.out", name))) == 0;
}

/* It starts with the tests of ten games, which catch most. */
static bool is_caught(const char *bugs)
{
    for (int i = 0; i < ORDINARY_TESTS; i++)
        if (!passes(bugs, 1 + (i + 6) % ORDINARY_TESTS))
            return true;
    return false;
}

static void expect_only_readings_to_fail(const char *bugs)
{
    for (int test = 1; test <= ORDINARY_TESTS; test++)
        assert_true(passes(bugs, test));
    assert_int_equal(passes(bugs, MINE_AFTER_WIN), !strstr(bugs, "stop-at-win"));
    assert_int_equal(passes(bugs, MOVE_ON_OPEN_CELL), !strstr(bugs, "reexpand"));
}

/* BITGRID_TEST_SEEDS asks for more seeds than there is time for in every run. */
static long count_seeds(void)
{
    const char *asked = getenv("BITGRID_TEST_SEEDS");
    return asked ? strtol(asked, NULL, 10) : 2;
}

static void the_tests_catch_every_wrong_program_and_no_right_one(void **state)
{
    (void)state;
    compile_student();
    for (long seed = 1; seed <= count_seeds(); seed++) {
        assert_string_equal(
            text_output(run_shell("bitgrid spec mines --make-tests t --seed %ld", seed)),
            "Wrote 20 tests.\n");
        /* The other readings must not hide a mistake. */
        const char *taken = seed % 2 ? "" : ",reexpand,stop-at-win";
        for (size_t i = 0; i < COUNT_OF(wrong_programs); i++)
            if (!is_caught(text_of("%s%s", wrong_programs[i].bugs, taken)))
                fail_test("%s%s passes on seed %ld", wrong_programs[i].bugs, taken, seed);
        expect_only_readings_to_fail("none");
        expect_only_readings_to_fail("reexpand");
        expect_only_readings_to_fail("stop-at-win,win-by-move");
        expect_only_readings_to_fail("stop-at-win,reexpand");
    }
}

static void the_files_are_valid_and_go_from_small_to_large(void **state)
{
    (void)state;
    text_output(run_shell("bitgrid spec mines --make-tests t --seed 3"));
    assert_int_equal(count_lines(text_output(run_shell("ls t"))), 40);
    text_output(run_shell(
        "for f in t/*.in; do bitgrid spec mines $f | cmp - ${f%%.in}.out || exit 1; done"));
    assert_string_equal(text_output(run_shell("sed -n 1,2p t/01.in; sed -n 2p t/18.in")),
                        "1\n2\n100\n");
    text_output(run_shell(
        "bitgrid spec mines --make-tests a --count 1 --seed 1 && "
        "bitgrid spec mines --make-tests b --count 1 --seed 2 && ! cmp -s a/01.in b/01.in"));
    text_output(run_shell("bitgrid spec mines --make-tests fewer --seed 3 --no-readings && "
                          "rm t/*reading* && diff -r t fewer"));
}

static void a_smaller_set_says_what_it_misses(void **state)
{
    (void)state;
    assert_string_equal(text_output(run_shell("bitgrid spec mines --make-tests t --count 10")),
                        "Wrote 10 tests.\n");
    const char *said = text_output(run_shell("bitgrid spec mines --make-tests u --count 1"));
    expect_contains(said, "They do not catch:\n");
    expect_contains(said, "a side of 100\n");
    assert_null(strstr(said, "flood"));
    assert_string_equal(text_output(run_shell("ls u")), "01.in\n01.out\n");
    text_output(run_shell("bitgrid spec mines --make-tests v --count 23 && ls v/21.in v/23-*.out"));
}

static void other_files_in_the_folder_are_kept(void **state)
{
    (void)state;
    write_file("t/notes.txt", "notes");
    write_file("t/07.in", "older");
    const outcome run = run_shell("bitgrid spec mines --make-tests t --count 2");
    expect_status(run, 0);
    expect_contains(run.err, "also holds 1 older .in file");
    assert_string_equal(read_file("t/notes.txt"), "notes");
    assert_string_equal(read_file("t/07.in"), "older");
    expect_error_line(run_shell("bitgrid spec mines --make-tests t/notes.txt"), 1,
                      "not a directory");
    expect_error_line(run_shell("bitgrid spec mines --make-tests no/such"), 1, "no/such");
}

static const json_t *grade(const char *options, const char *bugs)
{
    const outcome run =
        run_shell("bitgrid spec mines --grade --json %s -- ./student %s", options, bugs);
    expect_status(run, 1);
    return parse_json(run.out);
}

/* The first few, or with BITGRID_TEST_SEEDS all of them. */
static void a_failure_is_shrunk_and_named(void **state)
{
    (void)state;
    compile_student();
    const bool is_thorough = getenv("BITGRID_TEST_SEEDS") != NULL;
    const size_t count = is_thorough ? COUNT_OF(wrong_programs) : 3;
    for (const struct wrong_program *each = wrong_programs; each < wrong_programs + count; each++) {
        const json_t *result = grade(is_thorough ? "" : "--count 10", each->bugs);
        expect_contains(text_field(result, "diagnosis"), each->diagnosis);
        assert_int_equal(integer_field(result, "passed") + integer_field(result, "failed"),
                         is_thorough ? 20 : 10);
        write_file("small", text_field(result, "input"));
        assert_true(each >= wrong_programs + 3 || count_lines(read_file("small")) <= 14);
        assert_string_equal(text_output(run_shell("bitgrid spec mines small")),
                            text_field(result, "expected"));
        assert_string_equal(run_shell("./student %s < small", each->bugs).out,
                            text_field(result, "got"));
        assert_string_equal(run_shell("./student reexpand,stop-at-win < small").out,
                            text_field(result, "expected"));
        assert_string_not_equal(text_field(result, "expected"), text_field(result, "got"));
    }
    const char *both = text_field(grade("--count 10", "old-open,swap"), "diagnosis");
    expect_contains(both, "swaps row and column; and like a program that leaves cells open");
}

/* A flood fill that stops reading at an open cell could print anything in nearly every test. */
static void an_unknown_mistake_is_not_named(void **state)
{
    (void)state;
    compile_student();
    expect_fields(grade("", "python-rows"), "{'diagnosis': null}");
}

static void the_other_reading_is_named_and_can_be_allowed(void **state)
{
    (void)state;
    compile_student();
    const outcome run = run_shell("bitgrid spec mines --grade --count 5 -- ./student reexpand");
    expect_status(run, 1);
    expect_contains(run.out, "passed 4 of 5 tests, and failed 05-reading-move-on-open-cell.\n"
                             "It behaves like a program that expands a cell that is already open");
    expect_contains(run.out, "Expected:\n  FALTOU TERMINAR\n\nGot:\n  GANHOU\n");
    expect_contains(run.out, " is open already; ");
    expect_fields(
        json_output(run_shell(
            "bitgrid spec mines --grade --count 5 --no-readings --json -- ./student reexpand")),
        "{'passed': 3, 'failed': 0, 'input': null, 'diagnosis': null}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_tests_catch_every_wrong_program_and_no_right_one),
        TEST(the_files_are_valid_and_go_from_small_to_large),
        TEST(a_smaller_set_says_what_it_misses),
        TEST(other_files_in_the_folder_are_kept),
        TEST(a_failure_is_shrunk_and_named),
        TEST(an_unknown_mistake_is_not_named),
        TEST(the_other_reading_is_named_and_can_be_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
