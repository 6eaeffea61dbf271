/* Saved reports of `bench`: one that is accepted can be compared with itself. */
#include "fuzz/harness.h"

#include "cli/compare/reader.h"
#include "cli/compare/side_by_side.h"

#include <stdlib.h>

static void compare_with_itself(const bench_report *report)
{
    comparison matched = {.reports = (bench_report[]){*report, *report}, .report_count = 2};
    bg_error error;
    REQUIRE(match_reports(&matched, &error) == BG_OK && matched.line_count > 0);
    for (size_t i = 0; i < matched.line_count; i++) {
        const compared_cell *second = &matched.lines[i].cells[1];
        REQUIRE(second->ratio == 1 && !second->results_differ);
    }
    record described = describe_comparison(&matched);
    json_t *json = close_record(&described);
    REQUIRE(json);
    json_decref(json);
    free(matched.lines);
}

bg_status fuzz_report(fuzz_input input)
{
    bench_report report;
    bg_error error;
    put_file("input", input);
    const bg_status status = explained(read_report("input", &report, &error), &error);
    if (status == BG_OK)
        compare_with_itself(&report);
    free_report(&report);
    return status;
}
