#include "rule/rule.h"

#include "base/text.h"
#include "rule/families.h"

#include <string.h>

enum { LONGEST_RULE = 160, SURVIVALS = 9 };

/* Lower case, without blanks or the suffix. */
static void simplify(const char *text, char plain[LONGEST_RULE])
{
    size_t length = 0;
    for (; *text && *text != ':' && length + 1 < LONGEST_RULE; text++)
        if (!bg_is_blank(*text))
            plain[length++] = (char)bg_lower(*text);
    plain[length] = '\0';
}

static bool cut_history(char *plain)
{
    static const char *const endings[] = {"history", "super"};
    for (size_t i = 0; i < BG_COUNT_OF(endings); i++) {
        if (strlen(plain) > strlen(endings[i]) && bg_text_ends_with(plain, endings[i])) {
            plain[strlen(plain) - strlen(endings[i])] = '\0';
            return true;
        }
    }
    return false;
}

static const char *resolve_name(const char *plain)
{
    static const char *const names[][2] = {
        {"life", "b3/s23"},
        {"conway", "b3/s23"},
        {"conway'slife", "b3/s23"},
        {"highlife", "b36/s23"},
        {"day&night", "b3678/s34678"},
        {"dayandnight", "b3678/s34678"},
        {"daynight", "b3678/s34678"},
        {"seeds", "b2/s"},
    };
    for (size_t i = 0; i < BG_COUNT_OF(names); i++)
        if (strcmp(plain, names[i][0]) == 0)
            return names[i][1];
    return plain;
}

/* One half of a rule: an optional letter, then digits. */
typedef struct half {
    char letter;
    unsigned digits;
} half;

static half scan_half(const char **text)
{
    half part = {0};
    if (**text == 'b' || **text == 's')
        part.letter = *(*text)++;
    for (; bg_is_digit(**text); ++*text)
        part.digits |= 1U << (**text - '0');
    return part;
}

/* Returns false if the text is not of this form. Nine neighbours are left for the caller to find.
 */
static bool scan_halves(const char *text, half *births, half *survivals)
{
    const half first = scan_half(&text);
    const bool slash = *text == '/' || (*text == '_' && first.letter);
    text += slash;
    const half second = scan_half(&text);
    const bool births_first = first.letter == 'b' || second.letter == 's';
    *births = births_first ? first : second;
    *survivals = births_first ? second : first;
    return *text == '\0' && (first.letter ? first.letter != second.letter : slash);
}

bg_status bg_rule_parse(const char *text, bg_rule *rule, bg_error *error)
{
    char plain[LONGEST_RULE];
    simplify(text, plain);
    const int shown = (int)bg_min(strcspn(text, ":"), 60);
    const bool whole = strlen(plain) + 1 < LONGEST_RULE, has_history = cut_history(plain);
    half births, survivals;
    if (!whole || !scan_halves(resolve_name(plain), &births, &survivals)) {
        const char *family = bg_rule_family(plain);
        if (family)
            return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                           "rule '%.*s' is %s, which bitgrid does not run; it runs B/S rules such "
                           "as B3/S23",
                           shown, text, family);
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "'%.*s' is not a rule; write births and survivals as in B3/S23", shown,
                       text);
    }
    if ((births.digits | survivals.digits) >> 9)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "rule '%.*s' has the digit 9, but a cell has 0 to 8 neighbours", shown,
                       text);
    *rule = (bg_rule){BG_COUNTS(births.digits, survivals.digits), has_history};
    return BG_OK;
}

const char *bg_rule_suffix(const char *text)
{
    const char *colon = text ? strchr(text, ':') : NULL;
    return colon && *bg_skip_blanks(colon + 1) ? colon + 1 : NULL;
}

static char *write_half(char *out, char letter, bg_counts digits)
{
    *out++ = letter;
    for (int n = 0; n <= 8; n++)
        if (digits >> n & 1)
            *out++ = (char)('0' + n);
    return out;
}

bg_rule_name bg_rule_format(const bg_rule *rule)
{
    bg_rule_name name = {""};
    char *out = write_half(name.text, 'B', rule->counts);
    *out++ = '/';
    write_half(out, 'S', rule->counts >> SURVIVALS);
    return name;
}

void bg_rule_on_background(const bg_rule *rule, bg_counts counts[2])
{
    /* Inverting the cells before a generation swaps births with survivals and n with 8 - n, which
     * is the bits in reverse. Inverting them after it inverts the bits. */
    bg_counts reversed = 0;
    for (int i = 0; i < 2 * SURVIVALS; i++)
        reversed = reversed << 1 | (rule->counts >> i & 1);
    const bool always_alive = reversed & 1;
    counts[0] = counts[1] = rule->counts;
    if (bg_has_b0(rule)) {
        counts[0] = (always_alive ? reversed : rule->counts) ^ BG_ALL_COUNTS;
        counts[1] = always_alive ? counts[0] : reversed;
    }
}
