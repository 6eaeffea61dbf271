/* How `bitgrid bench` sums up and judges repeats, on given timings. */
#include "cli/bench/rounds.h"
#include "cli/bench/stopwatch.h"
#include "support/files.h"

#include <math.h>
#include <unistd.h>

enum { WORK = 1200, MOST_TIMINGS = 20 };

static const cpu_budget plenty = {.threads = 1, .cpus = 8, .quota = INFINITY};

/* One thread, which ran all the time. */
static bench_rate judge_seconds(const double *seconds, size_t count)
{
    timing repeats[MOST_TIMINGS];
    for (size_t i = 0; i < count; i++)
        repeats[i] =
            (timing){.wall = seconds[i], .thread_time = seconds[i], .cpu_time = seconds[i]};
    return judge_repeats(WORK, repeats, count, plenty);
}

/* Three repeats that agree exactly. */
static bench_rate judge_thrice(timing each, cpu_budget budget)
{
    return judge_repeats(WORK, (timing[]){each, each, each}, 3, budget);
}

/* An empty reason stands for a reliable rate. */
static void expect_reason(bench_rate rate, const char *reason)
{
    assert_string_equal(rate.reason, reason);
    assert_int_equal(rate.verdict, *reason ? UNRELIABLE : RELIABLE);
}

static void the_rate_is_the_median_between_the_extremes(void **state)
{
    (void)state;
    const bench_rate odd = judge_seconds((const double[]){4, 1, 12, 2, 3}, 5);
    assert_true(odd.median == 400 && odd.least == 100 && odd.most == 1200);
    assert_int_equal(odd.repeats, 5);
    assert_true(judge_seconds((const double[]){4, 1, 2, 3}, 4).median == 500);
    const bench_rate lone = judge_seconds((const double[]){2}, 1);
    assert_true(lone.median == 600 && lone.least == 600 && lone.most == 600);
}

static void repeats_that_disagree_are_unreliable(void **state)
{
    (void)state;
    expect_reason(judge_seconds((const double[]){1, 1.1, 0.96, 1, 1}, 5), "");
    expect_reason(judge_seconds((const double[]){1, 1, 2, 1, 1}, 5), "its repeats differ by 50%");
    expect_reason(judge_seconds((const double[]){1, 0.8, 1}, 3), "its repeats differ by 25%");
}

static void many_repeats_may_have_a_stray_one_in_ten(void **state)
{
    (void)state;
    expect_reason(judge_seconds((const double[]){1, 1, 1, 2, 1, 1, 0.5, 1, 1, 1}, 10), "");
    expect_reason(judge_seconds((const double[]){1, 1, 1, 2, 1, 1, 2, 1, 1, 1}, 10),
                  "its repeats differ by 50%");
}

static void half_a_cpu_is_unreliable_however_well_the_repeats_agree(void **state)
{
    (void)state;
    const bench_rate half = judge_thrice(
        (timing){.wall = 2, .thread_time = 2, .cpu_time = 1, .longest_wait = 1}, plenty);
    assert_true(half.cpu_share == 0.5);
    expect_reason(half, "it had 50% of its CPU time");
    expect_reason(judge_thrice((timing){.wall = 2, .thread_time = 4, .cpu_time = 3.7}, plenty), "");
}

static void spinning_threads_do_not_hide_one_that_waits(void **state)
{
    (void)state;
    const timing one_of_64 = {.wall = 1, .thread_time = 64, .cpu_time = 63.5, .longest_wait = 0.5};
    expect_reason(judge_thrice(one_of_64, (cpu_budget){64, 64, INFINITY}),
                  "a thread waited for a CPU for 50% of the time");
}

static void stolen_time_counts_once_it_is_more_than_a_tick(void **state)
{
    (void)state;
    timing each = {.wall = 1, .thread_time = 1, .cpu_time = 1, .machine_busy = 1};
    each.machine_stolen = 0.05;
    expect_reason(judge_thrice(each, plenty), "");
    each.machine_stolen = 0.3;
    expect_reason(judge_thrice(each, plenty), "the host took 30% of the time");
    each.machine_busy = each.machine_stolen = 0.01;
    expect_reason(judge_thrice(each, plenty), "");
}

static void threads_beyond_the_cpus_or_the_quota_are_unreliable(void **state)
{
    (void)state;
    timing each = {.wall = 1, .thread_time = 4, .cpu_time = 4};
    expect_reason(judge_thrice(each, (cpu_budget){4, 4, 4}), "");
    expect_reason(judge_thrice(each, (cpu_budget){4, 8, 2.5}),
                  "it needs 4 CPUs, and the quota is 2.5");
    each.cpu_time = 2;
    expect_reason(judge_thrice(each, (cpu_budget){4, 2, INFINITY}),
                  "4 threads share 2 CPUs; it had 50% of its CPU time");
}

static void stolen_time_is_the_eighth_figure_of_all_cpus(void **state)
{
    (void)state;
    write_file("stat", "cpu  100 20 30 9000 500 4 6 40 70 0\ncpu0 1 1 1 1 1 1 1 1 1 1\n");
    const double ticks = (double)sysconf(_SC_CLK_TCK);
    assert_float_equal(read_machine_times("stat").busy * ticks, 200, 1e-3);
    assert_float_equal(read_machine_times("stat").stolen * ticks, 40, 1e-3);
    assert_true(read_machine_times("absent").busy == 0);
}

static void rows_with_the_same_processors_share_their_highest_ceiling(void **state)
{
    (void)state;
    bench_row rows[] = {
        {.isa = "avx2", .threads = 1, .ranks = 1, .ceiling = 86},
        {.isa = "avx2", .threads = 2, .ranks = 1, .ceiling = 300},
        {.isa = "avx2", .threads = 1, .ranks = 1, .ceiling = 159},
        {.isa = "sse2", .threads = 1, .ranks = 1, .ceiling = 80},
        {.isa = "avx2", .threads = 1, .ranks = 4, .ceiling = 600},
        {.isa = "avx2", .threads = 1, .ranks = 1, .ceiling = 139},
    };
    const double expected[] = {159, 300, 159, 80, 600, 159};
    unify_ceilings(rows, COUNT_OF(rows));
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_true(rows[i].ceiling == expected[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_rate_is_the_median_between_the_extremes),
        TEST(repeats_that_disagree_are_unreliable),
        TEST(many_repeats_may_have_a_stray_one_in_ten),
        TEST(half_a_cpu_is_unreliable_however_well_the_repeats_agree),
        TEST(spinning_threads_do_not_hide_one_that_waits),
        TEST(stolen_time_counts_once_it_is_more_than_a_tick),
        TEST(threads_beyond_the_cpus_or_the_quota_are_unreliable),
        TEST(stolen_time_is_the_eighth_figure_of_all_cpus),
        TEST(rows_with_the_same_processors_share_their_highest_ceiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
