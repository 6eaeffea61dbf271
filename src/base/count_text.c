#include "base/count_text.h"

#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

static bool append_digit(uint64_t *value, uint64_t digit)
{
    return !__builtin_mul_overflow(*value, 10, value) &&
           !__builtin_add_overflow(*value, digit, value);
}

/* Reads a whole number, which may be written as 1.5e3. It works digit by digit, because a double
 * would lose the last digits of a 64-bit seed. `places` is how many digits stand before the point
 * once the exponent has moved it; any digit after those must be 0. */
static bg_count_scan scan_digits(const char **text, uint64_t *count)
{
    const char *digits = bg_skip_blanks(*text);
    const size_t whole = strspn(digits, "0123456789");
    const bool has_point = digits[whole] == '.';
    const size_t length = whole + (has_point ? strspn(digits + whole + 1, "0123456789") : 0);
    int64_t exponent = 0;
    *text = digits + length + has_point;
    /* "64.000" might be sixty-four thousand. */
    const bool has_exponent = bg_scan_word(text, "e");
    if (length == 0 || (has_exponent ? !bg_scan_signed(text, &exponent) : length - whole == 3))
        return BG_COUNT_MALFORMED;
    /* Moved this far, any digit but 0 is beyond 64 bits or behind the point. */
    const int64_t far = (int64_t)length + 21;
    const int64_t places = (int64_t)whole + bg_max_signed(bg_min_signed(exponent, far), -far);
    *count = 0;
    for (int64_t i = 0; i < bg_max_signed(places, (int64_t)length); i++) {
        const size_t at = (size_t)i + ((size_t)i >= whole);
        const uint64_t digit = (size_t)i < length ? (uint64_t)(digits[at] - '0') : 0;
        if (i >= places && digit != 0)
            return BG_COUNT_MALFORMED;
        if (i < places && !append_digit(count, digit))
            return BG_COUNT_TOO_LARGE;
    }
    return BG_COUNT_SCANNED;
}

/* Any base but 0 and 1 overflows within 64 factors. */
bg_count_scan bg_scan_count(const char **text, uint64_t *count)
{
    const bg_count_scan result = scan_digits(text, count);
    if (result != BG_COUNT_SCANNED || !bg_scan_word(text, "^"))
        return result;
    const uint64_t base = *count;
    uint64_t exponent;
    if (!bg_scan_unsigned(text, &exponent))
        return BG_COUNT_MALFORMED;
    *count = 1;
    for (uint64_t i = 0; i < bg_min(exponent, 64); i++)
        if (__builtin_mul_overflow(*count, base, count))
            return BG_COUNT_TOO_LARGE;
    return BG_COUNT_SCANNED;
}
