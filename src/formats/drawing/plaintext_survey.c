#include "formats/drawing/plaintext_survey.h"

#include <string.h>

bool bg_at_hash_row(bg_source *source, const bg_plaintext_survey *seen)
{
    if (!seen->has_hash_rows)
        return false;
    bg_source ahead = bg_source_ahead(source);
    int64_t lead = 0;
    for (int c;
         bg_source_skip_blanks(&ahead), (c = bg_source_peek(&ahead)) != BG_END && c != '\n';) {
        const bg_mark mark = bg_take_mark(&ahead);
        const bool is_dead = seen->dead == BG_BLANK ? bg_looks_empty(mark) : mark == seen->dead;
        lead += mark == '#' || is_dead ? 1 : -1;
    }
    return lead > 0;
}

static bool is_numbers(bg_source ahead)
{
    char line[256];
    bg_source_read_line(&ahead, line, sizeof line);
    for (const char *at = bg_skip_blanks(line); *at; at = bg_skip_blanks(at)) {
        at += *at == '-' && at[1] == '1';
        if (!bg_is_digit(*at++))
            return false;
        if (*at == '.')
            at += 1 + strspn(at + 1, "0");
        if (*at && !bg_is_blank(*at))
            return false;
    }
    return true;
}

static void survey_rows(bg_plaintext_survey *seen, bg_source *source)
{
    bg_source ahead = bg_source_ahead(source);
    const bool is_whole = bg_sees_end(&ahead);
    seen->rows = seen->first = (bg_survey){0};
    seen->has_hash_comments = seen->has_other_words = false;
    uint64_t indent = source->indent;
    for (int next; (next = bg_source_peek(&ahead)) != BG_END && !bg_survey_has(&seen->rows, "$");) {
        if (next == '\n' || next == '!' || (next == '#' && !bg_at_hash_row(&ahead, seen))) {
            seen->has_hash_comments |= next == '#';
            bg_source_read_line(&ahead, (char[1]){0}, 1);
        } else {
            seen->has_other_words = seen->has_other_words || !is_numbers(ahead);
            bg_survey_line(&seen->rows, &ahead, indent, is_whole);
            if (seen->first.kinds == 0)
                seen->first = seen->rows;
        }
        for (indent = 0; bg_is_blank(bg_source_peek(&ahead)); indent++)
            seen->rows.has_tabs |= *ahead.at++ == '\t';
    }
    seen->dead = bg_dead_mark(&seen->rows);
}

bg_plaintext_survey bg_survey_plaintext(bg_source *source)
{
    bg_plaintext_survey seen = {.dead = BG_BLANK};
    survey_rows(&seen, source);
    const size_t others =
        seen.rows.kinds - bg_survey_has(&seen.rows, "#") - (seen.dead != BG_BLANK);
    if (others > 0)
        return seen;
    const bg_plaintext_survey without = seen;
    seen.has_hash_rows = true;
    survey_rows(&seen, source);
    /* Comments that fill all that can be seen are the start of some longer file. */
    const bg_source ahead = bg_source_ahead(source);
    const bool only_comments =
        without.rows.kinds == 0 && seen.has_hash_comments && !bg_sees_end(&ahead);
    return only_comments ? without : seen;
}

static bool has_only(const bg_survey *survey, const char *marks)
{
    for (size_t i = 0; i < survey->kinds; i++)
        if (!bg_is_mark_among(survey->marks[i], marks))
            return false;
    return survey->kinds > 0;
}

/* Text with 0 or 1 is a drawing only if it cannot be meant as a matrix. Ones alone are a matrix if
 * they stand in columns, and a drawing if the blanks between them give it a shape. */
static bool is_drawn_in_digits(const bg_plaintext_survey *seen)
{
    const bg_survey *rows = &seen->rows;
    if (rows->kinds == 1)
        return seen->dead == BG_BLANK && (rows->misaligned || (rows->touching && rows->has_gaps));
    if (rows->kinds > 2 || seen->dead == BG_BLANK || !seen->has_other_words)
        return false;
    const bg_mark live = rows->marks[rows->marks[0] == seen->dead];
    if (seen->dead == '0')
        return bg_can_be_live(live) && !bg_is_mark_among(live, "1Oo") && !rows->misaligned &&
               rows->cells > 1;
    return true;
}

/* A drawing with a slip counts too if its first row is clear, so that the slip is reported. RLE
 * without a header may start with a line of o, and shows itself by its signs. */
bool bg_is_drawing(const bg_plaintext_survey *seen)
{
    const bg_survey *rows = &seen->rows;
    if (bg_survey_has(rows, "$") || (bg_survey_has(rows, "!") && bg_survey_has(rows, "oAx")))
        return false;
    if (has_only(&seen->first, ".Oo*") && (seen->dead == '.' || !bg_survey_has(rows, "01")))
        return true;
    if (bg_survey_has(rows, "23456789"))
        return false;
    if (bg_survey_has(rows, "01"))
        return is_drawn_in_digits(seen);
    if (rows->kinds > 2)
        return seen->first.kinds <= 2 && bg_dead_mark(&seen->first) != BG_BLANK;
    const bool is_clear = rows->kinds == 1 || seen->dead != BG_BLANK;
    return rows->lines > 1 || (is_clear && (rows->touching || rows->has_gaps));
}
