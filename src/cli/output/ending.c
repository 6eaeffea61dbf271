#include "cli/output/ending.h"

#include "base/text.h"
#include "cli/output/console.h"
#include "cli/output/figures.h"

#include <string.h>

/* A suspended job has its results in the checkpoint, and those of a damaged file mean nothing. */
ending end_work(bg_status worked, const bg_error *error, uint64_t finished, const char *unit)
{
    const bool is_partial =
        worked == BG_CANCELLED ||
        (finished > 0 && worked != BG_OK && worked != BG_SUSPENDED && worked != BG_ERROR_INPUT);
    ending end = {.has_results = worked == BG_OK || is_partial,
                  .is_partial = is_partial,
                  .finished = finished,
                  .unit = unit};
    note_outcome(&end, worked, error);
    clear_progress();
    return end;
}

static bool is_fault(bg_status status)
{
    return status != BG_OK && status != BG_CANCELLED && status != BG_SUSPENDED;
}

bool note_outcome(ending *end, bg_status status, const bg_error *cause)
{
    if (status == BG_OK)
        return true;
    if (!is_fault(end->failure.status)) {
        end->failure = *cause;
        end->failure.status = status;
    } else if (is_fault(status) && strcmp(end->failure.message, cause->message) != 0) {
        bg_error_append(&end->failure, "; %s", cause->message);
    }
    return false;
}

void note_partial_results(ending *end, const char *path)
{
    end->has_kept_partial = true;
    if (path)
        add_text(end->partial_files, sizeof end->partial_files, "%s%.200s.partial",
                 *end->partial_files ? " and " : "", path);
}

bool finish_results(ending *end, bg_output *output, const char *path)
{
    bg_error cause;
    if (!output)
        return true;
    if (!end->has_results) {
        const bool is_sound = note_outcome(end, bg_output_status(output, &cause), &cause);
        bg_output_finish(output, BG_CANCELLED, NULL);
        return is_sound;
    }
    const bool diverted = end->is_partial && bg_output_divert(output, ".partial");
    const bool is_written = note_outcome(end, bg_output_finish(output, BG_OK, &cause), &cause);
    if (is_written && end->is_partial)
        note_partial_results(end, diverted ? path : NULL);
    return is_written;
}

bg_status status_of_ending(const ending *end, bg_error *error)
{
    const bg_status status = bg_error_pass(error, &end->failure);
    if (end->has_kept_partial && end->unit)
        bg_error_append(error, "; %s %s%s %s finished", bg_describe_count(end->finished).text,
                        end->unit, plural(end->finished), end->finished == 1 ? "was" : "were");
    if (end->partial_files[0])
        bg_error_append(error, "; the partial results are in %s", end->partial_files);
    else if (end->has_kept_partial)
        bg_error_append(error, "; the results are partial");
    return status;
}
