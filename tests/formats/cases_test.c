/* The files in data/cases, against the populations that cases.tsv gives for them. */
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

static void check_case(const char *file, const char *generations, const char *population)
{
    const char *path = data_path(text_of("cases/%s", file));
    const outcome run = run_shell("bitgrid run '%s' -g %s --json", path, generations);
    if (strcmp(population, "error") == 0) {
        expect_error_line(run, 1, file);
        return;
    }
    expect_status(run, 0);
    const int64_t found = integer_field(parse_json(run.out), "population");
    if (found != strtoll(population, NULL, 10))
        fail_test("`%s` gave %jd cells, not %s", run.command, (intmax_t)found, population);
}

static void files_reach_their_populations(void **state)
{
    (void)state;
    char *table = read_file(data_path("cases/cases.tsv"));
    size_t checked = 0;
    strsep(&table, "\n");
    for (char *row; (row = strsep(&table, "\n")) && *row;) {
        const char *file = strsep(&row, "\t"), *generations = strsep(&row, "\t"),
                   *population = strsep(&row, "\t");
        check_case(file, generations, population);
        checked++;
    }
    assert_true(checked > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(files_reach_their_populations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
