/* Single boards of a batch: putting one in, counting its cells and copying it. Rows are short, so
 * the inner loops go down the columns of vectors. */
#include "kernel/life/circuit.h"

INLINE void replace_lanes(uint64_t *word, uint64_t mask, uint64_t bits)
{
    *word ^= (*word ^ bits) & mask;
}

void KERNEL(set_batch_rule)(const bg_batch_shape *shape, bg_batch_place place, bg_counts rule,
                            uint64_t *terms)
{
    const uint32_t polynomial = rule_polynomial(rule);
    for (size_t i = 0; i < TERMS; i++)
        replace_lanes(terms + i * WORDS + place.word, bg_low_bits(shape->lanes) << place.lane,
                      -(uint64_t)(polynomial >> i & 1));
}

/* Cells k, k + K, k + 2K ... of a row. `comb` has every Kth bit set. */
INLINE uint64_t comb_row(const uint64_t *row, size_t width, size_t vectors, size_t k, uint64_t comb)
{
    uint64_t cells = 0;
    for (size_t x = k, lane = 0; x < width && lane < 64;) {
        const uint64_t teeth = comb << x % 64, count = bg_count_bits(teeth);
        cells |= compress_bits(row[x / 64] & teeth, teeth) << lane;
        lane += count;
        x += count * vectors;
    }
    return cells;
}

void KERNEL(put_board)(const bg_batch_shape *shape, bg_batch_place place, const uint64_t *words,
                       uint64_t *state)
{
    const size_t width = shape->width, vectors = bg_batch_row_vectors(shape);
    const size_t rows = bg_batch_rows(shape), stride = (vectors + 2) * WORDS;
    const uint64_t mask = bg_low_bits(shape->lanes) << place.lane;
    const uint64_t comb = bg_bottom_lanes((unsigned)vectors);
    for (size_t k = 0; k < vectors; k++) {
        uint64_t *column = state + (1 + k) * WORDS + place.word;
        if (width > 64) {
            for (size_t y = 0; y < rows; y++)
                replace_lanes(column + y * stride, mask,
                              comb_row(words + y * ((width + 63) / 64), width, vectors, k, comb)
                                  << place.lane);
            continue;
        }
        const uint64_t teeth = comb << k;
#pragma GCC unroll 4
        for (size_t y = 0; y < rows; y++)
            replace_lanes(column + y * stride, mask,
                          compress_bits(words[y] & teeth, teeth) << place.lane);
    }
}

/* `compares` says whether there is an `other`. */
INLINE uint64_t count_differing(const bg_batch_shape *shape, unsigned extra_planes,
                                bg_batch_place place, const uint64_t *state, bool compares,
                                const uint64_t *other)
{
    const size_t vectors = bg_batch_row_vectors(shape), stride = (vectors + 2) * WORDS;
    const size_t plane = shape->height * stride;
    const uint64_t mask = bg_low_bits(shape->lanes) << place.lane;
    uint64_t count = 0;
    for (size_t k = 1; k <= vectors; k++) {
#pragma GCC unroll 4
        for (size_t y = shape->height, i = k * WORDS + place.word; y > 0; y--, i += stride) {
            uint64_t differing = 0;
            for (size_t p = 0; p <= extra_planes; p++)
                differing |= state[i + p * plane] ^ (compares ? other[i + p * plane] : 0);
            count += bg_count_bits(differing & mask);
        }
    }
    return count;
}

uint64_t KERNEL(count_differing)(const bg_batch_shape *shape, bg_batch_place place,
                                 const uint64_t *state, const uint64_t *other)
{
    if (shape->extra_planes)
        return count_differing(shape, shape->extra_planes, place, state, other != NULL, other);
    return other ? count_differing(shape, 0, place, state, true, other)
                 : count_differing(shape, 0, place, state, false, NULL);
}

void KERNEL(copy_boards)(const bg_batch_shape *shape, const uint64_t *lanes, const uint64_t *from,
                         uint64_t *to)
{
    const vector mask = load(lanes);
    const size_t words = bg_batch_rows(shape) * (bg_batch_row_vectors(shape) + 2) * WORDS;
    for (size_t i = 0; i < words; i += WORDS)
        store(to + i, load(to + i) ^ ((load(to + i) ^ load(from + i)) & mask));
}
