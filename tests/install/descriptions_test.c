/* The installed manual page as man shows it, and the completion in an interactive bash. */
#include "cli/core/command.h"
#include "install/installed.h"

#include <string.h>

/* The keys for completing a word, and for inserting every candidate. */
#define TAB "\t"
#define ALL "\033*"

/* What bitgrid would be given after these keys and Enter, with a comma after each argument. In a
 * session of its own, bash leaves alone the terminal that the tests run in. */
static const char *after_typing(const char *keys)
{
    write_file("bashrc", ". prefix/share/bash-completion/completions/bitgrid\n"
                         "bitgrid() { printf '%s,' \"$@\"; }\n"
                         "cd files\n");
    write_file("keys", text_of("bitgrid %s\n", keys));
    const outcome run = run_shell("HOME=\"$PWD\" HISTFILE= INPUTRC=/dev/null TERM=xterm "
                                  "setsid -w bash --noprofile --rcfile bashrc -i < keys");
    expect_status(run, 0);
    return run.out;
}

static void install_beside_files(void)
{
    install_from(BUILD_FOLDER);
    write_file("files/my board.rle", "");
    write_file("files/old runs/gun.rle", "");
}

static void expect_completions(const char *const (*cases)[2], size_t count)
{
    install_beside_files();
    for (size_t i = 0; i < count; i++)
        assert_string_equal(after_typing(cases[i][0]), cases[i][1]);
}

static void commands_complete_a_word_at_a_time(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"swe" TAB, "sweep,"},
        {"mi" TAB "j" TAB "--rev" TAB, "mines,judge,--reveal,"},
        {"spec " ALL, "spec,life,mines,neighbours,"},
        {"--v" TAB, "--version,"},
        {"nonsense " TAB "m" TAB, "nonsense,m,"},
    };
    expect_completions(cases, COUNT_OF(cases));
}

static void choices_complete(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"run --edges " ALL, "run,--edges,dead,wrap,"},
        {"run --edges=w" TAB, "run,--edges=wrap,"},
        {"run --edges=" TAB "d" TAB, "run,--edges=dead,"},
        {"run --engine " ALL, "run,--engine,auto,dense,hash,range,tiles,"},
        {"mines solve --start " ALL, "mines,solve,--start,any,opening,safe,"},
        {"mines generate --play " ALL, "mines,generate,--play,lost,mixed,unfinished,won,"},
        {"run --max-memory " ALL, "run,--max-memory,"},
        {"run -g m" TAB, "run,-g,m,"},
    };
    expect_completions(cases, COUNT_OF(cases));
}

static void files_and_bundled_patterns_complete_where_they_fit(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"run my" TAB, "run,my board.rle,"},
        {"run my\\ b" TAB, "run,my board.rle,"},
        {"run 'my b" TAB, "run,my board.rle,"},
        {"run old" TAB TAB, "run,old runs/gun.rle,"},
        {"run --output=my" TAB, "run,--output=my board.rle,"},
        {"run -o aco" TAB, "run,-o,aco,"},
        {"run --rule=B3/S23:T9,9 -g 5 --crop aco" TAB, "run,--rule=B3/S23:T9,9,-g,5,--crop,acorn,"},
        {"measure --of ent" TAB, "measure,--of,entropy,"},
        {"sweep --pattern gos" TAB, "sweep,--pattern,gosper-gun,"},
        {"sweep --rules my" TAB, "sweep,--rules,my board.rle,"},
        {"convert aco" TAB "aco" TAB, "convert,acorn,aco,"},
        {"mines stats my" TAB "my" TAB, "mines,stats,my board.rle,my board.rle,"},
        {"census my" TAB, "census,my,"},
        {"mines judge a < my" TAB, "mines,judge,a,"},
    };
    expect_completions(cases, COUNT_OF(cases));
}

static void expect_options(const command *each, const char *text, const char *before)
{
    for (const option_group *const *group = each->groups; *group; group++)
        for (const option *which = (*group)->options; which->name; which++)
            expect_contains(text, text_of("%s--%s", before, which->name));
}

static void every_option_of_every_command_completes(void **state)
{
    (void)state;
    install_beside_files();
    for (const command *const *each = all_commands; *each; each++)
        expect_options(*each, after_typing(text_of("%s --" ALL, (*each)->name)), ",");
}

/* In UTF-8, where a hyphen or a quote that was not escaped could come out as another character. */
static void the_manual_has_every_command_option_and_example(void **state)
{
    (void)state;
    require_tool("man --version");
    install_from(BUILD_FOLDER);
    const char *page = text_output(
        run_shell("LC_ALL=C.UTF-8 MANWIDTH=100 man --warnings -M prefix/share/man bitgrid"));
    expect_contains(page, "bitgrid " BG_VERSION);
    for (const command *const *each = all_commands; *each; each++) {
        expect_contains(page, text_of("bitgrid %s [OPTION...]", (*each)->name));
        expect_options(*each, page, " ");
        char *examples = text_of("%s", (*each)->examples);
        for (const char *line = strtok(examples, "\n"); line; line = strtok(NULL, "\n"))
            expect_contains(page, text_of("%s\n", line));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(commands_complete_a_word_at_a_time),
        TEST(choices_complete),
        TEST(files_and_bundled_patterns_complete_where_they_fit),
        TEST(every_option_of_every_command_completes),
        TEST(the_manual_has_every_command_option_and_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
