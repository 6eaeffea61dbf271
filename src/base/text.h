/* Scanning and cleaning text, the same in every locale. */
#ifndef BG_BASE_TEXT_H
#define BG_BASE_TEXT_H

#include "base/numbers.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool bg_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool bg_is_blank(int c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

static inline int bg_lower(int c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline bool bg_is_letter(int c)
{
    return bg_lower(c) >= 'a' && bg_lower(c) <= 'z';
}

/* A number with the digit `c` after it, which saturates. */
static inline uint64_t bg_append_digit(uint64_t number, int c)
{
    return bg_add_saturating(bg_multiply_saturating(number, 10), (uint64_t)(c - '0'));
}

/* These ignore the case of ASCII letters. */
bool bg_text_equals(const char *a, const char *b);
bool bg_text_starts_with(const char *text, const char *prefix);
bool bg_text_ends_with(const char *text, const char *suffix);

const char *bg_skip_blanks(const char *text);

/* Cuts blanks off both ends, in place, and returns the new start. */
char *bg_trim(char *text);

/* Each bg_scan function skips blanks and then, if it finds what it looks for, moves *text past it
 * and returns true. Numbers too large for their type saturate. */
bool bg_scan_word(const char **text, const char *word);
bool bg_scan_unsigned(const char **text, uint64_t *value);
bool bg_scan_signed(const char **text, int64_t *value);

/* The length of the well-formed UTF-8 character at `text`, or 0 if there is none. */
size_t bg_utf8_length(const char *text);

/* Whether the UTF-8 character at `text` is one that a terminal would act on. */
bool bg_is_control(const char *text);

/* Replaces control characters and broken UTF-8 by '?', so that a terminal only shows the text. */
void bg_make_printable(char *text);

/* A short description, returned by value so that it can be an argument of printf. */
typedef struct bg_phrase {
    char text[32];
} bg_phrase;

bg_phrase bg_describe_bytes(uint64_t bytes);      /* "1.5 GiB" */
bg_phrase bg_describe_count(uint64_t count);      /* "1,234,567" */
bg_phrase bg_describe_character(unsigned char c); /* "'z'" or "byte 0x1b" */

typedef struct bg_excerpt {
    char text[100 + sizeof "..."];
} bg_excerpt;

/* For quoting a text that could crowd the cause out of a message, such as a rule with long lists:
 * past 100 bytes it is cut, and ends in dots. */
bg_excerpt bg_shorten(const char *text);

#endif
