/* Cells with more than two states, as RLE and macrocell files can have. */
#ifndef BG_FORMATS_STATES_H
#define BG_FORMATS_STATES_H

#include "formats/format.h"

/* Whether a cell in `state`, which the file spells `name`, lives. Fails unless the file's rule
 * reduces exactly to two states. */
bg_status bg_reduce_state(const bg_reading *reading, uint64_t state, const char *name, bool *lives,
                          bg_error *error);

#endif
