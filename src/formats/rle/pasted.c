/* Finding RLE in other text, as it comes from a forum, a chat or a mail.
 *
 * A header is a sure sign, wherever on a line it stands. Without one, a word of runs will do, and
 * so will a whole pattern that has been joined to its own comments in one line; but these count
 * only if no other line could be the pattern. The same tests tell whether text that is passed over,
 * before the pattern or after it, could be cells. */
#include "base/runtime.h"
#include "base/text.h"
#include "formats/rle/rle.h"

#include <inttypes.h>
#include <string.h>

bool bg_at_rle_header(bg_source *source)
{
    const size_t ready = bg_source_look(source, 64);
    size_t i = 1;
    while (i < ready && bg_is_blank(source->at[i]))
        i++;
    return i < ready && bg_lower(source->at[0]) == 'x' && source->at[i] == '=';
}

void bg_skip_rle_margin(bg_source *source)
{
    for (int c; (c = bg_source_peek(source)) == '>' || c == '`' || c == '[' || bg_is_blank(c);) {
        if (c == '[' && !bg_source_starts_with(source, "[code]"))
            return;
        source->at += c == '[' ? strlen("[code]") : 1;
    }
}

static bool has_any(const char *text, size_t length, const char *characters)
{
    for (size_t i = 0; i < length; i++)
        if (strchr(characters, text[i]))
            return true;
    return false;
}

const char *bg_find_rle_runs(const char *text)
{
    for (; *(text = bg_skip_blanks(text)); text += strcspn(text, " \t\f\v")) {
        const size_t length = strspn(text, BG_ANY_RUNS);
        const char after = text[length];
        if (after == '!' || ((!after || bg_is_blank(after)) && has_any(text, length, "bo$.")))
            break;
    }
    return text;
}

static bool starts_word(const char *line, const char *at)
{
    return at == line || !(bg_is_letter(at[-1]) || bg_is_digit(at[-1]) || at[-1] == '$');
}

const char *bg_find_rle_header(const char *line)
{
    for (const char *start = line; (start = strpbrk(start, "xX")); start++) {
        const char *at = start + 1;
        int64_t width;
        if (bg_scan_word(&at, "=") && bg_scan_signed(&at, &width) &&
            (bg_scan_word(&at, ","), bg_scan_word(&at, "y")) && bg_scan_word(&at, "="))
            return start;
    }
    return NULL;
}

/* A word that can be nothing but runs, unlike "boo!" or "3b". */
static const char *find_sure_runs(const char *line)
{
    enum { LONGER_THAN_ANY_NAME = 16 };
    for (const char *at = line; (at = strpbrk(at, BG_PLAIN_RUNS));) {
        const size_t length = strspn(at, BG_PLAIN_RUNS);
        const bool is_complete = at[length] == '!' || length >= LONGER_THAN_ANY_NAME;
        if (starts_word(line, at) && !bg_is_letter(at[length]) && has_any(at, length, "o") &&
            (has_any(at, length, "$") || (is_complete && has_any(at, length, "23456789"))))
            return at;
        at += length;
    }
    return NULL;
}

/* A row of a drawing or of a matrix. A single mark, as in "..." or "***", is only ornament. */
static bool is_row(const char *line)
{
    const bool is_drawn =
        !line[strspn(line, ".Oo*X# \t")] && strchr(line, '.') && strpbrk(line, "Oo*X#");
    return is_drawn || (!line[strspn(line, "01,; \t")] && strchr(line, '0') && strchr(line, '1'));
}

/* A comment may quote a header or a small pattern. One with both is a pattern on one line. */
static const char *find_joined_pattern(const char *comment)
{
    const char *header = bg_find_rle_header(comment);
    return header && strchr(header, '!') ? header : NULL;
}

bool bg_could_be_cells(const char *text)
{
    const bool is_runs = !text[strspn(text, BG_PLAIN_RUNS)] && strchr(text, 'o');
    const bool is_state_runs = !text[strspn(text, BG_ANY_RUNS "!")] && strchr(text, '$') &&
                               strpbrk(text, BG_STATE_CAPITALS);
    const char *header = bg_find_rle_header(text);
    const bool starts_pattern =
        header && (header == text || strstr(header, "rule") || strchr(header, '!'));
    if (text[0] == '#')
        return find_joined_pattern(text) || bg_text_starts_with(text, "#Life 1.0");
    return starts_pattern || is_runs || is_state_runs || find_sure_runs(text) || is_row(text) ||
           bg_text_starts_with(text, "[M2]");
}

bool bg_warn_if_cells(const bg_reading *reading, uint64_t line, const char *text)
{
    if (!bg_could_be_cells(text))
        return false;
    bg_warn(reading->runtime,
            "%s:%" PRIu64 ": this looks like another pattern, and is not read; keep one to a file",
            reading->source->name, line);
    return true;
}

/* Whether the first line that is no comment starts the pattern itself. After comments, any letter
 * of RLE may do so; at the top of a file those would be words. */
static bool starts_plainly(bg_source *source)
{
    bg_source ahead = bg_source_ahead(source);
    const char *letters = bg_source_peek(source) == '#' ? BG_ANY_RUNS " \t" : BG_PLAIN_RUNS " \t";
    char line[256];
    for (; bg_source_peek(&ahead) == '#'; bg_source_skip_space(&ahead))
        bg_source_read_line(&ahead, line, sizeof line);
    if (bg_at_rle_header(&ahead))
        return true;
    bg_source_read_line(&ahead, line, sizeof line);
    const size_t length = strspn(line, letters);
    return (!line[length] || line[length] == '!' || line[length] == '#') &&
           strcspn(line, "bo$.Axyz!") < length + (line[length] == '!');
}

static bool has_rle_sign(const bg_source *ahead, const char *line)
{
    const size_t rest = (size_t)(ahead->end - ahead->at);
    return strpbrk(line, "$!") || memchr(ahead->at, '$', rest) || memchr(ahead->at, '!', rest);
}

/* Runs that a script assigns or passes to a function are only parts of its pattern. `runs` is where
 * they start on the line, or NULL. Lua opens a string of several lines with [[. */
static bool is_code(const char *line, const char *runs)
{
    return runs ? has_any(line, (size_t)(runs - line), "=(") : bg_text_ends_with(line, "[[");
}

bg_rle_start bg_find_pasted_rle(bg_source *source)
{
    bg_rle_start unsure = {0};
    if (starts_plainly(source))
        return unsure;
    bg_source ahead = bg_source_ahead(source);
    const bool is_whole = bg_sees_end(&ahead);
    bool has_rows = false, is_script = false;
    for (uint64_t line = source->line; bg_source_peek(&ahead) != BG_END; line++) {
        char text[BG_LONGEST_TEXT_LINE];
        bg_skip_rle_margin(&ahead);
        bg_source_read_line(&ahead, text, sizeof text);
        const bool is_comment = text[0] == '#';
        const char *start = is_comment ? NULL : bg_find_rle_header(text);
        if (start && has_rle_sign(&ahead, start))
            return (bg_rle_start){line, (uint64_t)(start - text)};
        has_rows |= !is_comment && is_row(text);
        start = is_comment ? find_joined_pattern(text) : find_sure_runs(text);
        is_script |= !is_comment && is_code(text, start);
        if (start && !unsure.line)
            unsure = (bg_rle_start){line, (uint64_t)(start - text)};
    }
    /* In a long file, the real header may lie beyond what can be seen. */
    return has_rows || is_script || (!is_whole && unsure.column > 0) ? (bg_rle_start){0} : unsure;
}
