/* Matrices of 0 and 1: each form gives its cells, and a fault is never taken for a header. */
#include "support/worlds.h"

#include <string.h>

static bg_status load(const char *text, bg_world **world, bg_error *error)
{
    return bg_world_load(
        &SIZED(bg_pattern, .name = "m", .bytes = text, .byte_count = strlen(text), .own_size = 1),
        NULL, NULL, world, error);
}

/* `rows` is digits, with a slash after each row. */
static void expect_matrix(const char *text, const char *rows)
{
    bg_world *world;
    bg_error error;
    if (load(text, &world, &error) != BG_OK)
        fail_test("%s, in:\n%s", error.message, text);
    const bg_world_info info = info_of(keep_world(world));
    const bg_rect whole = {-(int64_t)(info.width / 2), -(int64_t)(info.height / 2), info.width,
                           info.height};
    uint64_t words[16][4];
    assert_true(info.width <= 64 * COUNT_OF(words[0]) && info.height <= COUNT_OF(words));
    expect_ok(bg_world_get_cells(world, &whole, (uint64_t *)words, COUNT_OF(words[0]), &error),
              &error);
    char *read = repeated("/", (info.width + 1) * info.height);
    for (uint64_t y = 0; y < info.height; y++)
        for (uint64_t x = 0; x < info.width; x++)
            read[y * (info.width + 1) + x] = "01"[words[y][x / 64] >> x % 64 & 1];
    if (strcmp(read, rows) != 0)
        fail_test("read %s for %s, in:\n%s", read, rows, text);
}

static void every_form_gives_the_same_cells(void **state)
{
    (void)state;
    static const char *const forms[] = {
        /* Bare */
        "1 0 0\n0 1 1\n",
        "1,0,0\n0,1,1",
        "1;0;0\r\n0;1;1\r\n",
        "1\t0\t0\n0\t1\t1\n",
        "100\n011\n",
        "\t1\t0\t0\n\t0\t1\t1\n",
        "\xEF\xBB\xBF\n 1, 0, 0\n\n 0, 1, 1\n\n",
        ",1,0,0,\n,0,1,1,\n,,,,\n",
        "\"1\",\"0\",\"0\"\n\"0\",\"1\",\"1\"\n",
        "1,0;0,0;0,0\n0,0;1,0;1,0\n",
        "TRUE FALSE FALSE\nFALSE TRUE TRUE\n",
        /* R's console */
        "[,1] [,2] [,3]\n[1,] 1 0 0\n[2,] 0 1 1\n",
        "> m\n     [,1] [,2] [,3]\n[1,]    1    0    0\n[2,]    0    1    1\n>\n",
        "     [,1] [,2]\n[1,]    1    0\n[2,]    0    1\n     [,3]\n[1,]    0\n[2,]    1\n",
        "## [,1] [,2] [,3]\n## [1,] 1 0 0\n## [2,] 0 1 1\n",
        "  V1 V2\n1  1  0\n2  0  1\n  V3\n1  0\n2  1\n",
        "  a b c\nu 1 0 0\nv 0 1 1\n",
        /* write.csv, write.csv2 and write.table */
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,0,0\n\"2\",0,1,1\n",
        "\"V1\",\"V2\",\"V3\"\n1,0,0\n0,1,1\n",
        "\"\";\"a\";\"b\";\"c\"\n\"u\";1;0;0\n\"v\";0;1;1\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1 0 0\n\"2\" 0 1 1\n",
        "\"1\" 1 0 0\n\"2\" 0 1 1\n",
        "V1\tV2\tV3\n1\t1\t0\t0\n2\t0\t1\t1\n",
        /* pandas and NumPy */
        ",0,1,2\n0,1,0,0\n1,0,1,1\n",
        ",a,b,c\n0,1,0,0\n1,0,1,1\n",
        "\ta\tb\tc\n0\t1\t0\t0\n1\t0\t1\t1\n",
        "   0  1  2\n0  1  0  0\n1  0  1  1\n",
        "[[1 0 0]\n [0 1 1]]\n",
        "# saved\n1.000e+00 0.000e+00 0.0\n0. 1. 1.\n",
        /* Titles and names */
        "My matrix\n1 0 0\n0 1 1\n",
        "Generation 1\n\n1 0 0\n0 1 1\n",
        "Start,,\n,,\na,b,c\n1,0,0\n0,1,1\n",
        "Step 0\n[,1] [,2] [,3]\n[1,] 1 0 0\n[2,] 0 1 1\n",
        "# by Ana\nV1,V2,V3\n1,0,0\n0,1,1\n",
        "id,col a,col b,col c\nrow 1,1,0,0\nrow 2,0,1,1\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        expect_matrix(forms[i], "100/011/");
}

static void any_shape_is_read(void **state)
{
    (void)state;
    static const char *const shapes[][2] = {
        {"1", "1/"},
        {"0\n", "0/"},
        {"[,1]\n[1,] 1\n", "1/"},
        {"\"\",\"V1\"\n\"1\",0\n", "0/"},
        {"\"V1\"\n1\n", "1/"},
        {",0\n0,1\n", "1/"},
        {"0 1\n", "01/"},
        {"\"1\" 0 1\n", "01/"},
        {"\"\",\"V1\",\"V2\"\n\"1\",0,1\n", "01/"},
        {"0\n1\n1\n", "0/1/1/"},
        {"\"x\"\n1\n0\n", "1/0/"},
        {"\"V1\"\n\"1\" 1\n\"2\" 0\n", "1/0/"},
        {",0,1\n0,1,1\n1,0,1\n", "11/01/"},
        {",0,1\n,1,1\n", "01/11/"},
        {"0,1,2,3\n1,0,0,1\n", "1001/"},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        expect_matrix(shapes[i][0], shapes[i][1]);
    expect_matrix(text_of("\"1\",%s\n", repeated("1,0,0,", 70)),
                  text_of("%s/", repeated("100", 70)));
}

static void expect_refusal(const char *text, const char *part)
{
    bg_world *world = NULL;
    bg_error error;
    const bg_status status = load(text, &world, &error);
    bg_world_free(world);
    if (status != BG_ERROR_INPUT || !strstr(error.message, part))
        fail_test("expected \"%s\" but got \"%s\", in:\n%s", part,
                  status == BG_OK ? "" : error.message, text);
}

static void a_bad_value_is_named_wherever_it_is(void **state)
{
    (void)state;
    static const char *const values[] = {"2", "NA", "-1", "0.5", "x", "O", "?", "#N/A", "#DIV/0!"};
    static const char *const forms[] = {"0 1\n1 0\n",
                                        "0,1,1\n1,0,1\n0,0,1\n",
                                        "0\t1\t0\n1\t1\t0\n",
                                        "Title\n0;1;1\n1;1;0\n",
                                        "a,b\n0,1\n1,1\n",
                                        "\"\",\"a\"\n\"u\",0\n\"v\",1\n",
                                        "\"a\" \"b\"\n\"u\" 0 1\n\"v\" 1 1\n",
                                        "[8,] 0 1\n[9,] 1 1\n"};
    for (size_t f = 0; f < COUNT_OF(forms); f++)
        for (const char *cell = forms[f]; (cell = strpbrk(cell, "01")); cell++)
            for (size_t v = 0; v < COUNT_OF(values); v++) {
                const char *before = text_of("%.*s", (int)(cell - forms[f]), forms[f]);
                expect_refusal(
                    text_of("%s%s%s", before, values[v], cell + 1),
                    text_of("m:%zu: '%s' is neither", count_lines(before) + 1, values[v]));
            }
}

static void a_broken_shape_is_refused(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"0 1\n0 1 0\n1 0 1\n", "m:2: this row has 3 values"},
        {"0 1 0\n1 0\n", "m:2: this row has 2 values"},
        {"V1,V2,V3\n1,0\n0,1\n", "m:2: this row has 2 values"},
        {"a,b,c\n1,0,\n0,1,\n", "m:2: this row has 2 values"},
        {"1,,0\n1,1,0\n", "m:1: a cell is empty"},
        {",0,1\n1,1,0\n0,0,1\n", "m:2: a cell is empty"},
        {"V1 V2\n1 0 1\n0 1 1\n", "m:3: the first column"},
        {"x 1 0\n", "m:1: 'x'"},
        {"1 x\n", "m:1: 'x'"},
        {"NA\n1\n", "m:1: 'NA'"},
        {"1O1\n010\n", "m:1: '1O1'"},
        {"O10\n010\n", "m:1: 'O10'"},
        {"O O O\n0 1 0\n", "m:1: 'O'"},
        {"0,1,2\n1,0,1\n",
         "m:1: '2' is neither 0 nor 1; if this line is a heading, start it with #"},
        {"[[0, 1], [1, 0]]\n", "m:1: a row seems to end"},
        {"1 0; 0 1\n", "m:1: a row seems to end"},
        {"[1] 0 1\n", "m:1: a row seems to end"},
        {"[,1]\n[1,] 0\n[3,] 1\n", "m:3: expected row [2,]"},
        {"[,1]\n[1,] 0\n[,3]\n[1,] 1\n", "m:3: this block starts at column 3, not at 2"},
        {"[,1]\n[1,] 0\n[2,] 0\n[,2]\n[1,] 1\n", "ends after row 1, but the first after row 2"},
        {"V1\n1 0\nV1\n1 1\n", "m:3: a second matrix"},
        {"a b\nu 0 1\nv x y\nw 1 1\n", "m:3: 'x'"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        expect_refusal(faults[i][0], faults[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_form_gives_the_same_cells),
        TEST(any_shape_is_read),
        TEST(a_bad_value_is_named_wherever_it_is),
        TEST(a_broken_shape_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
