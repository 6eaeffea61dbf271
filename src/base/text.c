#include "base/text.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool bg_text_starts_with(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (bg_lower(*text) != bg_lower(*prefix))
            return false;
    return true;
}

bool bg_text_equals(const char *a, const char *b)
{
    return strlen(a) == strlen(b) && bg_text_starts_with(a, b);
}

bool bg_text_ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && bg_text_starts_with(text + length - tail, suffix);
}

const char *bg_skip_blanks(const char *text)
{
    while (bg_is_blank(*text))
        text++;
    return text;
}

char *bg_trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && bg_is_blank(text[length - 1]))
        text[--length] = '\0';
    return text + (bg_skip_blanks(text) - text);
}

bool bg_scan_word(const char **text, const char *word)
{
    const char *at = bg_skip_blanks(*text);
    if (!bg_text_starts_with(at, word))
        return false;
    *text = at + strlen(word);
    return true;
}

bool bg_scan_unsigned(const char **text, uint64_t *value)
{
    const char *at = bg_skip_blanks(*text);
    if (!bg_is_digit(*at))
        return false;
    for (*value = 0; bg_is_digit(*at); at++)
        *value = bg_append_digit(*value, *at);
    *text = at;
    return true;
}

bool bg_scan_signed(const char **text, int64_t *value)
{
    const char *at = *text;
    const bool negative = bg_scan_word(&at, "-");
    if (!negative)
        bg_scan_word(&at, "+");
    uint64_t magnitude;
    if (!bg_scan_unsigned(&at, &magnitude))
        return false;
    *value = (int64_t)bg_min(magnitude, INT64_MAX) * (negative ? -1 : 1);
    *text = at;
    return true;
}

size_t bg_utf8_length(const char *text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return 0;
    const size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    return code < smallest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

bool bg_is_control(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    const bool separates_lines = bytes[0] == 0xE2 && bytes[1] == 0x80 && (bytes[2] | 1) == 0xA9;
    return separates_lines || bytes[0] < 0x20 || bytes[0] == 0x7F ||
           (bytes[0] == 0xC2 && bytes[1] < 0xA0);
}

void bg_make_printable(char *text)
{
    while (*text) {
        const size_t length = bg_utf8_length(text);
        if (length == 0 || bg_is_control(text))
            *text++ = '?';
        else
            text += length;
    }
}

bg_phrase bg_describe_bytes(uint64_t bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    const unsigned unit = bytes ? bg_highest_bit(bytes) / 10 : 0;
    const uint64_t whole = bytes >> (10 * unit);
    const uint64_t tenths = unit ? ((bytes >> (10 * unit - 10)) & 1023) * 10 / 1024 : 0;
    bg_phrase phrase;
    if (tenths)
        snprintf(phrase.text, sizeof phrase.text, "%u.%u %s", (unsigned)whole, (unsigned)tenths,
                 units[unit]);
    else
        snprintf(phrase.text, sizeof phrase.text, "%u %s", (unsigned)whole, units[unit]);
    return phrase;
}

bg_phrase bg_describe_count(uint64_t count)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    bg_phrase phrase = {{0}};
    char *out = phrase.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return phrase;
}

bg_phrase bg_describe_character(unsigned char c)
{
    bg_phrase phrase;
    if (c >= ' ' && c < 0x7F)
        snprintf(phrase.text, sizeof phrase.text, "'%c'", c);
    else
        snprintf(phrase.text, sizeof phrase.text, "byte 0x%02x", c);
    return phrase;
}

bg_excerpt bg_shorten(const char *text)
{
    bg_excerpt excerpt;
    const size_t most = sizeof excerpt.text - sizeof "...";
    snprintf(excerpt.text, sizeof excerpt.text, "%.*s%s", (int)most, text,
             strlen(text) > most ? "..." : "");
    return excerpt;
}
