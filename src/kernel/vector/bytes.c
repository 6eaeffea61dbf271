/* Cells as a byte each, into and out of bit planes (grid/span.h), 64 at a time. */
#include "kernel/vector/entries.h"

#define ONES (UINT64_MAX / 255)

/* 1 in each byte that is not 0. */
INLINE vector nonzero_bytes(vector bytes)
{
    return (((bytes & 127 * ONES) + 127 * ONES) | bytes) >> 7 & ONES;
}

/* Returns the OR of the cells' ages, byte by byte. */
INLINE vector pack_word(const uint8_t *states, unsigned extra_planes, uint64_t *word, size_t stride)
{
    vector ages[64 / sizeof(vector)], all = {0};
    uint64_t live = 0;
    UNROLLED
    for (size_t i = 0; i < BG_COUNT_OF(ages); i++) {
        const vector bytes = load(states + i * sizeof(vector));
        live |= match_bytes(bytes, 1) << i * sizeof(vector);
        all |= ages[i] = bytes - nonzero_bytes(bytes);
    }
    *word = live;
    for (unsigned bit = 0; bit < extra_planes; bit++) {
        uint64_t plane = 0;
        UNROLLED
        for (size_t i = 0; i < BG_COUNT_OF(ages); i++)
            plane |= match_bytes(ages[i] >> bit & ONES, 1) << i * sizeof(vector);
        word[(1 + bit) * stride] = plane;
    }
    return all;
}

unsigned KERNEL(pack_states)(const uint8_t *states, size_t count, bg_bit_planes planes)
{
    vector ages = {0};
    for (size_t i = 0; i < count / 64; i++)
        ages |= pack_word(states + 64 * i, planes.extra_planes, planes.words + i, planes.stride);
    if (count % 64) {
        uint8_t last[64] = {0};
        memcpy(last, states + count / 64 * 64, count % 64);
        ages |= pack_word(last, planes.extra_planes, planes.words + count / 64, planes.stride);
    }
    for (unsigned shift = 32; shift >= 8; shift /= 2)
        ages |= ages >> shift;
    return bg_bit_length(or_words(ages) & UINT8_MAX);
}

INLINE void unpack_word(const uint64_t *word, unsigned extra_planes, size_t stride, uint8_t *states)
{
    UNROLLED
    for (size_t at = 0; at < 64; at += sizeof(vector)) {
        vector ages = {0};
        for (unsigned bit = 0; bit < extra_planes; bit++)
            ages |= bits_to_bytes(word[(1 + bit) * stride] >> at) << bit;
        store(states + at, (ages + nonzero_bytes(ages)) | bits_to_bytes(*word >> at));
    }
}

void KERNEL(unpack_states)(bg_bit_planes planes, size_t count, uint8_t *states)
{
    for (size_t i = 0; i < count / 64; i++)
        if (planes.extra_planes)
            unpack_word(planes.words + i, planes.extra_planes, planes.stride, states + 64 * i);
        else
            unpack_word(planes.words + i, 0, 0, states + 64 * i);
    if (count % 64) {
        uint8_t last[64];
        unpack_word(planes.words + count / 64, planes.extra_planes, planes.stride, last);
        memcpy(states + count / 64 * 64, last, count % 64);
    }
}
