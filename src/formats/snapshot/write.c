/* Writing a snapshot. Its bytes depend on the cells alone, not on how an engine cuts them into
 * spans. */
#include "base/memory.h"
#include "formats/snapshot/snapshot.h"

#include <string.h>

typedef struct writer {
    const bg_writing *writing;
    uint64_t *words;
    uint64_t number;       /* of the next row or block */
    uint64_t sum;          /* of the checksums of a block's rows so far */
    bg_span_records block; /* of spans, in `words` */
} writer;

static bg_status write_header(const bg_writing *writing, bg_snapshot_layout layout, uint64_t *bytes,
                              bg_error *error)
{
    const bg_rect *area = &writing->frame;
    const uint64_t numbers[] = {writing->generation, layout,      (uint64_t)area->x,
                                (uint64_t)area->y,   area->width, area->height};
    bg_packer fields = {0};
    bg_pack_text(&fields, writing->rule);
    for (size_t i = 0; i < BG_COUNT_OF(numbers); i++)
        bg_pack_number(&fields, numbers[i]);
    bg_file_kind kind = bg_snapshot_kind;
    kind.version = layout == BG_AS_TREE    ? BG_TREE_SNAPSHOT
                   : writing->extra_planes ? BG_MULTI_STATE_SNAPSHOT
                                           : BG_TWO_STATE_SNAPSHOT;
    if (kind.version >= BG_MULTI_STATE_SNAPSHOT)
        bg_pack_number(&fields, writing->extra_planes);
    uint64_t notes = 0;
    for (bg_note note = {0}; bg_notes_next(writing->notes, &note);)
        notes++;
    bg_pack_number(&fields, notes);
    for (bg_note note = {0}; bg_notes_next(writing->notes, &note);) {
        bg_pack_number(&fields, note.kind);
        bg_pack_text(&fields, note.text);
    }
    if (writing->state)
        bg_pack_nested(&fields, writing->state);
    const bg_status status = bg_end_block(&fields, error);
    if (status == BG_OK) {
        bg_write_preamble(writing->output, &kind);
        bg_write_block(writing->output, fields.bytes, fields.length, 0);
    }
    *bytes = BG_PREAMBLE_BYTES + BG_BLOCK_OVERHEAD_BYTES + fields.length;
    bg_packer_free(&fields);
    return status;
}

static bg_status write_rows_before(writer *out, uint64_t row, bg_error *error)
{
    const bg_rect *area = &out->writing->frame;
    const size_t words = (1 + out->writing->extra_planes) * bg_words_for(area->width),
                 bytes = words * sizeof(uint64_t);
    while (out->number < row) {
        bg_swap_words(out->words, words);
        bg_output_write(out->writing->output, out->words, bytes);
        out->sum += bg_checksum(out->words, bytes, out->number++);
        memset(out->words, 0, bytes);
        if (out->number % bg_snapshot_block_rows(area->width) == 0 || out->number == area->height) {
            bg_write_word(out->writing->output, out->sum);
            out->sum = 0;
            BG_TRY(bg_output_status(out->writing->output, error));
        }
    }
    return BG_OK;
}

static bg_status add_to_rows(void *context, const bg_plane_span *span, bg_error *error)
{
    writer *out = context;
    const bg_rect *area = &out->writing->frame;
    BG_TRY(write_rows_before(out, (uint64_t)(span->y - area->y), error));
    bg_span_paint_planes(span, out->words, out->writing->extra_planes, bg_words_for(area->width),
                         area->x, area->width);
    return BG_OK;
}

static void end_block(writer *out)
{
    bg_swap_words(out->words, out->block.used);
    bg_write_block(out->writing->output, out->words, out->block.used * sizeof(uint64_t),
                   ++out->number);
    out->block.used = 0;
}

/* A word at a time, so that records hold exactly the words that have cells, and of each only
 * the planes up to its last that has any. */
static bg_status add_to_spans(void *context, const bg_plane_span *span, bg_error *error)
{
    writer *out = context;
    for (size_t i = 0; i < span->count; i++) {
        bg_plane_span word = {span->x + 64 * (int64_t)i, span->y,     span->words + i, 1,
                              span->extra_planes,        span->stride};
        while (word.extra_planes > 0 && bg_span_word(span, word.extra_planes, i) == 0)
            word.extra_planes--;
        if (word.extra_planes == 0 && span->words[i] == 0)
            continue;
        if (out->block.used + bg_record_words(&word) > BG_SNAPSHOT_BLOCK_WORDS)
            end_block(out);
        bg_put_record(&out->block, &word);
    }
    return bg_output_status(out->writing->output, error);
}

static bg_status write_cells(writer *out, bg_snapshot_layout layout, bg_error *error)
{
    const bg_writing *writing = out->writing;
    bg_stored_rows rows = {
        .area = writing->frame, .extra_planes = writing->extra_planes, .writes = true};
    bool shared = false;
    BG_TRY(write_header(writing, layout, &rows.offset, error));
    if (layout == BG_AS_ROWS && writing->share_rows)
        BG_TRY(writing->share_rows(writing, rows, &shared, error));
    if (shared)
        return BG_OK;
    BG_TRY(writing->send(writing, (bg_sink){layout == BG_AS_ROWS ? add_to_rows : add_to_spans, out},
                         error));
    if (layout == BG_AS_ROWS)
        return write_rows_before(out, writing->frame.height, error);
    if (out->block.used > 0)
        end_block(out);
    end_block(out);
    return BG_OK;
}

bg_status bg_snapshot_write(const bg_writing *writing, bg_error *error)
{
    if (writing->tree) {
        uint64_t header_bytes;
        BG_TRY(write_header(writing, BG_AS_TREE, &header_bytes, error));
        return bg_snapshot_write_tree(writing, error);
    }
    /* A lone cell takes a record's header and a word of each plane. */
    const uint64_t planes = 1 + writing->extra_planes,
                   row_words = planes * bg_words_for(writing->frame.width);
    const bool is_sparse =
        bg_multiply_saturating(row_words, writing->frame.height) / (BG_SPAN_HEADER_WORDS + planes) >
        writing->population;
    writer out = {writing, .words = bg_allocate_zeroed(
                               is_sparse ? BG_SNAPSHOT_BLOCK_WORDS : row_words, sizeof(uint64_t))};
    if (!out.words)
        return BG_FAIL_MEMORY(error);
    out.block.words = out.words;
    const bg_status status = write_cells(&out, is_sparse ? BG_AS_SPANS : BG_AS_ROWS, error);
    free(out.words);
    return status;
}
