/* Every command that reads, given what is no input at all. */
#include "support/program.h"
#include "support/rng.h"
#include "support/terminal.h"

#include <string.h>

/* In each, $F is the file. */
static const char *const readers[] = {
    "run \"$F\"",
    "convert \"$F\" out.rle",
    "identify \"$F\"",
    "identify --each \"$F\"",
    "sweep --pattern \"$F\"",
    "sweep --size 8,9 --pattern \"$F\"",
    "sweep --rules \"$F\"",
    "mines judge \"$F\"",
    "mines stats \"$F\"",
    "mines solve \"$F\"",
    "mines odds \"$F\"",
    "spec life \"$F\"",
    "spec neighbours \"$F\"",
    "spec mines \"$F\"",
};

/* These take no pipe. */
static const char *const stored_readers[] = {
    "merge \"$F\"",
    "run acorn --checkpoint \"$F\"",
    "sweep --checkpoint \"$F\"",
    "sweep --exhaustive --size 3 --checkpoint \"$F\"",
    "census --checkpoint \"$F\"",
    "mines stats --checkpoint \"$F\"",
    "mines solve --checkpoint \"$F\"",
};

static const char *const bad_files[] = {"empty",    "folder",    "junk",     "cut.gz",
                                        "gigabyte", "/dev/zero", "absent/in"};

static void make_bad_files(void)
{
    unsigned char junk[5000];
    rng random = {1};
    for (size_t i = 0; i < sizeof junk; i++)
        junk[i] = (unsigned char)rng_next(&random);
    write_bytes("junk", junk, sizeof junk);
    text_output(run_shell(": >empty; mkdir folder; truncate -s 1G gigabyte; "
                          "gzip <junk | head -c 12 >cut.gz"));
}

static void expect_no_controls(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if ((*at < ' ' && !strchr("\t\n", *at)) || *at == 0x7F || (at[0] == 0xC2 && at[1] < 0xA0))
            fail_test("control character 0x%02x in: %s", *at, text);
}

static void expect_refusal(const char *reader, const char *file, const char *shown)
{
    const outcome run = run_shell(CAP "F='%s'; bitgrid %s --max-memory 32M", file, reader);
    expect_error_line(run, 1, shown);
    expect_no_controls(run.err);
}

static void expect_all_to_refuse(const char *file, const char *shown)
{
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        expect_refusal(readers[i], file, shown);
    for (size_t i = 0; i < COUNT_OF(stored_readers); i++)
        expect_refusal(stored_readers[i], file, shown);
}

static void a_bad_file_is_named_in_one_line(void **state)
{
    (void)state;
    make_bad_files();
    for (size_t i = 0; i < COUNT_OF(bad_files); i++)
        expect_all_to_refuse(bad_files[i], bad_files[i]);
    assert_string_equal(text_output(run_shell("echo *")), "cut.gz empty folder gigabyte junk\n");
}

/* The line never ends, so a reader that waited for its end would never answer. */
static void expect_endless_line_refused(const char *reader, const char *start, const char *filler)
{
    write_file("start", start);
    write_file("more", repeated(filler, 1 << 20));
    expect_error_line(run_shell(CAP "F=-; { cat start; while cat more more more more; do :; done; "
                                    "} 2>/dev/null | bitgrid %s --max-memory 4M",
                                reader),
                      1, "");
}

static void an_endless_line_from_a_pipe_is_refused(void **state)
{
    (void)state;
    static const struct {
        const char *reader, *start, *filler;
    } lines[] = {
        {"run -", "#C ", "c"},
        {"identify --each -", "xs4_", "3"},
        {"run -", "!", "c"},
        {"run -", "x = 1, y = 1, rule = ", "B"},
        {"run -", "#Life 1.06\n", "1"},
        {"run -", "[M2]\n", "."},
        {"run -", "xs4_", "3"},
        {"run -", "", "o"},
        {"mines judge", "1\n2\n", "x"},
        {"mines stats -", "Width: ", "1"},
        {"mines odds -", "2x2x1\n", "H"},
    };
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        expect_endless_line_refused(readers[i], "", "1");
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        expect_endless_line_refused(lines[i].reader, lines[i].start, lines[i].filler);
}

#define CONTROLS "\033[2J\a\b\x7f\xc2\x9b"

static void errors_show_no_control_character(void **state)
{
    (void)state;
    static const char *const contents[] = {CONTROLS, "x = 1, y = 1\no" CONTROLS,
                                           "0 1\n1 " CONTROLS "\n"};
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        write_file("a" CONTROLS "\r\n", contents[i]);
        expect_all_to_refuse("a" CONTROLS "\r\n", "a?[2J");
    }
    write_file("rule", "x = 1, y = 1, rule = " CONTROLS "\no!");
    expect_refusal("run \"$F\"", "rule", "?[2J");
}

static void results_show_no_control_character(void **state)
{
    (void)state;
    static const char *const commands[] = {
        "convert \"$F\" -",
        "convert \"$F\" - --format cells",
        "convert \"$F\" - --format lif",
        "convert \"$F\" - --format mc",
        "convert \"$F\" a.bgs && bitgrid convert a.bgs -",
        "convert \"$F\" - --size 2 --crop",
        "sweep --size 8 --pattern \"$F\"",
        "sweep --size 8 --pattern \"$F\" --json",
        "sweep --size 8 --pattern \"$F\" --shard 1/1 -o \"$F.part\" && bitgrid merge \"$F.part\"",
        "census --soups 1 --root \"$F\"",
        "census --soups 1 --root \"$F\" --json",
        "census --soups 1 --root \"$F\" --haul -",
        "census --show 1 --root \"$F\"",
    };
    write_file("a" CONTROLS, "#N " CONTROLS "\n#O " CONTROLS "\n#C " CONTROLS "\nbo$2bo$3o!");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const outcome run = run_shell("F='a" CONTROLS "'; bitgrid %s", commands[i]);
        expect_status(run, 0);
        expect_no_controls(run.out);
        expect_no_controls(run.err);
    }
}

static void the_viewer_refuses_before_it_takes_the_screen(void **state)
{
    (void)state;
    if (strstr(run_shell("bitgrid view acorn").err, "BITGRID_VIEW"))
        skip();
    make_bad_files();
    for (size_t i = 0; i < COUNT_OF(bad_files); i++) {
        terminal *tty = open_terminal(80, 24, CAP "bitgrid view -q %s", bad_files[i]);
        assert_int_equal(await_exit(tty), 1);
        expect_contains(terminal_bytes(tty), text_of("bitgrid: %s", bad_files[i]));
        assert_int_equal(count_lines(terminal_bytes(tty)), 1);
        assert_null(strchr(terminal_bytes(tty), '\033'));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_bad_file_is_named_in_one_line),
        TEST(an_endless_line_from_a_pipe_is_refused),
        TEST(errors_show_no_control_character),
        TEST(results_show_no_control_character),
        TEST(the_viewer_refuses_before_it_takes_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
