/* The files of MCell (Mirek's Cellebration). Every line starts with a keyword:
 *
 *     #MCell 4.20
 *     #GAME Generations
 *     #RULE 345/2/4
 *     #BOARD 100x100
 *     #WRAP 1
 *     #D A comment
 *     #L .AB$2A.C
 *
 * #GAME names the family of rules, and each family has its own notation for #RULE. The cells are
 * runs as in multi-state RLE, but with a to j for p to y, and without a final !. Both #RULE and #L
 * may go on over several lines. */
#ifndef BG_FORMATS_MCELL_MCELL_H
#define BG_FORMATS_MCELL_MCELL_H

#include "formats/format.h"

/* Gives the text of the rule that does the same as a #RULE of this #GAME, and fails with
 * BG_ERROR_UNSUPPORTED if bitgrid has none. */
bg_status bg_translate_mcell_rule(const char *game, const char *text, bg_rule_name *name,
                                  bg_error *error);

/* A file has no position. This is where a pattern of `length` cells starts along a `side` of the
 * board, if it is centred as MCell and Golly do it. */
static inline int64_t bg_mcell_start(uint64_t side, uint64_t length)
{
    return ((int64_t)side + 1 - (int64_t)length) / 2 - (int64_t)(side / 2);
}

bg_status bg_mcell_write(const bg_writing *writing, bg_error *error);

#endif
