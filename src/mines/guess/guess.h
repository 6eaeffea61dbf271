/* Choosing a cell when none is safe. */
#ifndef BG_MINES_GUESS_GUESS_H
#define BG_MINES_GUESS_GUESS_H

#include "mines/solver/player.h"

#define BG_NO_PLACE UINT32_MAX

/* Chooses the cell to click, for any strategy but BG_STRATEGY_LOGIC. *guesser is memory that is
 * kept between calls, and is allocated if it is NULL. The position's odds may be NULL, if they were
 * too hard to count. */
bg_status bg_guess(bg_guesser **guesser, const bg_stuck_position *stuck, bg_strategy strategy,
                   uint32_t *place, bg_error *error);

/* For the last call of bg_guess. */
bg_advice_reason bg_reason_for_guess(const bg_guesser *guesser);

/* Accepts NULL. */
void bg_guesser_free(bg_guesser *guesser);

/* Sets *place to a cell of a 50/50 that no number could ever settle, or BG_NO_PLACE. Such a guess
 * must be made sooner or later, so it is best made now: what it shows may help with the rest. */
bg_status bg_find_fifty_fifty(const bg_stuck_position *stuck, uint32_t *place, bg_error *error);

#endif
