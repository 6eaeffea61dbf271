/* Finding commands, and help. */
#include "support/program.h"

static void the_version_is_the_librarys(void **state)
{
    (void)state;
    assert_string_equal(text_output(run_shell("bitgrid --version")), "bitgrid " BG_VERSION "\n");
}

static void each_command_is_listed_and_has_examples(void **state)
{
    (void)state;
    static const char *const commands[] = {"run", "bench"};
    const char *overview = text_output(run_shell("bitgrid --help"));
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        expect_contains(overview, text_of("\n  %s ", commands[i]));
        expect_contains(text_output(run_shell("bitgrid %s --help", commands[i])),
                        text_of("Examples:\n  bitgrid %s", commands[i]));
    }
}

static void a_mistyped_command_names_the_nearest(void **state)
{
    (void)state;
    expect_error_line(run_shell("bitgrid rnu"), 2, "'run'");
    expect_error_line(run_shell("bitgrid benhc"), 2, "'bench'");
}

static void a_missing_command_is_bad_usage(void **state)
{
    (void)state;
    expect_error_line(run_shell("bitgrid"), 2, "--help");
    expect_error_line(run_shell("bitgrid --size 8 run"), 2, "the command comes before");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_version_is_the_librarys),
        TEST(each_command_is_listed_and_has_examples),
        TEST(a_mistyped_command_names_the_nearest),
        TEST(a_missing_command_is_bad_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
