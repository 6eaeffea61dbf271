/* Jobs across ranks, against bitgrid. */
#include "mpi/spread.h"

#include <signal.h>

static void every_rank_count_gives_the_same_results(void **state)
{
    (void)state;
    static const char *const commands[] = {
        "sweep --size 8,16x9 --runs 9000 -g 200",
        "sweep --size 20,30 --pattern glider --pattern acorn",
        "sweep --exhaustive --size 4x5 --json",
        "measure --size 8,16x9 --noise 0,1e-3 --runs 5000 -g 20 --of live,entropy",
        "census --soups 1600 --json",
        "mines stats --count 1e5",
        "mines stats --size 3000x1400 --mines 9 --count 70 --json",
        "mines solve --count 700 --save-games - -o summary",
        "mines sweep --size 9,16 --density 0.1,0.2 --count 300",
        "census --show 3",
        "identify glider --json",
        "identify --box 4x3",
        "--version",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *expected = results_of("bitgrid %s", commands[i]);
        for (int ranks = i < 1 ? 1 : 2; ranks <= 3; ranks++)
            expect_same_results(expected, results_of("OMP_NUM_THREADS=%d " SPREAD "%s", 4 - ranks,
                                                     ranks, commands[i]));
    }
}

static void standard_input_reaches_every_rank(void **state)
{
    (void)state;
    results_of("bitgrid mines generate --count 600 --start safe -o games");
    expect_same_results(results_of("bitgrid mines solve games --csv"),
                        results_of(SPREAD "mines solve - --csv <games", 3));
}

static void shards_and_checkpoints_know_nothing_of_ranks(void **state)
{
    (void)state;
#define STATS "mines stats --level expert "
    results_of(SPREAD STATS "--count 30001 --shard 2/2 -o two --checkpoint kept", 3);
    results_of(SPREAD STATS "--count 1e5 --shard 2/2 -o two --checkpoint kept", 2);
    results_of("bitgrid " STATS "--count 1e5 --shard 1/2 -o one");
    expect_same_results(results_of("bitgrid " STATS "--count 1e5"),
                        results_of(SPREAD "merge one two", 2));
}

static void a_signal_saves_the_job(void **state)
{
    (void)state;
    const outcome run = run_shell(
        SPREAD "mines stats --json --count 1e12 --checkpoint kept --checkpoint-every 0.01 & " AWAIT(
            "kept") "kill -USR1 $!; wait $!",
        3);
    expect_status(run, 128 + SIGUSR1);
    expect_contains(run.err, "saved in kept");
    const char *count = results_of("bitgrid mines stats --json --count 1 --checkpoint kept 2>&1 | "
                                   "sed -E 's/.*reached ([0-9,]*).*/\\1/' | tr -d ',\\n'");
    expect_same_results(
        results_of("bitgrid mines stats --json --count $((%s + 9000))", count),
        results_of(SPREAD "mines stats --json --count $((%s + 9000)) --checkpoint kept", 2, count));
}

/* The spool shows that the work has begun. No save is due for an hour. */
static void a_signal_saves_without_waiting_for_a_stuck_rank(void **state)
{
    (void)state;
    const outcome run = run_shell(
        SPREAD_WITH_IDS("mines solve --csv --count 1e12 --checkpoint kept --checkpoint-every 3600")
            AWAIT("kept.spool") "kill -STOP $(cat id1); kill -USR1 $(cat id0); " AWAIT(
                "kept") "kill -CONT $(cat id1); wait $!");
    expect_status(run, 128 + SIGUSR1);
    expect_contains(run.err, "saved in kept");
}

static void a_failure_on_one_rank_is_one_message(void **state)
{
    (void)state;
    results_of("mkdir elsewhere; bitgrid mines generate -o games");
    expect_error_line(
        run_shell(SPREAD "mines stats games : -n 1 -wdir elsewhere bitgrid-mpi mines stats games",
                  2),
        1, "rank 2: games");
    expect_error_line(run_shell(SPREAD "census : -n 1 bitgrid-mpi census --root other", 1), 1,
                      "rank 1 has a different job");
    expect_error_line(run_shell(SPREAD "census : -n 1 bitgrid-mpi census --max-memory 1M", 2), 1,
                      "rank 2: each thread");
    expect_error_line(run_shell(SPREAD "census -o absent/census.json", 2), 1, "absent");
    expect_error_line(run_shell(SPREAD "mines stats --count 1e12 -o /dev/full", 3), 1,
                      "cannot write");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_rank_count_gives_the_same_results),
        TEST(standard_input_reaches_every_rank),
        TEST(shards_and_checkpoints_know_nothing_of_ranks),
        TEST(a_signal_saves_the_job),
        TEST(a_signal_saves_without_waiting_for_a_stuck_rank),
        TEST(a_failure_on_one_rank_is_one_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
