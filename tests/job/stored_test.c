/* The checkpoints, spools and parts in tests/data/stored were written by earlier versions and never
 * change. Each must still give what its command gives today. */
#include "support/long_jobs.h"

static const struct {
    const char *name, *command, *extension;
} jobs[] = {
    {"sweep-1", "sweep --size 8,9x7 --density 0.3,0.5 --runs 5", ""},
    {"patterns-1", "sweep --size 12 --pattern glider --pattern r-pentomino", ""},
    {"enumeration-1", "sweep --exhaustive --size 3x4 --json", ""},
    {"census-1", "census --json --soups 6", "--soups 20"},
    {"stats-1", "mines stats --level beginner --count 12", "--count 30"},
    {"totals-1", "mines stats --level beginner --json --count 12", "--count 30"},
    {"solve-1", "mines solve --level beginner --csv --save-games games --count 3", "--count 9"},
};

/* With the same total, a checkpoint that is understood has nothing to add. */
static void expect_to_continue(const char *name, const char *command, const char *extension)
{
    const char *stored = data_path(text_of("stored/%s.kept", name));
    expect_same_results(
        results_of("bitgrid %s", command),
        results_of("cp '%s'* . && bitgrid %s --checkpoint %s.kept && cmp '%s' %s.kept", stored,
                   command, name, stored, name));
    expect_same_results(results_of("bitgrid %s %s", command, extension),
                        results_of("bitgrid %s %s --checkpoint %s.kept", command, extension, name));
}

static void checkpoints_continue(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        expect_to_continue(jobs[i].name, jobs[i].command, jobs[i].extension);
    expect_to_continue("run-1", "run --size 70x9 --density 0.4 -g 7 --series - --every 2", "-g 20");
    expect_to_continue("pattern-1", "run acorn -g 9 --json", "-g 200");
}

static void parts_merge(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        expect_same_results(
            results_of("bitgrid %s", jobs[i].command),
            results_of("bitgrid merge '%s'?", data_path(text_of("stored/%s.part", jobs[i].name))));
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(checkpoints_continue), TEST(parts_merge)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
