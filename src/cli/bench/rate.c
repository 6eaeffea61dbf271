#include "cli/bench/rate.h"

#include "cli/output/figures.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Of the time, by any of the measures below. */
#define MOST_LOST 0.1
/* Between repeats, as a share of their median. */
#define WIDEST_RANGE 0.15
/* The kernel tells stolen time in hundredths of a second, so a share of less than this is noise. */
#define SHORTEST_FOR_STEAL 0.3

void mark_unreliable(bench_rate *rate, const char *reason)
{
    add_text(rate->reason, sizeof rate->reason, "%s%s", *rate->reason ? "; " : "", reason);
    rate->verdict = UNRELIABLE;
}

static void mark_with_share(bench_rate *rate, const char *before, double share, const char *after)
{
    char reason[80];
    snprintf(reason, sizeof reason, "%s %.0f%%%s", before, 100 * share, after);
    mark_unreliable(rate, reason);
}

void judge_range(bench_rate *rate, double low, double high)
{
    if (high - low > WIDEST_RANGE * rate->median)
        mark_with_share(rate, "its repeats differ by", (high - low) / rate->median, "");
}

/* A short repeat may end before a quota stops it, at a rate that a real run could not keep up. */
static void judge_budget(bench_rate *rate, cpu_budget budget)
{
    char reason[80];
    if (budget.threads > budget.cpus)
        snprintf(reason, sizeof reason, "%" PRIu64 " threads share %" PRIu64 " CPU%s",
                 budget.threads, budget.cpus, plural(budget.cpus));
    else if ((double)budget.threads > budget.quota)
        snprintf(reason, sizeof reason, "it needs %" PRIu64 " CPU%s, and the quota is %g",
                 budget.threads, plural(budget.threads), budget.quota);
    else
        return;
    mark_unreliable(rate, reason);
}

/* CPU time misses two losses. While one thread waits for a CPU, all the others spin at a barrier,
 * which counts as running. And some kernels charge a thread for the time that the host took. */
static void judge_cpu_time(bench_rate *rate, const timing *sum)
{
    if (rate->cpu_share < 1 - MOST_LOST)
        mark_with_share(rate, "it had", rate->cpu_share, " of its CPU time");
    else if (sum->longest_wait > MOST_LOST * sum->wall)
        mark_with_share(rate, "a thread waited for a CPU for", sum->longest_wait / sum->wall,
                        " of the time");
    if (sum->machine_busy >= SHORTEST_FOR_STEAL &&
        sum->machine_stolen > MOST_LOST * sum->machine_busy)
        mark_with_share(rate, "the host took", sum->machine_stolen / sum->machine_busy,
                        " of the time");
}

static timing add_up(const timing *repeats, size_t count)
{
    timing sum = {0};
    for (const timing *each = repeats; each < repeats + count; each++) {
        sum.wall += each->wall;
        sum.thread_time += each->thread_time;
        sum.cpu_time += each->cpu_time;
        sum.longest_wait += each->longest_wait;
        sum.machine_busy += each->machine_busy;
        sum.machine_stolen += each->machine_stolen;
    }
    return sum;
}

static int fastest_first(const void *first, const void *second)
{
    const timing *a = first, *b = second;
    return (a->wall > b->wall) - (a->wall < b->wall);
}

bench_rate judge_repeats(double work, timing *repeats, size_t count, cpu_budget budget)
{
    qsort(repeats, count, sizeof *repeats, fastest_first);
    const timing sum = add_up(repeats, count);
    bench_rate rate = {
        .median = (work / repeats[(count - 1) / 2].wall + work / repeats[count / 2].wall) / 2,
        .least = work / repeats[count - 1].wall,
        .most = work / repeats[0].wall,
        .repeats = count,
        .cpu_share = sum.cpu_time / sum.thread_time,
        .verdict = RELIABLE,
    };
    judge_budget(&rate, budget);
    judge_cpu_time(&rate, &sum);
    /* A tenth at each end is left out, or more repeats would only make a row look worse. */
    const size_t left_out = count / 10;
    judge_range(&rate, work / repeats[count - 1 - left_out].wall, work / repeats[left_out].wall);
    return rate;
}
