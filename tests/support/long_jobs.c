#include "support/long_jobs.h"

#include <regex.h>
#include <string.h>

static const char *without_timings(const char *text)
{
    regex_t timing;
    regmatch_t found;
    assert_int_equal(regcomp(&timing,
                             "\"(seconds|[a-z_]*_per_second|isa|threads|engine)\": [^,}]*|^time "
                             ".*|,? in [0-9.]+ [^ ]*s$",
                             REG_EXTENDED | REG_NEWLINE),
                     0);
    char *kept = text_of("%s", text), *out = kept;
    /* Rows of CSV have no blanks, and are too many to search. */
    for (; strchr(text, ' ') && regexec(&timing, text, 1, &found, 0) == 0; text += found.rm_eo) {
        memcpy(out, text, (size_t)found.rm_so);
        out += found.rm_so;
    }
    memcpy(out, text, strlen(text) + 1);
    regfree(&timing);
    return kept;
}

void expect_same_results(const char *one, const char *other)
{
    one = without_timings(one);
    other = without_timings(other);
    assert_true(*one != '\0');
    size_t at = 0;
    while (one[at] && one[at] == other[at])
        at++;
    const size_t from = at < 100 ? 0 : at - 100;
    if (one[at] != other[at])
        fail_test("the results differ at byte %zu:\n%.200s\nand\n%.200s", at, one + from,
                  other + from);
}

const char *results_of(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const outcome run = run_shell("%s", text_of_list(format, values));
    va_end(values);
    expect_status(run, 0);
    return run.out;
}

void damage_file(const char *path)
{
    size_t count;
    char *bytes = read_bytes(path, &count);
    bytes[count / 2] ^= 4;
    write_bytes(path, bytes, count);
}
