#include "cli/census/identify_batch.h"

#include "cli/census/identity.h"
#include "cli/census/objects.h"
#include "cli/core/values.h"
#include "cli/output/destinations.h"
#include "cli/output/extensions.h"
#include "cli/output/table.h"

#define COLUMNS "index,pattern,kind,period,dx,dy,apgcode,lifespan,final_population"

static void write_count_if(table *rows, bool is_known, uint64_t count)
{
    if (is_known)
        table_count(rows, count);
    else
        table_text(rows, NULL);
}

static void write_shift(table *rows, const bg_identity *found, int64_t shift)
{
    enum { ALL_DIGITS = 17 };
    if (has_motion(found))
        table_figure(rows, (double)shift, ALL_DIGITS);
    else
        table_text(rows, NULL);
}

static bool write_row(void *rows, const bg_identify_row *row)
{
    const bg_identity *found = row->identity;
    table_count(rows, row->index);
    table_text(rows, row->pattern);
    table_text(rows, kind_name(found->kind));
    write_count_if(rows, found->period > 0, found->period);
    write_shift(rows, found, found->dx);
    write_shift(rows, found, found->dy);
    table_text(rows, found->apgcode);
    write_count_if(rows, has_lifespan(found), found->lifespan);
    write_count_if(rows, has_lifespan(found), found->final_population);
    return table_is_sound(rows);
}

static json_t *json_kinds(const bg_identify_result *result)
{
    record out = {0};
    for (size_t kind = 0; kind < result->kind_count; kind++)
        if (result->kinds[kind] > 0)
            put(&out, kind_name((bg_kind)kind), json_count(result->kinds[kind]));
    return close_record(&out);
}

static json_t *json_longest(const bg_identify_result *result)
{
    json_t *list = json_array();
    for (size_t i = 0; i < result->longest_count; i++) {
        const bg_pattern_lifespan *entry = &result->longest[i];
        record out = {0};
        put(&out, "index", json_count(entry->index));
        put(&out, "pattern", json_string(entry->pattern));
        put(&out, "lifespan", json_count(entry->lifespan));
        put(&out, "final_population", json_count(entry->final_population));
        list = append(list, close_record(&out));
    }
    return list;
}

static record describe_batch(const bg_identify_result *result, double seconds)
{
    record out = {0};
    put(&out, "patterns", json_count(result->patterns));
    put(&out, "kinds", json_kinds(result));
    put(&out, "objects", json_objects(result->objects, result->object_count));
    put(&out, "samples", json_samples(result->objects, result->object_count));
    put(&out, "longest", json_longest(result));
    put(&out, "seconds", json_figure(seconds));
    return out;
}

static bg_status report_totals(const bg_identify_options *options, const bg_runtime *runtime,
                               const char *path, bg_error *error)
{
    bg_output *output;
    bg_identify_result *result = NULL;
    BG_TRY(bg_output_open_named(path, &output, error));
    const bg_status status = bg_identify_many(options, runtime, &result, error);
    ending end = end_work(status, error, result ? result->patterns : 0, "pattern");
    if (result && end.has_results) {
        record out = describe_batch(result, *options->long_job->seconds);
        write_summary_record(&end, &out, output);
    }
    bg_identify_result_free(result);
    finish_results(&end, output, path);
    return status_of_ending(&end, error);
}

static bg_status run_batch(const bg_identify_options *options, const bg_runtime *runtime,
                           bg_error *error)
{
    bg_identify_result *result = NULL;
    const bg_status status = bg_identify_many(options, runtime, &result, error);
    bg_identify_result_free(result);
    return status;
}

static bg_status report_rows(bg_identify_options options, const bg_runtime *runtime,
                             const char *path, bg_error *error)
{
    table rows;
    BG_TRY(open_table(&rows, path, COLUMNS, NULL, error));
    options.context = &rows;
    const bg_status status = run_batch(&options, runtime, error);
    ending end = end_work(status, error, rows.count, "pattern");
    close_table(&end, &rows, &(record){0});
    return status_of_ending(&end, error);
}

bg_status identify_batch(const arguments *given, long_request *long_job, const bg_runtime *runtime,
                         bg_error *error)
{
    const bg_pattern file = {.struct_size = sizeof file, .name = option_text(given, "each")};
    bg_identify_options options = {.struct_size = sizeof options,
                                   .each = file.name ? &file : NULL,
                                   .rule = option_text(given, "rule"),
                                   .long_job = &long_job->job};
    board_size box = {0};
    report_style style;
    BG_TRY(option_size(given, "box", &box, error));
    BG_TRY(option_count(given, "max-generations", 1, MOST_GENERATIONS, &options.limit, error));
    BG_TRY(read_report_style(given, ".csv or .json", &style, error));
    options.box_width = box.width;
    options.box_height = box.height;
    options.on_pattern = style == JSON_STYLE ? NULL : write_row;
    if (!long_job->reports)
        return run_batch(&options, runtime, error);
    return style == JSON_STYLE ? report_totals(&options, runtime, results_path(given), error)
                               : report_rows(options, runtime, results_path(given), error);
}
