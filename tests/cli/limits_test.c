/* Passing a limit of docs/limits.md is refused in one line, before the work and under a cap on
 * memory, and leaves no file. */
#include "support/program.h"

#define BOSCO "R5,C0,M1,S34..58,B34..45,NM"

typedef struct refusal {
    const char *command;
    int status;
    const char *cause;
} refusal;

static void expect_refusals(const refusal *refusals, size_t count)
{
    for (const refusal *one = refusals; one < refusals + count; one++) {
        expect_error_line(run_shell(CAP "mkdir -p out; cd out; bitgrid %s", one->command),
                          one->status, one->cause);
        assert_string_equal(text_output(run_shell("ls -A out")), "");
    }
}

static void the_limits_of_runs_are_named(void **state)
{
    (void)state;
    static const refusal refusals[] = {
        {"run glider --rule '" BOSCO ":K64*,64' -o a.rle", 1, "not on ':K64*,64'"},
        {"run glider --rule " BOSCO ":T64+1,64 -o a.rle", 1, "torus without a shift"},
        {"run --rule Bosco --size 2e9 --density 0.5 -o a.rle", 1, "--max-memory"},
        {"run glider --size 64 --engine hash -o a.rle", 2, "only on the unbounded plane"},
        {"run glider --rule Bosco --engine hash -o a.rle", 2, "range 5"},
        {"run glider --noise 0.1 -o a.rle", 2, "finite board"},
        {"run glider --size 64 --synchrony 1e-16 -o a.rle", 2, "1e-15"},
    };
    expect_refusals(refusals, COUNT_OF(refusals));
}

static void the_limits_of_jobs_are_named(void **state)
{
    (void)state;
    static const refusal refusals[] = {
        {"sweep --exhaustive --size 4 --rule Bosco -o a.json", 1, "range 1"},
        {"sweep --rules B3/S23..B2-a34-a/S1c234 --sample 4194305 -o a.csv", 2, "4,194,304 rules"},
        {"sweep --rule Bosco --size 1e6 -o a.csv", 1, "--max-memory"},
        {"measure --runs 4294967296 -o a.csv", 2, "4,294,967,295"},
        {"measure --runs 4294967295 --density 0:1:0.00002 --size 8,9 -o a.csv", 2, "2^48"},
        {"measure -g 281474976710657 -o a.csv", 2, "281,474,976,710,656"},
        {"measure -g 2^40 --at every:1 -o a.csv", 1, "--max-memory"},
        {"measure --density 0:1:0.0001 -g 1e5 --at every:1 --max-memory 99M", 1, "fewer gen"},
        {"measure --size 2e6 --pattern glider -o a.csv", 1, "--max-memory"},
        {"measure --noise 1e-16 -o a.csv", 2, "1e-15"},
        {"census --rule Bosco -o a.json --checkpoint a.kept", 2, "range 1"},
        {"identify --box 4294967296x4294967296 -o a.csv", 2, "40 cells"},
        {"identify glider --rule B3/S23:T64,0", 1, "a finite torus or a finite plane"},
        {"identify glider --rule " BOSCO ":T64,64", 1, "beyond range 1"},
    };
    expect_refusals(refusals, COUNT_OF(refusals));
}

static void the_limits_of_minesweeper_are_named(void **state)
{
    (void)state;
    static const refusal refusals[] = {
        {"mines judge ../digits.txt", 1, "1000 digits"},
        {"mines solve --size 2049x2048 --mines 10 -o a.txt", 1, "4194304 cells"},
        {"mines sweep --size 9,2049x2048 -o a.csv", 1, "4194304 cells"},
        {"mines sweep --count 4294967296 -o a.csv", 2, "4,294,967,295"},
        {"mines sweep --count 4294967295 --size 9,10 --density 0:0.5:0.00001 -o a.csv", 2, "2^48"},
        {"mines generate --size 2x2 --mines 1 --no-guess --repair -o a.txt", 1, "all repairs"},
        {"spec mines --make-tests tests --count 1000", 2, "999"},
    };
    text_output(run_shell("printf '1 %%01001d bx xx 1 0 1' 2 >digits.txt"));
    expect_refusals(refusals, COUNT_OF(refusals));
}

static void the_limits_of_pictures_are_named(void **state)
{
    (void)state;
    static const refusal refusals[] = {
        {"run glider --region 0,0,65536,1 --scale 1 -o a.png", 1, "too large for a PNG"},
        {"run glider --region 0,0,16385,16384 --scale 1 -o a.png", 1, "too large for a PNG"},
        {"run glider --region 0,0,4097,4096 --scale 1 -o a.gif", 1, "too large for a GIF"},
        {"mines show ../board.txt --scale 250 -o a.png", 1, "pixels is too large"},
        {"mines show ../board.txt --scale 200 -o a.png", 1, "pixels is too large"},
        {"mines show ../board.txt --scale 30 -o a.gif", 1, "pixels is too large"},
    };
    if (!BITGRID_HAS_PNG)
        skip();
    if (!BITGRID_HAS_GIF)
        skip();
    text_output(run_shell("bitgrid mines generate --size 300 --mines 10 -o board.txt"));
    expect_refusals(refusals, COUNT_OF(refusals));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_limits_of_runs_are_named),
        TEST(the_limits_of_jobs_are_named),
        TEST(the_limits_of_minesweeper_are_named),
        TEST(the_limits_of_pictures_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
