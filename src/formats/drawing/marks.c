#include "formats/drawing/marks.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"
#define EMOJI_STYLE "\xEF\xB8\x8F" /* follows a character that is to be shown in colour */

/* The emptiest first. */
static const char empty_marks[] = ".·⋅_-–0░□◻▫○◦⬜⚪" NO_BREAK_SPACE;

/* A byte that is no UTF-8 is a mark of its own. */
static bg_mark scan_mark(const char **text)
{
    const size_t length = bg_max(bg_utf8_length(*text), 1);
    bg_mark mark = 0;
    for (size_t i = 0; i < length; i++)
        mark |= (bg_mark)(unsigned char)*(*text)++ << 8 * i;
    return mark;
}

bg_mark bg_take_mark(bg_source *source)
{
    if (*source->at < 0x80)
        return *source->at++;
    char text[sizeof(bg_mark) + 1] = {0};
    const size_t ready = bg_source_look(source, sizeof(bg_mark));
    const char *end = memcpy(text, source->at, bg_min(ready, sizeof(bg_mark)));
    const bg_mark mark = scan_mark(&end);
    source->at += end - text;
    if (bg_source_starts_with(source, EMOJI_STYLE))
        source->at += strlen(EMOJI_STYLE);
    return mark;
}

bool bg_is_mark_among(bg_mark mark, const char *marks)
{
    while (*marks)
        if (scan_mark(&marks) == mark)
            return true;
    return false;
}

bool bg_looks_empty(bg_mark mark)
{
    return bg_is_mark_among(mark, empty_marks);
}

/* Also a byte that is no UTF-8, since what it shows depends on an encoding that we do not know. */
static bool is_unprintable(bg_mark mark, char text[sizeof(bg_mark) + 1])
{
    for (size_t i = 0; i < sizeof(bg_mark); i++)
        text[i] = (char)(mark >> 8 * i);
    text[sizeof(bg_mark)] = '\0';
    return mark == 0 || bg_utf8_length(text) == 0 || bg_is_control(text);
}

bool bg_can_be_live(bg_mark mark)
{
    char text[sizeof(bg_mark) + 1];
    return !is_unprintable(mark, text) &&
           !bg_is_mark_among(mark, " .,;\"?!$23456789" NO_BREAK_SPACE "\u200B\u3000\uFEFF");
}

bg_phrase bg_describe_mark(bg_mark mark)
{
    char text[sizeof(bg_mark) + 1];
    if (is_unprintable(mark, text))
        return bg_describe_character((unsigned char)mark);
    bg_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "'%s'", text);
    return phrase;
}

static bool has_mark(const bg_survey *survey, bg_mark mark)
{
    if (mark < BG_COUNT_OF(survey->has_ascii))
        return survey->has_ascii[mark];
    for (size_t i = 0; i < survey->kinds; i++)
        if (survey->marks[i] == mark)
            return true;
    return false;
}

static void note_mark(bg_survey *survey, bg_mark mark)
{
    if (has_mark(survey, mark))
        return;
    if (mark < BG_COUNT_OF(survey->has_ascii))
        survey->has_ascii[mark] = true;
    if (survey->kinds < BG_COUNT_OF(survey->marks))
        survey->marks[survey->kinds++] = mark;
}

void bg_survey_line(bg_survey *survey, bg_source *ahead, uint64_t indent, bool is_whole)
{
    uint64_t length = indent, cells = 0, columns = 0;
    bool after_blank = false, after_tab = false;
    for (; ahead->at < ahead->end && *ahead->at != '\n'; length++) {
        if (!is_whole && ahead->end - ahead->at < 2 * (ptrdiff_t)sizeof(bg_mark)) {
            ahead->at = ahead->end; /* The last character may be cut in two. */
            return;
        }
        if (bg_is_blank(*ahead->at)) {
            after_blank = true;
            after_tab |= *ahead->at++ == '\t';
            continue;
        }
        note_mark(survey, bg_take_mark(ahead));
        survey->touching |= cells > 0 && !after_blank;
        survey->has_gaps |= cells > 0 && after_blank;
        survey->has_tabs |= after_tab;
        columns = (columns + length + 1) * UINT64_C(0x9E3779B97F4A7C15);
        cells++;
        after_blank = false;
    }
    ahead->at += ahead->at < ahead->end;
    if (survey->lines++ == 0) {
        survey->length = length;
        survey->cells = cells;
        survey->columns = columns;
    }
    survey->ragged |= length != survey->length;
    survey->misaligned |= columns != survey->columns;
}

bool bg_survey_has(const bg_survey *survey, const char *marks)
{
    while (*marks && !has_mark(survey, (unsigned char)*marks))
        marks++;
    return *marks != '\0';
}

bg_mark bg_dead_mark(const bg_survey *survey)
{
    for (const char *each = empty_marks; *each;) {
        const bg_mark mark = scan_mark(&each);
        if (has_mark(survey, mark))
            return mark;
    }
    return BG_BLANK;
}
