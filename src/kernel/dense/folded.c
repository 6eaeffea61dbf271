/* Folding a band (kernel/fold.h), stepping it, and putting it back. */
#include "kernel/dense/folded_edges.h"
#include "kernel/dense/ring.h"
#include "kernel/dense/transpose.h"

/* Its ring has the halo row above at `top`, and then the slabs' rows. */
typedef struct folded_band {
    ring rows;
    size_t ring_rows, top;
    axis across, down;
} folded_band;

INLINE vector *row_at(const folded_band *band, size_t place)
{
    const size_t index = band->top + place;
    return band->rows.begin +
           (index < band->ring_rows ? index : index - band->ring_rows) * band->rows.row_vectors;
}

/* Row `y` of each slab. Those past the end of the band are all `spare`. */
static void find_stored_rows(const bg_row_shape *shape, const bg_folded_pass *pass, size_t y,
                             size_t height, uint64_t *spare, uint64_t **rows)
{
    const size_t words = (shape->vectors + 2) * (1 + shape->extra_planes) * pass->fold.part_words;
    const size_t slabs = WORDS / pass->fold.part_words * pass->fold.interleave;
    for (size_t slab = 0; slab < slabs; slab++, y += height) {
        const size_t index = pass->first + y;
        rows[slab] =
            y >= pass->rows
                ? spare
                : pass->ring + (index < pass->ring_rows ? index : index - pass->ring_rows) * words;
    }
}

/* Between one vector of each slab's row, `at` words into it, and the vectors that they share. */
INLINE void move_parts(size_t part_words, size_t interleave, uint64_t *const *rows, size_t at,
                       vector *lines, bool is_folding)
{
    const size_t parts = WORDS / part_words;
    UNROLLED
    for (size_t part = 0; part < parts; part++) {
        for (size_t s = 0; s < interleave; s++) {
            BG_ASSUME(rows[part * interleave + s] != NULL);
            uint64_t *stored = rows[part * interleave + s] + at,
                     *shared = (uint64_t *)&lines[s] + part * part_words;
            uint64_t *to = is_folding ? shared : stored, *from = is_folding ? stored : shared;
            if (parts == 1) /* memcpy would go in pieces, which the next load must wait for. */
                store(to, load(from));
            else
                memcpy(to, from, part_words * sizeof *stored);
        }
    }
}

/* The size of a part is a constant in each copy. */
static void move_vectors(bg_fold fold, uint64_t *const *rows, size_t at, vector *lines,
                         bool is_folding)
{
    UNROLLED
    for (size_t words = 1; words <= WORDS; words *= 2) {
        if (fold.part_words == words && is_folding)
            move_parts(words, fold.interleave, rows, at, lines, true);
        else if (fold.part_words == words)
            move_parts(words, fold.interleave, rows, at, lines, false);
    }
}

/* `columns` are those that come from one stored vector, and lie `stride` apart. */
static void convert_columns(bg_fold fold, uint64_t *const *rows, size_t at, vector *columns,
                            size_t stride, bool is_folding, vector *lines)
{
    if (is_folding) {
        move_vectors(fold, rows, at, lines, true);
        transpose_squares(lines, fold.interleave);
        for (size_t j = 0; j < fold.interleave; j++)
            columns[j * stride] = lines[j];
    } else {
        for (size_t j = 0; j < fold.interleave; j++)
            lines[j] = columns[j * stride];
        transpose_squares(lines, fold.interleave);
        move_vectors(fold, rows, at, lines, false);
    }
}

static void convert(const folded_band *band, const bg_row_shape *shape, const bg_folded_pass *pass,
                    bool is_folding)
{
    const size_t vectors = shape->vectors;
    uint64_t *rows[BG_MOST_INTERLEAVED * WORDS] = {0};
    vector lines[BG_MOST_INTERLEAVED] = {0};
    for (size_t y = 0; y < band->down.lines; y++) {
        vector *folded = row_at(band, 1 + y);
        find_stored_rows(shape, pass, y, band->down.lines, (uint64_t *)band->rows.scratch, rows);
        for (size_t plane = 0; plane <= shape->extra_planes; plane++)
            for (size_t k = 1; k <= vectors; k++)
                convert_columns(
                    pass->fold, rows, (plane * (vectors + 2) + k) * pass->fold.part_words,
                    folded + plane * (band->across.lines + 2) + k, vectors, is_folding, lines);
        mend_folded_row(&band->across, folded);
    }
}

INLINE void mend_halo_rows(const folded_band *band)
{
    const axis *down = &band->down;
    const line_ends ends = {row_at(band, 0),
                            row_at(band, 1),
                            row_at(band, down->lines),
                            row_at(band, down->lines + 1),
                            row_at(band, 1 + down->last_line),
                            row_at(band, 1 + down->beyond_line)};
    for (size_t k = 0; k < band->across.lines + 2; k++)
        mend_ends(down, ends, k);
}

INLINE void run_generations(circuit logic, folded_band *given, uint64_t generations)
{
    folded_band band = *given; /* No store to a cell can change a copy. */
    for (; generations > 0; generations--) {
        mend_halo_rows(&band);
        vector *a = row_at(&band, 0), *b = row_after(band.rows, a);
        for (size_t done = 0; done < band.down.lines; done += 2) {
            vector *c = row_after(band.rows, b), *d = row_after(band.rows, c);
            step_in_ring(logic, band.rows, (row_window){a, b, c, d, a, b}, band.across.lines);
            mend_folded_row(&band.across, a);
            mend_folded_row(&band.across, b);
            a = c;
            b = d;
        }
        band.top = (band.top ? band.top : band.ring_rows) - 1;
    }
    given->top = band.top;
}

void KERNEL(run_folded)(const bg_stepper *stepper, const bg_row_shape *shape,
                        const bg_folded_pass *pass)
{
    const size_t height = bg_slab_height(pass->fold, WORDS, pass->rows),
                 vectors = shape->vectors * pass->fold.interleave;
    const size_t row_vectors = (vectors + 2) * (1 + shape->extra_planes),
                 ring_rows = bg_folded_rows(height) - 1;
    vector *begin = (vector *)pass->folded, *end = begin + ring_rows * row_vectors;
    folded_band band = {{begin, end, row_vectors, bg_states_of(&stepper->rule), end},
                        ring_rows,
                        0,
                        find_axis(groups_across(pass->fold), vectors, shape->width, shape->wraps),
                        find_axis(groups_down(pass->fold), height, pass->rows, pass->wraps)};
    /* Whatever is read before it is written goes only into the padding, but should be defined. */
    memset(begin, 0, row_vectors * sizeof(vector));
    memset(row_at(&band, height + 1), 0, 3 * row_vectors * sizeof(vector));
    convert(&band, shape, pass, true);
    WITH_CIRCUIT(stepper, run_generations, &band, pass->generations)
    convert(&band, shape, pass, false);
}
