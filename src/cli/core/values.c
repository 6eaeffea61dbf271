#include "cli/core/values.h"

#include "base/count_text.h"
#include "base/geometry.h"
#include "base/text.h"
#include "cli/output/figures.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bg_status parse_count(const char *name, const char *text, uint64_t least, uint64_t most,
                      uint64_t *count, bg_error *error)
{
    const char *at = text;
    uint64_t value = 0;
    const bg_count_scan result = bg_scan_count(&at, &value);
    if (result == BG_COUNT_MALFORMED || *bg_skip_blanks(at))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--%s takes a whole number from %" PRIu64
                       ", such as 100, 1e6 or 2^20, not '%.60s'",
                       name, least, text);
    if (result == BG_COUNT_TOO_LARGE || value < least || value > most)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "--%s must be from %" PRIu64 " to %s, not %.60s",
                       name, least, bg_describe_count(most).text, text);
    *count = value;
    return BG_OK;
}

bg_status parse_size(const char *name, const char *text, bg_size *size, bg_error *error)
{
    const char *at = text;
    bg_size found = {0};
    bg_count_scan result = bg_scan_count(&at, &found.width);
    found.height = found.width;
    if (result == BG_COUNT_SCANNED && (bg_scan_word(&at, "x") || bg_scan_word(&at, "\xC3\x97")))
        result = bg_scan_count(&at, &found.height);
    if (result == BG_COUNT_TOO_LARGE)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "--%s %.60s is too large", name, text);
    if (result == BG_COUNT_MALFORMED || *bg_skip_blanks(at) || found.width == 0 ||
        found.height == 0)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--%s takes WxH, or N for a square, with sides from 1, not '%.60s'", name,
                       text);
    *size = found;
    return BG_OK;
}

/* One that is too far away comes out as another that is, without overflowing. */
static bg_count_scan scan_coordinate(const char **text, int64_t *coordinate)
{
    const bool is_negative = bg_scan_word(text, "-");
    uint64_t distance = 0;
    const bg_count_scan result = bg_scan_count(text, &distance);
    *coordinate = (int64_t)bg_min(distance, 2 * BG_FARTHEST) * (is_negative ? -1 : 1);
    return result;
}

static bg_count_scan scan_region(const char **text, bg_rect *region)
{
    bg_count_scan result = scan_coordinate(text, &region->x);
    if (result == BG_COUNT_SCANNED)
        result = bg_scan_word(text, ",") ? scan_coordinate(text, &region->y) : BG_COUNT_MALFORMED;
    if (result == BG_COUNT_SCANNED)
        result = bg_scan_word(text, ",") ? bg_scan_count(text, &region->width) : BG_COUNT_MALFORMED;
    if (result == BG_COUNT_SCANNED)
        result =
            bg_scan_word(text, ",") ? bg_scan_count(text, &region->height) : BG_COUNT_MALFORMED;
    return result == BG_COUNT_SCANNED && (*bg_skip_blanks(*text) || bg_is_empty(region))
               ? BG_COUNT_MALFORMED
               : result;
}

bg_status option_region(const arguments *given, const char *name, bg_rect *region, bg_error *error)
{
    const char *text = option_text(given, name), *at = text;
    if (!text)
        return BG_OK;
    const bg_rect plane = bg_everywhere();
    const bg_count_scan result = scan_region(&at, region);
    if (result == BG_COUNT_MALFORMED)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--%s takes X,Y,W,H: a top-left cell and sides from 1, such as "
                       "-50,-20,100,40, not '%.100s'",
                       name, text);
    if (result == BG_COUNT_TOO_LARGE || !bg_contains(&plane, region))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--%s %.100s must lie within 2^61 cells of the origin", name, text);
    return BG_OK;
}

/* strtod would also take "nan", "inf" and hexadecimal. The program never changes LC_NUMERIC. */
static bool scan_decimal(const char **text, double *value)
{
    const char *start = bg_skip_blanks(*text);
    char *end;
    *value = strtod(start, &end);
    *text = end;
    const size_t length = (size_t)(end - start);
    const bool underflowed = *value == 0 && strcspn(start, "123456789") < strcspn(start, "eE");
    return length > 0 && length <= strspn(start, "0123456789.eE+-") && *value - *value == 0 &&
           !underflowed;
}

bg_status parse_decimal(const char *name, const char *text, double *value, bg_error *error)
{
    const char *at = text;
    if (!scan_decimal(&at, value) || *bg_skip_blanks(at))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "--%s takes a number such as 0.37, not '%.60s'",
                       name, text);
    return BG_OK;
}

static bg_status parse_choice(const char *name, const char *text, const char *choices,
                              unsigned *index, bg_error *error)
{
    const char *choice = choices;
    for (unsigned i = 0; *choice; i++) {
        const size_t length = strcspn(choice, "|");
        if (strlen(text) == length && bg_text_starts_with(choice, text)) {
            *index = i;
            return BG_OK;
        }
        choice += length + (choice[length] == '|');
    }
    return BG_FAIL(error, BG_ERROR_ARGUMENT, "--%s takes %s, not '%.60s'", name, choices, text);
}

bg_status parse_named_choice(const char *name, const char *text, const char *(*name_of)(unsigned),
                             unsigned *index, bg_error *error)
{
    char choices[256] = "";
    for (unsigned i = 0; name_of(i); i++)
        add_text(choices, sizeof choices, "%s%s", i ? "|" : "", name_of(i));
    return parse_choice(name, text, choices, index, error);
}

bg_status option_count(const arguments *given, const char *name, uint64_t least, uint64_t most,
                       uint64_t *count, bg_error *error)
{
    const char *text = option_text(given, name);
    return text ? parse_count(name, text, least, most, count, error) : BG_OK;
}

bg_status option_size(const arguments *given, const char *name, bg_size *size, bg_error *error)
{
    const char *text = option_text(given, name);
    return text ? parse_size(name, text, size, error) : BG_OK;
}

bg_status option_decimal(const arguments *given, const char *name, double *value, bg_error *error)
{
    const char *text = option_text(given, name);
    return text ? parse_decimal(name, text, value, error) : BG_OK;
}

bg_status option_choice(const arguments *given, const char *name, const char *choices,
                        unsigned *index, bg_error *error)
{
    const char *text = option_text(given, name);
    return text ? parse_choice(name, text, choices, index, error) : BG_OK;
}

/* K, KB and KiB all mean 1024, as they do to batch schedulers. */
static double scan_unit(const char **text)
{
    static const char *const prefixes[] = {"k", "m", "g", "t", "p"};
    double unit = 1;
    for (size_t i = 0; i < BG_COUNT_OF(prefixes) && unit == 1; i++)
        if (bg_scan_word(text, prefixes[i]))
            unit = (double)(UINT64_C(1024) << 10 * i);
    if (unit == 1 || !bg_scan_word(text, "ib"))
        bg_scan_word(text, "b");
    return unit;
}

bg_status option_bytes(const arguments *given, const char *name, uint64_t *bytes, bg_error *error)
{
    const char *text = option_text(given, name), *at = text;
    if (!text)
        return BG_OK;
    double value;
    const bool scanned = scan_decimal(&at, &value);
    value *= scan_unit(&at);
    if (!scanned || *bg_skip_blanks(at) || value < 1)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--%s takes a size such as 512M or 4G, not '%.60s'", name, text);
    *bytes = value < 0x1p63 ? (uint64_t)value : UINT64_C(1) << 63;
    return BG_OK;
}

bool next_item(list_walk *list)
{
    if (!list->rest)
        return false;
    const size_t length = strcspn(list->rest, ","), room = sizeof list->item - sizeof "...";
    snprintf(list->item, sizeof list->item, "%.*s%s", (int)bg_min(length, room), list->rest,
             length > room ? "..." : "");
    list->rest = list->rest[length] ? list->rest + length + 1 : NULL;
    return true;
}
