#include "rule/topology.h"
#include "support/test.h"

static const char *canonical(const char *text)
{
    bg_topology topology = {0};
    bg_error error;
    expect_ok(bg_topology_parse(text, &topology, &error), &error);
    return text_of("%s", bg_topology_format(&topology).text);
}

static void every_surface_is_read_and_written_canonically(void **state)
{
    (void)state;
    static const char *const spellings[][2] = {
        {"P30,20", "P30,20"},
        {"t30,20", "T30,20"},
        {"T30", "T30,30"},
        {" T 30 , 20 ", "T30,20"},
        {"T0,20", "T0,20"},
        {"P30,0", "P30,0"},
        {"T0,0", ""},
        {"T30+5,20", "T30+5,20"},
        {"T30,20-2", "T30,20-2"},
        {"T30+35,20", "T30+5,20"},
        {"K30*,20", "K30*,20"},
        {"K30,20", "K30,20*"},
        {"K30*+3,20", "K30*+1,20"},
        {"K31*+1,20", "K31*,20"},
        {"K30,20*+1", "K30,20*+1"},
        {"C30,20", "C30,20"},
        {"s30", "S30"},
        {"P2000000000,1", "P2000000000,1"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_string_equal(canonical(spellings[i][0]), spellings[i][1]);
        if (*spellings[i][1])
            assert_string_equal(canonical(spellings[i][1]), spellings[i][1]);
    }
}

static void impossible_boards_are_refused_with_the_reason(void **state)
{
    (void)state;
    static const char *const wrong[][2] = {
        {"", "must start with"},
        {"Q30,20", "must start with"},
        {"T", "write its size"},
        {"T30x20", "write its size"},
        {"T-30,20", "write its size"},
        {"T3,2,1", "write its size"},
        {"S30,30", "one side"},
        {"T2000000001,1", "at most"},
        {"T18446744073709551617,1", "bad board"},
        {"K0,20", "infinite"},
        {"T0,20+1", "infinite"},
        {"T30*,20", "only a Klein bottle"},
        {"K30*,20*", "one twisted side"},
        {"P30+1,20", "can have a shift"},
        {"T30+1,20+1", "only one side"},
        {"K30*,20+1", "on its twisted side"},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        bg_topology topology;
        bg_error error;
        expect_failure(bg_topology_parse(wrong[i][0], &topology, &error), &error, BG_ERROR_ARGUMENT,
                       wrong[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_surface_is_read_and_written_canonically),
        TEST(impossible_boards_are_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
