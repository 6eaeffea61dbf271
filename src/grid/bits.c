#include "grid/bits.h"

void bg_or_bits(uint64_t *to, uint64_t to_bit, const uint64_t *from, uint64_t from_bit,
                uint64_t count)
{
    to += to_bit / 64;
    if (to_bit % 64 != 0 && count > 0) {
        const uint64_t head = bg_min(count, 64 - to_bit % 64);
        *to++ |= bg_get_bits(from, from_bit, head) << to_bit % 64;
        from_bit += head;
        count -= head;
    }
    from += from_bit / 64;
    const uint64_t shift = from_bit % 64, whole = count / 64;
    if (shift == 0)
        for (size_t i = 0; i < whole; i++)
            to[i] |= from[i];
    else
        for (size_t i = 0; i < whole; i++)
            to[i] |= from[i] >> shift | from[i + 1] << (64 - shift);
    if (count % 64 != 0)
        to[whole] |= bg_get_bits(from + whole, shift, count % 64);
}

bg_status bg_check_stride(size_t stride, uint64_t width, bg_error *error)
{
    if (stride < bg_words_for(width))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "a stride of %zu words is too short for the width",
                       stride);
    return BG_OK;
}
