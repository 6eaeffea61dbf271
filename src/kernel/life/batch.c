/* Stepping a batch of small boards, on the dense engine's inner loop. Only the halos differ. */
#include "kernel/life/decay.h"
#include "kernel/life/rows.h"
#include "kernel/vector/entries.h"

/* The lowest and highest lane of every board. */
typedef struct board_ends {
    uint64_t first, last, wraps;
    unsigned span;
} board_ends;

INLINE board_ends find_ends(const bg_batch_shape *shape)
{
    return (board_ends){bg_bottom_lanes(shape->lanes), bg_top_lanes(shape->lanes),
                        shape->wraps ? UINT64_MAX : 0, shape->lanes - 1};
}

#define LEFT_HALO(ends, cells)                                                                     \
    (((cells) << 1 & ~(ends).first) | ((cells) >> (ends).span & ((ends).first & (ends).wraps)))
#define RIGHT_HALO(ends, cells)                                                                    \
    (((cells) >> 1 & ~(ends).last) | ((cells) << (ends).span & ((ends).last & (ends).wraps)))

INLINE void mend_halos(vector *row, size_t vectors, board_ends ends)
{
    row[0] = LEFT_HALO(ends, row[vectors]);
    row[vectors + 1] = RIGHT_HALO(ends, row[1]);
}

INLINE size_t plane_vectors(const bg_batch_shape *shape)
{
    return shape->height * (shape->width / shape->lanes + 2);
}

/* The two-state rule, from plane 0 to plane 0. */
INLINE void step_boards(circuit logic, const bg_batch_shape *shape, const bg_batch_step *step)
{
    const size_t vectors = shape->width / shape->lanes, stride = vectors + 2,
                 height = shape->height;
    const board_ends ends = find_ends(shape);
    const vector *from = (const vector *)step->from;
    vector *to = (vector *)step->to, *dead = (vector *)step->work;
    const vector *above = shape->wraps ? from + (height - 1) * stride : dead;
    const vector *below = shape->wraps ? from : dead;
    for (size_t y = 0; y < height; y += 2, from += 2 * stride, to += 2 * stride) {
        const vector *second = y + 1 < height ? from + stride : below;
        const vector *next = y + 2 < height ? from + 2 * stride : below;
        vector *lower = y + 1 < height ? to + stride : dead + stride;
        step_two_rows(logic, (row_window){above, from, second, next, to, lower}, vectors);
        mend_halos(to, vectors, ends);
        mend_halos(lower, vectors, ends);
        above = second;
    }
}

/* Decay treats each cell by itself, so it keeps the halos right by going through them too. */
void KERNEL(step_batch)(const bg_stepper *stepper, const bg_batch_shape *shape,
                        const bg_batch_step *step)
{
    WITH_CIRCUIT(stepper, step_boards, shape, step)
    if (shape->extra_planes) {
        const size_t plane = plane_vectors(shape);
        KERNEL(decay)
        (bg_states_of(&stepper->rule), (planes){(vector *)step->from, plane}, (vector *)step->to,
         (planes){(vector *)step->to, plane}, plane);
    }
}

/* Adding ones to a board's lower lanes carries into its top lane unless they are all zero. */
INLINE vector boards_without(vector bits, uint64_t top_lanes)
{
    return ~(((bits & ~top_lanes) + ~top_lanes) | bits);
}

/* A board that is still changing nearly always does so in four rows together, if it has only a
 * glider. So every fourth row comes first, and that is usually enough to tell all of them apart. */
void KERNEL(match_batch)(const bg_batch_shape *shape, const bg_batch_match *match)
{
    static const size_t first_rows[] = {0, 2, 1, 3};
    const size_t vectors = shape->width / shape->lanes, stride = vectors + 2;
    const size_t end = plane_vectors(shape) * (1 + shape->extra_planes);
    const vector *state = (const vector *)match->state, *one = (const vector *)match->others[0],
                 *two = (const vector *)match->others[1];
    const uint64_t top_lanes = bg_top_lanes(shape->lanes);
    vector as_one = load(match->boards), as_two = as_one;
    for (size_t i = 0; i < 4 && nonzero_words(as_one | as_two); i++) {
        vector from_one = {0}, from_two = {0};
        for (size_t row = first_rows[i] * stride; row < end; row += 4 * stride) {
            for (size_t k = row + 1; k <= row + vectors; k++) {
                from_one |= state[k] ^ one[k];
                from_two |= state[k] ^ two[k];
            }
        }
        as_one &= boards_without(from_one, top_lanes);
        as_two &= boards_without(from_two, top_lanes);
    }
    store(match->equal[0], as_one);
    store(match->equal[1], as_two);
}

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
    if (width <= 64)
        return compress_bits(*row & comb << k, comb << k);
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
    const size_t width = shape->width, vectors = width / shape->lanes;
    const board_ends ends = find_ends(shape);
    const uint64_t mask = bg_low_bits(shape->lanes) << place.lane;
    uint64_t comb = 1, *row = state + place.word;
    for (size_t reach = vectors; reach < 64; reach *= 2)
        comb |= comb << reach;
    for (size_t y = shape->height * (1 + shape->extra_planes); y > 0;
         y--, words += (width + 63) / 64) {
        for (size_t k = 0; k < vectors; k++)
            replace_lanes(row + (k + 1) * WORDS, mask,
                          comb_row(words, width, vectors, k, comb) << place.lane);
        row[0] = LEFT_HALO(ends, row[vectors * WORDS]);
        row[(vectors + 1) * WORDS] = RIGHT_HALO(ends, row[WORDS]);
        row += (vectors + 2) * WORDS;
    }
}

void KERNEL(mend_batch)(const bg_batch_shape *shape, uint64_t *state)
{
    const size_t vectors = shape->width / shape->lanes;
    const board_ends ends = find_ends(shape);
    vector *row = (vector *)state;
    for (size_t y = shape->height * (1 + shape->extra_planes); y > 0; y--, row += vectors + 2)
        mend_halos(row, vectors, ends);
}

INLINE uint64_t count_differing(const bg_batch_shape *shape, unsigned extra_planes,
                                bg_batch_place place, const uint64_t *state, const uint64_t *other)
{
    const size_t vectors = shape->width / shape->lanes, plane = plane_vectors(shape) * WORDS;
    const uint64_t mask = bg_low_bits(shape->lanes) << place.lane, compared = other ? mask : 0;
    other = other ? other : state;
    uint64_t count = 0;
    for (size_t y = 0, i = WORDS + place.word; y < shape->height; y++, i += 2 * WORDS) {
        for (size_t k = 0; k < vectors; k++, i += WORDS) {
            uint64_t differing = 0;
            for (size_t p = 0; p <= extra_planes; p++)
                differing |= (state[i + p * plane] & mask) ^ (other[i + p * plane] & compared);
            count += bg_count_bits(differing);
        }
    }
    return count;
}

uint64_t KERNEL(count_differing)(const bg_batch_shape *shape, bg_batch_place place,
                                 const uint64_t *state, const uint64_t *other)
{
    return shape->extra_planes ? count_differing(shape, shape->extra_planes, place, state, other)
                               : count_differing(shape, 0, place, state, other);
}

void KERNEL(copy_boards)(const bg_batch_shape *shape, const uint64_t *lanes, const uint64_t *from,
                         uint64_t *to)
{
    const vector mask = load(lanes);
    const size_t words = plane_vectors(shape) * (1 + shape->extra_planes) * WORDS;
    for (size_t i = 0; i < words; i += WORDS)
        store(to + i, load(to + i) ^ ((load(to + i) ^ load(from + i)) & mask));
}
