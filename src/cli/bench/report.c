#include "cli/bench/report.h"

#include <stdlib.h>

bg_status reserve_report(bench_report *report, size_t rows, size_t tour_rows, bg_error *error)
{
    report->rows = calloc(rows + 1, sizeof *report->rows);
    report->tour = calloc(tour_rows + 1, sizeof *report->tour);
    return report->rows && report->tour ? BG_OK : BG_FAIL_MEMORY(error);
}

void free_report(bench_report *report)
{
    json_decref(report->machine);
    json_decref(report->source);
    free(report->rows);
    free(report->tour);
}

bg_excerpt printable(const char *text)
{
    bg_excerpt shown = bg_shorten(text);
    bg_make_printable(shown.text);
    return shown;
}

json_t *json_reliability(reliability verdict)
{
    return verdict == UNJUDGED ? json_null() : json_boolean(verdict == RELIABLE);
}

void put_verdict(record *into, const bench_rate *rate)
{
    put(into, "reliable", json_reliability(rate->verdict));
    put(into, "reason", json_text_or_null(rate->reason));
}

static void put_rate(record *into, const char *key, const bench_rate *rate)
{
    put(into, key, json_figure(rate->median));
    put(into, "min", json_figure(rate->least));
    put(into, "max", json_figure(rate->most));
    put(into, "repeats", json_count(rate->repeats));
    put(into, "cpu_share", json_figure(rate->cpu_share));
    put_verdict(into, rate);
}

static json_t *json_row(const bench_row *row)
{
    record out = {0};
    put(&out, "width", json_count(row->size.width));
    put(&out, "height", json_count(row->size.height));
    put(&out, "rule", json_string(row->rule));
    put(&out, "isa", json_string(row->isa));
    put(&out, "threads", json_count(row->threads));
    put(&out, "threads_used", json_count(row->threads_used));
    put(&out, "threads_asked", json_count(row->threads_asked));
    put(&out, "ranks", json_count(row->ranks));
    put(&out, "weak", json_boolean(row->is_weak));
    put(&out, "generations", json_count(row->generations));
    put_rate(&out, "cell_updates_per_second", &row->rate);
    put(&out, "efficiency", json_figure(row->efficiency));
    put(&out, "efficiency_reliable", json_boolean(row->is_efficiency_reliable));
    put(&out, "ceiling", json_figure(row->ceiling));
    put(&out, "share_of_ceiling", json_figure(row->share_of_ceiling));
    put(&out, "digest", json_string(row->digest.text));
    return close_record(&out);
}

static json_t *json_tour_row(const tour_row *work)
{
    record out = {0};
    put(&out, "name", json_string(work->name));
    put(&out, "command", json_string(work->command));
    put(&out, "isa", json_string(work->isa));
    put(&out, "unit", json_string(work->unit));
    put_rate(&out, "per_second", &work->rate);
    put(&out, "result", json_count(work->result));
    return close_record(&out);
}

record describe_report(const bench_report *report)
{
    json_t *rows = json_array(), *tour = json_array();
    for (size_t i = 0; i < report->row_count; i++)
        rows = append(rows, json_row(&report->rows[i]));
    for (size_t i = 0; i < report->tour_count; i++)
        tour = append(tour, json_tour_row(&report->tour[i]));
    record out = {0};
    put(&out, "machine", json_incref(report->machine));
    put(&out, "rows", rows);
    put(&out, "tour", tour);
    return out;
}
