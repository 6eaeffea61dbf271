/* A small world asks the system nothing about memory, and keeps to the limits all the same. */
#include "base/machine.h"
#include "support/worlds.h"

#include <bitgrid/world.h>

#include <stdlib.h>
#include <sys/resource.h>

static uint64_t system_number(const char *path, const char *key)
{
    char text[64];
    if (!bg_read_system_field(path, key, text, sizeof text))
        skip();
    return strtoull(text, NULL, 10);
}

static uint64_t reads_in_making(uint64_t side)
{
    const bg_world_options options = SIZED(bg_world_options, .width = side, .height = side);
    const bg_random_fill fill = SIZED(bg_random_fill, .density = 0.4, .width = 32, .height = 32);
    const uint64_t before = system_number("/proc/self/io", "syscr");
    const uint64_t start = system_number("/proc/self/io", "syscr");
    bg_world *world;
    bg_error error;
    expect_ok(bg_world_create_random(&fill, &options, NULL, &world, &error), &error);
    expect_ok(bg_world_step(world, 10, &error), &error);
    bg_world_free(world);
    return system_number("/proc/self/io", "syscr") - start - (start - before);
}

static void only_a_large_world_reads_system_files(void **state)
{
    (void)state;
    bg_cache_bytes(1); /* The sizes of the caches are read once in a process. */
    assert_int_equal(reads_in_making(32), 0);
    assert_int_equal(reads_in_making(0), 0);
    assert_true(reads_in_making(8192) > 0);
}

static void a_given_limit_holds_for_the_smallest_world(void **state)
{
    (void)state;
    for (uint64_t side = 0; side <= 32; side += 32) {
        bg_world *world;
        bg_error error;
        assert_int_equal(bg_world_create(&SIZED(bg_world_options, .width = side, .height = side),
                                         &SIZED(bg_runtime, .max_memory = 100), &world, &error),
                         BG_ERROR_MEMORY);
        assert_int_equal(error.reason, BG_REASON_MEMORY_LIMIT);
    }
}

/* The reason shows that the library refused by itself, before an allocation failed. */
static void the_default_limit_follows_ulimit(void **state)
{
    (void)state;
#ifdef SANITIZED
    skip(); /* The sanitizer needs address space of its own. */
#endif
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_AS, &before), 0);
    const struct rlimit tight = {1024 * system_number("/proc/self/status", "VmSize") + (64 << 20),
                                 before.rlim_max};
    assert_int_equal(setrlimit(RLIMIT_AS, &tight), 0);
    const bg_random_fill fill =
        SIZED(bg_random_fill, .density = 0.4, .width = 30000, .height = 30000);
    const bg_world_options dense =
        SIZED(bg_world_options, .width = 30000, .height = 30000, .engine = BG_ENGINE_DENSE);
    bg_world *world;
    bg_error errors[2] = {{0}};
    bg_world_create_random(&fill, NULL, NULL, &world, &errors[0]);
    bg_world_create(&dense, NULL, &world, &errors[1]);
    setrlimit(RLIMIT_AS, &before);
    assert_int_equal(errors[0].reason, BG_REASON_MEMORY_LIMIT);
    assert_int_equal(errors[1].reason, BG_REASON_MEMORY_LIMIT);
}

static void a_small_world_looks_for_its_limit_once_it_has_grown(void **state)
{
    (void)state;
    bg_world *world;
    bg_error error;
    expect_ok(bg_world_create(NULL, NULL, &world, &error), &error);
    uint64_t reads[3];
    for (int64_t stage = 0, cells = 0; stage < 3; stage++) {
        const uint64_t before = system_number("/proc/self/io", "syscr"), one = 1;
        for (; cells < 1000 + 20000 * stage; cells++)
            expect_ok(bg_world_add_cells(world, &(bg_rect){100 * cells, 0, 1, 1}, &one, 1, &error),
                      &error);
        reads[stage] = system_number("/proc/self/io", "syscr") - before;
    }
    bg_world_free(world);
    assert_true(reads[1] > reads[0]);
    assert_int_equal(reads[2], reads[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(only_a_large_world_reads_system_files),
        TEST(a_given_limit_holds_for_the_smallest_world),
        TEST(the_default_limit_follows_ulimit),
        TEST(a_small_world_looks_for_its_limit_once_it_has_grown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
