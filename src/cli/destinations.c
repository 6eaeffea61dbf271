#include "cli/destinations.h"

#include "base/target.h"
#include "base/text.h"

#include <string.h>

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

const char *results_path(const arguments *given)
{
    return has_option(given, "output") ? option_text(given, "output") : "-";
}

bg_status finish_results(bg_output *output, const char *path, bg_status written, bg_error *error)
{
    if (written == BG_SUSPENDED && output && bg_output_status(output, error) != BG_OK)
        written = bg_output_status(output, error); /* It was the writer that asked to stop. */
    if (written != BG_CANCELLED)
        return bg_output_finish(output, written, error);
    const bool diverted = bg_output_divert(output, ".partial");
    BG_TRY(bg_output_finish(output, BG_OK, error));
    if (diverted)
        bg_error_append(error, "; the partial results are in %.200s.partial", path);
    else if (!strstr(error->message, "partial"))
        bg_error_append(error, "; the results are partial");
    return written;
}
