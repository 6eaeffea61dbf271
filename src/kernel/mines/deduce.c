/* Minesweeper on whole words: the cells' numbers, the deductions that need only one number, and the
 * measures of a narrow board. mine_planes.h describes the planes. */
#include "kernel/vector/entries.h"
#include "kernel/vector/halves.h"
#include "kernel/vector/row_major.h"

INLINE four_bits count_in(const uint64_t *cells, size_t pitch)
{
    return count_around(cells - pitch, cells, cells + pitch);
}

void KERNEL(number_cells)(const bg_planes *shape, const uint64_t *mines, uint64_t *const numbers[4])
{
    for (size_t i = shape->first; i < shape->end; i += WORDS) {
        const four_bits count = count_in(mines + i, shape->pitch);
        store(numbers[0] + i, count.ones);
        store(numbers[1] + i, count.twos);
        store(numbers[2] + i, count.fours);
        store(numbers[3] + i, count.eights);
    }
}

/* The cells whose count is not their number. */
INLINE vector differs(four_bits count, const bg_deduction *known, size_t i)
{
    return (count.ones ^ load(known->numbers[0] + i)) | (count.twos ^ load(known->numbers[1] + i)) |
           (count.fours ^ load(known->numbers[2] + i)) |
           (count.eights ^ load(known->numbers[3] + i));
}

INLINE vector column_of(const uint64_t *cells, size_t pitch)
{
    return load(cells - pitch) | load(cells) | load(cells + pitch);
}

/* The cells that are set, and all their neighbours. */
INLINE vector dilate(const uint64_t *cells, size_t pitch)
{
    const vector middle = column_of(cells, pitch);
    return middle | middle << 1 | middle >> 1 | column_of(cells - 1, pitch) >> 63 |
           column_of(cells + 1, pitch) << 63;
}

/* The first pass compares every number with the flags and with the closed cells around it. The
 * second marks the neighbours of those that matched as safe, or as mines. */
unsigned KERNEL(deduce)(const bg_planes *given_shape, const bg_deduction *given)
{
    const bg_planes shape = *given_shape;
    const bg_deduction known = *given;
    for (size_t i = shape.first; i < shape.end; i += WORDS) {
        const vector open = load(known.open + i);
        const vector satisfied = open & ~differs(count_in(known.flags + i, shape.pitch), &known, i);
        const vector full = open & ~differs(count_in(known.closed + i, shape.pitch), &known, i);
        store(known.satisfied + i, satisfied);
        store(known.full + i, full);
    }
    vector any_safe = {0}, any_mine = {0};
    for (size_t i = shape.first; i < shape.end; i += WORDS) {
        const vector flags = load(known.flags + i), hidden = load(known.closed + i) & ~flags;
        const vector safe = dilate(known.satisfied + i, shape.pitch) & hidden;
        const vector mines = dilate(known.full + i, shape.pitch) & hidden;
        store(known.safe + i, safe);
        store(known.flags + i, flags | mines);
        any_safe |= safe;
        any_mine |= mines;
    }
    return (or_halves(any_safe) ? BG_FOUND_SAFE : 0U) | (or_halves(any_mine) ? BG_FOUND_MINE : 0U);
}

INLINE uint64_t widen(uint64_t row)
{
    return row | row << 1 | row >> 1;
}

INLINE uint64_t count_runs(uint64_t row)
{
    return bg_count_bits(row & ~(row << 1));
}

/* Spreads the cells of `outside` sideways through those of `free`: towards the high bits as far as
 * they go, by the carry of an addition, and up to three cells the other way. Stopping short is
 * harmless, as may_have_holes explains. */
INLINE uint64_t spread_in_row(uint64_t outside, uint64_t free)
{
    outside &= free;
    outside |= ((free + outside) ^ free) & free;
    outside |= outside >> 1 & free;
    return outside | (outside >> 2 & free & free >> 1);
}

/* A hole is a group of cells that zeros cut off from the edge of the board. This floods inwards
 * from the edge through the cells that are not zeros, in one pass down and one up. If that reaches
 * them all, there is certainly no hole. It may miss a winding way in, which only sends the board to
 * the slower count. */
INLINE bool may_have_holes(const uint64_t *zeros, size_t height, uint64_t last_column)
{
    uint64_t outside[BG_NARROW_ROWS], reached = UINT64_MAX, left = 0;
    for (size_t y = 0; y < height; y++)
        reached = outside[y] = spread_in_row(reached | 1 | last_column, ~zeros[y]);
    reached = UINT64_MAX;
    for (size_t y = height; y-- > 0;) {
        reached = spread_in_row(reached | outside[y], ~zeros[y]);
        left |= ~(reached | zeros[y]);
    }
    return left != 0;
}

/* Not 0 if the row has a run of other cells with zeros at both its ends and all along it in the row
 * `beside`, as the top and the bottom of a hole have. A carry runs along to find that. */
INLINE uint64_t find_capped_runs(uint64_t zeros, uint64_t beside)
{
    const uint64_t capped = ~zeros & beside;
    return (capped + (capped & zeros << 1)) & zeros;
}

/* Counts the openings without a flood fill. A zero is a cell with no mine on it or next to it. The
 * number of groups of zeros, less the number of holes in them, is their Euler number, which can be
 * summed row by row: each row adds the runs in its union with the row above, less the runs of the
 * row above. Most boards have no holes, and then that sum is the number of openings. */
bg_narrow_counts KERNEL(measure_narrow)(const uint64_t *mines, size_t width, size_t height,
                                        uint64_t *zeros, uint64_t *lone)
{
    const uint64_t cells = bg_low_bits(width);
    bg_narrow_counts counts = {0};
    uint64_t above = 0;
    for (size_t y = 0; y < height; y++) {
        zeros[y] = ~widen(above | mines[y] | (y + 1 < height ? mines[y + 1] : 0)) & cells;
        above = mines[y];
    }
    above = 0;
    uint64_t tops = 0, bottoms = 0;
    for (size_t y = 0; y < height; y++) {
        tops |= find_capped_runs(zeros[y], above);
        bottoms |= find_capped_runs(above, zeros[y]);
        lone[y] =
            ~(widen(above | zeros[y] | (y + 1 < height ? zeros[y + 1] : 0)) | mines[y]) & cells;
        counts.lone += bg_count_bits(lone[y]);
        counts.openings += count_runs(above | zeros[y]) - count_runs(above);
        above = zeros[y];
    }
    counts.is_sure =
        !tops || !bottoms || !may_have_holes(zeros, height, UINT64_C(1) << (width - 1));
    return counts;
}
