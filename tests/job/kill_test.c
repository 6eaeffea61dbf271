/* Each job is killed again and again, and must end with the results of one that never was. */
#include "support/long_jobs.h"
#include "support/rng.h"

#include <inttypes.h>
#include <signal.h>

#define KEPT " --checkpoint kept --checkpoint-every 0.005"

/* `command` prints its results, and may write the file `extra` too. The moments grow longer, so
 * that a slow machine gets to the end as well. */
static void expect_to_survive(const char *command)
{
    static const char *const processors[] = {"--threads 1", "--threads 3 --isa scalar",
                                             "--threads 2"};
    const char *expected = results_of("bitgrid %s && mv extra whole; :", command);
    rng random = {1};
    outcome run = run_shell("bitgrid %s" KEPT
                            " --threads 1 --isa scalar & " AWAIT("kept") "kill -KILL $!; wait $!",
                            command);
    expect_status(run, 128 + SIGKILL);
    for (uint64_t longest = 30; run.status == 128 + SIGKILL; longest += longest / 5)
        run = run_shell("timeout --foreground --preserve-status -s KILL %" PRIu64
                        "e-3 bitgrid %s" KEPT " %s; exit $?",
                        rng_between(&random, 5, longest), command, RNG_PICK(&random, processors));
    expect_status(run, 0);
    expect_same_results(expected, run.out);
    expect_status(run_shell("[ ! -e whole ] || cmp whole extra"), 0);
    expect_same_results(expected, results_of("bitgrid %s" KEPT, command));
    expect_status(run_shell("rm -f kept kept.spool whole extra; ! ls | grep kept"), 0);
}

static void a_run_survives(void **state)
{
    (void)state;
    expect_to_survive(
        "run --size 2000x1501 --density 0.4 -g 3000 --series - --every 7 -o extra --format rle -q");
    expect_to_survive("run --fill 500 --density 0.4 -g 3001 --json --series extra");
    expect_to_survive("run --rule B03/S23:K700*,600 --density 0.4 -g 4001 --json");
    expect_to_survive("run --rule 345/2/4 --size 700 --density 0.4 --noise 1e-4 -g 1501 --json");
    expect_to_survive("run --rule Bosco --size 300 --density 0.5 -g 1001 --json");
    expect_to_survive("run --fill 100 --density 0.4 --engine hash -g 2001 --series - --every 9");
}

static void a_sweep_survives(void **state)
{
    (void)state;
    expect_to_survive("sweep --size 16,33x20 --density 0.2,0.5 --runs 8000 -g 500");
    expect_to_survive("sweep --size 24 --rules no-b0 --runs 1 -g 8 --summary");
    expect_to_survive("sweep --exhaustive --size 6x4 --edges dead --json");
}

static void a_measurement_survives(void **state)
{
    (void)state;
    expect_to_survive(
        "measure --size 16,33x20 --noise 0,1e-3 --runs 6000 -g 100 --of live,entropy");
    expect_to_survive("measure --size 24 --synchrony 0.5 --runs 3000 -g 100 --burn-in 50");
}

static void a_census_survives(void **state)
{
    (void)state;
    expect_to_survive("census --soups 2300 --json --haul extra");
}

static void a_batch_of_patterns_survives(void **state)
{
    (void)state;
    expect_to_survive("identify --box 4x4 --json");
    results_of("bitgrid identify --box 7x2 -o list.csv");
    expect_to_survive("identify --each list.csv");
}

static void minesweeper_jobs_survive(void **state)
{
    (void)state;
    expect_to_survive("mines stats --count 1e5");
    expect_to_survive("mines stats --count 3e5 --json");
    expect_to_survive("mines solve --count 1500 --csv --save-games extra");
    expect_to_survive("mines solve --count 1500 --json");
    expect_to_survive("mines sweep --size 9,16 --density 0.1,0.2 --count 1500");
}

static void a_shard_survives(void **state)
{
    (void)state;
#define STATS "bitgrid mines stats --count 3e5 -q"
    expect_status(run_shell(STATS " --shard 2/2 -o two" KEPT
                                  " --threads 1 & " AWAIT("kept") "kill -KILL $!; wait $!"),
                  128 + SIGKILL);
    expect_same_results(results_of(STATS),
                        results_of("[ ! -e two ] && " STATS " --shard 2/2 -o two" KEPT " && " STATS
                                   " --shard 1/2 -o one && bitgrid merge one two"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_run_survives),
        TEST(a_sweep_survives),
        TEST(a_census_survives),
        TEST(minesweeper_jobs_survive),
        TEST(a_shard_survives),
        TEST(a_measurement_survives),
        TEST(a_batch_of_patterns_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
