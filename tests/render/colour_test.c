/* The colours of bitgrid mines odds. */
#include "support/program.h"
#include "support/terminal.h"

#include <string.h>

static const char *on_terminal(const char *environment, const char *options)
{
    write_file("p.mine", "6x2x3\n1H2HHH\n12HHHH\n");
    terminal *tty =
        open_terminal(80, 9, "stty -onlcr; %s bitgrid mines odds p.mine %s", environment, options);
    assert_int_equal(await_exit(tty), 0);
    return terminal_bytes(tty);
}

static char *without_colours(const char *text)
{
    char *plain = text_of("%s", text), *end = plain;
    for (; *text; text++) {
        if (*text == '\033')
            text += strcspn(text, "m");
        else
            *end++ = *text;
    }
    *end = '\0';
    return plain;
}

static void a_terminal_gets_the_same_text_coloured_by_risk(void **state)
{
    (void)state;
    const char *coloured = on_terminal("", "");
    assert_string_equal(without_colours(coloured),
                        text_output(run_shell("bitgrid mines odds p.mine")));
    expect_contains(coloured, "     1 \033[38;5;231;48;5;124m  mine\033[0m      2 ");
    expect_contains(coloured, "\033[1;38;5;231;48;5;21m[ safe]\033[0m");
    expect_contains(coloured, "48;5;77m  safe\033[0m");
    expect_contains(coloured, "48;5;221m 25.0%\033[0m\n");
}

static void anything_else_gets_no_colours(void **state)
{
    (void)state;
    const char *plain = without_colours(on_terminal("", ""));
    assert_string_equal(on_terminal("NO_COLOR=1", ""), plain);
    assert_string_equal(on_terminal("TERM=dumb", ""), plain);
    assert_string_equal(on_terminal("", "| cat"), plain);
    assert_string_equal(on_terminal("", "-o odds.txt; cat odds.txt"), plain);
    assert_null(strchr(on_terminal("", "--json"), '\033'));
    assert_string_not_equal(on_terminal("NO_COLOR=", ""), plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_terminal_gets_the_same_text_coloured_by_risk),
        TEST(anything_else_gets_no_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
