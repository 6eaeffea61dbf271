/* Every command that writes, given nowhere to write. A job of 1e12 would never end, so it shows
 * that the fault stops the work. */
#include "support/program.h"
#include "support/terminal.h"

static void make_inputs(void)
{
    write_file("position", "3x2x1\n1FH\nHHH\n");
    write_file("rules", "B3/S23\n");
    text_output(
        run_shell("bitgrid mines generate --play won -o games && bitgrid convert acorn a.rle "
                  "&& bitgrid census -q --soups 1 --shard 1/1 -o part"));
}

static void a_closed_pipe_or_a_full_device_is_one_line(void **state)
{
    (void)state;
    static const char *const printers[] = {
        "--help",
        "run acorn",
        "run acorn --json",
        "run blinker -g 1e12 --series -",
        "convert acorn -",
        "identify glider",
        "patterns",
        "bench --size 64 -g 1 --repeat 1 --threads 1",
        "sweep --size 4 --runs 1e12",
        "sweep --size 4 --json",
        "measure --size 4 --runs 2",
        "sweep --exhaustive --size 3",
        "census --soups 1",
        "census --show 1",
        "census --soups 1 --shard 1/2 -o -",
        "merge part",
        "mines judge games",
        "mines generate --count 1e12",
        "mines stats --count 1e12",
        "mines odds position",
        "mines show games",
        "mines solve --level beginner --count 1e12 --csv",
        "spec life --boards 1e12",
        "spec neighbours",
        "spec mines one-game",
    };
    make_inputs();
    write_file("one-game", "1 2\nb x\nx x\n1 0 1\n");
    text_output(run_shell("mkfifo pipe"));
    for (size_t i = 0; i < COUNT_OF(printers); i++) {
        expect_error_line(run_shell("exec 3<>pipe >pipe 3<&-; bitgrid %s", printers[i]), 1,
                          "standard output: cannot write it: broken pipe");
        expect_error_line(run_shell("bitgrid %s >/dev/full", printers[i]), 1,
                          "standard output: cannot write it: no space");
    }
}

/* The path follows the command. */
static const struct {
    const char *command, *count_option;
} writers[] = {
    {"run blinker --format rle -o", "-g"},
    {"run blinker --series", "-g"},
    {"run blinker --checkpoint", "-g"},
    {"convert acorn --format rle", NULL},
    {"sweep --size 4 -o", "--runs"},
    {"sweep --size 4 --checkpoint", "--runs"},
    {"sweep --size 4 --shard 1/2 -o", "--runs"},
    {"sweep --exhaustive --size 3 -o", NULL},
    {"measure --size 4 --runs 1 -o", "-g"},
    {"bench --size 64 --threads 1 --repeat 1 -o", NULL},
    {"census -o", "--soups"},
    {"census --haul", "--soups"},
    {"census --checkpoint", "--soups"},
    {"census --show 1 -o", NULL},
    {"merge part -o", NULL},
    {"mines generate -o", "--count"},
    {"mines stats -o", "--count"},
    {"mines stats --checkpoint", "--count"},
    {"mines odds position -o", NULL},
    {"mines show games -o", NULL},
    {"mines solve -o", "--count"},
    {"mines solve --save-games", "--count"},
    {"mines solve --checkpoint", "--count"},
    {"mines sweep --size 4 -o", NULL},
};

static const char *writer_command(size_t i, const char *path, const char *count)
{
    const char *option = writers[i].count_option;
    return text_of("bitgrid %s '%s' %s %s", writers[i].command, path, option ? option : "",
                   option ? count : "");
}

static void an_unwritable_path_is_refused_before_the_work(void **state)
{
    (void)state;
    static const struct {
        const char *path, *shown;
    } places[] = {
        {"folder", "folder: "},
        {"games/out", "games/out: "},
        {"absent\033[2J\n/out", "absent?[2J?/out: "},
    };
    make_inputs();
    text_output(run_shell("mkdir folder"));
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        for (size_t p = 0; p < COUNT_OF(places); p++)
            expect_error_line(run_shell("%s", writer_command(i, places[p].path, "1e12")), 1,
                              places[p].shown);
}

/* The limit on files would stop the message too, so that goes through a pipe. */
static void a_full_disk_is_one_line_and_leaves_no_file(void **state)
{
    (void)state;
    make_inputs();
    text_output(run_shell("mkdir disk"));
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        expect_error_line(run_shell("said=$(ulimit -f 0; %s 2>&1 >/dev/null); status=$?\n"
                                    "echo \"$said\" >&2; exit $status",
                                    writer_command(i, "disk/out", "2")),
                          1, "cannot write it");
        /* A spool is written in place, and means nothing without its checkpoint. */
        assert_string_equal(text_output(run_shell("rm -f disk/*.spool; ls -A disk")), "");
    }
}

static void results_do_not_replace_their_input(void **state)
{
    (void)state;
    static const char *const commands[] = {
        "run a.rle --series a.rle",        "sweep --pattern a.rle -o ./a.rle",
        "sweep --rules rules -o rules",    "merge part -o part",
        "merge part --haul part",          "mines stats games -o games",
        "mines odds position -o position", "mines solve games --save-games games",
    };
    make_inputs();
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        expect_error_line(run_shell("bitgrid %s", commands[i]), 2, "would replace the input");
}

static void a_terminal_gets_no_binary_output(void **state)
{
    (void)state;
    static const char *const commands[] = {
        "run acorn -o - --format bgs",       "convert acorn - --format pbm",
        "convert acorn - --format npy",      "convert acorn /dev/stdout --format rle.gz",
        "mines generate --format mbf",       "mines generate --format npy",
        "census --soups 1 --shard 1/2 -o -",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        terminal *tty = open_terminal(80, 5, "bitgrid %s", commands[i]);
        assert_int_equal(await_exit(tty), 2);
        expect_contains(terminal_bytes(tty), "redirect");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_closed_pipe_or_a_full_device_is_one_line),
        TEST(an_unwritable_path_is_refused_before_the_work),
        TEST(a_full_disk_is_one_line_and_leaves_no_file),
        TEST(results_do_not_replace_their_input),
        TEST(a_terminal_gets_no_binary_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
