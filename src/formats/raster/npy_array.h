/* NumPy's .npy, as far as it is the same for patterns and for Minesweeper boards.
 *
 * A file is a magic string, a version, the length of the header, the header, and then the array's
 * items with nothing between them. The header is a Python dictionary, such as
 *
 *     {'descr': '<i8', 'fortran_order': False, 'shape': (16, 30), }
 *
 * This part knows which types of item are read and what their values mean. What the dimensions
 * mean is left to its callers, which also add the file's name to a failure. */
#ifndef BG_FORMATS_RASTER_NPY_ARRAY_H
#define BG_FORMATS_RASTER_NPY_ARRAY_H

#include "io/output.h"
#include "io/source.h"

enum { BG_NPY_MOST_DIMENSIONS = 64 }; /* NumPy's own limit */

typedef struct bg_npy_array {
    size_t dimensions;
    uint64_t shape[BG_NPY_MOST_DIMENSIONS];
    char shape_text[61]; /* as the file spells it, for messages */
    /* In C order the last index changes fastest from item to item; in Fortran order, the first. */
    bool fortran_order;
    uint64_t item_bytes;
    bool big_endian;
    char kind; /* b for bool, i or u for an integer, f for a float */
    /* Pictures have 255 for true, so unsigned bytes may have that or 1. This is the one that came
     * first, or 0. */
    uint64_t true_byte;
} bg_npy_array;

/* Looks at the start of the source without taking anything. */
bool bg_is_npy(bg_source *source);

/* Takes everything before the first item. Fails if the items are of a type that holds no cells. */
bg_status bg_read_npy_header(bg_source *source, bg_npy_array *array, bg_error *error);

/* Up to 64 items as cells, the first in bit 0. */
typedef struct bg_npy_cells {
    uint64_t word;
    /* NULL if all is well. Otherwise the item after the first `count` is at fault, and this ends a
     * sentence that starts "the value at ... is". */
    const char *fault;
    uint64_t count;
} bg_npy_cells;

/* Takes the next `count` items, at most 64. */
bg_npy_cells bg_read_npy_cells(bg_source *source, bg_npy_array *array, uint64_t count);

/* The same for a rule with more than two states, which gives the items as `states` instead of a
 * word. Each must be a whole number from 0 to 255. */
bg_npy_cells bg_read_npy_states(bg_source *source, const bg_npy_array *array, uint64_t count,
                                uint8_t states[64]);

/* Starts an array of bool in C order. Its rows follow, each from a call of bg_write_npy_row. */
void bg_write_npy_header(bg_output *output, const uint64_t *shape, size_t dimensions);
void bg_write_npy_row(bg_output *output, const uint64_t *row, uint64_t width);

/* Starts an array of uint8 in C order, whose bytes follow. */
void bg_write_npy_byte_header(bg_output *output, const uint64_t *shape, size_t dimensions);

#endif
