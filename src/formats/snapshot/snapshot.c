/* Reading a snapshot. */
#include "formats/snapshot/snapshot.h"

#include "base/memory.h"
#include "formats/states.h"

typedef struct header {
    bg_pattern_header pattern;
    uint64_t layout, extra_planes;
    bg_rect area;
    bg_unpacker state;
} header;

static bg_status add_span(bg_reading *reading, bg_plane_span span, bg_error *error)
{
    BG_TRY(bg_at_line(reading, 0, bg_check_span_states(reading->states, &span, error), error));
    const bg_sink sink = bg_builder_sink(&reading->builder);
    return bg_at_line(reading, 0, sink.take(sink.context, &span, error), error);
}

/* Damage can put a cell off the board before its block's checksum is reached. */
static bg_status read_rows(bg_reading *reading, bg_block_reader *in, const header *head,
                           bg_error *error)
{
    const bg_rect *area = &head->area;
    const unsigned extra_planes = (unsigned)head->extra_planes;
    const uint64_t words = bg_words_for(area->width),
                   block_rows = bg_snapshot_block_rows(area->width);
    const uint64_t padding = ~bg_last_word_mask(area->width);
    uint64_t sum = 0;
    for (uint64_t row = 0; row < area->height; row++) {
        BG_TRY(bg_read_words(in, (1 + extra_planes) * words, error));
        for (size_t end = words; end <= in->count; end += words)
            if (bg_little_endian(in->words[end - 1]) & padding)
                return BG_FAIL_DAMAGED(in, "a row is too long", error);
        sum += bg_checksum(in->words, in->count * sizeof(uint64_t), row);
        bg_swap_words(in->words, in->count);
        const bg_plane_span span = {area->x, area->y + (int64_t)row, in->words,
                                    words,   extra_planes,           words};
        BG_TRY(add_span(reading, span, error));
        if ((row + 1) % block_rows == 0 || row + 1 == area->height) {
            BG_TRY(bg_expect_checksum(in, sum, error));
            sum = 0;
        }
    }
    return BG_OK;
}

static bg_status read_spans(bg_reading *reading, bg_block_reader *in, const header *head,
                            bg_error *error)
{
    for (uint64_t block = 1; block == 1 || in->count > 0; block++) {
        BG_TRY(bg_read_block(in, block, error));
        bg_swap_words(in->words, in->count);
        for (size_t at = 0; at < in->count;) {
            bg_plane_span span;
            if (!bg_take_record(in->words, in->count, &at, &span) ||
                span.extra_planes > head->extra_planes)
                return BG_FAIL_DAMAGED(in, "a span is too long", error);
            if (span.x > BG_FARTHEST)
                return BG_FAIL_DAMAGED(in, "a span is too far out", error);
            BG_TRY(add_span(reading, span, error));
        }
    }
    return BG_OK;
}

/* `notes` may be NULL. */
static bg_status read_notes(bg_unpacker *fields, bg_notes *notes, bg_error *error)
{
    for (uint64_t left = bg_unpack_number(fields); left > 0 && !fields->failed; left--) {
        const uint64_t kind = bg_unpack_number(fields);
        const char *text = bg_unpack_text(fields);
        const bool is_comment = kind != BG_NOTE_NAME && kind != BG_NOTE_AUTHOR;
        if (notes)
            BG_TRY(bg_notes_add(notes, is_comment ? BG_NOTE_COMMENT : (bg_note_kind)kind, text,
                                error));
    }
    return BG_OK;
}

static bg_status read_header(bg_block_reader *in, header *head, bg_notes *notes, bg_error *error)
{
    BG_TRY(bg_read_preamble(in, error));
    BG_TRY(bg_read_block(in, 0, error));
    bg_unpacker fields = bg_unpack_block(in);
    *head = (header){.pattern = {.rule = bg_unpack_text(&fields), .has_position = true}};
    head->pattern.generation = bg_unpack_number(&fields);
    head->layout = bg_unpack_number(&fields);
    head->area.x = (int64_t)bg_unpack_number(&fields);
    head->area.y = (int64_t)bg_unpack_number(&fields);
    head->area.width = bg_unpack_number(&fields);
    head->area.height = bg_unpack_number(&fields);
    if (in->version >= BG_MULTI_STATE_SNAPSHOT)
        head->extra_planes = bg_unpack_number(&fields);
    BG_TRY(read_notes(&fields, notes, error));
    if (bg_bytes_left(&fields) > 0)
        head->state = bg_unpack_bytes(&fields);
    const bg_rect everywhere = bg_everywhere();
    if (fields.failed ||
        head->layout > (in->version < BG_TREE_SNAPSHOT ? BG_AS_SPANS : BG_AS_TREE) ||
        head->extra_planes > BG_MOST_EXTRA_PLANES || bg_is_empty(&head->area) ||
        !bg_contains(&everywhere, &head->area))
        return BG_FAIL_DAMAGED(in, "its header makes no sense", error);
    return BG_OK;
}

bg_status bg_snapshot_read_state(bg_block_reader *in, bg_unpacker *state, bg_error *error)
{
    header head;
    BG_TRY(read_header(in, &head, NULL, error));
    *state = head.state;
    return BG_OK;
}

static bg_status read_all(bg_reading *reading, bg_block_reader *in, bg_error *error)
{
    header head;
    BG_TRY(read_header(in, &head, &reading->notes, error));
    if (head.layout != BG_AS_ROWS) {
        /* Without a size: sparse cells are no reason to start dense. */
        BG_TRY(reading->begin(reading, &head.pattern, error));
        BG_TRY(head.layout == BG_AS_TREE
                   ? bg_snapshot_read_tree(reading, in, (unsigned)head.extra_planes, error)
                   : read_spans(reading, in, &head, error));
        return bg_expect_end(in, error);
    }
    head.pattern.width = head.area.width;
    head.pattern.height = head.area.height;
    const uint64_t cells = bg_multiply_saturating(head.area.width, head.area.height);
    const uint64_t plane_bytes =
        bg_add_saturating(cells / 4, bg_multiply_saturating(8, head.area.height));
    bg_limit_inflation(reading, cells, bg_multiply_saturating(plane_bytes, 1 + head.extra_planes));
    BG_TRY(reading->begin(reading, &head.pattern, error));
    const bg_stored_rows rows = {.offset = BG_PREAMBLE_BYTES + BG_BLOCK_OVERHEAD_BYTES +
                                           in->count * sizeof(uint64_t),
                                 .area = head.area,
                                 .extra_planes = (unsigned)head.extra_planes};
    bool shared = false;
    if (reading->share_rows)
        BG_TRY(reading->share_rows(reading, rows, &shared, error));
    if (shared)
        return BG_OK;
    BG_TRY(read_rows(reading, in, &head, error));
    return bg_expect_end(in, error);
}

static bg_status read_snapshot(bg_reading *reading, bg_error *error)
{
    bg_block_reader in = {&bg_snapshot_kind, reading->source, .runtime = reading->runtime};
    const bg_status status = read_all(reading, &in, error);
    free(in.words);
    return status;
}

static bool recognises(bg_source *source)
{
    return bg_source_starts_with(source, bg_snapshot_kind.magic);
}

const bg_format bg_snapshot_format = {
    .extension = "bgs",
    .has_rule = true,
    .has_generation = true,
    .has_states = true,
    .has_tree = true,
    .is_binary = true,
    .ignores_box = true,
    .recognises = recognises,
    .read = read_snapshot,
    .write = bg_snapshot_write,
};
