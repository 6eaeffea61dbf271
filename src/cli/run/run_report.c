#include "cli/run/run_report.h"

#include "cli/output/console.h"
#include "cli/output/figures.h"
#include "cli/output/json.h"

#include <bitgrid/version.h>

#include <inttypes.h>
#include <math.h>

/* NaN unless every cell was really updated in every generation. */
static double update_rate(const run_result *result)
{
    const bg_world_info *info = &result->info;
    if (result->stepped == 0 || info->dense_generations != result->stepped)
        return NAN;
    return (double)info->width * (double)info->height * (double)result->stepped / result->seconds;
}

static json_t *json_side(uint64_t side)
{
    return side ? json_count(side) : json_null();
}

static json_t *json_box(const bg_rect *box)
{
    if (box->width == 0)
        return json_null();
    return json_pack("[IIII]", (json_int_t)box->x, (json_int_t)box->y, (json_int_t)box->width,
                     (json_int_t)box->height);
}

static json_t *json_digest(const bg_world_summary *summary)
{
    return summary->lacks_digest ? json_null() : json_string(describe_digest(summary->digest).text);
}

static json_t *json_state_counts(const run_result *result)
{
    json_t *counts = json_array();
    for (uint64_t state = 1; state < result->info.states; state++)
        counts = append(counts, json_full_count(&result->counts[state]));
    return counts;
}

bg_status print_run_json(const run_result *result, bg_error *error)
{
    const bg_world_info *info = &result->info;
    record out = {0};
    put(&out, "rule", json_string(info->rule));
    put(&out, "topology", json_text_or_null(info->topology));
    put(&out, "width", json_side(info->width));
    put(&out, "height", json_side(info->height));
    put(&out, "generation", json_count(info->generation));
    put(&out, "population", json_full_count(&result->counts[0]));
    if (info->states > 2)
        put(&out, "state_counts", json_state_counts(result));
    put(&out, "bbox", json_box(&result->summary.bounding_box));
    put(&out, "digest", json_digest(&result->summary));
    put(&out, "seconds", json_figure(result->seconds));
    put(&out, "cell_updates_per_second", json_figure(update_rate(result)));
    put(&out, "engine", json_string(bg_engine_name(info->engine)));
    put(&out, "isa", json_string(bg_isa_name(info->isa)));
    put(&out, "threads", json_count(info->threads));
    put(&out, "seed", json_seed(result->seed));
    if (result->randomness) {
        put(&out, "synchrony", json_real(result->randomness->synchrony));
        put(&out, "noise", json_real(result->randomness->noise));
    }
    put(&out, "version", json_string(bg_version()));
    if (result->partial)
        put(&out, "partial", json_true());
    return print_record(&out, error);
}

static void print_board(const bg_world_info *info, FILE *to)
{
    const char kind = info->topology[0];
    if (!kind)
        fprintf(to, "rule          %s on the unbounded plane\n", info->rule);
    else
        fprintf(to, "rule          %s:%s%s\n", info->rule, info->topology,
                kind == 'P'   ? " (dead edges)"
                : kind == 'T' ? " (wrapped edges)"
                              : "");
}

/* Up to 255 of them, so those that have no cells are left out, and the lines are broken. */
static void print_state_counts(const run_result *result, FILE *to)
{
    enum { FULL_LINE = 64 };
    int column = 0;
    for (uint64_t state = 1; state < result->info.states; state++) {
        const bg_full_count *count = &result->counts[state];
        if (state > 1 && count->low == 0 && count->high == 0)
            continue;
        const char *before = state == 1           ? "by state      "
                             : column < FULL_LINE ? ", "
                                                  : ",\n              ";
        column = column < FULL_LINE ? column : 0;
        column += fprintf(to, "%s%" PRIu64 ": %s", before, state, count->text);
    }
    fputc('\n', to);
}

void print_run_text(const run_result *result, FILE *to)
{
    const bg_world_info *info = &result->info;
    const bg_rect *box = &result->summary.bounding_box;
    clear_progress();
    print_board(info, to);
    if (result->randomness)
        fprintf(to, "chance        synchrony %.15g, noise %.15g, seed %" PRIu64 "\n",
                result->randomness->synchrony, result->randomness->noise, result->seed);
    fprintf(to, "generation    %" PRIu64 "%s\n", info->generation,
            result->partial ? " (partial: the run was interrupted)" : "");
    fprintf(to, "population    %s\n", result->counts[0].text);
    if (info->states > 2)
        print_state_counts(result, to);
    if (box->width)
        fprintf(to, "bounding box  %" PRIu64 "x%" PRIu64 " at (%" PRId64 ", %" PRId64 ")\n",
                box->width, box->height, box->x, box->y);
    fprintf(to, "digest        %s\n",
            result->summary.lacks_digest ? "none: too many cells to go through"
                                         : describe_digest(result->summary.digest).text);
    fprintf(to, "time          %s", describe_duration(result->seconds).text);
    if (isfinite(update_rate(result)))
        fprintf(to, ", %s cell updates/s", describe_amount(update_rate(result)).text);
    fprintf(to, " (%s, %s, %" PRIu64 " thread%s)\n", bg_engine_name(info->engine),
            bg_isa_name(info->isa), info->threads, plural(info->threads));
}
