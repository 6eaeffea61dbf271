/* Stepping a batch of small boards, on the dense engine's circuits, and comparing its states. */
#include "kernel/life/decay.h"
#include "kernel/life/rows.h"
#include "kernel/vector/entries.h"

/* A halo is the vector at the other end of the row, with each board's lanes moved along by one. */
void KERNEL(set_batch_halos)(const bg_batch_shape *shape, uint64_t *state)
{
    const size_t vectors = bg_batch_row_vectors(shape);
    const unsigned span = shape->lanes - 1;
    const uint64_t first = bg_bottom_lanes(shape->lanes), last = first << span;
    const uint64_t wraps = shape->wraps ? UINT64_MAX : 0;
    vector *row = (vector *)state;
    for (size_t y = shape->height; y > 0; y--, row += vectors + 2) {
        const vector left = row[1], right = row[vectors];
        row[0] = (right << 1 & ~first) | (right >> span & (first & wraps));
        row[vectors + 1] = (left >> 1 & ~last) | (left << span & (last & wraps));
    }
}

/* One generation of plane 0. */
typedef struct boards {
    size_t vectors, stride, height;
    const vector *from, *above, *below;
    vector *to, *spare;
} boards;

INLINE void step_across(circuit logic, boards all)
{
    const size_t stride = all.stride;
    const vector *from = all.from, *above = all.above;
    vector *to = all.to;
    for (size_t y = 0; y < all.height; y += 2, from += 2 * stride, to += 2 * stride) {
        const vector *second = y + 1 < all.height ? from + stride : all.below;
        const vector *next = y + 2 < all.height ? from + 2 * stride : all.below;
        vector *lower = y + 1 < all.height ? to + stride : all.spare;
        step_two_rows(logic, (row_window){above, from, second, next, to, lower}, all.vectors);
        above = second;
    }
}

/* Four columns of vectors, which take the place of the circuit's four rows. */
INLINE row_window columns_at(const vector *from, vector *to)
{
    return (row_window){from, from + 1, from + 2, from + 3, to + 1, to + 2};
}

INLINE line_pair reduce_row(circuit logic, const vector *row)
{
    return reduce_lines(logic, row[0], row[1], row[2], row[3]);
}

/* Two columns of two rows. `next` is the row after those. */
INLINE carried_columns step_square(circuit logic, carried_columns in, const vector *from,
                                   const vector *next, vector *to, size_t stride)
{
    const carried_columns out = {reduce_row(logic, from + stride), reduce_row(logic, next)};
    return decide_columns(logic, columns_at(from, to), in, out, 0, stride, true);
}

/* A row of a few vectors is over before the loop has got going. Life is the same when rows and
 * columns change places, so its loop can go down two columns instead. */
static void step_life_down(boards all)
{
    const circuit life = {.kind = LIFE};
    const size_t stride = all.stride;
    for (size_t pair = 0; pair < all.vectors; pair += 2) {
        const size_t k = bg_min(pair, all.vectors - 2);
        const vector *from = all.from + k;
        vector *to = all.to + k;
        carried_columns rows = {reduce_row(life, all.above + k), reduce_row(life, from)};
        size_t left = all.height;
        for (; left >= 4; left -= 4, from += 4 * stride, to += 4 * stride) {
            const vector *middle = from + 2 * stride;
            const vector *next = left > 4 ? from + 4 * stride : all.below + k;
            rows = step_square(life, rows, from, middle, to, stride);
            rows = step_square(life, rows, middle, next, to + 2 * stride, stride);
        }
        if (left > 0)
            step_square(life, rows, from, all.below + k, to, stride);
    }
}

void KERNEL(step_batch)(const bg_stepper *stepper, const bg_batch_shape *shape,
                        const bg_batch_step *step)
{
    enum { LONGEST_SHORT_ROW = 16 };
    const size_t vectors = bg_batch_row_vectors(shape), stride = vectors + 2;
    const size_t plane = shape->height * stride;
    vector *from = (vector *)step->from, *to = (vector *)step->to, *dead = (vector *)step->work;
    const boards all = {vectors,
                        stride,
                        shape->height,
                        from,
                        shape->wraps ? from + plane - stride : dead,
                        shape->wraps ? from : dead,
                        to,
                        dead + stride};
    KERNEL(set_batch_halos)(shape, step->from);
    if (stepper->method == BG_BY_LIFE_CIRCUIT && vectors > 1 && vectors <= LONGEST_SHORT_ROW &&
        shape->height % 2 == 0) {
        step_life_down(all);
    } else {
        WITH_CIRCUIT(stepper, step_across, all)
    }
    if (shape->extra_planes) {
        const unsigned states = bg_states_of(&stepper->rule);
        KERNEL(decay)(states, (planes){from, plane}, to, (planes){to, plane}, plane);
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
    const size_t vectors = bg_batch_row_vectors(shape), stride = vectors + 2;
    const size_t end = bg_batch_rows(shape) * stride;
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
