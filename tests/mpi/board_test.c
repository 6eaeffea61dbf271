/* A board across ranks, against bitgrid. */
#include "mpi/spread.h"

#include <signal.h>
#include <string.h>

#define SOUP "run --size 4100x4099 --density 0.4 --json "

/* Heights that do not divide, bands that are only rims, ranks without rows, halos of every depth,
 * and blocks of the snapshot that two or three ranks share. */
static void every_rank_count_gives_the_same_board(void **state)
{
    (void)state;
    static const char *const runs[] = {
        "--size 9000x3301 --density 0.4 -g 75 --threads 1",
        "--size 1027x1000 --density 0.4 -g 33 --edges dead --threads 3",
        "--size 700x403 --density 0.4 -g 21 --rule B0136/S23 --edges dead --isa scalar",
        "--size 65x10 --density 0.4 -g 9 --rule B03/S23",
        "--size 1x7 --density 0.5 -g 3 --rule B3/S2",
        "--size 200x2 --density 0.4 -g 5",
        "--size 900x800 --fill 30x700 --density 0.3 -g 200",
        "glider --size 20x11 -g 101",
        "--size 700x403 --density 0.4 -g 45 --synchrony 0.9 --noise 1e-4 --threads 2",
        "glider --size 90x50 -g 45 --noise 0.01 --rule 'Star Wars' --edges dead",
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const char *expected =
            results_of("bitgrid run %s --json -o alone.bgs --series alone.csv --every 40", runs[i]);
        for (int ranks = i < 2 ? 1 : 2; ranks <= 3; ranks++)
            expect_same_results(
                expected,
                results_of(SPREAD "run %s --json -o spread.bgs --series spread.csv --every 40 && "
                                  "cmp alone.bgs spread.bgs && cmp alone.csv spread.csv",
                           ranks, runs[i]));
    }
}

static void files_go_in_and_out(void **state)
{
    (void)state;
    const char *const names[] = {"b.bgs", "b.bgs.gz", "b.npy", "a: b.bgs",
                                 text_of("%s.bgs", repeated("long", 55))};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        results_of("bitgrid " SOUP "-g 1 -o '%s'", names[i]);
        const char *expected = results_of(
            "bitgrid run '%s' --size 4100x4099 -g 3 --json -o 'alone %s'", names[i], names[i]);
        expect_same_results(
            expected,
            results_of(SPREAD "run '%s' --size 4100x4099 -g 3 --json -o 'spread %s' && cmp 'alone "
                              "%s' 'spread %s'",
                       3, names[i], names[i], names[i], names[i]));
    }
    expect_same_results(results_of("bitgrid convert acorn - | bitgrid run - --size 99 -o -"),
                        results_of("bitgrid convert acorn - | " SPREAD "run - --size 99 -o -", 2));
}

static void a_snapshot_may_have_any_name(void **state)
{
    (void)state;
    const char *folder = text_of("%s/%s", repeated("a", 200), repeated("b", 200));
    const char *const names[] = {"k", "ufs:k", text_of("%s/k", folder)};
    const char *expected = results_of("mkdir -p %s; bitgrid " SOUP "-g 2", folder);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        results_of(SPREAD SOUP "-g 1 --checkpoint %s", 2, names[i]);
        expect_same_results(expected, results_of(SPREAD SOUP "-g 2 --checkpoint %s", 2, names[i]));
    }
}

/* Rank 1 of three works in another folder, as on a machine with a disk of its own. */
static outcome run_with_a_rank_elsewhere(const char *arguments)
{
    return run_shell(SPREAD "%s : -n 1 -wdir elsewhere bitgrid-mpi %s : -n 1 bitgrid-mpi %s", 1,
                     arguments, arguments, arguments);
}

static void a_rank_need_not_share_the_snapshot(void **state)
{
    (void)state;
#define DYING "run --size 9000x2001 --rule 345/2/4 --density 0.4 "
    results_of("mkdir elsewhere; bitgrid " DYING "-g 4 -o alone.bgs");
    const outcome first = run_with_a_rank_elsewhere(DYING "-g 2 --checkpoint kept");
    expect_status(first, 0);
    expect_contains(first.err, "rank 1 does not share kept");
    expect_status(run_with_a_rank_elsewhere(DYING "-g 4 --checkpoint kept -o spread.bgs"), 0);
    results_of("cmp alone.bgs spread.bgs");

    /* Another board under the same name, with the same header and length. */
    results_of("bitgrid " DYING "-g 4 --seed 2 -o elsewhere/alone.bgs");
    expect_status(run_with_a_rank_elsewhere("run alone.bgs -g 0 -o again.bgs"), 0);
    results_of("cmp alone.bgs again.bgs");
}

static void a_picture_is_the_same(void **state)
{
    (void)state;
    const outcome alone = run_shell("bitgrid " SOUP "-g 1 -o alone.png");
    if (strstr(alone.err, "libpng"))
        skip();
    expect_status(run_shell(SPREAD SOUP "-g 1 -o spread.png && cmp alone.png spread.png", 3), 0);
}

static void a_checkpoint_moves_between_rank_counts(void **state)
{
    (void)state;
    results_of(SPREAD SOUP "-g 10 --checkpoint kept", 3);
    results_of("bitgrid " SOUP "-g 21 --checkpoint kept");
    results_of(SPREAD SOUP "-g 30 --checkpoint kept", 1);
    expect_same_results(results_of("bitgrid " SOUP "-g 50"),
                        results_of(SPREAD SOUP "-g 50 --checkpoint kept", 2));
}

static void expect_to_continue(void)
{
    const int64_t reached =
        integer_field(parse_json(results_of("bitgrid run kept -g 0 --json")), "generation");
    const char *command = text_of("run --size 301 --density 0.4 --json -g %d", (int)reached + 5);
    expect_same_results(results_of("bitgrid %s", command),
                        results_of(SPREAD "%s --checkpoint kept", 3, command));
}

#define ENDLESS "run --size 301 --density 0.4 -g 1e15 --checkpoint kept --checkpoint-every 0.01"
#define WITH_IDS SPREAD_WITH_IDS(ENDLESS) AWAIT("kept")

static void signals_stop_every_rank(void **state)
{
    (void)state;
    static const char *const targets[] = {"$!", "$(cat id1)"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const outcome run = run_shell("rm -f kept; " WITH_IDS "kill -USR1 %s; wait $!", targets[i]);
        expect_status(run, 128 + SIGUSR1);
        expect_contains(run.err, "saved in kept");
        expect_to_continue();
    }
    expect_status(run_shell("rm kept; " WITH_IDS "kill -KILL $(cat id0 id1); wait $!"),
                  128 + SIGKILL);
    expect_to_continue();
}

static void what_cannot_be_spread_is_refused_by_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"acorn", "the unbounded plane"},
        {"acorn --rule B3/S23:T64,0", "tube"},
        {"acorn --rule B3/S23:K64*,64", "a Klein bottle"},
        {"acorn --rule B3/S23:T64+1,64", "a shifted torus"},
        {"acorn --size 64 --engine tiles", "the tile engine"},
        {"acorn --engine hash", "not the hash engine; use bitgrid"},
        {"--wrong", "no option --wrong"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error_line(run_shell(SPREAD "run %s", 2, cases[i][0]), 2, cases[i][1]);
}

static void a_failure_on_one_rank_is_one_message(void **state)
{
    (void)state;
    expect_error_line(run_shell(SPREAD SOUP ": -n 1 bitgrid-mpi " SOUP "--max-memory 100K", 2), 1,
                      "rank 2: each rank's share of the board needs");
    expect_error_line(run_shell(SPREAD SOUP ": -n 1 bitgrid-mpi " SOUP "--wrong", 1), 2,
                      "no option --wrong");
    results_of("bitgrid " SOUP "-g 0 -o b.bgs");
    expect_error_line(run_shell("head -c -8 b.bgs >cut.bgs; " SPREAD "run cut.bgs", 2), 1,
                      "ends early");
    damage_file("b.bgs");
    for (int ranks = 1; ranks <= 3; ranks++)
        expect_error_line(run_shell(SPREAD "run b.bgs", ranks), 1,
                          "b.bgs: the snapshot is damaged");
}

/* 8 MiB of cells: too much for one process that may use 6, but not for each of three. */
static void no_rank_holds_the_whole_board(void **state)
{
    (void)state;
#define LARGE "run --size 8192 --density 0.4 -g 2 --threads 1 --max-memory 6M -o b.bgs"
    expect_error_line(run_shell("bitgrid " LARGE), 1, "memory");
    expect_contains(results_of(SPREAD LARGE, 3), "population");
}

static void bench_counts_the_ranks(void **state)
{
    (void)state;
#define BENCH "bench --size 256x100 -g 8 --repeat 1 --threads 1 --json"
    const json_t *alone =
        json_array_get(json_object_get(parse_json(results_of("bitgrid " BENCH)), "rows"), 0);
    const json_t *row =
        json_array_get(json_object_get(parse_json(results_of(SPREAD BENCH, 2)), "rows"), 0);
    expect_fields(row, text_of("{'ranks': 2, 'threads': 1, 'height': 100, 'digest': '%s'}",
                               text_field(alone, "digest")));
    expect_contains(results_of(SPREAD BENCH " --weak", 3), "\"height\": 300");
}

static void a_rank_that_is_bound_to_one_processor_warns(void **state)
{
    (void)state;
    if (run_shell("[ $(nproc) -gt 1 ]").status != 0)
        skip();
#define BOUND                                                                                      \
    MPIRUN " 1 sh -c 'exec taskset -c $(taskset -cp $$ | grep -o [0-9]*$) bitgrid-mpi run glider " \
           "--size 9 --threads %d'"
    expect_contains(run_shell(BOUND, 2).err, "--bind-to none");
    expect_contains(text_output(run_shell(BOUND, 1)), "population");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_rank_count_gives_the_same_board),
        TEST(files_go_in_and_out),
        TEST(a_snapshot_may_have_any_name),
        TEST(a_rank_need_not_share_the_snapshot),
        TEST(a_picture_is_the_same),
        TEST(a_checkpoint_moves_between_rank_counts),
        TEST(signals_stop_every_rank),
        TEST(what_cannot_be_spread_is_refused_by_name),
        TEST(a_failure_on_one_rank_is_one_message),
        TEST(no_rank_holds_the_whole_board),
        TEST(bench_counts_the_ranks),
        TEST(a_rank_that_is_bound_to_one_processor_warns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
