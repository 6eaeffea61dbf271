/* The .bgs snapshot: a whole world, versioned and checksummed, the same on every machine.
 * docs/formats.md gives the layout. */
#ifndef BG_FORMATS_SNAPSHOT_H
#define BG_FORMATS_SNAPSHOT_H

#include "formats/format.h"

#define BG_SNAPSHOT_MAGIC                                                                          \
    "\x89"                                                                                         \
    "BGS\r\n\x1a\n"

enum { BG_SNAPSHOT_VERSION = 1, BG_SNAPSHOT_BLOCK_WORDS = 1 << 17 };

/* Rows have fixed places in the file, so that several processes can read or write them at once.
 * Spans leave out what is empty. */
typedef enum bg_snapshot_layout { BG_AS_ROWS = 0, BG_AS_SPANS = 1 } bg_snapshot_layout;

/* x, y and the number of words. */
enum { BG_SPAN_HEADER_WORDS = 3 };

static inline uint64_t bg_snapshot_block_rows(uint64_t width)
{
    return bg_max(BG_SNAPSHOT_BLOCK_WORDS / bg_max(bg_words_for(width), 1), 1);
}

/* Of bytes as they are in the file. `number` is that of the row or block, so that none can change
 * places.
 */
uint64_t bg_snapshot_checksum(const void *bytes, size_t count, uint64_t number);

/* Converts either way between the machine's byte order and the file's. */
static inline void bg_swap_words(uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        words[i] = bg_little_endian(words[i]);
}

bg_status bg_snapshot_write(const bg_writing *writing, bg_error *error);

#endif
