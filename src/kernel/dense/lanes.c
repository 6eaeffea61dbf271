/* Rows into and out of the lane layout, and their population.
 *
 * With K vectors in a row, word w of every vector draws on the row-major words from w * K up to
 * (w + 1) * K and on no others. So once the words are dealt out, all the words of a vector go
 * through the same bit transposition: of a matrix with 64 lines of K bits, 64 columns at a time. */
#include "kernel/dense/edges.h"
#include "kernel/dense/transpose.h"
#include "kernel/vector/adders.h"
#include "kernel/vector/entries.h"

/* Columns `first` to `first + count` of the matrix. A narrow slice is folded into `side` vectors of
 * 64 / side squares each, which spares most of the transposition. */
typedef struct slice {
    size_t first, count, side;
} slice;

static slice slice_at(size_t first, size_t vectors)
{
    const size_t count = bg_min(vectors - first, 64);
    return (slice){first, count, count == 1 ? 1 : (size_t)2 << bg_highest_bit(count - 1)};
}

static void gather_slice(const vector *matrix, size_t vectors, slice part, vector squares[64])
{
    const uint64_t mask = bg_low_bits(part.count);
    memset(squares, 0, part.side * sizeof *squares);
    for (size_t line = 0; line < 64; line++) {
        const size_t start = line * vectors + part.first, shift = start % 64;
        const vector *at = matrix + start / 64;
        const vector bits = (at[0] >> shift | at[1] << 1 << (63 - shift)) & mask;
        const size_t i = line & (part.side - 1);
        squares[i] |= bits << (line - i);
    }
}

static void scatter_slice(const vector squares[64], slice part, vector *matrix, size_t vectors)
{
    const uint64_t mask = bg_low_bits(part.count);
    for (size_t line = 0; line < 64; line++) {
        const size_t start = line * vectors + part.first, shift = start % 64;
        const size_t i = line & (part.side - 1);
        const vector bits = squares[i] >> (line - i) & mask;
        vector *at = matrix + start / 64;
        at[0] |= bits << shift;
        at[1] |= bits >> 1 >> (63 - shift);
    }
}

void KERNEL(mend_rows)(const bg_row_shape *shape, uint64_t *rows, size_t count)
{
    const row_edges edges = find_edges(shape);
    for (size_t r = 0; r < count; r++)
        mend_edges(&edges, (vector *)rows + r * (shape->vectors + 2) * (1 + shape->extra_planes));
}

void KERNEL(pack_row)(const bg_row_shape *shape, const uint64_t *words, uint64_t *row,
                      uint64_t *scratch)
{
    const size_t vectors = shape->vectors;
    vector *matrix = (vector *)scratch, *cells = (vector *)row + 1;
    if (vectors == 1) { /* Then the two layouts are the same. */
        *cells |= load(words);
        KERNEL(mend_rows)(shape, row, 1);
        return;
    }
    for (size_t k = 0; k < vectors; k++)
        for (size_t w = 0; w < WORDS; w++)
            scratch[k * WORDS + w] = words[w * vectors + k];
    matrix[vectors] = broadcast(0);
    for (size_t first = 0; first < vectors; first += 64) {
        const slice part = slice_at(first, vectors);
        vector squares[64];
        gather_slice(matrix, vectors, part, squares);
        transpose_squares(squares, part.side);
        for (size_t i = 0; i < part.count; i++)
            cells[first + i] |= squares[i];
    }
    KERNEL(mend_rows)(shape, row, 1);
}

void KERNEL(unpack_row)(const bg_row_shape *shape, const uint64_t *row, uint64_t *words,
                        uint64_t *scratch)
{
    const size_t vectors = shape->vectors;
    const vector *cells = (const vector *)row + 1;
    if (vectors == 1) {
        store(words, *cells);
        return;
    }
    memset(scratch, 0, (vectors + 1) * sizeof(vector));
    for (size_t first = 0; first < vectors; first += 64) {
        const slice part = slice_at(first, vectors);
        vector squares[64];
        for (size_t i = 0; i < part.side; i++)
            squares[i] = i < part.count ? cells[first + i] : broadcast(0);
        transpose_squares(squares, part.side);
        scatter_slice(squares, part, (vector *)scratch, vectors);
    }
    for (size_t k = 0; k < vectors; k++)
        for (size_t w = 0; w < WORDS; w++)
            words[w * vectors + k] = scratch[k * WORDS + w];
}

INLINE vector find_occupied(const vector *cells, unsigned extra_planes, size_t stride)
{
    vector occupied = *cells;
    for (unsigned plane = 1; plane <= extra_planes; plane++)
        occupied |= cells[plane * stride];
    return occupied;
}

INLINE vector count_masked(const vector *cells, unsigned extra_planes, size_t stride, size_t count,
                           vector mask)
{
    enum { MOST_BEFORE_OVERFLOW = 255 / 8 };
    vector sums = {0};
    for (size_t k = 0; k < count;) {
        vector bytes = {0};
        for (const size_t end = bg_min(count, k + MOST_BEFORE_OVERFLOW); k < end; k++)
            bytes += count_in_bytes(find_occupied(cells + k, extra_planes, stride) & mask);
        sums += sum_bytes(bytes);
    }
    return sums;
}

INLINE uint64_t count_rows(const bg_row_shape *shape, unsigned extra_planes, const uint64_t *rows,
                           size_t count)
{
    /* The first few vectors hold one cell more than the rest. */
    const size_t vectors = shape->vectors, fuller = shape->width % vectors;
    const vector more = low_bits(shape->width / vectors + 1),
                 fewer = low_bits(shape->width / vectors);
    vector sums = {0};
    for (size_t r = 0; r < count; r++) {
        const vector *cells = (const vector *)rows + r * (vectors + 2) * (1 + extra_planes) + 1;
        sums += count_masked(cells, extra_planes, vectors + 2, fuller, more);
        sums += count_masked(cells + fuller, extra_planes, vectors + 2, vectors - fuller, fewer);
    }
    return sum_words(sums);
}

uint64_t KERNEL(count_rows)(const bg_row_shape *shape, const uint64_t *rows, size_t count)
{
    return shape->extra_planes ? count_rows(shape, shape->extra_planes, rows, count)
                               : count_rows(shape, 0, rows, count);
}
