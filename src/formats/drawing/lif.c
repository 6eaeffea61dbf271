/* Life 1.05, with drawn blocks at given places, and Life 1.06, with a pair of coordinates for each
 * cell. As in Golly, one reader takes both. */
#include "base/text.h"
#include "formats/drawing/drawing.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* RLE files have #P lines too, and a few start with "#Life", so the first line that is not a
 * comment decides. */
static bool recognises(bg_source *source)
{
    bg_source ahead = bg_source_ahead(source);
    char line[128];
    bool named = false, has_block = false;
    while (bg_source_read_line(&ahead, line, sizeof line), line[0] == '#') {
        const char *text = line;
        named |= bg_scan_word(&text, "#Life") && bg_scan_word(&text, "1.0");
        has_block |= line[1] == 'P' && !bg_is_letter(line[2]);
        bg_source_skip_space(&ahead);
    }
    return named ? !strpbrk(line, "=$!") : has_block && bg_is_drawn_row(line) && !strchr(line, 'o');
}

typedef struct reader {
    bg_reading *reading;
    bg_pattern_header header;
    char rule[BG_LONGEST_TEXT_LINE];
    bool begun;
    bg_legend legend;
    int64_t left, y; /* where the next drawn row goes */
} reader;

/* Clamps a coordinate to somewhere beyond the limit. A live cell there is still an error, but
 * adding a row's length to it cannot overflow. */
static int64_t within_reach(int64_t coordinate)
{
    return bg_max_signed(-3 * BG_FARTHEST, bg_min_signed(coordinate, 3 * BG_FARTHEST));
}

static bool scan_pair(const char *text, int64_t *x, int64_t *y)
{
    if (!bg_scan_signed(&text, x) || !(bg_scan_word(&text, ",") || bg_is_blank(*text)) ||
        !bg_scan_signed(&text, y))
        return false;
    *x = within_reach(*x);
    *y = within_reach(*y);
    return *bg_skip_blanks(text) == '\0';
}

static bg_status take_rule(reader *in, const char *rule, uint64_t line, bg_error *error)
{
    if (in->begun && strcmp(rule, in->rule) != 0)
        return BG_FAIL_AT(in->reading->source, line, error,
                          "the rule changes after the first cells; give it once, at the top");
    snprintf(in->rule, sizeof in->rule, "%s", rule);
    in->header.rule_line = line;
    return BG_OK;
}

static bg_status read_hash_line(reader *in, bg_error *error)
{
    bg_reading *reading = in->reading;
    char text[BG_LONGEST_TEXT_LINE];
    const uint64_t line = reading->source->line;
    bg_warn_if_hash_row(reading, &in->legend, false);
    bg_source_read_line(reading->source, text, sizeof text);
    if (bg_text_starts_with(text, "#Life") && strstr(text, "1.0"))
        return in->begun ? BG_FAIL_AT(reading->source, line, error, BG_SECOND_PATTERN) : BG_OK;
    if (!text[1] || bg_is_letter(text[2]))
        return bg_notes_add_hash_line(&reading->notes, text, error);
    const char *rest = bg_trim(text + 2);
    if (text[1] == 'R' || (text[1] == 'N' && !*rest))
        return take_rule(in, *rest ? rest : "B3/S23", line, error);
    if (text[1] == 'D')
        return bg_notes_add_labelled(&reading->notes, text + 2, error);
    if (text[1] != 'P')
        return bg_notes_add_hash_line(&reading->notes, text, error);
    if (*rest && !scan_pair(rest, &in->left, &in->y))
        return BG_FAIL_AT(reading->source, line, error, "bad #P line; write it as in #P -1 2");
    return BG_OK;
}

static bg_status read_cell(bg_reading *reading, bg_error *error)
{
    char text[BG_LONGEST_TEXT_LINE];
    const uint64_t line = reading->source->line;
    int64_t x, y;
    if (bg_source_read_line(reading->source, text, sizeof text) >= sizeof text ||
        !scan_pair(text, &x, &y))
        return BG_FAIL_AT(reading->source, line, error,
                          "'%.40s' is not a cell; write its x and y as in -1 2", text);
    return bg_at_line(reading, line, bg_builder_word(&reading->builder, x, y, 1, error), error);
}

static bg_status read_row(reader *in, bg_error *error)
{
    int64_t x = in->left;
    BG_TRY(bg_read_drawn_cells(in->reading, &in->legend, &x, in->y++, error));
    return bg_end_drawn_row(in->reading->source, error);
}

static bg_status begin_once(reader *in, bg_error *error)
{
    if (in->begun)
        return BG_OK;
    in->begun = true;
    in->header.rule = in->rule;
    return in->reading->begin(in->reading, &in->header, error);
}

static bg_status read_lif(bg_reading *reading, bg_error *error)
{
    bg_source *source = reading->source;
    reader in = {.reading = reading,
                 .header.has_position = true,
                 .rule = "B3/S23",
                 .legend = bg_make_legend('.', '*', true)};
    for (int next; bg_source_skip_space(source), (next = bg_source_peek(source)) != BG_END;) {
        if (next == '#') {
            BG_TRY(read_hash_line(&in, error));
            continue;
        }
        const bool is_pair = bg_is_digit(next) || next == '-' || next == '+';
        BG_TRY(begin_once(&in, error));
        BG_TRY(is_pair ? read_cell(reading, error) : read_row(&in, error));
    }
    return begin_once(&in, error);
}

enum { BLOCK_WIDTH = 80 }; /* the longest line that Life 1.05 allows */

typedef struct writer {
    bg_output *output;
    int64_t box_left;
    int64_t left, y; /* the place of the row in `line` */
    size_t length;
    char line[BLOCK_WIDTH + 1];
} writer;

static void end_row(writer *out)
{
    if (out->length == 0)
        return;
    out->line[out->length] = '\n';
    bg_output_write(out->output, out->line, out->length + 1);
    out->length = 0;
}

/* Starts the line that holds cell (x, y), in the current block if it lies a little way below, and
 * otherwise after a new #P line. Cells come row by row, so in a pattern that is wider than a block,
 * each part of each row needs a block of its own. */
static void start_row(writer *out, int64_t x, int64_t y)
{
    enum { MOST_EMPTY_ROWS = 8 };
    const int64_t left = x - (x - out->box_left) % BLOCK_WIDTH;
    const bool same_block = out->length && left == out->left && y - out->y <= MOST_EMPTY_ROWS + 1;
    end_row(out);
    if (same_block)
        while (++out->y < y)
            bg_output_text(out->output, ".\n");
    else
        bg_output_format(out->output, "#P %" PRId64 " %" PRId64 "\n", left, y);
    out->left = left;
    out->y = y;
    memset(out->line, '.', BLOCK_WIDTH);
}

static bg_status write_span(void *context, const bg_plane_span *span, bg_error *error)
{
    writer *out = context;
    for (size_t i = 0; i < span->count; i++) {
        for (uint64_t word = span->words[i]; word; word &= word - 1) {
            const int64_t x = span->x + (int64_t)(64 * i + bg_lowest_bit(word));
            if (out->length == 0 || span->y != out->y || x - out->left >= BLOCK_WIDTH)
                start_row(out, x, span->y);
            out->length = (size_t)(x - out->left) + 1;
            out->line[out->length - 1] = '*';
        }
    }
    return bg_output_status(out->output, error);
}

/* B36/S23:T8,8 becomes 23/36:T8,8. The format has no form for other families, so they keep their
 * own text, which Golly reads. */
static void write_rule(bg_output *output, const char *rule)
{
    if (rule[0] != 'B' || strspn(rule, "B/S012345678") < strcspn(rule, ":")) {
        bg_output_format(output, "#R %s\n", rule);
        return;
    }
    const char *births = rule + strlen("B"), *survivals = rule + strcspn(rule, "S") + 1;
    const size_t digits = strcspn(survivals, ":");
    if (strcmp(rule, "B3/S23") == 0)
        bg_output_text(output, "#N\n");
    else
        bg_output_format(output, "#R %.*s/%.*s%s\n", (int)digits, survivals,
                         (int)strcspn(births, "/"), births, survivals + digits);
}

static bg_status write_lif(const bg_writing *writing, bg_error *error)
{
    writer out = {.output = writing->output, .box_left = writing->box.x};
    bg_output_text(out.output, "#Life 1.05\n");
    bg_notes_write_labelled(writing->notes, "#D ", out.output);
    write_rule(out.output, writing->rule);
    BG_TRY(writing->send(writing, (bg_sink){write_span, &out}, error));
    end_row(&out);
    return BG_OK;
}

const bg_format bg_lif_format = {
    .extension = "lif",
    .has_rule = true,
    .recognises = recognises,
    .read = read_lif,
    .write = write_lif,
};
