/* The safest cell is not always the best, because a cell whose number proves others safe spares the
 * next guess. For example, a cell that is 90% safe but always leaves another guess of 90% survives
 * both 81% of the time; one that is 88% safe and always leads to a safe cell is better. So a few
 * promising cells are tried with each number that they could show. Counting the layouts again gives
 * the chance of that number and the safety of the best move after it, and a cell's score is the sum
 * of their products.
 *
 * The weights were tuned on expert boards, on seeds other than 1. They stay as they are, since
 * these strategies keep their results from one version to the next. */
#include "mines/guess/one_click.h"

#include <math.h>

/* What a position's worth gains from having a safe cell, and from each of a few further ones. */
#define PROGRESS_BONUS 0.05
#define FURTHER_BONUS 0.005
enum { MOST_REWARDED = 5 };

/* How much the second safest cell counts beside the safest: a position with a choice is better. */
#define SECOND_SAFEST_WEIGHT 0.2

/* What a position is worth: about the chance of surviving its best move, with a bonus if that move
 * is no guess. */
static double worth_of(const bg_counter *odds)
{
    uint64_t safe = 0, unknown = 0;
    double least = 1, second = 1;
    for (const bg_box *box = odds->boxes; box < odds->boxes + odds->box_count; box++) {
        if (box->size == 0 || box->is_mine)
            continue;
        unknown += box->size;
        safe += box->is_safe ? box->size : 0;
        second = fmin(second, box->size > 1 ? box->odds : fmax(least, box->odds));
        least = fmin(least, box->odds);
    }
    if (safe > 0 || unknown == 0)
        return 1 + PROGRESS_BONUS +
               FURTHER_BONUS * (double)(unknown ? bg_min(safe - 1, MOST_REWARDED) : MOST_REWARDED);
    return 1 - (1 - SECOND_SAFEST_WEIGHT) * least - SECOND_SAFEST_WEIGHT * second;
}

/* Sets *score to the sum, over the numbers that the cell could show, of the chance of that number
 * times the worth of the position after it. `unseen` is the chance of the numbers not yet tried. It
 * stops with too low a score once even the best worth for those could not pass `to_beat`. */
static bg_status look_ahead(bg_what_if *after, const bg_factorials *factorials,
                            const bg_stuck_position *stuck, bg_candidate cell, double to_beat,
                            double *score, bg_error *error)
{
    const double most_worth = 1 + PROGRESS_BONUS + MOST_REWARDED * FURTHER_BONUS, nothing = 1e-9;
    const bg_extended before = bg_all_layouts(factorials, stuck->odds, stuck->puzzle.mines);
    const bg_clue around = bg_cells_around(&stuck->shape, stuck->hidden, cell.place);
    BG_TRY(bg_suppose_open(after, &stuck->puzzle, &around, error));
    bg_clue *number = bg_last_clue(after);
    double unseen = cell.safety, chance;
    *score = 0;
    for (; number->mines <= number->count && unseen > nothing &&
           *score + unseen * most_worth > to_beat;
         number->mines++) {
        BG_TRY(bg_count_chance(after, factorials, before, &chance, error));
        /* A cell that can show only one number teaches nothing, and is the last resort. */
        const bool is_dead = chance > cell.safety - nothing;
        *score += chance * (is_dead || chance == 0 ? nothing : worth_of(&after->odds));
        unseen -= chance;
    }
    return BG_OK;
}

bg_status bg_look_one_click_ahead(bg_what_if *scratch, const bg_factorials *factorials,
                                  const bg_stuck_position *stuck, const bg_shortlist_settings *how,
                                  uint32_t *place, bg_error *error)
{
    bg_candidate list[BG_MOST_CANDIDATES + 1];
    const size_t count = bg_shortlist(stuck, how, list);
    double best = -1;
    BG_TRY(bg_pace(stuck->puzzle.pacer, stuck->puzzle.hidden, error));
    for (size_t i = 0; i < count; i++) {
        double score = 0;
        if (count > 1)
            BG_TRY(look_ahead(scratch, factorials, stuck, list[i], best, &score, error));
        *place = score > best ? list[i].place : *place;
        best = fmax(best, score);
    }
    return BG_OK;
}
