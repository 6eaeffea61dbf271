/* apgcodes, such as xq4_153: a prefix, and one orientation of the cells in extended Wechsler text.
 * In a grid, row r starts at words[r * stride]. */
#ifndef BG_GRID_APGCODE_H
#define BG_GRID_APGCODE_H

#include "grid/bits.h"

typedef struct bg_apgcode {
    char kind;         /* 's' for a still life, 'p' for an oscillator, 'q' for a spaceship */
    uint64_t number;   /* a still life's population, or else the period */
    const char *cells; /* the text after the prefix */
    uint64_t width, height, population;
} bg_apgcode;

/* Whether the text starts as an apgcode does, even one that names a class and has no cells. */
bool bg_is_apgcode(const char *text);

/* Checks and measures a whole code. The result points into `text`. */
bg_status bg_apgcode_parse(const char *text, bg_apgcode *code, bg_error *error);

/* Sets the code's live cells in a grid of at least its width and height. */
void bg_apgcode_decode(const bg_apgcode *code, uint64_t *words, size_t stride);

/* Writes the text after the prefix, for a grid that is cut to its bounding box. Like snprintf, it
 * keeps what fits in `capacity`, with a zero after it, and returns the full length. */
size_t bg_apgcode_encode(const uint64_t *words, size_t stride, uint64_t width, uint64_t height,
                         char *text, size_t capacity);

#endif
