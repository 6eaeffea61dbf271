/* bitgrid spec life */
#include "support/program.h"

#include <string.h>

#define HEADER "  0 1 2 3 4 5 6 7 8 9 \n"

static void the_exercise_is_printed_byte_for_byte(void **state)
{
    (void)state;
    assert_string_equal(text_output(run_shell("bitgrid spec life")),
                        read_file(data_path("classroom/life.out")));
}

static void a_printed_board_goes_on_from_its_number(void **state)
{
    (void)state;
    static const char *const editors[] = {"cat",
                                          "sed 's/ *$//'",
                                          "sed 's/$/\\r/'",
                                          "sed 's/^/    /'",
                                          "grep '[0-9]'",
                                          "iconv -f UTF-8 -t UTF-16",
                                          "iconv -f UTF-8 -t ISO-8859-1"};
    const char *from_second = strstr(read_file(data_path("classroom/life.out")), "Geração 2:");
    for (size_t i = 0; i < COUNT_OF(editors); i++)
        assert_string_equal(
            text_output(run_shell(
                "bitgrid spec life --boards 2 | %s | bitgrid spec life - --boards 3", editors[i])),
            from_second);
}

/* `rows` has dots for the dead cells, and ends each row with a slash. */
static const char *first_board(const char *rows)
{
    const char *text = "Geração 1:\n\n" HEADER;
    for (int y = 0; y < 10; y++) {
        char *cells = repeated("  ", 10);
        for (size_t x = 0; *rows && *rows++ != '/'; x++)
            cells[2 * x] = rows[-1] == '*' ? '*' : ' ';
        text = text_of("%s%d %s\n", text, y, cells);
    }
    return text_of("%s\n\n", text);
}

static void drawings_and_patterns_keep_their_place(void **state)
{
    (void)state;
    static const char *const starts[][2] = {
        {".*.\n..*\n***\n", ".*/..*/***/"},
        {"\n\n  *\n\n **", "//..*//.**/"},
        {"\xEF\xBB\xBF *\r\n**\r\n", ".*/**/"},
        {"\xC2\xA0*\n**\n", ".*/**/"},
        {". * .\n* . *\n", ".*/*.*/"},
        {"*.*.*\n", "*.*.*/"},
        {"...\n", ""},
        {"\n\n\n\n\n\n\n\n\n.........*\n\n", "/////////.........*/"},
        {"0 *\n1   *\n2\n3\n4\n5\n6\n7\n8\n9\n", "*/.*/"},
        {"x = 3, y = 1\n3o!\n", "/////....***/"},
        {"#CXRLE Pos=-5,-4\nx = 2, y = 1\n2o!\n", "/**/"},
    };
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        write_file("start", starts[i][0]);
        assert_string_equal(text_output(run_shell("bitgrid spec life start --boards 1")),
                            first_board(starts[i][1]));
    }
}

static void cells_outside_are_dead(void **state)
{
    (void)state;
    write_file("start", "***\n");
    expect_contains(text_output(run_shell("bitgrid spec life start --boards 2")),
                    strstr(first_board(".*/.*/"), HEADER));
}

static void a_random_board_is_the_one_that_run_makes(void **state)
{
    (void)state;
    expect_status(
        run_shell("bitgrid run --size 10 --edges dead --density 0.4 --seed 7 -g 0 -o a.rle"), 0);
    const char *random = text_output(run_shell("bitgrid spec life --density 0.4 --seed 7"));
    assert_string_equal(random, text_output(run_shell("bitgrid spec life a.rle")));
    assert_string_not_equal(random, text_output(run_shell("bitgrid spec life --density 0.4")));
    expect_error_line(run_shell("bitgrid spec life a.rle --density 0.4"), 2, "not both");
}

static void a_bad_start_is_refused_with_the_way_out(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"* * *\n", "write dots"},
        {" * *\n\n *\n", "write dots"},
        {"***********\n", "start:1: the board is larger than 10x10; bitgrid run"},
        {"*\n\n\n\n\n\n\n\n\n\n*\n", "start:11: the board is larger than 10x10; bitgrid run"},
        {"x = 11, y = 1\n11o!\n", "bitgrid run"},
        {"  0 1 2 3 4 5 6 7 8 9 10\n", "bitgrid run"},
        {HEADER "0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n", "start:12: the board is larger"},
        {HEADER "0\n1\n", "ends before row 2"},
        {HEADER "0\n2\n", "start:3: expected row 1"},
        {HEADER "0  *\n", "start:2: a cell is between two columns"},
        {"**\n*x\n", "start:2: 'x' is not a cell"},
        {"\n", "empty"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_file("start", faults[i][0]);
        expect_error_line(run_shell("bitgrid spec life start"), 1, faults[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_exercise_is_printed_byte_for_byte),
        TEST(a_printed_board_goes_on_from_its_number),
        TEST(drawings_and_patterns_keep_their_place),
        TEST(cells_outside_are_dead),
        TEST(a_random_board_is_the_one_that_run_makes),
        TEST(a_bad_start_is_refused_with_the_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
