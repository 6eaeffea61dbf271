#include "cli/destinations.h"

#include "base/target.h"

bool is_standard_output(const char *path)
{
    return path && bg_is_standard_output(path);
}

static const char *destination(const arguments *given, const char *name)
{
    const char *path = option_text(given, name);
    return path && is_flag(given, name) ? "-" : path;
}

bg_status check_distinct_destinations(const arguments *given, const char *const *names,
                                      bg_error *error)
{
    for (const char *const *one = names; *one; one++) {
        for (const char *const *other = one + 1; *other; other++) {
            const char *a = destination(given, *one), *b = destination(given, *other);
            if (a && b && bg_same_target(a, b))
                return BG_FAIL(error, BG_ERROR_ARGUMENT,
                               "--%s and --%s would both write to %.200s; give each its own file",
                               *one, *other, is_standard_output(a) ? "standard output" : a);
        }
    }
    return BG_OK;
}
