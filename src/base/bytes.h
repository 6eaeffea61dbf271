/* Numbers and text as portable bytes, for results that are stored or sent. A number takes seven
 * bits to a byte, the lowest first, with the top bit set in all but the last. */
#ifndef BG_BASE_BYTES_H
#define BG_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts as all zeros. It remembers a failed allocation, so that only its last user need check. */
typedef struct bg_packer {
    unsigned char *bytes;
    size_t length, capacity;
    bool failed;
} bg_packer;

void bg_pack_number(bg_packer *packer, uint64_t number);
void bg_pack_raw(bg_packer *packer, const void *bytes, size_t count);

/* With its final zero. */
void bg_pack_text(bg_packer *packer, const char *text);

/* As whole microseconds. */
static inline void bg_pack_seconds(bg_packer *packer, double seconds)
{
    bg_pack_number(packer, (uint64_t)(seconds * 1e6));
}

/* Their count, and then the bytes. */
void bg_pack_bytes(bg_packer *packer, const void *bytes, size_t count);

/* Everything that `inner` holds, as by bg_pack_bytes; and its failure. */
void bg_pack_nested(bg_packer *packer, const bg_packer *inner);

void bg_packer_free(bg_packer *packer);

/* Past the end, or after anything malformed, it gives zeros and empty text and sets `failed`. */
typedef struct bg_unpacker {
    const unsigned char *at, *end;
    bool failed;
} bg_unpacker;

static inline bg_unpacker bg_unpack(const bg_packer *packer)
{
    return (bg_unpacker){packer->bytes,
                         packer->length ? packer->bytes + packer->length : packer->bytes, false};
}

uint64_t bg_unpack_number(bg_unpacker *unpacker);

static inline double bg_unpack_seconds(bg_unpacker *unpacker)
{
    return (double)bg_unpack_number(unpacker) / 1e6;
}

/* Both point into the bytes. */
const char *bg_unpack_text(bg_unpacker *unpacker);
bg_unpacker bg_unpack_bytes(bg_unpacker *unpacker);

static inline size_t bg_bytes_left(const bg_unpacker *unpacker)
{
    return unpacker->at == unpacker->end ? 0 : (size_t)(unpacker->end - unpacker->at);
}

#endif
