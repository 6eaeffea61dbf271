#include "cli/compare/matching.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

static bool is_same_case(const bench_row *a, const bench_row *b)
{
    return a->size.width == b->size.width && a->size.height == b->size.height &&
           a->threads == b->threads && a->ranks == b->ranks && strcmp(a->rule, b->rule) == 0;
}

static bool has_several_isas(const bench_report *report, const bench_row *like)
{
    const char *isa = NULL;
    for (const bench_row *row = report->rows; row < report->rows + report->row_count; row++) {
        if (!is_same_case(row, like))
            continue;
        if (isa && strcmp(isa, row->isa) != 0)
            return true;
        isa = row->isa;
    }
    return false;
}

static bool belong_together(const comparison *matched, const compared_cell *a,
                            const compared_cell *b)
{
    if (a->work && b->work)
        return strcmp(a->work->command, b->work->command) == 0;
    if (!a->row || !b->row || !is_same_case(a->row, b->row))
        return false;
    for (size_t i = 0; strcmp(a->isa, b->isa) != 0 && i < matched->report_count; i++)
        if (has_several_isas(&matched->reports[i], a->row))
            return false;
    return true;
}

/* Digests after different numbers of generations tell nothing. */
static bool results_differ(const compared_cell *a, const compared_cell *b)
{
    if (a->row && b->row)
        return a->row->generations == b->row->generations &&
               strcmp(a->row->digest.text, b->row->digest.text) != 0;
    return a->work && b->work && a->work->result != b->work->result;
}

/* Into the first line that it belongs to and that has room, or else into a new one. */
static bg_status place(comparison *matched, size_t report, compared_cell cell, bg_error *error)
{
    size_t at = 0;
    while (at < matched->line_count &&
           (matched->lines[at].cells[report].rate ||
            !belong_together(matched, &matched->lines[at].first, &cell)))
        at++;
    if (at == matched->line_count) {
        if (!BG_RESERVE(matched->lines, matched->capacity, at + 1))
            return BG_FAIL_MEMORY(error);
        matched->lines[matched->line_count++] = (compared_line){.first = cell};
    }
    compared_cell *cells = matched->lines[at].cells;
    cells[report] = cell;
    cells[report].ratio = cells->rate ? cell.rate->median / cells->rate->median : NAN;
    cells[report].results_differ = results_differ(cells, &cell);
    return BG_OK;
}

bg_status match_reports(comparison *matched, bg_error *error)
{
    for (size_t r = 0; r < matched->report_count; r++) {
        for (size_t i = 0; i < matched->reports[r].row_count; i++) {
            const bench_row *row = &matched->reports[r].rows[i];
            const compared_cell cell = {.row = row, .rate = &row->rate, .isa = row->isa};
            BG_TRY(place(matched, r, cell, error));
        }
    }
    for (size_t r = 0; r < matched->report_count; r++) {
        for (size_t i = 0; i < matched->reports[r].tour_count; i++) {
            const tour_row *work = &matched->reports[r].tour[i];
            const compared_cell cell = {.work = work, .rate = &work->rate, .isa = work->isa};
            BG_TRY(place(matched, r, cell, error));
        }
    }
    return BG_OK;
}
