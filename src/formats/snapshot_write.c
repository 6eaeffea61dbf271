/* Writing a snapshot. Its bytes depend on the cells alone, not on how an engine cuts them into
 * spans. */
#include "base/bytes.h"
#include "base/memory.h"
#include "formats/snapshot.h"

#include <string.h>

typedef struct writer {
    const bg_writing *writing;
    uint64_t *words;
    uint64_t number;  /* of the next row or block */
    uint64_t sum;     /* of the checksums of a block's rows so far */
    size_t used, run; /* in a block of spans: its words, and where the last span starts */
} writer;

static void write_number(bg_output *output, uint64_t number)
{
    number = bg_little_endian(number);
    bg_output_write(output, &number, sizeof number);
}

static void write_block(bg_output *output, const void *bytes, size_t words, uint64_t number)
{
    write_number(output, words);
    bg_output_write(output, bytes, words * sizeof(uint64_t));
    write_number(output, bg_snapshot_checksum(bytes, words * sizeof(uint64_t), number));
}

static bg_status write_heading(const bg_writing *writing, bg_snapshot_layout layout,
                               bg_error *error)
{
    const bg_rect *area = &writing->frame;
    const uint64_t numbers[] = {writing->generation, layout,      (uint64_t)area->x,
                                (uint64_t)area->y,   area->width, area->height};
    bg_packer fields = {0};
    bg_pack_text(&fields, writing->rule);
    for (size_t i = 0; i < BG_COUNT_OF(numbers); i++)
        bg_pack_number(&fields, numbers[i]);
    uint64_t notes = 0;
    for (bg_note note = {0}; bg_notes_next(writing->notes, &note);)
        notes++;
    bg_pack_number(&fields, notes);
    for (bg_note note = {0}; bg_notes_next(writing->notes, &note);) {
        bg_pack_number(&fields, note.kind);
        bg_pack_text(&fields, note.text);
    }
    bg_pack_raw(&fields, &(uint64_t){0}, -fields.length % sizeof(uint64_t));
    const bool failed = fields.failed;
    if (!failed) {
        bg_output_text(writing->output, BG_SNAPSHOT_MAGIC);
        write_number(writing->output, BG_SNAPSHOT_VERSION);
        write_block(writing->output, fields.bytes, fields.length / sizeof(uint64_t), 0);
    }
    bg_packer_free(&fields);
    return failed ? BG_FAIL_MEMORY(error) : BG_OK;
}

static bg_status write_rows_before(writer *out, uint64_t row, bg_error *error)
{
    const bg_rect *area = &out->writing->frame;
    const size_t words = bg_words_for(area->width), bytes = words * sizeof(uint64_t);
    while (out->number < row) {
        bg_swap_words(out->words, words);
        bg_output_write(out->writing->output, out->words, bytes);
        out->sum += bg_snapshot_checksum(out->words, bytes, out->number++);
        memset(out->words, 0, bytes);
        if (out->number % bg_snapshot_block_rows(area->width) == 0 || out->number == area->height) {
            write_number(out->writing->output, out->sum);
            out->sum = 0;
            BG_TRY(bg_output_status(out->writing->output, error));
        }
    }
    return BG_OK;
}

static bg_status add_to_rows(void *context, const bg_span *span, bg_error *error)
{
    writer *out = context;
    const bg_rect *area = &out->writing->frame;
    BG_TRY(write_rows_before(out, (uint64_t)(span->y - area->y), error));
    bg_span_paint(span, out->words, area->x, area->width);
    return BG_OK;
}

static void end_block(writer *out)
{
    bg_swap_words(out->words, out->used);
    write_block(out->writing->output, out->words, out->used, ++out->number);
    out->used = 0;
}

static void add_word(writer *out, uint64_t x, uint64_t y, uint64_t cells)
{
    if (out->used + BG_SPAN_HEADER_WORDS >= BG_SNAPSHOT_BLOCK_WORDS)
        end_block(out);
    uint64_t *span = out->words + out->run;
    if (out->used == 0 || span[1] != y || span[0] + 64 * span[2] != x) {
        out->run = out->used;
        span = memcpy(out->words + out->run, (uint64_t[]){x, y, 0},
                      BG_SPAN_HEADER_WORDS * sizeof(uint64_t));
        out->used += BG_SPAN_HEADER_WORDS;
    }
    span[2]++;
    out->words[out->used++] = cells;
}

static bg_status add_to_spans(void *context, const bg_span *span, bg_error *error)
{
    writer *out = context;
    for (size_t i = 0; i < span->count; i++)
        if (span->words[i])
            add_word(out, (uint64_t)span->x + 64 * i, (uint64_t)span->y, span->words[i]);
    return bg_output_status(out->writing->output, error);
}

static bg_status write_cells(writer *out, bg_snapshot_layout layout, bg_error *error)
{
    const bg_writing *writing = out->writing;
    BG_TRY(write_heading(writing, layout, error));
    BG_TRY(writing->send(writing, (bg_sink){layout == BG_AS_ROWS ? add_to_rows : add_to_spans, out},
                         error));
    if (layout == BG_AS_ROWS)
        return write_rows_before(out, writing->frame.height, error);
    if (out->used > 0)
        end_block(out);
    end_block(out);
    return BG_OK;
}

bg_status bg_snapshot_write(const bg_writing *writing, bg_error *error)
{
    /* A lone cell takes four words as a span. */
    const uint64_t row_words = bg_words_for(writing->frame.width);
    const bool is_sparse =
        bg_multiply_saturating(row_words, writing->frame.height) / 4 > writing->population;
    writer out = {writing, .words = bg_allocate_zeroed(
                               is_sparse ? BG_SNAPSHOT_BLOCK_WORDS : row_words, sizeof(uint64_t))};
    if (!out.words)
        return BG_FAIL_MEMORY(error);
    const bg_status status = write_cells(&out, is_sparse ? BG_AS_SPANS : BG_AS_ROWS, error);
    free(out.words);
    return status;
}
