/* The program on the first 64-bit Opteron, where any instruction newer than SSE2 would trap. */
#include "support/program.h"

#define EMULATED "'%s' -cpu Opteron_G1,-pni \"$(command -v bitgrid)\" "
#define BOARD "run --size 700x90 --density 0.37 -g 40 --json"

static const char *qemu;

static void gives_the_same_board_with_sse2(void **state)
{
    (void)state;
    const json_t *native = json_output(run_shell("bitgrid " BOARD " -o native.rle"));
    const outcome run = run_shell(EMULATED BOARD " -o old.rle", qemu);
    expect_status(run, 0);
    const json_t *old = parse_json(run.out);
    assert_string_equal(text_field(old, "isa"), "sse2");
    assert_string_equal(text_field(old, "digest"), text_field(native, "digest"));
    assert_string_equal(read_file("old.rle"), read_file("native.rle"));
}

static void refuses_avx2_by_name(void **state)
{
    (void)state;
    const outcome run = run_shell(EMULATED BOARD " --isa avx2", qemu);
    expect_status(run, 1);
    expect_contains(run.err, "cannot run avx2; the widest that it has is sse2");
}

int main(int argc, char **argv)
{
    qemu = argc > 1 ? argv[1] : "qemu-x86_64";
    const struct CMUnitTest tests[] = {
        TEST(gives_the_same_board_with_sse2),
        TEST(refuses_avx2_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
