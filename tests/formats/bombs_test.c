/* Small files that describe a great deal. */
#include "support/loading.h"
#include "support/program.h"

#define TOO_MUCH "the pattern needs more than the 64 MiB"

/* The engine would refuse these too, but in other words, and only once the memory is full. */
static void long_runs_are_measured_before_any_is_stored(void **state)
{
    (void)state;
    const fault faults[] = {
        {"x = 0, y = 0\no$\n999999999999o!", BG_ERROR_MEMORY, 3, TOO_MUCH},
        {text_of("x = 0, y = 0\n%s!", repeated("100000o32$", 1000)), BG_ERROR_MEMORY, 2, TOO_MUCH},
        {text_of("x = 0, y = 0\n%s!", repeated("100000ob", 1000)), BG_ERROR_MEMORY, 2, TOO_MUCH},
    };
    expect_faults(faults, COUNT_OF(faults));
}

static void rows_that_share_their_blocks_count_once(void **state)
{
    (void)state;
    write_file("slab.rle", text_of("x = 0, y = 0\n%so!", repeated("320000o$", 32)));
    expect_fields(json_output(run_shell("bitgrid run slab.rle -g 0 --max-memory 64M --json")),
                  "{'population': 10240001, 'bbox': [0, 0, 320000, 33]}");
}

static void a_large_gzipped_pattern_is_measured_before_it_is_stored(void **state)
{
    (void)state;
    text_output(run_shell("yes 'o99$' | head -n 1000000 | tr -d '\\n' | gzip >many.gz"));
    expect_file_fault("many.gz", NULL, (fault){NULL, BG_ERROR_MEMORY, 1, TOO_MUCH});
    text_output(run_shell("yes 'o99$' | head -n 70000 | gzip >fewer.gz"));
    static const char *const commands[] = {"bitgrid run fewer.gz", "cat fewer.gz | bitgrid run -"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        expect_fields(json_output(run_shell("%s -g 0 --max-memory 128M --json", commands[i])),
                      "{'population': 70000}");
}

/* `start`, and then 100 MB of one character in a thousandth of the space. */
static void write_bomb(const char *start, const char *character)
{
    write_file("start", start);
    text_output(run_shell("head -c 1000000 /dev/zero | tr '\\0' '%s' | gzip -9 >piece; "
                          "{ gzip <start; for i in $(seq 100); do cat piece; done; } >bomb",
                          character));
}

static void gzip_may_not_inflate_without_end(void **state)
{
    (void)state;
    static const struct {
        const char *start, *character;
        uint64_t line;
    } bombs[] = {
        {"", " ", 1},
        {"#C ", "c", 1},
        {"!\n", ".", 2},
        {"x = 1, y = 1\no!", "b", 2},
        {"P4\n1000000 1000000\n", "\\0", 0},
    };
    for (size_t i = 0; i < COUNT_OF(bombs); i++) {
        write_bomb(bombs[i].start, bombs[i].character);
        expect_file_fault("bomb", NULL, (fault){NULL, BG_ERROR_LIMIT, bombs[i].line, "gunzip"});
    }
}

static void a_size_that_fits_into_memory_justifies_its_bytes(void **state)
{
    (void)state;
    write_bomb("P4\n80000 10000\n", "\\0");
    assert_int_equal(bg_world_population(world_from_file("bomb", NULL)), 0);
    write_bomb("!\n", ".");
    const bg_world_options board = SIZED(bg_world_options, .width = 100000000, .height = 1);
    assert_int_equal(bg_world_population(world_from_file("bomb", &board)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(long_runs_are_measured_before_any_is_stored),
        TEST(rows_that_share_their_blocks_count_once),
        TEST(a_large_gzipped_pattern_is_measured_before_it_is_stored),
        TEST(gzip_may_not_inflate_without_end),
        TEST(a_size_that_fits_into_memory_justifies_its_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
