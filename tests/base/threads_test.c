/* When the system has fewer threads to give than were asked for. */
#include "base/threads.h"
#include "support/long_jobs.h"
#include "support/program.h"
#include "support/worlds.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns 0 on failure, since it also runs where cmocka cannot. */
static uint64_t threads_that_step(uint32_t asked)
{
    const bg_world_options options =
        SIZED(bg_world_options, .width = 8192, .height = 4096, .engine = BG_ENGINE_DENSE);
    bg_world *world;
    bg_world_info info = SIZED(bg_world_info, .threads = 0);
    if (bg_world_create(&options, &SIZED(bg_runtime, .threads = asked), &world, NULL) != BG_OK)
        return 0;
    if (bg_world_step(world, 2, NULL) == BG_OK)
        bg_world_describe(world, &info);
    bg_world_free(world);
    return info.threads;
}

/* It must come first: OpenMP does not survive a fork once it has started threads. */
static void a_limit_on_processes_means_fewer_threads(void **state)
{
    (void)state;
    enum { LIMIT = 20, NOBODY = 65534, CANNOT_TEST = 200 };
    const pid_t child = fork();
    if (child == 0) {
        /* The limit does not bind root. */
        if ((getuid() == 0 && setuid(NOBODY) != 0) ||
            setrlimit(RLIMIT_NPROC, &(struct rlimit){LIMIT, LIMIT}) != 0)
            _exit(CANNOT_TEST);
        _exit(100 + (int)threads_that_step(64));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (WEXITSTATUS(status) == CANNOT_TEST)
        skip();
    assert_in_range(WEXITSTATUS(status), 101, 100 + LIMIT);
}

static const char *const runs[] = {
    "run --size 8192x4096 --density 0.4 -g 3 --engine dense",
    "run --size 4096 --density 0.4 -g 2 --engine tiles",
};

static void expect_threads(const char *setting, int64_t fewest, int64_t most)
{
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const json_t *alone = json_output(run_shell("bitgrid %s --json --threads 1", runs[i]));
        const json_t *many =
            json_output(run_shell("%s bitgrid %s --json --threads 64", setting, runs[i]));
        assert_string_equal(text_field(many, "digest"), text_field(alone, "digest"));
        assert_in_range(integer_field(many, "threads"), fewest, most);
    }
}

static void stacks_that_do_not_fit_mean_fewer_threads(void **state)
{
    (void)state;
#ifdef SANITIZED
    skip(); /* The sanitizer needs address space of its own. */
#endif
    expect_threads("ulimit -s 8192; ulimit -v 500000;", 2, 31);
    expect_threads("ulimit -s 8192; ulimit -d 200000;", 2, 13);
    expect_threads("ulimit -v 500000; OMP_STACKSIZE='100 m'", 2, 3);
    expect_threads("ulimit -v 500000; GOMP_STACKSIZE=600000", 1, 1);
    expect_threads("OMP_STACKSIZE=1000000G", 1, 1);
}

static void every_other_parallel_region_fits_too(void **state)
{
    (void)state;
#ifdef SANITIZED
    skip();
#endif
    static const char *const commands[] = {
        "bitgrid run --size 1024 --density 0.4 -g 0 -o m.npy >/dev/null; "
        "bitgrid spec neighbours m.npy --threads $n | cksum",
        "(echo 40000; yes '2\nb x\nx x\n1\n1 1' | head -200000) >games; "
        "bitgrid mines judge games --threads $n | cksum",
        "bitgrid bench --size 4096 -g 1 --repeat 1 --threads $n --csv -q | cut -d, -f14",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_string_equal(
            text_output(
                run_shell("export n=64 OMP_STACKSIZE=300M; ulimit -v 500000; %s", commands[i])),
            text_output(run_shell("n=1; %s", commands[i])));
}

static void the_threads_of_a_job_fit_too(void **state)
{
    (void)state;
#ifdef SANITIZED
    skip();
#endif
    static const char *const jobs[] = {"sweep --size 16,300 --runs 100 -g 50",
                                       "census --soups 200 --json", "mines solve --count 500 --csv",
                                       "mines generate --count 500"};
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        expect_same_results(
            results_of("bitgrid %s --threads 1", jobs[i]),
            results_of("ulimit -s 8192; ulimit -v 500000; bitgrid %s --threads 64", jobs[i]));
}

static void the_threads_that_ran_are_reported(void **state)
{
    (void)state;
    expect_threads("OMP_THREAD_LIMIT=1", 1, 1);
    expect_threads("OMP_THREAD_LIMIT=3", 3, 3);
    expect_threads("OMP_MAX_ACTIVE_LEVELS=0", 1, 1);
    expect_threads("OMP_DYNAMIC=true", 1, omp_get_num_procs());
    const json_t *report = json_output(run_shell(
        "OMP_THREAD_LIMIT=1 bitgrid bench --size 2048 -g 1 --repeat 1 --threads 2 --json"));
    expect_fields(json_array_get(json_object_get(report, "rows"), 0),
                  "{'threads': 1, 'threads_used': 1, 'threads_asked': 2}");
}

static void a_call_from_a_parallel_region_has_one_thread(void **state)
{
    (void)state;
    uint64_t inside = 0;
    omp_set_max_active_levels(1);
#pragma omp parallel num_threads(2) reduction(+ : inside)
    inside += threads_that_step(4) + bg_plan_threads(4, 4);
    assert_int_equal(inside, 4);
    assert_int_equal(threads_that_step(4), 4);
}

static void a_quota_lowers_only_a_default_that_nobody_has_set(void **state)
{
    (void)state;
    const int processors = omp_get_num_procs();
    unsetenv("OMP_NUM_THREADS");
    omp_set_num_threads(processors);
    assert_int_equal(bg_default_threads(UINT64_MAX), processors);
    assert_int_equal(bg_default_threads(1), 1);
    setenv("OMP_NUM_THREADS", text_of("%d", processors), 1);
    assert_int_equal(bg_default_threads(1), processors);
    unsetenv("OMP_NUM_THREADS");
    omp_set_num_threads(processors + 1);
    assert_int_equal(bg_default_threads(1), processors + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_limit_on_processes_means_fewer_threads),
        TEST(stacks_that_do_not_fit_mean_fewer_threads),
        TEST(every_other_parallel_region_fits_too),
        TEST(the_threads_of_a_job_fit_too),
        TEST(the_threads_that_ran_are_reported),
        TEST(a_call_from_a_parallel_region_has_one_thread),
        TEST(a_quota_lowers_only_a_default_that_nobody_has_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
