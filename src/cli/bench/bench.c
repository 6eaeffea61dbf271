/* bitgrid bench */
#include "cli/bench/outputs.h"
#include "cli/bench/plotting.h"
#include "cli/bench/printing.h"
#include "cli/bench/provenance.h"
#include "cli/bench/rounds.h"
#include "cli/compare/compare.h"
#include "cli/core/runtime_options.h"

#include <stdio.h>

/* The plot comes last, so that one that fails does not lose the rows. */
static bg_status write_report(const bench_report *report, const bench_outputs *outputs,
                              bg_status measured, bg_error *error)
{
    ending end = end_work(measured, error, report->row_count, NULL);
    if (!end.has_results)
        return measured;
    record json = describe_report(report);
    write_bench_json(&end, &json, outputs);
    if (outputs->style == USUAL_STYLE)
        print_report_table(report);
    if (outputs->style == CSV_STYLE)
        print_report_csv(report);
    if (outputs->plot_path && !end.is_partial)
        note_outcome(&end, plot_reports(report, 1, outputs->plot_path, error), error);
    return status_of_ending(&end, error);
}

/* No row is known before the last round, so a table's user sees at least the machine at once. */
static bg_status print_machine(const json_t *machine, bg_error *error)
{
    print_provenance(machine, "");
    printf("\n");
    return fflush(stdout) == 0 ? BG_OK : BG_FAIL_SYSTEM(error, "standard output", "write it");
}

static bg_status measure(const arguments *given, bench_request *request, bench_report *report,
                         bg_error *error)
{
    bench_outputs outputs;
    BG_TRY(read_bench_request(given, request, error));
    BG_TRY(read_bench_outputs(given, &outputs, error));
    report->machine = describe_machine(given);
    if (!report->machine)
        return BG_FAIL_MEMORY(error);
    if (outputs.style == USUAL_STYLE)
        BG_TRY(print_machine(report->machine, error));
    return write_report(report, &outputs, measure_in_rounds(request, report, error), error);
}

static bg_status bench(const arguments *given, bg_error *error)
{
    if (has_option(given, "compare"))
        return compare_reports(given, error);
    if (operand(given, 0))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "unexpected '%.200s'; -o saves a report, and --compare reads saved ones",
                       operand(given, 0));
    bench_request request;
    bench_report report = {0};
    const bg_status status = measure(given, &request, &report, error);
    free_report(&report);
    bg_rule_info_free(request.rule);
    return status;
}

static const option_group bench_options = {
    "What to measure:",
    (const option[]){
        {"size", 0, "LIST", "such as 1024,4096x512 (default: 256 to 65536)"},
        {"threads", 0, "LIST", "such as 1,8,64 (default: 1, 2, 4 ... all)", OPTION_LOCAL},
        {"isa", 0, "LIST", "such as sse2,avx2, or all (default auto)", OPTION_LOCAL},
        {"rule", 0, "RULE", "of any family (default B3/S23)"},
        {"edges", 0, "wrap|dead", "default wrap"},
        {"seed", 0, "N", "for the boards, whose density is 0.37 (default 1)"},
        {"generations", 'g', "N", "in each repeat (default: to suit the size)"},
        {"repeat", 0, "N", "timed repeats, after a warm-up (default 5)"},
        {"weak", 0, NULL, "multiply the height by the number of threads"},
        {0},
    },
};

static const option_group result_options = {
    "Results:",
    (const option[]){
        {"output", 'o', "FILE", "also save the JSON", OPTION_OUTPUT},
        {"plot", 0, "FILE", "draw the rates, as .png, .svg or .pdf (needs gnuplot)", OPTION_OUTPUT},
        {"csv", 0, NULL, "print the rows as CSV", OPTION_STYLE},
        {"json", 0, NULL, "print the whole report as one JSON object", OPTION_STYLE},
        {"compare", 0, NULL, "measure nothing, but lay the saved FILEs side by side"},
        {0},
    },
};

const command bench_command = {
    .name = "bench",
    .operands = "[FILE...]",
    .most_operands = SIZE_MAX,
    .summary = "Measure this machine, or compare saved reports",
    .details = "It steps random boards; and without --size, --rule or --weak it also times\n"
               "tiles, HashLife, a sweep, a census and Minesweeper. A row that did not get its\n"
               "CPUs, or whose repeats disagree, is marked unreliable with a ! and the reason.\n"
               "The ceiling is the rate of the best published Life circuit if logic operations\n"
               "were its only cost. Efficiency is the rate for each thread, against one thread.",
    .examples = "  bitgrid bench -o laptop.json\n"
                "  bitgrid bench --compare laptop.json server.json\n"
                "  bitgrid bench --size 16384 --isa all --threads 1\n"
                "  OMP_PROC_BIND=spread bitgrid bench --size 65536x1024 --weak --csv\n",
    .groups = {&bench_options, &result_options, &compiler_options, &general_options},
    .spreads = SPREADS_BOARD,
    .run = bench,
};
