#include "cli/compare/reader.h"

#include "io/source.h"

#include <math.h>
#include <stdio.h>

#define NO_REPORT "this is not a report of bitgrid bench, which -o FILE.json saves: "

static size_t feed_parser(void *buffer, size_t capacity, void *source)
{
    return bg_source_read(source, buffer, capacity);
}

static bg_status parse(bg_source *source, json_t **parsed, bg_error *error)
{
    json_error_t fault;
    BG_TRY(bg_source_as_text(source, error));
    *parsed = json_load_callback(feed_parser, source, JSON_REJECT_DUPLICATES, &fault);
    if (!*parsed)
        return BG_FAIL_AT(source, fault.line > 0 ? (uint64_t)fault.line : 0, error, NO_REPORT "%s",
                          fault.text);
    return BG_OK;
}

static bg_status load(const char *path, json_t **parsed, bg_error *error)
{
    enum { INFLATION_ALLOWANCE = 16 << 20 };
    bg_source *source;
    BG_TRY(bg_source_open(path, NULL, 0, NULL, &source, error));
    bg_source_limit_inflation(source, INFLATION_ALLOWANCE);
    return bg_source_finish(source, parse(source, parsed, error), error);
}

/* An object whose fields are being read. It remembers one that is at fault, so that only the end
 * need check. */
typedef struct fields {
    const json_t *object;
    const char *bad_key, *expected;
} fields;

static const json_t *require(fields *from, const char *key, bool is_right(const json_t *),
                             const char *expected)
{
    const json_t *value = json_object_get(from->object, key);
    if (is_right(value))
        return value;
    if (!from->bad_key)
        *from = (fields){from->object, key, expected};
    return NULL;
}

static bool is_text(const json_t *value)
{
    return json_is_string(value);
}

/* Some programs that pass JSON on write 256 as 256.0. */
static bool is_count(const json_t *value)
{
    const double number = json_number_value(value);
    return number >= 1 && number < 0x1p63 && number == floor(number);
}

static bool is_rate(const json_t *value)
{
    return json_number_value(value) > 0;
}

static bool is_verdict(const json_t *value)
{
    return !value || json_is_null(value) || json_is_boolean(value);
}

static const char *text_in(fields *from, const char *key)
{
    const json_t *value = require(from, key, is_text, "a string");
    return value ? json_string_value(value) : "";
}

static uint64_t count_in(fields *from, const char *key)
{
    return (uint64_t)json_number_value(require(from, key, is_count, "a whole number above 0"));
}

static double rate_in(fields *from, const char *key)
{
    return json_number_value(require(from, key, is_rate, "a number above 0"));
}

static bench_rate read_rate(fields *from, const char *key)
{
    bench_rate rate = {.median = rate_in(from, key)};
    rate.least = rate_in(from, "min");
    rate.most = rate_in(from, "max");
    const json_t *reliable = require(from, "reliable", is_verdict, "true or false");
    const char *reason = json_string_value(json_object_get(from->object, "reason"));
    if (json_is_true(reliable))
        rate.verdict = RELIABLE;
    else if (json_is_false(reliable))
        mark_unreliable(&rate, reason ? reason : "the report gives no reason");
    else /* The first release has only the range to go by. */
        judge_range(&rate, rate.least, rate.most);
    return rate;
}

static void read_row(fields *from, bench_report *report)
{
    bench_row *row = &report->rows[report->row_count++];
    row->size.width = count_in(from, "width");
    row->size.height = count_in(from, "height");
    row->rule = text_in(from, "rule");
    row->isa = text_in(from, "isa");
    row->threads = count_in(from, "threads");
    row->ranks = count_in(from, "ranks");
    row->generations = count_in(from, "generations");
    row->rate = read_rate(from, "cell_updates_per_second");
    row->is_weak = json_is_true(json_object_get(from->object, "weak"));
    row->threads_asked = row->is_weak ? count_in(from, "threads_asked") : row->threads;
    snprintf(row->digest.text, sizeof row->digest.text, "%s", text_in(from, "digest"));
}

static void read_tour_row(fields *from, bench_report *report)
{
    tour_row *work = &report->tour[report->tour_count++];
    work->name = text_in(from, "name");
    work->command = text_in(from, "command");
    work->unit = text_in(from, "unit");
    work->isa = text_in(from, "isa");
    work->rate = read_rate(from, "per_second");
    work->result = count_in(from, "result");
}

static bg_status read_list(bench_report *report, const char *key,
                           void read_item(fields *, bench_report *), bg_error *error)
{
    const json_t *list = json_object_get(report->source, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        fields item = {.object = json_array_get(list, i)};
        read_item(&item, report);
        if (item.bad_key)
            return BG_FAIL(error, BG_ERROR_INPUT, "item %zu of \"%s\" needs \"%s\", as %s", i + 1,
                           key, item.bad_key, item.expected);
    }
    return BG_OK;
}

static bg_status read_contents(bench_report *report, bg_error *error)
{
    const json_t *rows = json_object_get(report->source, "rows"),
                 *tour = json_object_get(report->source, "tour");
    report->machine = json_incref(json_object_get(report->source, "machine"));
    report->is_partial = json_is_true(json_object_get(report->source, "partial"));
    if (!json_is_object(report->machine))
        return BG_FAIL(error, BG_ERROR_INPUT, NO_REPORT "it describes no \"machine\"");
    if (json_array_size(rows) == 0)
        return BG_FAIL(error, BG_ERROR_INPUT, "this report has no \"rows\" to compare");
    BG_TRY(reserve_report(report, json_array_size(rows), json_array_size(tour), error));
    BG_TRY(read_list(report, "rows", read_row, error));
    return read_list(report, "tour", read_tour_row, error);
}

bg_status read_report(const char *path, bench_report *report, bg_error *error)
{
    *report = (bench_report){.path = path};
    BG_TRY(load(path, &report->source, error));
    const bg_status status = read_contents(report, error);
    if (status != BG_OK)
        bg_error_locate(error, path, 0);
    return status;
}
