/* Limits of control groups, read from mock folders. */
#include "base/cgroup.h"
#include "support/files.h"

#include <math.h>

static uint64_t room(void)
{
    return bg_cgroup_memory("membership", "groups");
}

static void no_group_or_no_limit_leaves_all_memory(void **state)
{
    (void)state;
    assert_int_equal(room(), UINT64_MAX);
    write_file("membership", "0::/job\n");
    write_file("groups/job/memory.max", "max\n");
    write_file("groups/job/memory.current", "300\n");
    assert_int_equal(room(), UINT64_MAX);
}

static void usage_counts_but_cached_files_do_not(void **state)
{
    (void)state;
    write_file("membership", "0::/job\n");
    write_file("groups/job/memory.max", "1000\n");
    write_file("groups/job/memory.current", "300\n");
    assert_int_equal(room(), 700);
    write_file("groups/job/memory.stat", "anon 180\ninactive_file 100\nactive_file 20\n");
    assert_int_equal(room(), 820);
}

static void the_tightest_ancestor_binds(void **state)
{
    (void)state;
    write_file("membership", "0::/batch/job/step\n");
    write_file("groups/batch/job/step/memory.max", "900\n");
    write_file("groups/batch/job/memory.max", "max\n");
    write_file("groups/batch/memory.max", "500\n");
    assert_int_equal(room(), 500);
}

static void a_container_has_its_limit_at_the_root(void **state)
{
    (void)state;
    write_file("membership", "0::/\n");
    write_file("groups/memory.max", "8589934592\n");
    assert_int_equal(room(), UINT64_C(8589934592));
}

static void a_group_over_its_limit_has_no_room(void **state)
{
    (void)state;
    write_file("membership", "0::/job\n");
    write_file("groups/job/memory.max", "1000\n");
    write_file("groups/job/memory.current", "1200\n");
    assert_int_equal(room(), 0);
}

static void version_1_has_its_own_names(void **state)
{
    (void)state;
    write_file("membership", "5:cpu,cpuacct:/other\n4:memory:/job\n0::/\n");
    write_file("groups/memory/other/memory.limit_in_bytes", "1\n");
    write_file("groups/memory/job/memory.limit_in_bytes", "1000\n");
    write_file("groups/memory/job/memory.usage_in_bytes", "300\n");
    write_file("groups/memory/job/memory.stat", "inactive_file 7\ntotal_inactive_file 50\n");
    assert_int_equal(room(), 750);
}

static uint64_t processors(void)
{
    return bg_cgroup_processors("membership", "groups");
}

static void the_tightest_quota_is_rounded_up_to_processors(void **state)
{
    (void)state;
    write_file("membership", "0::/pod/job\n");
    write_file("groups/pod/job/cpu.max", "max 100000\n");
    assert_int_equal(processors(), UINT64_MAX);
    write_file("groups/pod/job/cpu.max", "400000 50000\n");
    assert_int_equal(processors(), 8);
    write_file("groups/pod/cpu.max", "250000 100000\n");
    assert_int_equal(processors(), 3);
    write_file("groups/cpu.max", "1000 100000\n");
    assert_int_equal(processors(), 1);
}

static void a_quota_may_be_part_of_a_processor(void **state)
{
    (void)state;
    write_file("membership", "0::/pod/job\n");
    assert_true(bg_cgroup_quota("membership", "groups") == INFINITY);
    write_file("groups/pod/job/cpu.max", "75000 100000\n");
    write_file("groups/pod/cpu.max", "25000 50000\n");
    assert_true(bg_cgroup_quota("membership", "groups") == 0.5);
}

static void version_1_lists_the_quotas_controller_among_others(void **state)
{
    (void)state;
    write_file("membership", "6:cpuset:/other\n5:cpuacct,cpu:/pod/job\n0::/\n");
    write_file("groups/cpu/other/cpu.cfs_quota_us", "1000\n");
    write_file("groups/cpu/other/cpu.cfs_period_us", "1000\n");
    write_file("groups/cpu/pod/job/cpu.cfs_quota_us", "-1\n");
    write_file("groups/cpu/pod/job/cpu.cfs_period_us", "100000\n");
    assert_int_equal(processors(), UINT64_MAX);
    write_file("groups/cpu/pod/cpu.cfs_quota_us", "200000\n");
    write_file("groups/cpu/pod/cpu.cfs_period_us", "100000\n");
    assert_int_equal(processors(), 2);
}

static void tasks_that_exist_count_against_the_limit(void **state)
{
    (void)state;
    write_file("membership", "8:pids:/old\n0::/job\n");
    write_file("groups/job/pids.max", "max\n");
    assert_int_equal(bg_cgroup_tasks("membership", "groups"), UINT64_MAX);
    write_file("groups/job/pids.max", "50\n");
    write_file("groups/job/pids.current", "8\n");
    assert_int_equal(bg_cgroup_tasks("membership", "groups"), 42);
    write_file("groups/pids/old/pids.max", "5\n");
    write_file("groups/pids/old/pids.current", "8\n");
    assert_int_equal(bg_cgroup_tasks("membership", "groups"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_group_or_no_limit_leaves_all_memory),
        TEST(usage_counts_but_cached_files_do_not),
        TEST(the_tightest_ancestor_binds),
        TEST(a_container_has_its_limit_at_the_root),
        TEST(a_group_over_its_limit_has_no_room),
        TEST(version_1_has_its_own_names),
        TEST(the_tightest_quota_is_rounded_up_to_processors),
        TEST(a_quota_may_be_part_of_a_processor),
        TEST(version_1_lists_the_quotas_controller_among_others),
        TEST(tasks_that_exist_count_against_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
