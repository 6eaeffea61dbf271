#include "base/philox.h"
#include "support/test.h"

/* The known answers that Random123 publishes for philox4x32 with 10 rounds. */
static void gives_the_published_answers(void **state)
{
    (void)state;
    static const struct {
        uint64_t key;
        bg_philox_block counter, answer;
    } known[] = {
        {0, {{0, 0, 0, 0}}, {{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}}},
        {UINT64_MAX,
         {{UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX}},
         {{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}}},
        {0x299f31d0a4093822,
         {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}},
         {{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}}},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        const bg_philox_block drawn = bg_philox(known[i].key, known[i].counter);
        assert_memory_equal(&drawn, &known[i].answer, sizeof drawn);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(gives_the_published_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
