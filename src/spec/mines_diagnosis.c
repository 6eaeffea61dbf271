/* Many mistakes explain one wrong verdict, so a hypothesis (up to two mistakes, and a reading of
 * the exercise) has to predict every verdict of every run, the right ones too. Of those that do,
 * the one that costs least is named: it assumes least, and leaves least to chance. */
#include "spec/diagnosis.h"

#include "base/numbers.h"
#include "spec/mistakes.h"

#include <string.h>

typedef struct hypothesis {
    const mistake *first, *second; /* either may be NULL */
    slip_set readings;
} hypothesis;

/* How a hypothesis's predictions have fared, in runs. */
typedef struct evidence {
    int foreseen;          /* with just the answers predicted */
    int derailed, strayed; /* in which anything could happen; and of those, in which it did */
    int unexplained;       /* that broke for no known reason */
} evidence;

typedef struct diagnoser {
    const observation *runs;
    size_t count;
    hypothesis best;
    const mistake
        *alternative; /* a single mistake that fits just as well as best.first alone, or NULL */
    long least_cost;  /* -1 while nothing fits */
} diagnoser;

static bool has_failed(const observation *run)
{
    const answers right = predict(0, run->input->games, run->input->count).answers;
    return run->broke || !same_answers(&right, &run->answers);
}

/* False if a run contradicts the slips. */
static bool gather_evidence(const diagnoser *all, slip_set slips, evidence *found)
{
    for (const observation *run = all->runs; run < all->runs + all->count; run++) {
        const prediction predicted = predict(slips, run->input->games, run->input->count);
        const bool agrees = !run->broke && same_answers(&predicted.answers, &run->answers);
        if (predicted.derails) {
            found->derailed++;
            found->strayed += !agrees && has_failed(run);
        } else if (agrees) {
            found->foreseen++;
        } else if (run->broke && run != all->runs) {
            found->unexplained++;
        } else {
            return false;
        }
    }
    return true;
}

/* A further mistake has to explain several runs to be worth assuming: a flood fill that overflows
 * its stack on large boards is still one mistake. Ties go to the hypothesis that excuses fewer
 * runs.
 */
static long cost_of(hypothesis one, const evidence *found, long runs)
{
    enum { RUNS_PER_MISTAKE = 4 };
    const long assumed =
        RUNS_PER_MISTAKE * (long)(!!one.first + !!one.second) + (long)bg_count_bits(one.readings);
    const long surprises = found->unexplained + found->derailed - found->strayed;
    return (assumed + surprises) * (runs + 1) + found->derailed;
}

static void consider(diagnoser *all, hypothesis one)
{
    const slip_set slips =
        one.readings | (one.first ? one.first->slips : 0) | (one.second ? one.second->slips : 0);
    const game_list *failure = all->runs[0].input;
    evidence found = {0};
    /* A program that runs out of time on a large board is more likely slow than short of room. */
    if (all->runs[0].timed_out && (slips & OVERRUNS))
        return;
    if (!is_exposed(slips, failure->games, failure->count) || !gather_evidence(all, slips, &found))
        return;
    if (found.foreseen <= found.unexplained || 2 * found.strayed < found.derailed)
        return;
    const long cost = cost_of(one, &found, (long)all->count);
    if (all->least_cost < 0 || cost < all->least_cost) {
        all->best = one;
        all->alternative = NULL;
        all->least_cost = cost;
    } else if (cost == all->least_cost && one.first && !one.second && !all->best.second &&
               one.readings == all->best.readings &&
               strcmp(one.first->likeness, all->best.first->likeness) != 0) {
        all->alternative = one.first;
    }
}

/* Two mistakes that each excuse whole runs would fit nearly any program. So would a flood fill that
 * stops reading at an open cell, since a flood opens the cells of later moves in most games. */
static bool may_pair(const mistake *one, const mistake *other)
{
    const slip_set both = one->slips | other->slips;
    return !(both & (OVERRUNS | READINGS)) &&
           both != (SLIP(FLOODS) | SLIP(UNREAD_AFTER_OPEN_CELL)) &&
           !((one->slips & DERAILMENTS) && (other->slips & DERAILMENTS));
}

static void consider_all(diagnoser *all, slip_set readings)
{
    consider(all, (hypothesis){NULL, NULL, readings});
    for (const mistake *first = known_mistakes; first->slips; first++) {
        if (!(first->slips & READINGS))
            consider(all, (hypothesis){first, NULL, readings});
        for (const mistake *second = first + 1; second->slips; second++)
            if (may_pair(first, second))
                consider(all, (hypothesis){first, second, readings});
    }
}

void diagnose_mines(const observation *runs, size_t count, printout *diagnosis)
{
    diagnoser all = {.runs = runs, .count = count, .least_cost = -1};
    consider_all(&all, 0);
    for (slip_set readings = READINGS; readings; readings = (readings - 1) & READINGS)
        consider_all(&all, readings);
    for (const mistake *each = known_mistakes; each->slips; each++) {
        if (each == all.best.first || each == all.best.second || (each->slips & all.best.readings))
            print_format(diagnosis, "%s like %s", diagnosis->kept.length ? "; and" : "behaves",
                         each->likeness);
        if (each == all.best.first && all.alternative)
            print_format(diagnosis, "; or like %s", all.alternative->likeness);
    }
}
