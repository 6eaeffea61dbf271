/* Gathers the runs and words that a reader finds into spans, and keeps them on the board. */
#ifndef BG_GRID_BUILDER_H
#define BG_GRID_BUILDER_H

#include "grid/span.h"

enum { BG_BUILDER_WORDS = 256 };

/* Set the first five fields and zero the rest. */
typedef struct bg_builder {
    bg_sink sink;
    int64_t origin_x, origin_y; /* where the reader's (0, 0) goes */
    bg_rect board;
    bool crops; /* whether cells off the board are counted and dropped, or an error */
    uint64_t dropped;

    bg_span pending;
    uint64_t words[BG_BUILDER_WORDS];
} bg_builder;

/* Cells may come in any order, but row by row is the fastest. Coordinates may have any value. */
bg_status bg_builder_run(bg_builder *builder, int64_t x, int64_t y, uint64_t length,
                         bg_error *error);
bg_status bg_builder_word(bg_builder *builder, int64_t x, int64_t y, uint64_t cells,
                          bg_error *error);

/* Sends what is still held. */
bg_status bg_builder_flush(bg_builder *builder, bg_error *error);

#endif
