#include "rule/families.h"

#include "base/text.h"

#include <string.h>

#define DIGITS "0123456789"
#define HENSEL_LETTERS "aceijknqrtwyz"

static bool consists_of(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

static bool is_letter_then_digit(const char *text, char letter)
{
    return text[0] == letter && bg_is_digit(text[1]);
}

/* Two slashes, the last part a number of states; or g4b2s345. */
static bool is_generations(const char *text)
{
    const char *last = strrchr(text, '/');
    if (last && last != strchr(text, '/'))
        return strpbrk(last, DIGITS) != NULL;
    return is_letter_then_digit(text, 'g') && strchr(text, 'b');
}

/* Hensel's letters each follow a digit, a minus or another of them. */
static bool has_hensel_letters(const char *text)
{
    const char *letter = strpbrk(text, HENSEL_LETTERS "-");
    return letter && letter > text && bg_is_digit(letter[-1]) && strpbrk(letter, HENSEL_LETTERS) &&
           consists_of(text, DIGITS HENSEL_LETTERS "bs/_-");
}

static const char *neighbourhood_family(const char *text)
{
    const char *suffix = strpbrk(text, "vh");
    if (!suffix || suffix[1] || !strpbrk(text, DIGITS) ||
        strspn(text, DIGITS "bs/_-omp") != (size_t)(suffix - text))
        return NULL;
    return *suffix == 'v' ? "a von Neumann (V) rule" : "a hexagonal (H) rule";
}

static bool is_table_name(const char *text)
{
    const bool like_counts = (text[0] == 'b' || text[0] == 's') && !bg_is_letter(text[1]);
    const char *letters = text + strspn(text, DIGITS "-");
    return !like_counts && bg_is_letter(letters[0]) && !strchr(text, '/');
}

const char *bg_rule_family(const char *text)
{
    if (bg_text_starts_with(text, "map") && strlen(text) >= 9)
        return "a MAP rule";
    if (is_letter_then_digit(text, 'r') && strchr(text, ','))
        return "a Larger than Life rule";
    if (is_letter_then_digit(text, 'w') && consists_of(text + 1, DIGITS))
        return "a one-dimensional (Wolfram) rule";
    if (is_generations(text))
        return "a Generations rule";
    if (has_hensel_letters(text))
        return "a non-totalistic rule with Hensel letters";
    const char *neighbourhood = neighbourhood_family(text);
    if (neighbourhood)
        return neighbourhood;
    return is_table_name(text) ? "unknown, or the name of a rule table" : NULL;
}
