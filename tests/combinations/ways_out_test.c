/* Doing what a refusal says must work. */
#include "support/program.h"

#include <string.h>

static void the_advice_for_a_board_works(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"run bosco --rule Bosco:K90*,90", "use one of those", "run bosco --rule Bosco:T90,90"},
        {"run glider --noise 0.1", "give a size", "run glider --noise 0.1 --size 9"},
        {"run glider --rule Life:T9,0 --noise 0.1", "give the rule a suffix with no side of 0",
         "run glider --rule Life:T9,9 --noise 0.1"},
        {"run glider --rule 23/03/3:P0,9", "give the rule a suffix with no side of 0",
         "run glider --rule 23/03/3:P9,9"},
        {"run glider --rule Life:T0,9 --engine dense", "give the rule a suffix with no side of 0",
         "run glider --rule Life:T9,9 --engine dense"},
        {"sweep --rule Life:T9,9", "leave the suffix out", "sweep --rule Life --runs 1"},
        {"measure --rule Life:S9", "leave the suffix out", "measure --rule Life --runs 1"},
        {"sweep --rules B3/S2:T9,9..B3/S23", "leave the suffix out",
         "sweep --rules B3/S2..B3/S23 --runs 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const outcome refused = run_shell("set -f; bitgrid %s", cases[i][0]);
        expect_error_line(refused, refused.status == 1 ? 1 : 2, text_of("; %s", cases[i][1]));
        expect_status(run_shell("bitgrid %s", cases[i][2]), 0);
    }
}

/* An .mcl file holds dying cells, but not this board. */
static void every_format_that_is_advised_works(void **state)
{
    (void)state;
    const char *run = "bitgrid run glider --rule 23/3/3:C9,9 -o out";
    static const char *const refused[] = {".cells", ".lif", ".pbm", ".mcl"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        const outcome refusal = run_shell("%s%s", run, refused[i]);
        expect_error_line(refusal, 2, " .rle");
        for (const char *at = strchr(refusal.err, ';'); (at = strchr(at + 1, '.'));)
            expect_status(run_shell("%s%.*s", run, (int)strcspn(at, " ,\n"), at), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_advice_for_a_board_works),
                                       TEST(every_format_that_is_advised_works)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
