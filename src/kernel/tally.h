/* What is counted on a board to measure it. */
#ifndef BG_KERNEL_TALLY_H
#define BG_KERNEL_TALLY_H

#include <stdint.h>

enum {
    BG_TALLY_LIVE = 1,
    BG_TALLY_CHANGED = 2,
    BG_TALLY_BLOCKS = 4,
    BG_TALLY_DAMAGED = 8,
    BG_TALLY_BOX = 16
};

/* Only what was asked for means anything. */
typedef struct bg_tally {
    uint64_t live;    /* the cells in state 1 */
    uint64_t changed; /* whose state differs from the generation before; 0 at generation 0 */
    uint64_t damaged; /* whose state differs from a twin's that began with cell (0, 0) flipped */
    /* The overlapping 2x2 blocks, by which of their cells are in state 1: bit 0 is the top left, 1
     * the top right, 2 the bottom left. They wrap on a torus; between dead edges they lie wholly
     * inside. */
    uint64_t blocks[16];
    uint64_t box_width, box_height; /* round the cells in any state but 0 */
} bg_tally;

/* The planes of some boards, now and as they are compared. `before` and `twin` are needed only for
 * their own counts. */
typedef struct bg_tally_input {
    uint64_t *now;
    const uint64_t *before, *twin;
    unsigned wanted;
    uint64_t *scratch; /* for a batch's boxes: a vector for each row and column */
} bg_tally_input;

#endif
