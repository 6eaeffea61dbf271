#include "cli/bench/rounds.h"

#include "base/cgroup.h"
#include "base/runtime.h"
#include "cli/bench/stopwatch.h"
#include "cli/bench/tour.h"
#include "cli/bench/trial.h"
#include "cli/output/console.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* A workload of the tour, while its repeats are being timed. */
typedef struct tour_trial {
    timing *repeats;
    size_t repeat_count;
    uint64_t result;
    bool is_left_out;
} tour_trial;

/* A curve is one size and instruction set. Its first trial is its baseline, one thread on one rank,
 * which is timed whether it was asked for or not: efficiency is against it. */
typedef struct schedule {
    const bench_request *request;
    size_t curves, trials_in_curve, trial_count, workload_count;
    trial *trials;
    tour_trial tour[WORKLOADS];
    timing *repeats; /* of all of them */
} schedule;

static bool is_baseline(const bench_request *request, uint64_t threads)
{
    return threads * request->ranks == 1;
}

static void plan_curve(schedule *plan, size_t curve)
{
    const bench_request *request = plan->request;
    const bg_size size = request->sizes[curve / request->isa_count];
    const bg_isa isa = request->isas[curve % request->isa_count];
    plan->trials[plan->trial_count++] = plan_trial(request, size, isa, 1, false);
    for (size_t t = 0; t < request->thread_count; t++)
        if (!is_baseline(request, request->threads[t]))
            plan->trials[plan->trial_count++] =
                plan_trial(request, size, isa, request->threads[t], true);
}

/* Keeping a world from one round to the next saves making it and warming it up again. The kept ones
 * may take half of the memory that the largest leaves. bitgrid-mpi holds one world at a time, and
 * the range engine needs a new one for each repeat. */
static void choose_kept_worlds(schedule *plan)
{
    const bench_request *request = plan->request;
    if (request->runtime.team || request->options.engine == BG_ENGINE_RANGE)
        return;
    double largest = 0;
    for (size_t i = 0; i < plan->trial_count; i++)
        largest = fmax(largest, trial_bytes(&plan->trials[i], request));
    double room = ((double)bg_memory_limit(&request->runtime) - largest) / 2;
    for (trial *each = plan->trials; each < plan->trials + plan->trial_count; each++) {
        each->keeps_world = trial_bytes(each, request) <= room;
        room -= each->keeps_world ? trial_bytes(each, request) : 0;
    }
}

static bg_status make_schedule(schedule *plan, const bench_request *request, bg_error *error)
{
    *plan = (schedule){.request = request,
                       .curves = request->size_count * request->isa_count,
                       .trials_in_curve = 1,
                       .workload_count = request->has_tour ? WORKLOADS : 0};
    for (size_t t = 0; t < request->thread_count; t++)
        plan->trials_in_curve += !is_baseline(request, request->threads[t]);
    const size_t trials = plan->curves * plan->trials_in_curve;
    plan->trials = calloc(trials, sizeof *plan->trials);
    plan->repeats = calloc((trials + WORKLOADS) * request->repeats, sizeof *plan->repeats);
    if (!plan->trials || !plan->repeats)
        return BG_FAIL_MEMORY(error);
    for (size_t curve = 0; curve < plan->curves; curve++)
        plan_curve(plan, curve);
    for (size_t i = 0; i < trials; i++)
        plan->trials[i].repeats = plan->repeats + i * request->repeats;
    for (size_t i = 0; i < WORKLOADS; i++)
        plan->tour[i].repeats = plan->repeats + (trials + i) * request->repeats;
    choose_kept_worlds(plan);
    return BG_OK;
}

static void free_schedule(schedule *plan)
{
    for (size_t i = 0; i < plan->trial_count; i++)
        free_trial_world(&plan->trials[i]);
    free(plan->trials);
    free(plan->repeats);
}

static bg_isa tour_isa(const bench_request *request)
{
    return request->isa_count == 1 ? request->isas[0] : BG_ISA_AUTO;
}

/* As with a default size, one that does not fit into memory is left out. */
static bg_status repeat_workload(const workload *work, const bench_request *request,
                                 tour_trial *timed, bg_error *error)
{
    if (timed->is_left_out)
        return BG_OK;
    bg_runtime runtime = request->runtime;
    runtime.threads = 1;
    runtime.isa = tour_isa(request);
    bg_drop_extension(&runtime);
    uint64_t result = 0;
    const stopwatch watch = start_stopwatch(1);
    const bg_status status = work->run(work->amount, &runtime, &result, error);
    if (status == BG_OK) {
        timed->repeats[timed->repeat_count++] = stop_stopwatch(&watch);
        timed->result = result;
    } else if (status == BG_ERROR_MEMORY) {
        timed->is_left_out = true;
        remark("leaving out %s, for lack of memory", work->name);
    }
    return timed->is_left_out ? BG_OK : status;
}

static bg_status run_rounds(schedule *plan, bg_error *error)
{
    const bench_request *request = plan->request;
    const size_t in_round = plan->trial_count + plan->workload_count;
    const uint64_t total = in_round * request->repeats;
    for (uint64_t done = 0; done < total; done++) {
        nest_progress((bg_progress){"measuring", "repeats", done, total}, true);
        const size_t turn = done % in_round;
        if (turn < plan->trial_count) {
            BG_TRY(repeat_trial(&plan->trials[turn], request, error));
        } else {
            const size_t i = turn - plan->trial_count;
            BG_TRY(repeat_workload(&workloads[i], request, &plan->tour[i], error));
        }
    }
    return BG_OK;
}

static cpu_budget budget_for(uint64_t threads)
{
    return (cpu_budget){threads, (uint64_t)omp_get_num_procs(),
                        bg_cgroup_quota(BG_OWN_CGROUPS, BG_CGROUP_ROOT)};
}

static void judge_trial(trial *timed)
{
    bench_row *row = &timed->row;
    const double updates = (double)(row->size.width * row->size.height) * (double)row->generations;
    row->rate =
        judge_repeats(updates, timed->repeats, timed->repeat_count, budget_for(row->threads_used));
    if (timed->has_died_out)
        mark_unreliable(&row->rate, "the board died out, so most cells were skipped (try -g 1)");
}

/* `curve` is its first trial. */
static void report_curve(const trial *curve, const bench_request *request, bench_report *report)
{
    const bench_rate *baseline = &curve->row.rate;
    const trial *next = curve + 1;
    for (size_t t = 0; t < request->thread_count; t++) {
        const trial *timed = is_baseline(request, request->threads[t]) ? curve : next++;
        if (timed->repeat_count == 0)
            continue;
        bench_row *row = &report->rows[report->row_count++];
        *row = timed->row;
        row->efficiency = row->rate.median / baseline->median / (double)(row->threads * row->ranks);
        row->is_efficiency_reliable =
            timed == curve || (row->rate.verdict == RELIABLE && baseline->verdict == RELIABLE);
    }
}

void unify_ceilings(bench_row *rows, size_t count)
{
    for (bench_row *row = rows; row < rows + count; row++)
        for (const bench_row *other = rows; other < rows + count; other++)
            if (strcmp(row->isa, other->isa) == 0 && row->threads == other->threads &&
                row->ranks == other->ranks)
                row->ceiling = fmax(row->ceiling, other->ceiling);
}

/* The ceiling counts the gates of Life. Other B/S rules have about as many, but the rest may have
 * eight times that, or do other work altogether. */
static bool is_held_to_ceiling(const bg_rule_info *rule)
{
    return strcmp(rule->family, "totalistic") == 0 && strcmp(rule->neighbourhood, "Moore") == 0;
}

static void report_rows(schedule *plan, bench_report *report)
{
    for (size_t i = 0; i < plan->trial_count; i++)
        if (plan->trials[i].repeat_count > 0)
            judge_trial(&plan->trials[i]);
    for (size_t curve = 0; curve < plan->curves; curve++)
        report_curve(&plan->trials[curve * plan->trials_in_curve], plan->request, report);
    unify_ceilings(report->rows, report->row_count);
    for (bench_row *row = report->rows; row < report->rows + report->row_count; row++)
        row->share_of_ceiling =
            is_held_to_ceiling(plan->request->rule) ? row->rate.median / row->ceiling : NAN;
}

static void report_tour(schedule *plan, bench_report *report)
{
    for (size_t i = 0; i < WORKLOADS; i++) {
        const workload *work = &workloads[i];
        const tour_trial *timed = &plan->tour[i];
        if (timed->repeat_count > 0)
            report->tour[report->tour_count++] = (tour_row){
                .name = work->name,
                .command = work->command,
                .unit = work->unit,
                .isa = name_bench_isa(plan->request, tour_isa(plan->request)),
                .rate = judge_repeats((double)work->amount, timed->repeats, timed->repeat_count,
                                      budget_for(1)),
                .result = timed->result,
            };
    }
}

bg_status measure_in_rounds(const bench_request *request, bench_report *report, bg_error *error)
{
    schedule plan;
    bg_status status = make_schedule(&plan, request, error);
    if (status == BG_OK)
        status = reserve_report(report, plan.curves * request->thread_count, WORKLOADS, error);
    if (status == BG_OK) {
        status = run_rounds(&plan, error);
        report_rows(&plan, report);
        report_tour(&plan, report);
    }
    free_schedule(&plan);
    return status;
}
