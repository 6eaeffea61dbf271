#include "formats/drawing.h"

#include "base/text.h"

#include <string.h>

enum { DEAD = 2, LIVE = 3 };
static const unsigned char codes[256] = {['.'] = DEAD, ['O'] = LIVE, ['o'] = LIVE, ['*'] = LIVE};

bool bg_is_drawn_row(const char *line)
{
    return *bg_skip_blanks(line) && line[strspn(line, ".Oo* \t")] == '\0';
}

bg_status bg_read_drawn_cells(bg_reading *reading, int64_t *x, int64_t y, bg_error *error)
{
    bg_source *source = reading->source;
    for (size_t count = 64; count == 64;) {
        const size_t ready = bg_min(bg_source_look(source, 64), 64);
        uint64_t word = 0;
        for (count = 0; count < ready && codes[source->at[count]]; count++)
            word |= (uint64_t)(codes[source->at[count]] == LIVE) << count;
        source->at += count;
        const bg_status status = bg_builder_word(&reading->builder, *x, y, word, error);
        BG_TRY(bg_at_line(reading, source->line, status, error));
        *x += (int64_t)count;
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
    } else if (next != BG_END && codes[next]) {
        return BG_FAIL_AT(source, source->line, error,
                          "a blank among dots could be a dead cell or only spacing; remove it, or "
                          "write a dot");
    } else if (next != BG_END) {
        return BG_FAIL_AT(source, source->line, error,
                          "%s is not a cell; write . for a dead one and O or * for a live one",
                          bg_describe_character((unsigned char)next).text);
    }
    return BG_OK;
}
