#include "cli/bench/printing.h"

#include "cli/output/console.h"
#include "cli/output/figures.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* `absent` stands for NaN. */
static bg_phrase describe_number(double number, int decimals, const char *unit, const char *absent)
{
    bg_phrase phrase;
    if (isfinite(number))
        snprintf(phrase.text, sizeof phrase.text, "%.*f%s", decimals, number, unit);
    else
        snprintf(phrase.text, sizeof phrase.text, "%s", absent);
    return phrase;
}

bg_phrase describe_billions(double rate)
{
    return describe_number(rate / 1e9, rate < 1e9 ? 3 : rate < 1e10 ? 2 : 1, "", "-");
}

static bg_phrase describe_share(double share)
{
    return describe_number(100 * share, 0, "%", "-");
}

static void print_reason(const bench_rate *rate)
{
    if (rate->verdict == UNRELIABLE)
        printf("%14s! unreliable: %s\n", "", rate->reason);
}

static void print_row(const bench_row *row)
{
    const bench_rate *rate = &row->rate;
    printf("%13s %-7s%7" PRIu64 " %8s%c%8s %8s %10s%c%8s %6s %5s", describe_size(row->size).text,
           row->isa, row->threads, describe_billions(rate->median).text,
           reliability_mark(rate->verdict == UNRELIABLE), describe_billions(rate->least).text,
           describe_billions(rate->most).text, describe_share(row->efficiency).text,
           reliability_mark(!row->is_efficiency_reliable),
           describe_billions(isnan(row->share_of_ceiling) ? NAN : row->ceiling).text,
           describe_share(row->share_of_ceiling).text, describe_share(rate->cpu_share).text);
    if (row->threads_used < row->threads)
        printf("  (%" PRIu64 " used)", row->threads_used);
    if (row->threads < row->threads_asked)
        printf("  (%" PRIu64 " asked for)", row->threads_asked);
    printf("\n");
    print_reason(rate);
}

static void print_rows(const bench_report *report)
{
    const bench_row *first = report->rows;
    if (first->ranks > 1)
        printf("Each of %" PRIu64 " ranks has the threads that are shown.\n", first->ranks);
    printf("%s, in 10^9 cell updates a second; the median comes first.\n\n", first->rule);
    printf("%13s %-7s%7s %8s %8s %8s %10s %8s %6s %5s\n", "size", "isa", "threads", "rate", "min",
           "max", "efficiency", "ceiling", "share", "cpu");
    for (size_t i = 0; i < report->row_count; i++)
        print_row(&report->rows[i]);
}

static void print_tour_row(const tour_row *work)
{
    const bench_rate *rate = &work->rate;
    printf("%13s %-14s %8s%c%8s %8s %32s\n", work->name, work->unit,
           describe_amount(rate->median).text, reliability_mark(rate->verdict == UNRELIABLE),
           describe_amount(rate->least).text, describe_amount(rate->most).text,
           describe_share(rate->cpu_share).text);
    print_reason(rate);
}

void print_report_table(const bench_report *report)
{
    if (report->row_count > 0)
        print_rows(report);
    if (report->tour_count > 0)
        printf("\nOther work in a second, on one thread with %s:\n\n", report->tour->isa);
    for (size_t i = 0; i < report->tour_count; i++)
        print_tour_row(&report->tour[i]);
}

static void print_csv_row(const bench_row *row)
{
    const char *quote = strchr(row->rule, ',') ? "\"" : "";
    printf("%" PRIu64 ",%" PRIu64 ",%s%s%s,%s,%" PRIu64 ",%" PRIu64 ",%" PRIu64
           ",%.0f,%.0f,%.0f,%.4f,%.0f,%s,%s\n",
           row->size.width, row->size.height, quote, row->rule, quote, row->isa, row->threads,
           row->ranks, row->generations, row->rate.median, row->rate.least, row->rate.most,
           row->efficiency, row->ceiling, describe_number(row->share_of_ceiling, 4, "", "").text,
           row->digest.text);
    if (row->rate.verdict == UNRELIABLE)
        remark("%s with %s on %" PRIu64 " thread%s is unreliable: %s",
               describe_size(row->size).text, row->isa, row->threads, plural(row->threads),
               row->rate.reason);
}

void print_report_csv(const bench_report *report)
{
    printf("width,height,rule,isa,threads,ranks,generations,cell_updates_per_second,min,max,"
           "efficiency,ceiling,share_of_ceiling,digest\n");
    for (size_t i = 0; i < report->row_count; i++)
        print_csv_row(&report->rows[i]);
}
