/* The .bgs snapshot: a whole world, versioned and checksummed, the same on every machine.
 * docs/formats.md gives the layout. */
#ifndef BG_FORMATS_SNAPSHOT_SNAPSHOT_H
#define BG_FORMATS_SNAPSHOT_SNAPSHOT_H

#include "formats/format.h"
#include "grid/span_records.h"
#include "io/block.h"

enum { BG_SNAPSHOT_BLOCK_WORDS = 1 << 17 };

/* Rows have fixed places in the file, so that several processes can read or write them at once.
 * Spans leave out what is empty, and a tree also what is repeated. */
typedef enum bg_snapshot_layout {
    BG_AS_ROWS = 0,
    BG_AS_SPANS = 1,
    BG_AS_TREE = 2
} bg_snapshot_layout;

/* Version 2 differs from version 1 only in that its cells have extra planes (grid/span.h), and
 * version 3 from that only in that they may be a tree. */
enum { BG_TWO_STATE_SNAPSHOT = 1, BG_MULTI_STATE_SNAPSHOT = 2, BG_TREE_SNAPSHOT = 3 };

static inline uint64_t bg_snapshot_block_rows(uint64_t width)
{
    return bg_max(BG_SNAPSHOT_BLOCK_WORDS / bg_max(bg_words_for(width), 1), 1);
}

/* Converts either way between the machine's byte order and the file's. */
static inline void bg_swap_words(uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        words[i] = bg_little_endian(words[i]);
}

/* Reads no further than the header, and points *state at what a checkpoint has added to it, which
 * lasts until the reader is used again. It is empty in an ordinary snapshot. */
bg_status bg_snapshot_read_state(bg_block_reader *in, bg_unpacker *state, bg_error *error);

bg_status bg_snapshot_write(const bg_writing *writing, bg_error *error);

/* The blocks after the header of a tree, whose leaves have `extra_planes` in the file. */
bg_status bg_snapshot_read_tree(bg_reading *reading, bg_block_reader *in, unsigned extra_planes,
                                bg_error *error);
bg_status bg_snapshot_write_tree(const bg_writing *writing, bg_error *error);

#endif
