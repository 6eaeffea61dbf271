/* The ends of a row in the lane layout, which must be set right after every generation. */
#ifndef BG_KERNEL_DENSE_EDGES_H
#define BG_KERNEL_DENSE_EDGES_H

#include "kernel/vector/vector.h"

typedef struct row_edges {
    size_t vectors;
    bool padded;
    /* The bits of each halo that a plain rotation gets right. */
    vector left_kept, right_kept;
    /* For a padded row: where its last cell is, and the position after that. */
    size_t last_word, beyond_vector;
    unsigned last_bit;
    vector beyond;
    uint64_t wraps; /* 1 or 0 */
} row_edges;

INLINE row_edges find_edges(const bg_row_shape *shape)
{
    const uint64_t width = shape->width, vectors = shape->vectors;
    BG_ASSUME(vectors > 0);
    const bool padded = width < vectors * BG_VECTOR_BITS, rotates = shape->wraps && !padded;
    const uint64_t last_lane = (width - 1) / vectors;
    return (row_edges){
        .vectors = vectors,
        .padded = padded,
        .left_kept = ~low_bits(rotates ? 0 : 1),
        .right_kept = low_bits(rotates ? BG_VECTOR_BITS : BG_VECTOR_BITS - 1),
        .last_word = (1 + (width - 1) % vectors) * WORDS + last_lane / 64,
        .last_bit = (unsigned)(last_lane % 64),
        .beyond_vector = 1 + width % vectors,
        .beyond = low_bits(width / vectors + 1) ^ low_bits(width / vectors),
        .wraps = shape->wraps,
    };
}

/* The rest of the padding may hold anything: it could reach the board only through the position
 * after the last cell, and that is overwritten here before it is read. */
INLINE void mend_edges(const row_edges *edges, vector *row)
{
    if (edges->padded) {
        const uint64_t *words = (const uint64_t *)row;
        const vector first_cell = broadcast(-(words[WORDS] & edges->wraps));
        const vector left = (vector){words[edges->last_word] >> edges->last_bit & edges->wraps};
        row[edges->beyond_vector] ^= (row[edges->beyond_vector] ^ first_cell) & edges->beyond;
        row[0] = left | (rotate_up(row[edges->vectors]) & edges->left_kept);
    } else {
        row[0] = rotate_up(row[edges->vectors]) & edges->left_kept;
    }
    row[edges->vectors + 1] = rotate_down(row[1]) & edges->right_kept;
}

#endif
