/* Chooses a cell when none is known to be safe. The first of these ways that applies decides.
 *
 * 1. If few layouts are left, a search finds the perfect move (endgame.c).
 * 2. If there is a 50/50 that nothing can ever settle, it is taken now (fifty_fifty.c).
 * 3. `best` plays a sealed region as an endgame of its own, and takes a toss-up's free guess.
 * 4. Otherwise the guesser looks ahead: one click (one_click.c), or for `best` along the
 *    likely lines of play (search.c). */
#include "mines/guess/guess.h"

#include "base/memory.h"
#include "mines/guess/endgame.h"
#include "mines/guess/one_click.h"
#include "mines/guess/search.h"

typedef struct strategy_settings {
    double endgame_layouts; /* the endgame is searched if there are fewer than this */
    uint64_t endgame_effort;
    bg_shortlist_settings shortlist; /* for looking one click ahead */
} strategy_settings;

static const strategy_settings settings[] = {
    [BG_STRATEGY_FAST] = {60, 30000, {3, 0.95, 0.25}},
    [BG_STRATEGY_STRONG] = {3000, 20000000, {BG_MOST_CANDIDATES, 0.88, 0.1}},
    [BG_STRATEGY_BEST] = {1500, 10000000, {0}},
};

struct bg_guesser {
    bg_advice_reason reason;
    bg_factorials factorials;
    bg_endgame endgame;
    bg_guess_search search;
};

/* Each way leaves *place as BG_NO_PLACE if it does not apply. */
static bg_status play_endgame(bg_guesser *guesser, const bg_stuck_position *stuck,
                              const strategy_settings *how, uint32_t *place, bg_error *error)
{
    bg_endgame_region region;
    const double layouts =
        bg_extended_value(bg_all_layouts(&guesser->factorials, stuck->odds, stuck->puzzle.mines));
    guesser->reason = BG_ADVICE_ENDGAME;
    if (layouts >= how->endgame_layouts || !bg_whole_endgame(stuck, &region))
        return BG_OK;
    return bg_search_endgame(&guesser->endgame, stuck, &region,
                             (bg_endgame_limits){(size_t)(layouts + 0.5), how->endgame_effort},
                             place, error);
}

static bg_status play_sealed_region(bg_guesser *guesser, const bg_stuck_position *stuck,
                                    const strategy_settings *how, uint32_t *place, bg_error *error)
{
    const bg_endgame_limits limits = {(size_t)how->endgame_layouts, how->endgame_effort};
    bg_endgame_region region;
    guesser->reason = BG_ADVICE_SEALED_REGION;
    for (size_t c = 0; c < stuck->odds->component_count && *place == BG_NO_PLACE; c++)
        if (bg_is_sealed(stuck, &stuck->odds->components[c], &region))
            BG_TRY(bg_search_endgame(&guesser->endgame, stuck, &region, limits, place, error));
    return BG_OK;
}

static bg_status look_ahead(bg_guesser *guesser, const bg_stuck_position *stuck,
                            bg_strategy strategy, uint32_t *place, bg_error *error)
{
    bool is_forced = false;
    BG_TRY(strategy == BG_STRATEGY_BEST
               ? bg_search_for_guess(&guesser->search, &guesser->factorials, stuck, place,
                                     &is_forced, error)
               : bg_look_one_click_ahead(guesser->search.levels, &guesser->factorials, stuck,
                                         &settings[strategy].shortlist, place, error));
    guesser->reason = is_forced ? BG_ADVICE_FORCED_GUESS : BG_ADVICE_LOOK_AHEAD;
    return BG_OK;
}

/* For a position that was too hard to count: a cell of the clue with the smallest share of
 * mines. */
static uint32_t choose_roughly(const bg_puzzle *puzzle)
{
    const bg_clue *best = puzzle->clues;
    for (const bg_clue *clue = best; clue < puzzle->clues + puzzle->clue_count; clue++)
        best = clue->mines * best->count < best->mines * clue->count ? clue : best;
    return best->cells[0];
}

bg_status bg_guess(bg_guesser **made, const bg_stuck_position *stuck, bg_strategy strategy,
                   uint32_t *place, bg_error *error)
{
    bg_guesser *guesser = *made = *made ? *made : calloc(1, sizeof *guesser);
    if (!guesser)
        return BG_FAIL_MEMORY(error);
    guesser->reason = BG_ADVICE_SAFEST;
    *place = stuck->odds ? BG_NO_PLACE : choose_roughly(&stuck->puzzle);
    if (!stuck->odds)
        return BG_OK;
    BG_TRY(bg_extend_factorials(&guesser->factorials, stuck->puzzle.hidden, error));
    BG_TRY(play_endgame(guesser, stuck, &settings[strategy], place, error));
    if (*place == BG_NO_PLACE) {
        guesser->reason = BG_ADVICE_FORCED_GUESS;
        BG_TRY(bg_find_fifty_fifty(stuck, place, error));
    }
    if (*place == BG_NO_PLACE && strategy == BG_STRATEGY_BEST)
        BG_TRY(play_sealed_region(guesser, stuck, &settings[strategy], place, error));
    return *place == BG_NO_PLACE ? look_ahead(guesser, stuck, strategy, place, error) : BG_OK;
}

bg_advice_reason bg_reason_for_guess(const bg_guesser *guesser)
{
    return guesser->reason;
}

void bg_guesser_free(bg_guesser *guesser)
{
    if (!guesser)
        return;
    bg_guess_search_free(&guesser->search);
    bg_endgame_free(&guesser->endgame);
    free(guesser->factorials.of);
    free(guesser);
}
