#include "support/loading.h"

bg_world *small_world_from(const char *text)
{
    return world_from_text(text, &SIZED(bg_world_options, .width = 20, .height = 10));
}

void save_world(bg_world *world, const char *path)
{
    bg_error error;
    expect_ok(bg_world_save(world, path, NULL, &error), &error);
}

void expect_same_summary(bg_world *world, bg_world *expected)
{
    const bg_world_summary found = summary_of(world), wanted = summary_of(expected);
    assert_int_equal(found.population, wanted.population);
    assert_memory_equal(&found.bounding_box, &wanted.bounding_box, sizeof(bg_rect));
    assert_int_equal(found.digest, wanted.digest);
}

void expect_file_fault(const char *path, const bg_world_options *options, fault expected)
{
    bg_world *world = NULL;
    bg_error error;
    const bg_status status =
        bg_world_load(&SIZED(bg_pattern, .name = path), options,
                      &SIZED(bg_runtime, .max_memory = 64 << 20), &world, &error);
    expect_failure(status, &error, expected.status, expected.cause);
    expect_contains(error.message, expected.line
                                       ? text_of("%s:%ju: ", path, (uintmax_t)expected.line)
                                       : text_of("%s: ", path));
    assert_null(world);
}

void expect_faults(const fault *faults, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_file("in", faults[i].text);
        expect_file_fault("in", NULL, faults[i]);
    }
}
