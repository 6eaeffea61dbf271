#include "combinations/cases.h"

#include "combinations/table.h"
#include "combinations/trial.h"

#include <stdio.h>

enum { MOST_CASES = 600, DRAWS = 300, FREE_CASES = 30 };

typedef struct planned_case {
    features set;
    uint64_t seed;
    char name[160];
} planned_case;

static table documented;
static planned_case cases[MOST_CASES];
static size_t case_count, cases_begun;

static features features_left_out_of_the_build(void)
{
    return (BITGRID_HAS_PNG ? 0 : WITH(TO_PNG)) | (BITGRID_HAS_GIF ? 0 : WITH(TO_GIF));
}

/* Of many draws, the first with the fewest features in conflict. So a case works if any can, and
 * otherwise is refused for the reason that is wanted. */
static features draw_fewest_conflicts(rng *random, features wanted)
{
    features best = 0;
    int fewest = FEATURE_COUNT;
    for (int i = 0; i < DRAWS && fewest > 0; i++) {
        const features set = draw_features(random, wanted);
        const int count = __builtin_popcountll(conflicts_of(&documented, set));
        if (count < fewest && !(set & features_left_out_of_the_build())) {
            fewest = count;
            best = set;
        }
    }
    return best;
}

static void add_case(rng *random, features set, uint64_t round, const char *name)
{
    planned_case *added = &cases[case_count++];
    *added = (planned_case){.set = set, .seed = rng_next(random)};
    snprintf(added->name, sizeof added->name, "seed %" PRIu64 ", case %zu: %s", round, case_count,
             name);
}

static bool is_shown_to_work(features pair)
{
    for (size_t i = 0; i < case_count; i++)
        if (has_all(cases[i].set, pair) && !conflicts_of(&documented, cases[i].set))
            return true;
    return false;
}

static void add_case_for(rng *random, const table_cell *cell, uint64_t round)
{
    if (cell->pair & features_left_out_of_the_build() || is_shown_to_work(cell->pair))
        return;
    features set = 0;
    for (int i = 0; i < 100 && (!set || (cell->works && conflicts_of(&documented, set))); i++)
        set = draw_fewest_conflicts(random, cell->pair);
    if (cell->works && conflicts_of(&documented, set))
        fail_test("docs/limits.md allows %s, but its other cells forbid that", cell->name);
    add_case(random, set, round, cell->name);
}

/* Starting MPI is slow, so it gets no free cases, and its cells that say "yes" take turns over
 * three rounds. */
static void plan_round(uint64_t round, bool with_mpi)
{
    rng random = {round};
    case_count = cases_begun = 0;
    for (int i = 0; i < FREE_CASES && !with_mpi; i++)
        add_case(&random, draw_fewest_conflicts(&random, i % 2 ? WITH(RUN) : 0), round, "any");
    for (size_t i = 0, turn = round; i < documented.count; i++) {
        const table_cell *cell = &documented.cells[i];
        if (has_all(cell->pair, WITH(MPI)) == with_mpi && !(with_mpi && cell->works && turn++ % 3))
            add_case_for(&random, cell, round);
    }
}

static void check_next_case(void **state)
{
    (void)state;
    static void (*const checks[])(trial *) = {
        [RUN] = check_run,         [CONVERT] = check_convert,
        [SWEEP] = check_sweep,     [EXHAUSTIVE] = check_exhaustive,
        [MEASURE] = check_measure, [IDENTIFY] = check_identify,
        [EACH] = check_each,       [BOX] = check_box,
        [CENSUS] = check_census,
    };
    const planned_case *next = &cases[cases_begun++];
    trial test = {next->set, conflicts_of(&documented, next->set), .random = {next->seed}};
    checks[__builtin_ctzll(test.set)](&test);
}

static int run_round(void)
{
    struct CMUnitTest tests[MOST_CASES] = {0}; /* cmocka passes over those without a name */
    for (size_t i = 0; i < case_count; i++)
        tests[i] = (struct CMUnitTest){cases[i].name, check_next_case, begin_test, end_test, NULL};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

static uint64_t number_from(const char *variable)
{
    const char *text = getenv(variable);
    return text ? strtoull(text, NULL, 10) : 1;
}

static void the_table_is_whole(void **state)
{
    (void)state;
    read_table(&documented);
}

int test_combinations(bool with_mpi)
{
    const struct CMUnitTest reading[] = {TEST(the_table_is_whole)};
    if (cmocka_run_group_tests(reading, NULL, NULL) != 0)
        return 1;
    const uint64_t first = number_from("BITGRID_TEST_FIRST_SEED");
    int status = 0;
    for (uint64_t round = first; round < first + number_from("BITGRID_TEST_SEEDS"); round++) {
        plan_round(round, with_mpi);
        status |= run_round();
    }
    return status;
}
