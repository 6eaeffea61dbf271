#include "cli/compare/side_by_side.h"

#include "cli/bench/printing.h"
#include "cli/bench/provenance.h"
#include "cli/output/figures.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* A ratio is as good as the worse of its two rates. */
static reliability judge_ratio(const compared_line *line, size_t report)
{
    const bench_rate *base = line->cells[0].rate, *rate = line->cells[report].rate;
    if (!base || !rate)
        return UNJUDGED;
    if (base->verdict == UNRELIABLE || rate->verdict == UNRELIABLE)
        return UNRELIABLE;
    return base->verdict == RELIABLE ? rate->verdict : UNJUDGED;
}

static void print_source(const bench_report *report, char letter)
{
    printf("%c  %s\n", letter, printable(report->path).text);
    print_provenance(report->machine, "   ");
    if (report->is_partial)
        printf("   Its run did not finish.\n");
    if (!json_object_get(report->machine, "date"))
        printf("   It does not say whether it had its CPUs.\n");
    printf("\n");
}

static void print_headings(const comparison *matched, const compared_cell *first)
{
    if (first->row) {
        printf("%s, in 10^9 cell updates a second", printable(first->row->rule).text);
        if (first->row->ranks > 1)
            printf(", on %" PRIu64 " ranks", first->row->ranks);
        printf(":\n\n%13s %-7s%7s", "size", "isa", "threads");
    } else {
        printf("Other work in a second, on one thread:\n\n%28s", "");
    }
    printf(" %8c", report_letter(0));
    for (size_t i = 1; i < matched->report_count; i++)
        printf("  %8c  %4c/%c", report_letter(i), report_letter(i), report_letter(0));
    printf("\n");
}

static bool needs_new_headings(const compared_cell *above, const compared_cell *cell)
{
    if (!above->row || !cell->row)
        return above->row != cell->row;
    return above->row->ranks != cell->row->ranks || strcmp(above->row->rule, cell->row->rule) != 0;
}

static bool has_one_isa(const compared_line *line)
{
    for (const compared_cell *cell = line->cells; cell < line->cells + MOST_REPORTS; cell++)
        if (cell->rate && strcmp(cell->isa, line->first.isa) != 0)
            return false;
    return true;
}

static void print_subject(const compared_line *line)
{
    const bench_row *row = line->first.row;
    const tour_row *work = line->first.work;
    if (row)
        printf("%13s %-7s%7" PRIu64, describe_size(row->size).text,
               has_one_isa(line) ? printable(row->isa).text : "mixed", row->threads);
    else
        printf("%13s %-14s", printable(work->name).text, printable(work->unit).text);
}

static void print_cell(const compared_line *line, size_t report)
{
    const compared_cell *cell = &line->cells[report];
    if (!cell->rate)
        printf(" %8s ", "-");
    else
        printf(" %8s%c", (cell->row ? describe_billions : describe_amount)(cell->rate->median).text,
               reliability_mark(cell->rate->verdict == UNRELIABLE));
    if (report == 0)
        return;
    if (!cell->rate || isnan(cell->ratio))
        printf(" %6s ", "-");
    else
        printf(" %#6.3g%c", cell->ratio, reliability_mark(judge_ratio(line, report) == UNRELIABLE));
}

static void print_isas(const compared_line *line, size_t report_count)
{
    printf(" (");
    for (size_t i = 0; i < report_count; i++)
        printf("%s%s", i ? ", " : "",
               printable(line->cells[i].rate ? line->cells[i].isa : "-").text);
    printf(")");
}

static void print_remarks(const compared_cell *cell, char letter)
{
    if (cell->rate && cell->rate->verdict == UNRELIABLE) {
        bench_rate shown = *cell->rate;
        bg_make_printable(shown.reason);
        printf("%14s! %c is unreliable: %s\n", "", letter, shown.reason);
    }
    if (cell->results_differ)
        printf("%16s%c and %c did not do the same: their %s\n", "", report_letter(0), letter,
               cell->row ? "digests differ, as with another --seed or --edges" : "results differ");
}

static void print_line(const compared_line *line, size_t report_count)
{
    print_subject(line);
    for (size_t i = 0; i < report_count; i++)
        print_cell(line, i);
    if (!has_one_isa(line))
        print_isas(line, report_count);
    printf("\n");
    for (size_t i = 0; i < report_count; i++)
        print_remarks(&line->cells[i], report_letter(i));
}

void print_comparison(const comparison *matched)
{
    for (size_t i = 0; i < matched->report_count; i++)
        print_source(&matched->reports[i], report_letter(i));
    for (size_t i = 0; i < matched->line_count; i++) {
        const compared_line *line = &matched->lines[i];
        if (i == 0 || needs_new_headings(&line[-1].first, &line->first)) {
            printf("%s", i ? "\n" : "");
            print_headings(matched, &line->first);
        }
        print_line(line, matched->report_count);
    }
}

static json_t *json_source(const bench_report *report)
{
    record out = {0};
    put(&out, "file", json_text(report->path));
    put(&out, "machine", json_incref(report->machine));
    put(&out, "partial", json_boolean(report->is_partial));
    return close_record(&out);
}

static json_t *json_cell(const compared_line *line, size_t report)
{
    const compared_cell *cell = &line->cells[report];
    if (!cell->rate)
        return json_null();
    record out = {0};
    put(&out, "isa", json_string(cell->isa));
    put(&out, cell->row ? "cell_updates_per_second" : "per_second",
        json_figure(cell->rate->median));
    put_verdict(&out, cell->rate);
    put(&out, "ratio", json_figure(cell->ratio));
    put(&out, "ratio_reliable", json_reliability(judge_ratio(line, report)));
    put(&out, "results_differ", json_boolean(cell->results_differ));
    return close_record(&out);
}

static json_t *json_line(const compared_line *line, size_t report_count)
{
    const bench_row *row = line->first.row;
    const tour_row *work = line->first.work;
    record out = {0};
    if (row) {
        put(&out, "width", json_count(row->size.width));
        put(&out, "height", json_count(row->size.height));
        put(&out, "rule", json_string(row->rule));
        put(&out, "threads", json_count(row->threads));
        put(&out, "ranks", json_count(row->ranks));
    } else {
        put(&out, "name", json_string(work->name));
        put(&out, "command", json_string(work->command));
        put(&out, "unit", json_string(work->unit));
    }
    json_t *cells = json_array();
    for (size_t i = 0; i < report_count; i++)
        cells = append(cells, json_cell(line, i));
    put(&out, "results", cells);
    return close_record(&out);
}

record describe_comparison(const comparison *matched)
{
    json_t *sources = json_array(), *rows = json_array(), *tour = json_array();
    for (size_t i = 0; i < matched->report_count; i++)
        sources = append(sources, json_source(&matched->reports[i]));
    for (size_t i = 0; i < matched->line_count; i++) {
        json_t **list = matched->lines[i].first.row ? &rows : &tour;
        *list = append(*list, json_line(&matched->lines[i], matched->report_count));
    }
    record out = {0};
    put(&out, "reports", sources);
    put(&out, "rows", rows);
    put(&out, "tour", tour);
    return out;
}
