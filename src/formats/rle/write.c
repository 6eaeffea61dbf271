/* Writing RLE that Golly continues from exactly. */
#include "formats/rle/rle.h"
#include "grid/states.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_LENGTH = 70, LONGEST_ITEM = 22 };

typedef struct writer {
    bg_output *output;
    bg_run_style style;
    int64_t left;
    /* The cells before (x, y) are written, and those from there to `run_end` are in `state`. */
    unsigned state;
    int64_t x, y, run_end;
    size_t length;
    char line[LINE_LENGTH + LONGEST_ITEM + 1];
} writer;

/* Writes the first `length` characters as a line, and keeps the rest for the next. */
static void end_line(writer *out, size_t length)
{
    if (out->style.line_start)
        bg_output_text(out->output, out->style.line_start);
    bg_output_write(out->output, out->line, length);
    bg_output_write(out->output, "\n", 1);
    out->length -= length;
    memmove(out->line, out->line + length, out->length);
}

static size_t write_long_count(char *to, uint64_t count)
{
    size_t digits = 0;
    for (uint64_t rest = count; rest; rest /= 10)
        digits++;
    for (size_t i = digits; i-- > 0; count /= 10)
        to[i] = (char)('0' + count % 10);
    return digits;
}

/* Writes a count and its tag, leaving out a count of 1; for a count of 0 it writes nothing. An item
 * that makes the line too long is moved to the next. */
static void write_item(writer *out, uint64_t count, char tag)
{
    const size_t start = out->length;
    if (count < 10) { /* Without branches, since in a soup these lengths are unpredictable. */
        out->line[start] = (char)('0' + count);
        out->length += count > 1;
    } else {
        out->length += write_long_count(out->line + start, count);
    }
    out->line[out->length] = tag;
    out->length += count > 0;
    if (out->length > LINE_LENGTH)
        end_line(out, start);
}

/* Goes from the end of the last run to the start of the next. */
static inline void write_gap(writer *out, int64_t x, int64_t y, char dead)
{
    if (y != out->y) {
        write_item(out, (uint64_t)(y - out->y), '$');
        out->y = y;
        out->run_end = out->left;
    }
    write_item(out, (uint64_t)(x - out->run_end), dead);
    out->x = x;
}

/* Adds live cells. A run is not written until the next one starts, since that may continue it, as
 * at the edge of a word. */
static void add_run(writer *out, int64_t x, int64_t y, uint64_t length)
{
    if (y != out->y || x != out->run_end) {
        write_item(out, (uint64_t)(out->run_end - out->x), 'o');
        write_gap(out, x, y, 'b');
    }
    out->run_end = x + (int64_t)length;
}

static bg_status write_span(void *context, const bg_plane_span *span, bg_error *error)
{
    writer *out = context;
    for (size_t i = 0; i < span->count; i++) {
        const uint64_t word = span->words[i];
        uint64_t starts = word & ~(word << 1), ends = word & ~(word >> 1);
        for (; starts; starts &= starts - 1, ends &= ends - 1) {
            const unsigned start = bg_lowest_bit(starts);
            add_run(out, span->x + (int64_t)(64 * i + start), span->y,
                    bg_lowest_bit(ends) + 1 - start);
        }
    }
    return bg_output_status(out->output, error);
}

static void write_state(writer *out, uint64_t count, unsigned state)
{
    if (state <= BG_STATE_LETTERS) {
        write_item(out, count, (char)(state ? 'A' + state - 1 : '.'));
        return;
    }
    const size_t start = out->length;
    out->length += count > 1 ? write_long_count(out->line + start, count) : 0;
    out->line[out->length++] =
        (char)((unsigned)out->style.first_prefix + (state - 1) / BG_STATE_LETTERS - 1);
    out->line[out->length++] = (char)('A' + (state - 1) % BG_STATE_LETTERS);
    if (out->length > LINE_LENGTH)
        end_line(out, start);
}

static void add_cell(writer *out, int64_t x, int64_t y, unsigned state)
{
    if (y != out->y || x != out->run_end || state != out->state) {
        write_state(out, (uint64_t)(out->run_end - out->x), out->state);
        write_gap(out, x, y, '.');
        out->state = state;
    }
    out->run_end = x + 1;
}

static bg_status write_state_span(void *context, const bg_plane_span *span, bg_error *error)
{
    writer *out = context;
    for (size_t i = 0; i < span->count; i++) {
        for (uint64_t cells = bg_span_occupied(span, i); cells; cells &= cells - 1) {
            const unsigned bit = bg_lowest_bit(cells);
            add_cell(out, span->x + (int64_t)(64 * i + bit), span->y, bg_span_state(span, i, bit));
        }
    }
    return bg_output_status(out->output, error);
}

static writer writer_for(const bg_writing *writing)
{
    const bg_rect box = writing->box;
    return (writer){
        .output = writing->output, .left = box.x, .x = box.x, .y = box.y, .run_end = box.x};
}

bg_status bg_write_state_runs(const bg_writing *writing, bg_run_style style, bg_error *error)
{
    writer out = writer_for(writing);
    out.style = style;
    BG_TRY(writing->send(writing, (bg_sink){write_state_span, &out}, error));
    write_state(&out, (uint64_t)(out.run_end - out.x), out.state);
    write_item(&out, style.end ? 1 : 0, style.end);
    end_line(&out, out.length);
    return BG_OK;
}

bg_status bg_rle_write(const bg_writing *writing, bg_error *error)
{
    const bg_rect box = writing->box;
    bg_output_format(writing->output, "#CXRLE Pos=%" PRId64 ",%" PRId64 " Gen=%" PRIu64 "\n", box.x,
                     box.y, writing->generation);
    bg_notes_write_hash_lines(writing->notes, writing->output);
    bg_output_format(writing->output, "x = %" PRIu64 ", y = %" PRIu64 ", rule = %s\n", box.width,
                     box.height, writing->rule);
    if (writing->states > 2)
        return bg_write_state_runs(writing, (bg_run_style){NULL, 'p', '!'}, error);
    writer out = writer_for(writing);
    BG_TRY(writing->send(writing, (bg_sink){write_span, &out}, error));
    write_item(&out, (uint64_t)(out.run_end - out.x), 'o');
    write_item(&out, 1, '!');
    end_line(&out, out.length);
    return BG_OK;
}
