/* The bounding box and digest of a stream of spans. Tallies of parts add up in any order. */
#ifndef BG_GRID_TALLY_H
#define BG_GRID_TALLY_H

#include "grid/span.h"

typedef struct bg_tally {
    bg_rect box;
    uint64_t digest;
} bg_tally;

/* A sink that never fails. No word may be sent twice. */
bg_sink bg_tally_sink(bg_tally *tally);

void bg_tally_merge(bg_tally *tally, const bg_tally *part);

#endif
