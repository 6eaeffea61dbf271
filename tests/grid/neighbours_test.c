/* bg_count_neighbours against a plain count. */
#include "support/awkward.h"
#include "support/worlds.h"

#include <stdlib.h>

static unsigned count_plainly(const model *cells, uint64_t x, uint64_t y, bool wrap)
{
    const uint64_t width = cells->area.width, height = cells->area.height;
    unsigned count = 0;
    for (uint64_t i = 0; i < 9; i++) {
        const uint64_t column = x + i % 3 - 1, row = y + i / 3 - 1;
        if (i != 4 && (wrap || (column < width && row < height)))
            count += *model_cell(cells, (column + width) % width, (row + height) % height);
    }
    return count;
}

/* The rows are further apart than they need be, and every bit between them is set. */
static void expect_counts(rng *random, uint64_t width, uint64_t height, bool wrap,
                          bg_runtime runtime)
{
    model *cells = new_model(width, height, MODEL_LIFE, wrap);
    model_scatter(cells, random, (unsigned)rng_between(random, 20, 95));
    const size_t stride = model_stride(cells) + 1;
    uint64_t *words = keep(calloc(stride * height, sizeof *words), free);
    uint8_t *counts = keep(malloc(width * height), free);
    for (uint64_t y = 0; y < height; y++)
        for (uint64_t x = 0; x < 64 * stride; x++)
            words[y * stride + x / 64] |= (uint64_t)(x >= width || *model_cell(cells, x, y))
                                          << x % 64;
    bg_error error;
    expect_ok(bg_count_neighbours(words, stride, width, height, wrap, &runtime, counts, &error),
              &error);
    for (uint64_t y = 0; y < height; y++)
        for (uint64_t x = 0; x < width; x++)
            assert_int_equal(counts[y * width + x], count_plainly(cells, x, y, wrap));
}

static void awkward_sizes_count_plainly(void **state)
{
    (void)state;
    rng random = {1};
    for (bg_isa isa = BG_ISA_AUTO; next_isa(&isa);)
        for (uint64_t i = 0; i < 200; i++)
            expect_counts(&random, awkward_length(&random), 1 + i % 5, i % 2,
                          SIZED(bg_runtime, .isa = isa));
}

static void threads_meet_without_a_seam(void **state)
{
    (void)state;
    rng random = {2};
    expect_counts(&random, 1025, 1001, false, SIZED(bg_runtime, .threads = 3));
    expect_counts(&random, 1023, 1001, true, SIZED(bg_runtime, .threads = 3));
}

static void a_short_stride_is_refused(void **state)
{
    (void)state;
    const uint64_t words[2] = {0};
    uint8_t counts[65];
    bg_error error;
    expect_failure(bg_count_neighbours(words, 1, 65, 1, false, NULL, counts, &error), &error,
                   BG_ERROR_ARGUMENT, "stride");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(awkward_sizes_count_plainly),
        TEST(threads_meet_without_a_seam),
        TEST(a_short_stride_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
