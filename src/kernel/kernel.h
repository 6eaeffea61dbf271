/* The kernels: everything that is compiled once for each instruction set, behind one table. */
#ifndef BG_KERNEL_KERNEL_H
#define BG_KERNEL_KERNEL_H

#include "base/error.h"
#include "kernel/batch.h"
#include "kernel/fold.h"
#include "kernel/mine_planes.h"
#include "kernel/range.h"
#include "kernel/square.h"
#include "kernel/strips.h"
#include "kernel/tally.h"
#include "kernel/tile.h"
#include "rule/rule.h"

#include <bitgrid/runtime.h>

typedef struct bg_stepper bg_stepper;

/* The most words that any kernel has in a vector. */
enum { BG_WIDEST_VECTOR = 8 };

/* A row in the lane layout. It has `vectors` vectors, K, and cell x is bit x / K of vector x % K,
 * so that a cell's neighbours are the same bit of the vectors on either side. One halo vector
 * before them and one after hold the neighbours of the first and the last. Of the padding after the
 * last cell only the first position means anything: it stands for what lies beyond the edge.
 * With more than two states, the row's further planes follow it, each in the same form. */
typedef struct bg_row_shape {
    uint64_t width;
    size_t vectors;
    bool wraps;
    unsigned extra_planes;
} bg_row_shape;

/* Several generations of a band of rows, in place. The band lives in a ring of rows. Before the
 * pass it has `depth` of its neighbours' rows above and below it, the topmost at `first`; after it,
 * the band's own top row is at `first`. */
typedef struct bg_pass {
    uint64_t *ring;
    size_t ring_rows, first;
    size_t rows;
    size_t depth;
    size_t stride; /* rows that a generation advances before the next follows it; even */
    bool streams;  /* whether the band comes from memory rather than cache */
    bool dead_above, dead_below;
    uint64_t *scratch; /* room for one plane of a row; needed only with further planes */
} bg_pass;

/* Part of four rows, and the same part of the next generation of the middle two, elsewhere. Each
 * pointer is to the vector before the part, in plane 0. */
typedef struct bg_row_pair {
    const uint64_t *from[4];
    uint64_t *to[2];
    size_t vectors, plane_vectors; /* in the part; from one plane to the next */
} bg_row_pair;

/* Random cells, each alive with probability threshold / 2^16. */
typedef struct bg_random_cells {
    uint64_t seed;
    uint32_t threshold;
} bg_random_cells;

/* Events, which each cell has with probability threshold / 2^64; UINT64_MAX stands for 1. */
typedef struct bg_event_odds {
    uint64_t seed, threshold;
    uint32_t stream; /* of Philox */
} bg_event_odds;

/* Row-major cells in planes (grid/span.h), which are `stride` words apart. */
typedef struct bg_bit_planes {
    uint64_t *words;
    unsigned extra_planes;
    size_t stride;
} bg_bit_planes;

/* A rectangle of row-major words. */
typedef struct bg_word_block {
    uint64_t row, rows;
    uint64_t word, words;
} bg_word_block;

/* A Minesweeper board that is being read from text: a line to a row, b for a mine and x for an
 * empty cell, with any blanks. `row` is the row-major words of the current row, which start clear.
 */
typedef struct bg_letter_rows {
    uint64_t *row;
    size_t stride;
    uint64_t width, column, rows_left;
    uint64_t line;
} bg_letter_rows;

/* Rows and scratch space are aligned for a vector. A `row` points at its left halo; `words` are the
 * row-major form, as many as the row's vectors hold; `scratch` has room for one row. */
typedef struct bg_kernel {
    bg_isa isa;
    size_t words;   /* in a vector */
    unsigned gates; /* in the best published Life circuit for this kind of logic */

    /* The first two work on one plane. This adds cells to a row. Bits past the width must be
     * clear. */
    void (*pack_row)(const bg_row_shape *shape, const uint64_t *words, uint64_t *row,
                     uint64_t *scratch);
    /* Bits past the width come out undefined. */
    void (*unpack_row)(const bg_row_shape *shape, const uint64_t *row, uint64_t *words,
                       uint64_t *scratch);
    /* Sets the halos and the padding right, after cells have been changed in place. */
    void (*mend_rows)(const bg_row_shape *shape, uint64_t *rows, size_t count);
    /* Counts the cells in any state but 0. */
    uint64_t (*count_rows)(const bg_row_shape *shape, const uint64_t *rows, size_t count);
    void (*run_pass)(const bg_stepper *stepper, const bg_row_shape *shape, const bg_pass *pass);
    void (*step_row_pair)(const bg_stepper *stepper, const bg_row_pair *pair);
    /* `shape` is that of the stored rows. */
    void (*run_folded)(const bg_stepper *stepper, const bg_row_shape *shape,
                       const bg_folded_pass *pass);

    /* Both give, for a tile, a bit for each link that sees it change. If the round has marks, the
     * first sets those instead, and gives only the links that are missing or cross an edge. It may
     * overwrite `changes` up to a multiple of 8. */
    void (*step_tiles)(const bg_tile_round *round, const uint32_t *list, size_t count,
                       uint8_t *changes);
    unsigned (*step_edge_tile)(const bg_tile_round *round, bg_tile *tile, const bg_tile_edge *edge);

    /* Lists the places, other than 0, of the marks that are 1, and returns how many there are. It
     * reads on to a multiple of 64. */
    size_t (*list_marked)(const uint8_t *marks, size_t count, uint32_t *list);

    /* A bit for each row that has a live cell. */
    uint32_t (*occupied_rows)(const bg_window *cells);

    /* Runs rounds of two generations, and returns how many windows they took. */
    uint64_t (*step_strips)(const bg_stepper *stepper, bg_strip_planes *planes, size_t rounds);
    /* Lists the occupied quads of one plane, some perhaps twice, and returns how many. */
    size_t (*list_quads)(const bg_strip_planes *planes, size_t plane, bg_occupied_quad *quads);

    /* Writes the centre of each square, as it is after the step, as a leaf. */
    void (*step_squares)(const bg_square_step *step, const bg_square *squares, size_t count,
                         bg_leaf *centres);

    void (*step_batch)(const bg_stepper *stepper, const bg_batch_shape *shape,
                       const bg_batch_step *step);
    void (*match_batch)(const bg_batch_shape *shape, const bg_batch_match *match);
    void (*set_batch_rule)(const bg_batch_shape *shape, bg_batch_place place, bg_counts rule,
                           uint64_t *terms);
    /* `words` are row-major, plane after plane, and their bits past the width are ignored. */
    void (*put_board)(const bg_batch_shape *shape, bg_batch_place place, const uint64_t *words,
                      uint64_t *state);
    /* With NULL for `other`, counts the cells in any state but 0. */
    uint64_t (*count_differing)(const bg_batch_shape *shape, bg_batch_place place,
                                const uint64_t *state, const uint64_t *other);
    /* `lanes` is a vector with all the lanes of the boards to copy. */
    void (*copy_boards)(const bg_batch_shape *shape, const uint64_t *lanes, const uint64_t *from,
                        uint64_t *to);

    /* A generation of a long-range rule is the first for every block, and then the second. */
    void (*decide_block)(const bg_range_plan *plan, const bg_range_block *block,
                         const bg_range_work *work);
    bg_range_outcome (*commit_block)(const bg_range_plan *plan, const bg_range_block *block);

    /* From a byte for each cell, its state, and back. Packing returns how many extra planes the
     * cells need; if there are fewer, their ages lose the higher bits. */
    unsigned (*pack_states)(const uint8_t *states, size_t count, bg_bit_planes planes);
    void (*unpack_states)(bg_bit_planes planes, size_t count, uint8_t *states);

    /* Both write the block's words row after row, with no gaps. In every word, the bits that are
     * not in `wanted` may come out as anything. */
    void (*draw_cells)(bg_random_cells random, bg_word_block block, uint64_t wanted,
                       uint64_t *words);
    void (*draw_events)(bg_event_odds odds, bg_word_block block, uint64_t *words);

    /* For the first `boards` places of a batch. */
    void (*tally_batch)(const bg_batch_shape *shape, const bg_tally_input *input, size_t boards,
                        bg_tally *tallies);
    /* For one board of row-major planes, with no bits past the width. Leaves out the box. */
    void (*tally_board)(const bg_batch_shape *shape, const bg_tally_input *input, bg_tally *tally);

    /* Writes, for each of `words` row-major words, four with the bit planes of its cells' numbers
     * of live neighbours. The three rows are read from index -1, and both they and `planes` are
     * used up to the next multiple of BG_WIDEST_VECTOR words, and the rows one word further. */
    void (*count_neighbours)(const uint64_t *const rows[3], size_t words, uint64_t *planes);
    uint64_t (*count_bits)(const uint64_t *words, size_t count);

    /* Reads on from `at` and returns where it stopped: at the end of the board, near `end`, or
     * shortly before anything that is wrong. */
    const unsigned char *(*read_letters)(bg_letter_rows *rows, const unsigned char *at,
                                         const unsigned char *end);

    /* Writes a bit for each cell, row after row with no gaps. Returns a bit for each board that has
     * come out wrong, because one of its random words had to be rejected. */
    uint32_t (*scatter_mines)(const bg_scatter *order, uint64_t *flats);
    void (*number_cells)(const bg_planes *shape, const uint64_t *mines, uint64_t *const numbers[4]);
    /* One round of deductions from single numbers. Returns BG_FOUND_SAFE and BG_FOUND_MINE. */
    unsigned (*deduce)(const bg_planes *shape, const bg_deduction *known);
    /* Also writes the cells with no mine near, and the empty cells that touch none of those. */
    bg_narrow_counts (*measure_narrow)(const uint64_t *mines, size_t width, size_t height,
                                       uint64_t *zeros, uint64_t *lone);

    /* Does logic on registers alone for a while, and returns the number of operations. */
    uint64_t (*spin)(uint64_t rounds);
} bg_kernel;

/* Fails if this build or processor lacks the instruction set. */
bg_status bg_kernel_find(bg_isa isa, const bg_kernel **kernel, bg_error *error);

/* The one that every processor has, for work that is given no runtime. */
const bg_kernel *bg_scalar_kernel(void);

/* As bg_kernel_find, but BG_ISA_AUTO passes over vectors that rows of `width` cells would leave
 * half empty.
 */
bg_status bg_kernel_for_width(bg_isa isa, uint64_t width, const bg_kernel **kernel,
                              bg_error *error);

#endif
