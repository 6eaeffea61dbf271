/* Reading the runs of an RLE file. */
#include "base/runtime.h"
#include "base/text.h"
#include "formats/rle/rle.h"
#include "formats/states.h"

#include <inttypes.h>

typedef struct cursor {
    int64_t x, y;
    /* Short runs gather in a word, which holds the `filled` cells from x on. */
    uint64_t word, filled;
    uint64_t count; /* the digits read so far */
    bool after_zero, finished;
} cursor;

/* The fast path: reads runs of b and o that fit into the cursor's word, and stops before anything
 * else. In a random pattern, a branch on the kind of byte would be mispredicted about half the
 * time. So a table gives each byte a code, masks made from the code choose what it does, and the
 * only branch is the exit. An unknown byte has the code 0, which the exit test sees as a huge
 * number. */
static void read_short_runs(bg_source *source, cursor *place)
{
    enum { DIGIT = 0x10, DEAD = 0x20, LIVE = 0x60 };
    static const unsigned char codes[256] = {
        ['1'] = DIGIT | 1, ['2'] = DIGIT | 2, ['3'] = DIGIT | 3, ['4'] = DIGIT | 4,
        ['5'] = DIGIT | 5, ['6'] = DIGIT | 6, ['7'] = DIGIT | 7, ['8'] = DIGIT | 8,
        ['9'] = DIGIT | 9, ['b'] = DEAD,      ['o'] = LIVE,
    };
    const unsigned char *at = source->at;
    uint64_t word = place->word, filled = place->filled, count = place->count;
    for (; at < source->end; at++) {
        const uint64_t code = codes[*at], is_tag = -(code >> 5 & 1), is_live = -(code >> 6);
        const uint64_t end = filled + ((count + (count == 0)) & is_tag);
        if ((end | count | (code - 1) >> 1) >= 64)
            break;
        word |= ((UINT64_C(1) << end) - (UINT64_C(1) << filled)) & is_live;
        filled = end;
        count = (10 * count + (code & 15)) & ~is_tag;
    }
    source->at = at;
    place->word = word;
    place->filled = filled;
    place->count = count;
}

/* Adds a distance to a coordinate, but stops somewhere beyond the limit, so that it cannot
 * overflow. A live cell there is an error, and a dead one is harmless. */
static int64_t moved(int64_t coordinate, uint64_t distance)
{
    return (int64_t)bg_min(bg_add_saturating((uint64_t)coordinate, distance), 3 * BG_FARTHEST);
}

static bg_status flush_word(bg_reading *reading, cursor *place, bg_error *error)
{
    BG_TRY(bg_builder_word(&reading->builder, place->x, place->y, place->word, error));
    place->x = moved(place->x, place->filled);
    place->word = place->filled = 0;
    return BG_OK;
}

/* Besides b and o, there are the letters of multi-state files. Alone, a prefix or z is a live cell.
 * Where the rule needs prefixes, a line may have been wrapped after one. */
static bg_status read_state(bg_reading *reading, int tag, unsigned *accepted, bg_error *error)
{
    char name[3] = {(char)tag};
    uint64_t state = 1;
    if (tag == 'b' || tag == '.') {
        state = 0;
    } else if (tag >= 'A' && tag <= 'X') {
        state = (uint64_t)(tag - 'A') + 1;
    } else if (tag >= 'p' && tag <= 'y') {
        if (reading->states > BG_STATE_LETTERS + 1) {
            bg_source_skip_space(reading->source);
            bg_skip_rle_margin(reading->source);
        }
        const int next = bg_source_peek(reading->source);
        if (next >= 'A' && next <= 'X') {
            name[1] = (char)*reading->source->at++;
            state = (uint64_t)(BG_STATE_LETTERS * (tag - 'o') + next - 'A') + 1;
        }
    } else if (tag != 'o' && tag != 'z') {
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "%s does not belong in RLE, whose cells are %s, $ and counts",
                       bg_describe_character((unsigned char)tag).text,
                       reading->states > 2 ? "., A to X, pA to yO" : "b, o");
    }
    return bg_accept_state(reading, state, name, accepted, error);
}

/* Acts on a tag, which is a state or $, with the count that came before it. */
static bg_status read_item(bg_reading *reading, cursor *place, int tag, bg_error *error)
{
    if (place->after_zero && place->count == 0)
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "a run has the count 0, which programs read differently; remove it");
    const uint64_t count = bg_max(place->count, 1);
    place->count = 0;
    place->after_zero = false;
    BG_TRY(flush_word(reading, place, error));
    if (tag == '$') {
        place->x = 0;
        place->y = moved(place->y, count);
        return BG_OK;
    }
    unsigned state = 0;
    BG_TRY(read_state(reading, tag, &state, error));
    if (state)
        BG_TRY(bg_builder_run_in_state(&reading->builder, place->x, place->y, count, state, error));
    place->x = moved(place->x, count);
    return BG_OK;
}

/* White space means nothing, even inside an item: mail and forums wrap lines anywhere. */
static bg_status read_byte(bg_reading *reading, cursor *place, bg_error *error)
{
    bg_source *source = reading->source;
    if (*source->at == '#') {
        char text[BG_LONGEST_TEXT_LINE];
        bg_source_read_line(source, text, sizeof text);
        return bg_notes_add_hash_line(&reading->notes, text, error);
    }
    const int c = *source->at++;
    if (bg_is_digit(c)) {
        place->after_zero |= c == '0' && place->count == 0;
        place->count = bg_append_digit(place->count, c);
    } else if (c == '\n') {
        BG_TRY(flush_word(reading, place, error)); /* so that an error names the cell's own line */
        source->line++;
        bg_skip_rle_margin(source);
    } else if (c == '!') {
        place->finished = true;
    } else if (!bg_is_blank(c)) {
        return read_item(reading, place, c, error);
    }
    return BG_OK;
}

static bg_status read_runs(bg_reading *reading, cursor *place, bg_error *error)
{
    bg_source *source = reading->source;
    while (!place->finished) {
        if (!place->after_zero)
            read_short_runs(source, place);
        if (bg_source_peek(source) == BG_END)
            break;
        BG_TRY(read_byte(reading, place, error));
    }
    return flush_word(reading, place, error);
}

/* Files often have remarks after the !, and a few have a second pattern there, which Golly ignores
 * too. */
static void check_rest(bg_reading *reading)
{
    bg_source *source = reading->source;
    for (bool has_warned = false; !has_warned && bg_source_peek(source) != BG_END;) {
        char text[BG_LONGEST_TEXT_LINE];
        const uint64_t line = source->line;
        bg_skip_rle_margin(source);
        bg_source_read_line(source, text, sizeof text);
        has_warned = !bg_source_failed(source) && bg_warn_if_cells(reading, line, text);
    }
}

bg_status bg_rle_read_cells(bg_reading *reading, uint64_t height, bg_error *error)
{
    bg_source *source = reading->source;
    cursor place = {0};
    bg_skip_rle_margin(source);
    const bg_status status = read_runs(reading, &place, error);
    if (status != BG_OK)
        bg_error_locate(error, source->name, source->line);
    else if (place.finished)
        check_rest(reading);
    else if (!bg_source_failed(source) && ((uint64_t)place.y + 1 < height || place.count != 0))
        bg_warn(reading->runtime, "%s: the cells end early and without '!'; is the file cut short?",
                source->name);
    return status;
}
