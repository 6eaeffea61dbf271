#include "formats/drawing/drawing.h"

#include "base/runtime.h"

#include <inttypes.h>
#include <string.h>

#define USUAL_LIVE "Oo*"

enum { DEAD = 2, LIVE = 3 };

/* Beside zeros, the letter O is more likely a slip. */
static bool could_live(const bg_legend *legend, bg_mark mark)
{
    return mark != legend->dead && bg_can_be_live(mark) &&
           !(legend->dead == '0' && bg_is_mark_among(mark, "Oo"));
}

/* The first mark that could be the live one is. */
static void offer_live(bg_legend *legend, bg_mark mark)
{
    if (legend->live != BG_BLANK || !could_live(legend, mark))
        return;
    legend->live = mark;
    if (mark < 0x80)
        legend->codes[mark] = LIVE;
    if (legend->has_synonyms && bg_is_mark_among(mark, USUAL_LIVE))
        for (const char *each = USUAL_LIVE; *each; each++)
            legend->codes[(unsigned char)*each] = LIVE;
}

bg_legend bg_make_legend(bg_mark dead, bg_mark live, bool has_synonyms)
{
    bg_legend legend = {.dead = dead, .live = BG_BLANK, .has_synonyms = has_synonyms};
    /* Where a survey found no dead mark, dots may still come after the part that it saw. */
    if (dead < 0x80)
        legend.codes[dead == BG_BLANK ? '.' : dead] = DEAD;
    offer_live(&legend, live);
    return legend;
}

bool bg_is_drawn_row(const char *line)
{
    return *bg_skip_blanks(line) && line[strspn(line, "." USUAL_LIVE " \t")] == '\0';
}

/* The slow path: a mark that is not ASCII, the first live one, or a fault. */
static bg_status read_mark(bg_source *source, bg_legend *legend, uint64_t *lives, bg_error *error)
{
    const bg_mark mark = bg_take_mark(source);
    offer_live(legend, mark);
    *lives = mark == legend->live;
    if (*lives || mark == legend->dead)
        return BG_OK;
    if (could_live(legend, mark) && legend->dead == BG_BLANK)
        return BG_FAIL_AT(source, source->line, error,
                          "%s is not a cell beside %s, since either could be the dead one; write . "
                          "for the dead cells",
                          bg_describe_mark(mark).text, bg_describe_mark(legend->live).text);
    return BG_FAIL_AT(source, source->line, error,
                      "%s is not a cell; write %s for a dead one and %s for a live one",
                      bg_describe_mark(mark).text,
                      bg_describe_mark(legend->dead == BG_BLANK ? '.' : legend->dead).text,
                      bg_describe_mark(legend->live == BG_BLANK ? '*' : legend->live).text);
}

bg_status bg_read_drawn_cells(bg_reading *reading, bg_legend *legend, int64_t *x, int64_t y,
                              bg_error *error)
{
    bg_source *source = reading->source;
    for (int next;
         (next = bg_source_peek(source)) != BG_END && next != '\n' && !bg_is_blank(next);) {
        const size_t ready = bg_min(bg_source_look(source, 64), 64);
        uint64_t word = 0, count = 0;
        for (; count < ready && legend->codes[source->at[count]]; count++)
            word |= (uint64_t)(legend->codes[source->at[count]] == LIVE) << count;
        source->at += count;
        if (count == 0)
            BG_TRY(read_mark(source, legend, &word, error));
        const bg_status status = bg_builder_word(&reading->builder, *x, y, word, error);
        BG_TRY(bg_at_line(reading, source->line, status, error));
        *x += (int64_t)bg_max(count, 1);
    }
    return BG_OK;
}

bg_status bg_end_drawn_row(bg_source *source, bg_error *error)
{
    bg_source_skip_blanks(source);
    const int next = bg_source_peek(source);
    if (next == '\n') {
        source->at++;
        source->line++;
    } else if (next != BG_END) {
        return BG_FAIL_AT(source, source->line, error,
                          "a blank among dots could be a dead cell or only spacing; remove it, or "
                          "write a dot");
    }
    return BG_OK;
}

void bg_warn_if_hash_row(bg_reading *reading, const bg_legend *legend, bool among_rows)
{
    bg_source ahead = bg_source_ahead(reading->source);
    bg_survey line = {0};
    bg_survey_line(&line, &ahead, 0, true);
    const bool is_set_off = bg_source_starts_with(reading->source, "# ") && line.touching;
    bool is_row = !is_set_off && (line.kinds > 1 || (among_rows && line.cells > 1));
    for (size_t i = 1; i < line.kinds; i++) {
        const bg_mark mark = line.marks[i];
        is_row &=
            mark == legend->dead || mark == legend->live || (mark < 0x80 && legend->codes[mark]);
    }
    /* #O alone is a line for the author's name. */
    if (is_row && !(line.cells == 2 && bg_survey_has(&line, "O")))
        bg_warn(reading->runtime,
                "%s:%" PRIu64 ": this line is taken for a comment, but could be a row of cells; if "
                "it is, draw it without #",
                reading->source->name, reading->source->line);
}
