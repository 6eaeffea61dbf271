#include "cli/census/identity.h"

#include "base/text.h"
#include "cli/census/objects.h"
#include "cli/output/console.h"
#include "cli/output/figures.h"

#include <inttypes.h>
#include <stdio.h>

const char *kind_name(bg_kind kind)
{
    static const char *const names[] = {"unsettled", "still_life", "oscillator", "spaceship",
                                        "settles",   "dies",       "grows"};
    return names[kind];
}

static const char *growth_name(bg_growth growth)
{
    static const char *const names[] = {"", "linear", "replicator", "quadratic", "explosive"};
    return names[growth];
}

static bool is_periodic(const bg_identity *found)
{
    return found->kind == BG_KIND_STILL_LIFE || found->kind == BG_KIND_OSCILLATOR ||
           found->kind == BG_KIND_SPACESHIP;
}

bool has_motion(const bg_identity *found)
{
    return found->period > 0 && found->kind != BG_KIND_GROWS;
}

bool has_lifespan(const bg_identity *found)
{
    return found->kind == BG_KIND_SETTLES || found->kind == BG_KIND_DIES || found->board_period > 0;
}

static void put_if_known(record *out, const char *key, const char *text)
{
    if (text && *text)
        put(out, key, json_string(text));
}

static void put_ending(record *out, const bg_identity *found)
{
    if (has_lifespan(found)) {
        put(out, "lifespan", json_count(found->lifespan));
        put(out, "final_population", json_count(found->final_population));
    }
    if (found->board_period > 0)
        put(out, "board_period", json_count(found->board_period));
    if (has_lifespan(found) || found->kind == BG_KIND_GROWS)
        put(out, "objects", json_objects(found->objects, found->object_count));
}

bg_status print_identity_json(const identity_report *report, bg_error *error)
{
    const bg_identity *found = report->found;
    record out = {0};
    put(&out, "kind", json_string(kind_name(found->kind)));
    put(&out, "rule", json_string(report->rule));
    put_if_known(&out, "topology", report->topology);
    put_if_known(&out, "growth", growth_name(found->growth));
    if (found->period > 0)
        put(&out, "period", json_count(found->period));
    if (has_motion(found)) {
        put(&out, "dx", json_integer(found->dx));
        put(&out, "dy", json_integer(found->dy));
    }
    put_if_known(&out, "apgcode", found->apgcode);
    if (is_periodic(found))
        put(&out, "population", json_count(report->population));
    put_if_known(&out, "min_rule", found->min_rule);
    put_if_known(&out, "max_rule", found->max_rule);
    put_if_known(&out, "still_life", found->still_life);
    put_ending(&out, found);
    if (found->trend) {
        put(&out, "generation", json_count(report->limit));
        put(&out, "population", json_count(found->limit_population));
        put(&out, "halfway_population", json_count(found->halfway_population));
        put(&out, "trend", json_string(found->trend));
    }
    return print_record(&out, error);
}

static void print_motion(const bg_identity *found)
{
    if (found->dx != 0 || found->dy != 0)
        printf("spaceship of period %" PRIu64 ", moving by (%" PRId64 ", %" PRId64 ")\n",
               found->period, found->dx, found->dy);
    else if (found->period > 1)
        printf("oscillator of period %" PRIu64 "\n", found->period);
    else
        printf("still life\n");
}

static void print_unsettled(const bg_identity *found, uint64_t limit)
{
    printf("not shown to settle within %s generation%s\n", bg_describe_count(limit).text,
           plural(limit));
    printf("the population is %s: %s at generation %s, and %s at %s\n", found->trend,
           bg_describe_count(found->halfway_population).text, bg_describe_count(limit / 2).text,
           bg_describe_count(found->limit_population).text, bg_describe_count(limit).text);
}

static void print_growth(const bg_identity *found)
{
    printf("grows without end: %s", growth_name(found->growth));
    if (found->period > 0)
        printf(", with period %" PRIu64, found->period);
    printf("\n");
}

static void print_fate(const bg_identity *found, uint64_t limit)
{
    const bool is_one_object = found->period > 0 && found->board_period == 0;
    if (found->kind == BG_KIND_UNSETTLED)
        print_unsettled(found, limit);
    else if (found->kind == BG_KIND_GROWS)
        print_growth(found);
    else if (found->kind == BG_KIND_DIES)
        printf("dies at generation %" PRIu64 "\n", found->lifespan);
    else if (found->kind == BG_KIND_SETTLES)
        printf("settles at generation %" PRIu64 ", with %" PRIu64 " cell%s:%s", found->lifespan,
               found->final_population, plural(found->final_population),
               is_one_object ? " " : "\n");
    if (is_periodic(found) || (found->kind == BG_KIND_SETTLES && is_one_object))
        print_motion(found);
}

void print_identity(const identity_report *report)
{
    const bg_identity *found = report->found;
    clear_progress();
    print_fate(found, report->limit);
    if (found->apgcode) {
        const char *name = bg_object_name(found->apgcode, report->rule);
        printf("%s%s%s\n", found->apgcode, name ? "  " : "", name ? name : "");
    }
    if (!found->apgcode || found->object_count > 1)
        print_objects(found->objects, found->object_count, SIZE_MAX, report->rule);
    if (found->still_life)
        printf("class: %s\n", found->still_life);
    if (found->min_rule)
        printf("rules: %s to %s\n", found->min_rule, found->max_rule);
    if (found->board_period > 0 && found->kind != BG_KIND_DIES)
        printf("the board :%s repeats after %s generation%s\n", report->topology,
               bg_describe_count(found->board_period).text, plural(found->board_period));
}
