#include "cli/output/figures.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bg_phrase describe_amount(double amount)
{
    static const char *const prefixes[] = {"", " k", " M", " G", " T", " P", " E"};
    size_t prefix = 0;
    for (; amount >= 999.5 && prefix + 1 < BG_COUNT_OF(prefixes); prefix++)
        amount /= 1000;
    bg_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.3g%s", amount, prefixes[prefix]);
    return phrase;
}

bg_phrase describe_duration(double seconds)
{
    bg_phrase phrase;
    const unsigned whole = seconds < 1e9 ? (unsigned)seconds : 0;
    if (seconds < 0.9995)
        snprintf(phrase.text, sizeof phrase.text, "%.3g ms", 1000 * seconds);
    else if (seconds < 100)
        snprintf(phrase.text, sizeof phrase.text, "%.3g s", seconds);
    else if (seconds < 6000)
        snprintf(phrase.text, sizeof phrase.text, "%u min %u s", whole / 60, whole % 60);
    else if (seconds < 3 * 86400)
        snprintf(phrase.text, sizeof phrase.text, "%u h %u min", whole / 3600, whole / 60 % 60);
    else
        snprintf(phrase.text, sizeof phrase.text, "%.3g days", seconds / 86400);
    return phrase;
}

bg_phrase describe_digest(uint64_t digest)
{
    bg_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%016" PRIx64, digest);
    return phrase;
}

bg_phrase describe_size(bg_size size)
{
    bg_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%" PRIu64 "x%" PRIu64, size.width, size.height);
    return phrase;
}

void add_text(char *text, size_t room, const char *format, ...)
{
    const size_t used = strlen(text);
    va_list values;
    va_start(values, format);
    vsnprintf(text + used, room - used, format, values);
    va_end(values);
}

void add_phrase(char *text, size_t room, const char *phrase)
{
    add_text(text, room, "%s%s", *text && *phrase ? ", " : "", phrase);
}
