#include "cli/bench/plotting.h"

#include "cli/bench/provenance.h"
#include "cli/output/figures.h"
#include "render/plots/plot.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NOTES = 2 * MOST_REPORTS + 1, LONGEST_NOTE = 1024 };

/* A plot, and all that it borrows. */
typedef struct bench_plot {
    plot curves;
    char title[LONGEST_PLOT_TEXT], texts[MOST_NOTES][LONGEST_NOTE];
    const char *notes[MOST_NOTES];
    plot_point rings[];
} bench_plot;

static bool varies_threads(const bench_report *report)
{
    for (size_t i = 1; i < report->row_count; i++)
        if (report->rows[i].threads_asked != report->rows->threads_asked)
            return true;
    return false;
}

/* `prefix` tells the row's report from the others. */
static void add_row(bench_plot *figure, const char *prefix, const bench_row *row)
{
    const bool by_threads = figure->curves.axis == LINEAR_AXIS;
    char series[LONGEST_PLOT_TEXT];
    if (by_threads)
        snprintf(series, sizeof series, "%s%.20s, %" PRIu64 "x%" PRIu64 "%s", prefix, row->isa,
                 row->width,
                 row->is_weak ? row->height / row->threads_asked / row->ranks : row->height,
                 row->is_weak ? " a thread" : "");
    else
        snprintf(series, sizeof series, "%s%.20s, %" PRIu64 " thread%s", prefix, row->isa,
                 row->threads, plural(row->threads));
    const plot_point point = {
        by_threads ? (double)row->threads : sqrt((double)row->width * (double)row->height),
        row->rate.median / 1e9, row->rate.least / 1e9, row->rate.most / 1e9, 0};
    add_to_plot(&figure->curves, series, point);
    if (row->rate.verdict == UNRELIABLE)
        figure->rings[figure->curves.ring_count++] = point;
}

static char *begin_note(bench_plot *figure, const char *text)
{
    char *note = figure->texts[figure->curves.note_count];
    figure->notes[figure->curves.note_count++] = note;
    snprintf(note, LONGEST_NOTE, "%s", text);
    return note;
}

static void add_provenance(bench_plot *figure, const char *prefix, const json_t *machine,
                           provenance_topic first, provenance_topic second)
{
    char *note = begin_note(figure, prefix);
    const provenance_line one = describe_provenance(machine, first),
                          other = describe_provenance(machine, second);
    snprintf(note + strlen(note), LONGEST_NOTE - strlen(note), "%s%s%s", one.text,
             *other.text ? "; " : "", other.text);
}

static void add_report(bench_plot *figure, const char *prefix, const bench_report *report)
{
    for (size_t i = 0; i < report->row_count; i++)
        add_row(figure, prefix, &report->rows[i]);
    add_provenance(figure, prefix, report->machine, ABOUT_PROCESSOR, ABOUT_SYSTEM);
    add_provenance(figure, prefix, report->machine, ABOUT_BUILD, ABOUT_DATE);
}

/* It names the rule once if the reports share it, and otherwise for each of them. */
static void write_title(bench_plot *figure, const bench_report *reports, size_t count)
{
    bool is_shared = true;
    for (size_t i = 1; i < count; i++)
        is_shared &= strcmp(reports[i].rows->rule, reports->rows->rule) == 0;
    for (size_t i = 0; i < (is_shared ? 1 : count); i++) {
        const size_t used = strlen(figure->title);
        const char label[] = {' ', '(', report_letter(i), ')', '\0'};
        snprintf(figure->title + used, sizeof figure->title - used, "%s%s%s",
                 i ? ", " : "Median and range for ", printable(reports[i].rows->rule).text,
                 is_shared ? "" : label);
    }
}

/* Against the threads if a report has several counts of them, or else against the size. */
static void fill_plot(bench_plot *figure, const bench_report *reports, size_t count)
{
    bool by_threads = false;
    for (size_t i = 0; i < count; i++)
        by_threads |= varies_threads(&reports[i]);
    figure->curves = (plot){.title = figure->title,
                            .x_label = by_threads ? "threads" : "side of a square of as many cells",
                            .y_label = "billion cell updates a second",
                            .axis = by_threads ? LINEAR_AXIS : DOUBLING_AXIS,
                            .notes = figure->notes,
                            .rings = figure->rings};
    write_title(figure, reports, count);
    for (size_t i = 0; i < count; i++) {
        const char prefix[] = {report_letter(i), ':', ' ', '\0'};
        add_report(figure, count > 1 ? prefix : "", &reports[i]);
    }
    if (figure->curves.ring_count > 0)
        begin_note(figure, "A point in a red ring is unreliable.");
}

bg_status plot_reports(const bench_report *reports, size_t count, const char *path, bg_error *error)
{
    size_t rows = 0;
    for (size_t i = 0; i < count; i++)
        rows += reports[i].row_count;
    bench_plot *figure = calloc(1, sizeof *figure + rows * sizeof *figure->rings);
    if (!figure)
        return BG_FAIL_MEMORY(error);
    fill_plot(figure, reports, count);
    const bg_status status = write_plot(&figure->curves, path, error);
    free_plot(&figure->curves);
    free(figure);
    return status;
}
