/* Includes point one way. */
#include "support/program.h"

#include <string.h>

/* Each folder of src, and the others that it may include. Engines know no file format, formats no
 * engine, and the program reaches the library through its public headers. */
static const char *const layers[][2] = {
    {"base", ""},
    {"io", "base"},
    {"rule", "base"},
    {"circuit", "base rule"},
    {"kernel", "base rule circuit"},
    {"grid", "base io kernel"},
    {"tree", "base kernel grid"},
    {"engine", "base rule kernel grid tree"},
    {"formats", "base io rule grid tree"},
    {"job", "base io"},
    {"world", "base io rule grid tree engine formats job"},
    {"stack", "base grid engine job world"},
    {"sweep", "base io rule grid engine job world"},
    {"measure", "base io rule kernel grid engine job world sweep"},
    {"census", "base io rule grid engine formats job world"},
    {"mines", "base io kernel grid formats job"},
    {"render", "base io"},
    {"spec", "base io"},
    {"cli", "base io render spec"},
    {"mpi", "base io rule grid engine formats job cli"},
    {"python", "base io"},
    {"install", "base io cli"},
};

static void each_folder_includes_only_those_below_it(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        const outcome strays =
            run_shell("cd '%s' && ! grep -rnE '^ *# *include *\"' %s | grep -vE \"\\\"($(echo %s "
                      "%s | tr ' ' '|'))/\"",
                      source_path("src"), layers[i][0], layers[i][0], layers[i][1]);
        expect_status(strays, 0);
        for (size_t above = i; above < COUNT_OF(layers); above++)
            assert_null(strstr(layers[i][1], layers[above][0]));
    }
}

static void the_table_has_every_folder(void **state)
{
    (void)state;
    const char *folders = text_output(run_shell("cd '%s' && ls -d */", source_path("src")));
    assert_int_equal(count_lines(folders), COUNT_OF(layers));
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        expect_contains(folders, text_of("%s/", layers[i][0]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(each_folder_includes_only_those_below_it),
                                       TEST(the_table_has_every_folder)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
