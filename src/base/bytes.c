#include "base/bytes.h"

#include "base/memory.h"

#include <string.h>

static bool make_room(bg_packer *packer, size_t count)
{
    if (packer->capacity - packer->length <= count) {
        packer->failed |= !BG_RESERVE(packer->bytes, packer->capacity, packer->length + count + 1);
    }
    return !packer->failed;
}

void bg_pack_number(bg_packer *packer, uint64_t number)
{
    enum { LONGEST_NUMBER = 10 };
    if (!make_room(packer, LONGEST_NUMBER))
        return;
    unsigned char *out = packer->bytes + packer->length;
    for (; number >= 0x80; number >>= 7)
        *out++ = (unsigned char)(number | 0x80);
    *out++ = (unsigned char)number;
    packer->length = (size_t)(out - packer->bytes);
}

void bg_pack_raw(bg_packer *packer, const void *bytes, size_t count)
{
    if (count > 0 && make_room(packer, count)) {
        memcpy(packer->bytes + packer->length, bytes, count);
        packer->length += count;
    }
}

void bg_pack_text(bg_packer *packer, const char *text)
{
    bg_pack_raw(packer, text, strlen(text) + 1);
}

void bg_pack_bytes(bg_packer *packer, const void *bytes, size_t count)
{
    bg_pack_number(packer, count);
    bg_pack_raw(packer, bytes, count);
}

void bg_pack_nested(bg_packer *packer, const bg_packer *inner)
{
    bg_pack_bytes(packer, inner->bytes, inner->length);
    packer->failed |= inner->failed;
}

void bg_packer_free(bg_packer *packer)
{
    free(packer->bytes);
    *packer = (bg_packer){0};
}

uint64_t bg_unpack_number(bg_unpacker *unpacker)
{
    uint64_t number = 0;
    for (unsigned shift = 0; !unpacker->failed && shift < 64 && unpacker->at < unpacker->end;
         shift += 7) {
        const uint64_t byte = *unpacker->at++;
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
    unpacker->failed = true;
    return 0;
}

const char *bg_unpack_text(bg_unpacker *unpacker)
{
    const unsigned char *start = unpacker->at, *zero = NULL;
    if (!unpacker->failed && start < unpacker->end)
        zero = memchr(start, 0, (size_t)(unpacker->end - start));
    unpacker->failed = !zero;
    unpacker->at = zero ? zero + 1 : start;
    return zero ? (const char *)start : "";
}

bg_unpacker bg_unpack_bytes(bg_unpacker *unpacker)
{
    const uint64_t count = bg_unpack_number(unpacker);
    const unsigned char *start = unpacker->at;
    unpacker->failed |= count > bg_bytes_left(unpacker);
    if (!unpacker->failed && count > 0)
        unpacker->at += count;
    return (bg_unpacker){start, unpacker->at, unpacker->failed};
}
