/* A board's planes (see kernel/mine_planes.h) one word at a time, for work on a few of their words.
 * The kernels are for work on all of them. */
#ifndef BG_MINES_BOARD_PLANES_H
#define BG_MINES_BOARD_PLANES_H

#include "grid/bits.h"
#include "kernel/kernel.h"

#include <bitgrid/judge.h>

static inline bg_planes bg_planes_for(uint32_t width, uint32_t height)
{
    const size_t pitch = bg_words_for(width + 1);
    return (bg_planes){pitch, pitch + 1, pitch + 1 + pitch * height};
}

static inline size_t bg_plane_words(const bg_planes *shape)
{
    return shape->end + shape->first + BG_WIDEST_VECTOR;
}

/* A cell's place is the index of its bit in a plane. */
static inline uint32_t bg_place_of(const bg_planes *shape, bg_move cell)
{
    return (uint32_t)(64 * (shape->first + cell.row * shape->pitch) + cell.column);
}

static inline bg_move bg_cell_at(const bg_planes *shape, uint32_t place)
{
    const size_t bit = place - 64 * shape->first, row = 64 * shape->pitch;
    return (bg_move){(uint32_t)(bit / row), (uint32_t)(bit % row)};
}

/* Copies a field, which has no bits set past its width, into the plane of mines, and sets all its
 * cells in the plane `closed`. The spare words of both must be clear. */
static inline void bg_lay_out_field(const bg_planes *shape, const bg_minefield *field,
                                    uint64_t *mines, uint64_t *closed)
{
    const size_t stride = bg_words_for(field->width);
    const uint64_t *from = field->mines;
    for (size_t at = shape->first; at < shape->end; at += shape->pitch) {
        for (size_t i = 0; i < stride; i++) {
            mines[at + i] = *from++;
            closed[at + i] = bg_low_bits(field->width - 64 * i);
        }
    }
}

/* For each cell of a word, the cell on its left, or on its right. */
static inline uint64_t bg_left_of(const uint64_t *word)
{
    return word[0] << 1 | word[-1] >> 63;
}

static inline uint64_t bg_right_of(const uint64_t *word)
{
    return word[0] >> 1 | word[1] << 63;
}

/* The cells of a word that are set, or have a neighbour that is. */
static inline uint64_t bg_dilate_word(const uint64_t *word, size_t pitch)
{
    const uint64_t *above = word - pitch, *below = word + pitch;
    const uint64_t columns[3] = {above[-1] | word[-1] | below[-1], *above | *word | *below,
                                 above[1] | word[1] | below[1]};
    return bg_left_of(columns + 1) | columns[1] | bg_right_of(columns + 1);
}

/* A number from 0 to 8 for each cell of a word, as its binary digits, the lowest first. */
typedef struct bg_word_counts {
    uint64_t digits[4];
} bg_word_counts;

static inline bg_word_counts bg_add_words(uint64_t a, uint64_t b, uint64_t c)
{
    return (bg_word_counts){{a ^ b ^ c, (a & b) | (c & (a ^ b))}};
}

/* How many of each cell's neighbours are set. */
static inline bg_word_counts bg_count_around(const uint64_t *word, size_t pitch)
{
    const uint64_t *up = word - pitch, *down = word + pitch;
    const bg_word_counts above = bg_add_words(bg_left_of(up), *up, bg_right_of(up)),
                         beside = bg_add_words(bg_left_of(word), 0, bg_right_of(word)),
                         below = bg_add_words(bg_left_of(down), *down, bg_right_of(down)),
                         ones = bg_add_words(above.digits[0], beside.digits[0], below.digits[0]),
                         twos = bg_add_words(above.digits[1], beside.digits[1], below.digits[1]);
    const uint64_t carry = ones.digits[1] & twos.digits[0];
    return (bg_word_counts){{ones.digits[0], ones.digits[1] ^ twos.digits[0],
                             twos.digits[1] ^ carry, twos.digits[1] & carry}};
}

static inline unsigned bg_count_at(const bg_word_counts *counts, unsigned bit)
{
    return (unsigned)((counts->digits[0] >> bit & 1) + 2 * (counts->digits[1] >> bit & 1) +
                      4 * (counts->digits[2] >> bit & 1) + 8 * (counts->digits[3] >> bit & 1));
}

#endif
