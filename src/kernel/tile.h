/* The tiles of the tile engine, as its kernels see them.
 *
 * A tile owns 28x28 cells, and sees a window of 32x32, which is enough for two generations. Tiles
 * are laid like bricks, each row half a tile along from the last, so that a window touches six
 * neighbours rather than eight. */
#ifndef BG_KERNEL_TILE_H
#define BG_KERNEL_TILE_H

#include "kernel/planes.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BG_TILE_WINDOW = 32, BG_TILE_MARGIN = 2, BG_TILE_SIDE = 28 };

#define BG_TILE_COLUMNS UINT32_C(0x3FFFFFFC)

typedef enum bg_link {
    BG_SELF,
    BG_WEST,
    BG_NORTH_WEST,
    BG_NORTH_EAST,
    BG_SOUTH_WEST,
    BG_SOUTH_EAST,
    BG_EAST, /* opposite links add up to BG_LINKS */
    BG_LINKS
} bg_link;

/* A row of the window to a word, the leftmost cell in bit 0. The rows are in the lane layout,
 * turned on its side: with K vectors to a window, row y is word y / K of vector y % K. */
typedef union bg_window {
    alignas(64) uint32_t rows[BG_TILE_WINDOW];
    uint64_t words[BG_TILE_WINDOW / 2];
} bg_window;

static inline size_t bg_window_slot(size_t vector_words, size_t y)
{
    const size_t vectors_log = 4 - (size_t)__builtin_ctzll(vector_words);
    return (y & (((size_t)1 << vectors_log) - 1)) * 2 * vector_words + (y >> vectors_log);
}

typedef struct bg_tile {
    /* Now and next, in turns; the margins are clear. In a sleeping tile the two are equal. */
    bg_window cells[2];
    /* Places in the array of tiles, where tile 0 is for ever empty. One more fills a vector. */
    uint32_t links[BG_LINKS + 1];
    bool at_edge;        /* whether the window reaches off the board */
    int64_t x, y;        /* of its own top-left cell */
    uint16_t counted[2]; /* see engine/tiles/running_counts.h */
} bg_tile;

/* The columns of a tile that its neighbours' windows hold. */
#define BG_WEST_COLUMNS UINT32_C(0x0000000C)
#define BG_EAST_COLUMNS UINT32_C(0x30000000)
#define BG_WEST_HALF UINT32_C(0x0003FFFC)
#define BG_EAST_HALF UINT32_C(0x3FFFC000)

/* A bit for each link whose window holds some of a tile's cells, given the columns that they are
 * in: all of them, those in its top two rows, and those in its bottom two. */
static inline unsigned bg_links_seeing(uint32_t all, uint32_t top, uint32_t bottom)
{
    return (unsigned)(all != 0) << BG_SELF | (unsigned)((all & BG_WEST_COLUMNS) != 0) << BG_WEST |
           (unsigned)((all & BG_EAST_COLUMNS) != 0) << BG_EAST |
           (unsigned)((top & BG_WEST_HALF) != 0) << BG_NORTH_WEST |
           (unsigned)((top & BG_EAST_HALF) != 0) << BG_NORTH_EAST |
           (unsigned)((bottom & BG_WEST_HALF) != 0) << BG_SOUTH_WEST |
           (unsigned)((bottom & BG_EAST_HALF) != 0) << BG_SOUTH_EAST;
}

/* What a tile at the edge of the board needs besides its neighbours. */
typedef struct bg_tile_edge {
    bg_window between; /* where cells may live after the first generation */
    bg_window after;   /* and after the second */
    bg_window
        beyond[1 + BG_MOST_EXTRA_PLANES]; /* the planes that the window sees across the edge */
} bg_tile_edge;

/* Advances tiles from cells[now] into the other. */
typedef struct bg_tile_round {
    bg_tile *tiles;
    unsigned now;
    unsigned generations;                 /* 1 or 2 */
    const struct bg_stepper *steppers[2]; /* for each of them */
    bg_window *ages; /* the tiles' further planes, which are kept apart from them */
    unsigned extra_planes;
    uint8_t *marks; /* NULL, or a byte for each tile, which is set if that sees a change */
} bg_tile_round;

/* Where in `ages` a tile has plane 1 of one of its two states. The other planes follow it. */
static inline size_t bg_ages_place(size_t tile, unsigned state, unsigned extra_planes)
{
    return (2 * tile + state) * extra_planes;
}

#endif
