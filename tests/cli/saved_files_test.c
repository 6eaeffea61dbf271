/* Every reader of text, given its file as editors, spreadsheets and Windows save it. */
#include "support/program.h"

#define RUN "run \"$F\" -g 4 -q -o - | grep -v '^#[NOC] '"
#define SWEEP "sweep --size 8 --runs 1 --rules \"$F\""
#define GAME "1\n3\nb x x\nx x x\nx x x\n2\n2 2\n0 1\n"

static const struct {
    const char *command, *text;
} samples[] = {
    {RUN, "#N Planador\n#C ação, Größe\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n"},
    {RUN, "!Name: ação\n.O.\n..O\nOOO\n"},
    {RUN, "#Life 1.05\n#D ação\n#P -1 -1\n.*\n..*\n***\n"},
    {RUN, "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n"},
    {RUN, "[M2]\n#C ação\n.*$..*$***$\n4 0 0 0 1\n"},
    {RUN, "P1\n# ação\n3 3\n0 1 0\n0 0 1\n1 1 1\n"},
    {RUN, "xq4_153\n"},
    {RUN, "Geração inicial\n\n0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0\n"},
    {SWEEP, "# ação\nB3/S23\nB36/S23\n"},
    {SWEEP, "descrição;rule\nação;B3/S23\n"},
    {"mines judge \"$F\"", GAME},
    {"mines stats \"$F\"", GAME},
    {"mines stats \"$F\"", "*..\n..*\n\n.*\n..\n"},
    {"mines stats \"$F\"", "Player: João\nWidth: 3\nHeight: 2\nMines: 1\nBoard:\n*00\n000\n"},
    {"mines odds \"$F\"", "3x2x1\n1FH\nHHH\n"},
    {"spec life \"$F\"", ".*.\n..*\n***\n"},
    {"spec neighbours \"$F\"", "Matriz de células\n0 1 0\n0 0 1\n"},
    {"spec mines \"$F\"", GAME},
};

/* Filters from the clean file to the saved one. */
#define CRLF "sed 's/$/\\r/'"
#define WITH_MARK "{ printf '\\357\\273\\277'; " CRLF "; }"
static const char *const ways[] = {
    CRLF,
    "tr '\\n' '\\r'",
    WITH_MARK,
    WITH_MARK " | iconv -f UTF-8 -t UTF-16LE",
    WITH_MARK " | iconv -f UTF-8 -t UTF-16BE",
    WITH_MARK " | iconv -f UTF-8 -t UTF-16LE | gzip",
    "iconv -f UTF-8 -t UTF-16LE",
    "iconv -f UTF-8 -t ISO-8859-1",
    "sed 's/$/ \\t /'",
    "head -c -1",
};

static void every_way_of_saving_gives_the_clean_result(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        write_file("clean", samples[i].text);
        const char *expected = text_output(run_shell("F=clean; bitgrid %s", samples[i].command));
        for (size_t w = 0; w < COUNT_OF(ways); w++) {
            const outcome run = run_shell("F='cópia (1).txt'; cat clean | %s >\"$F\"; bitgrid %s",
                                          ways[w], samples[i].command);
            assert_string_equal(text_output(run), expected);
        }
    }
}

static void a_table_of_rules_is_read_as_a_spreadsheet_saves_it(void **state)
{
    (void)state;
    static const char *const tables[] = {
        "name,rule\nLife,B3/S23\n\"High, Life\",B36/S23\n",
        "Rules to try\n,,\nrule,name\nB3/S23,Life\n,,\nB36/S23,High\n",
        "sep=;\nn;Rule;density\n1;B3/S23;0,5\n2;\"B36/S23\";0,25\n",
        "note\trule\n\"two\n\"\"lines\"\"\"\tB3/S23\n\tB36/S23\n",
        "rule,note\nB3/S23,a 5\" board\nB36/S23,a 6\" board\n",
    };
    static const struct {
        const char *text, *cause;
    } faults[] = {
        {"Rules to try\nB3/S23\n", "table:1: "},
        {"B3/S2x\nB3/S23\nrule\n", "table:1: "},
        {"name,rule\nLife\n", "table:2: the row ends before its rule"},
        {"rule,name\nB3/S23,\"Life\nB36/S23,High\n", "table:2: a quotation mark is not closed"},
    };
    const char *expected =
        text_output(run_shell("bitgrid sweep --size 8 --runs 1 --rule B3/S23 --rule B36/S23"));
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        write_file("table", tables[i]);
        assert_string_equal(text_output(run_shell("F=table; bitgrid " SWEEP)), expected);
    }
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_file("table", faults[i].text);
        expect_error_line(run_shell("F=table; bitgrid " SWEEP), 1, faults[i].cause);
    }
}

static void long_rows_of_bare_digits_are_those_with_blanks(void **state)
{
    (void)state;
    const char *row = repeated("0110100011101", 20001);
    write_file("bare", text_of("%s1\n0%s\n", row, row));
    assert_string_equal(text_output(run_shell("bitgrid convert bare -")),
                        text_output(run_shell("sed 's/./& /g' bare | bitgrid convert - -")));
    write_file("slip", text_of("%s0%s\n%s2%s\n", row, row, row, row));
    expect_error_line(run_shell("bitgrid convert slip -"), 1, "slip:2: '2' is neither 0 nor 1");
}

static void a_decimal_comma_is_named(void **state)
{
    (void)state;
    expect_error_line(run_shell("bitgrid sweep --density 0,5"), 2, "write decimals with a point");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_way_of_saving_gives_the_clean_result),
        TEST(a_table_of_rules_is_read_as_a_spreadsheet_saves_it),
        TEST(long_rows_of_bare_digits_are_those_with_blanks),
        TEST(a_decimal_comma_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
