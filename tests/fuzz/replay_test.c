/* The fuzz targets on fixed inputs: what libFuzzer has found, and what it starts from. A target
 * aborts if a promise is broken. */
#include "fuzz/harness.h"
#include "support/files.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static void free_list(void *files)
{
    globfree(files);
    free(files);
}

/* Under tests/data. There must be some. */
static const glob_t *list_files(const char *pattern)
{
    glob_t *files = keep(calloc(1, sizeof *files), free_list);
    assert_int_equal(glob(data_path(pattern), 0, NULL, files), 0);
    return files;
}

/* A file's folder is named after its target. */
static fuzz_target *target_of(const char *path)
{
    char *folder = text_of("%s", path);
    *strrchr(folder, '/') = 0;
    fuzz_target *target = find_fuzz_target(strrchr(folder, '/') + 1);
    if (!target)
        fail_test("%s is for no fuzz target", path);
    return target;
}

/* The files end to end. */
static fuzz_input input_from(char *const *paths, size_t count)
{
    enum { MOST_BYTES = 1 << 13 };
    unsigned char *all = keep(malloc(MOST_BYTES), free);
    size_t length = 0, more;
    for (size_t i = 0; i < count; i++, length += more) {
        const char *bytes = read_bytes(paths[i], &more);
        assert_in_range(more, 0, MOST_BYTES - length);
        memcpy(all + length, bytes, more);
    }
    return (fuzz_input){all, length};
}

static void expect_outcome(bg_status status, bool accepted, const char *path)
{
    if ((status == BG_OK) != accepted)
        fail_test("%s gives status %d", path, status);
}

/* Each must be refused, unless its name starts with "valid-". */
static void findings_stay_fixed(void **state)
{
    (void)state;
    const glob_t *files = list_files("findings/*/*");
    for (char **path = files->gl_pathv; *path; path++)
        expect_outcome(target_of(*path)(input_from(path, 1)), strstr(*path, "/valid-"), *path);
}

/* A target that refused its seeds would test little. */
static void seeds_are_accepted(void **state)
{
    (void)state;
    const glob_t *files = list_files("seeds/*/*");
    for (char **path = files->gl_pathv; *path; path++)
        expect_outcome(target_of(*path)(input_from(path, 1)), true, *path);
}

static void stored_jobs_are_accepted(void **state)
{
    (void)state;
    for (size_t is_part = 0; is_part <= 1; is_part++) {
        const glob_t *firsts = list_files(is_part ? "stored/*.part1" : "stored/*.kept");
        for (char **path = firsts->gl_pathv; *path; path++) {
            const char *name = strrchr(*path, '/');
            const glob_t *set =
                list_files(text_of("stored%.*s*", (int)(strlen(name) - is_part), name));
            expect_outcome(fuzz_job(input_from(set->gl_pathv, set->gl_pathc)), true, *path);
        }
    }
}

static void checksums_are_repaired(void **state)
{
    (void)state;
    const glob_t *files = list_files("stored/*.bgs");
    for (char **path = files->gl_pathv; *path; path++) {
        size_t count;
        unsigned char *bytes = (unsigned char *)read_bytes(*path, &count);
        memset(bytes + count - sizeof(uint64_t), 0, sizeof(uint64_t));
        expect_outcome(fuzz_snapshot((fuzz_input){bytes, count}), true, *path);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(findings_stay_fixed), TEST(seeds_are_accepted),
                                       TEST(stored_jobs_are_accepted),
                                       TEST(checksums_are_repaired)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
