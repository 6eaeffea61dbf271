#include "cli/census/report.h"

#include "base/numbers.h"
#include "base/text.h"
#include "cli/census/objects.h"
#include "cli/output/console.h"
#include "cli/output/figures.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t total_objects(const bg_census_result *result)
{
    uint64_t total = 0;
    for (size_t i = 0; i < result->object_count; i++)
        total += result->objects[i].count;
    return total;
}

enum { SHOWN_OBJECTS = 20, SHOWN_SOUPS = 3 };

static void print_notable_soups(const bg_census_result *result)
{
    printf("\nlongest-lived  ");
    for (size_t i = 0; i < bg_min(result->longest_count, SHOWN_SOUPS); i++) {
        const bg_soup_lifespan entry = result->longest[i];
        if (i == 0)
            printf("soup %" PRIu64 " (%" PRIu64 " generation%s)", entry.soup, entry.lifespan,
                   plural(entry.lifespan));
        else
            printf(", soup %" PRIu64 " (%" PRIu64 ")", entry.soup, entry.lifespan);
    }
    printf("%s\nunsettled      %s", result->longest_count ? "" : "none",
           bg_describe_count(result->unsettled_count).text);
    for (size_t i = 0; i < bg_min(result->unsettled_count, SHOWN_SOUPS); i++)
        printf("%s soup %" PRIu64, i ? "," : ":", result->unsettled[i]);
    printf("%s\n", result->unsettled_count > SHOWN_SOUPS ? " ..." : "");
}

void print_census(const census_report *report)
{
    const bg_census_result *result = report->result;
    const uint64_t objects = total_objects(result);
    bg_excerpt root = bg_shorten(result->root);
    bg_make_printable(root.text);
    clear_progress();
    printf("%s %s soup%s of %s from root '%s'%s: %s object%s in %s\n\n",
           bg_describe_count(result->soups).text, result->symmetry, plural(result->soups),
           result->rule, root.text, report->partial ? " (partial)" : "",
           bg_describe_count(objects).text, plural(objects),
           describe_duration(report->seconds).text);
    print_objects(result->objects, result->object_count, SHOWN_OBJECTS, result->rule);
    print_notable_soups(result);
}

static record describe_census(const census_report *report)
{
    const bg_census_result *result = report->result;
    record out = {0};
    json_t *longest = json_array();
    for (size_t i = 0; i < result->longest_count; i++)
        longest = append(longest, json_pack("{sIsI}", "soup", (json_int_t)result->longest[i].soup,
                                            "lifespan", (json_int_t)result->longest[i].lifespan));
    put(&out, "root", json_text(result->root));
    put(&out, "rule", json_string(result->rule));
    put(&out, "symmetry", json_string(result->symmetry));
    put(&out, "first", json_count(result->first));
    put(&out, "soups", json_count(result->soups));
    put(&out, "objects", json_objects(result->objects, result->object_count));
    put(&out, "samples", json_samples(result->objects, result->object_count));
    put(&out, "longest", longest);
    put(&out, "unsettled_count", json_count(result->unsettled_count));
    put(&out, "unsettled",
        json_counts(result->unsettled, bg_min(result->unsettled_count, BG_CENSUS_UNSETTLED)));
    put(&out, "seconds", json_figure(report->seconds));
    put(&out, "soups_per_second", json_figure((double)result->soups / report->seconds));
    return out;
}

static bg_output *open_report(ending *end, const char *path)
{
    bg_error cause;
    bg_output *output;
    return note_outcome(end, bg_output_open_named(path, &output, &cause), &cause) ? output : NULL;
}

void write_census_json(ending *end, const census_report *report, const char *path)
{
    bg_output *output = open_report(end, path);
    if (!output)
        return;
    record out = describe_census(report);
    write_summary_record(end, &out, output);
    finish_results(end, output, path);
}

void write_haul(ending *end, const census_report *report, const char *path)
{
    bg_error cause;
    const size_t length = bg_census_haul(report->result, NULL, 0);
    char *haul = malloc(length + 1);
    if (!haul) {
        note_outcome(end, BG_FAIL_MEMORY(&cause), &cause);
        return;
    }
    bg_census_haul(report->result, haul, length + 1);
    bg_output *output = open_report(end, path);
    if (output)
        bg_output_write(output, haul, length);
    finish_results(end, output, path);
    free(haul);
}
