/* The sizes of caches, read from a mock of the kernel's folder. */
#include "base/machine.h"
#include "support/files.h"

static void describe_cache(int index, int level, const char *type, const char *size)
{
    write_file(text_of("cache/index%d/level", index), text_of("%d\n", level));
    write_file(text_of("cache/index%d/type", index), text_of("%s\n", type));
    if (size)
        write_file(text_of("cache/index%d/size", index), text_of("%s\n", size));
}

static void each_level_has_the_size_of_its_data_cache(void **state)
{
    (void)state;
    describe_cache(0, 1, "Instruction", "32K");
    describe_cache(1, 1, "Data", "48K");
    describe_cache(2, 2, "Unified", "1280K");
    describe_cache(3, 3, "Unified", "32768K");
    assert_int_equal(bg_read_cache_bytes("cache", 1), 48 << 10);
    assert_int_equal(bg_read_cache_bytes("cache", 2), 1280 << 10);
    assert_int_equal(bg_read_cache_bytes("cache", 3), 32 << 20);
}

static void what_the_kernel_does_not_tell_is_unknown(void **state)
{
    (void)state;
    assert_int_equal(bg_read_cache_bytes("cache", 1), 0);
    describe_cache(0, 1, "Data", NULL);
    assert_int_equal(bg_read_cache_bytes("cache", 1), 0);
    assert_int_equal(bg_read_cache_bytes("cache", 3), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_level_has_the_size_of_its_data_cache),
        TEST(what_the_kernel_does_not_tell_is_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
