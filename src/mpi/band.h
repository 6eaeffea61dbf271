/* One rank's rows of a board.
 *
 * They are three dense boards: a thin rim at each side, and the body between. The body needs only
 * the rims, so it is stepped while the rims' rows are on their way to and from the ranks beyond. */
#ifndef BG_MPI_BAND_H
#define BG_MPI_BAND_H

#include "engine/dense/dense.h"
#include "engine/setup.h"

enum { UPPER_RIM, BODY, LOWER_RIM, PIECES };

typedef struct band {
    bg_runtime runtime;
    bg_setup setup;
    bg_rect whole, area;
    size_t plane_words, words; /* in a row-major row: in each plane, and in all */
    bg_dense_plan plan;
    size_t depth; /* of a halo, and so generations in a pass; the same on all ranks */
    /* A rank that holds the whole board has only a body, and one without rows has nothing. */
    bg_dense *pieces[PIECES];
    bg_rect places[PIECES];
    uint64_t *halos; /* two going out and two coming in */
    uint64_t *block; /* room for a block of a snapshot, with its checksum */
} band;

/* A flat board leaves the last ranks without rows. */
bg_rect band_area(const bg_rect *whole, int rank);

/* `rows` starts as zeros but for its runtime. Fails if the rank's rows would not fit into its
 * memory, and allocates nothing. */
bg_status plan_band(band *rows, const bg_setup *setup, bg_error *error);

/* `depth` is at most that of the band's plan. Free the band even if this fails. */
bg_status create_band(band *rows, size_t depth, bg_error *error);

/* All ranks call it together. */
void step_band(band *rows, uint64_t from, uint64_t generations);

void free_band(band *rows);

/* Row `y` of the board, from `words` that hold it plane after plane. */
bg_plane_span row_span(const band *rows, int64_t y, const uint64_t *words);

/* Copies rows that this rank holds, at most a block of them, to its `block`. */
void copy_to_block(const band *rows, int64_t top, int64_t count);

/* The piece that has row `y`, or NULL. */
bg_dense *piece_at(const band *rows, int64_t y);

#endif
