/* Whole numbers as people type them. */
#include "base/count_text.h"
#include "support/files.h"

static bg_count_scan scan(const char *text, uint64_t *count)
{
    return bg_scan_count(&text, count);
}

static void an_exponent_may_undo_any_number_of_zeros(void **state)
{
    (void)state;
    const char *zeros = repeated("0", 999);
    uint64_t count;
    assert_int_equal(scan(text_of("0.%s1e1005", zeros), &count), BG_COUNT_SCANNED);
    assert_int_equal(count, 100000);
    assert_int_equal(scan(text_of("100000%se-1002", zeros), &count), BG_COUNT_SCANNED);
    assert_int_equal(count, 100);
    assert_int_equal(scan(text_of("0.%s1e9999", zeros), &count), BG_COUNT_TOO_LARGE);
    assert_int_equal(scan(text_of("10%se-9999", zeros), &count), BG_COUNT_MALFORMED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(an_exponent_may_undo_any_number_of_zeros)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
