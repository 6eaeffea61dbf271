/* Reading a snapshot. */
#include "formats/snapshot.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/runtime.h"

#include <inttypes.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct reader {
    bg_reading *reading;
    uint64_t *words;
    size_t capacity;
    bg_rect area;
} reader;

uint64_t bg_snapshot_checksum(const void *bytes, size_t count, uint64_t number)
{
    return XXH3_64bits_withSeed(bytes, count, number);
}

static bg_status damaged(const reader *in, const char *how, bg_error *error)
{
    return BG_FAIL_AT(in->reading->source, 0, error, "the snapshot is damaged: %s", how);
}

/* Into `words`, in the file's byte order. */
static bg_status read_words(reader *in, uint64_t count, bg_error *error)
{
    const uint64_t bytes = count * sizeof(uint64_t);
    BG_TRY(bg_check_memory(in->reading->runtime, bytes, "a row of the snapshot", error));
    if (!BG_RESERVE(in->words, in->capacity, count))
        return BG_FAIL_MEMORY(error);
    return bg_source_read(in->reading->source, in->words, bytes) == bytes
               ? BG_OK
               : damaged(in, "it ends early", error);
}

static bg_status read_number(const reader *in, uint64_t *number, bg_error *error)
{
    if (bg_source_read(in->reading->source, number, sizeof *number) != sizeof *number)
        return damaged(in, "it ends early", error);
    *number = bg_little_endian(*number);
    return BG_OK;
}

static bg_status expect_checksum(const reader *in, uint64_t computed, bg_error *error)
{
    uint64_t stored;
    BG_TRY(read_number(in, &stored, error));
    return stored == computed ? BG_OK : damaged(in, "a checksum is wrong", error);
}

static bg_status read_block(reader *in, uint64_t number, uint64_t most_words, uint64_t *count,
                            bg_error *error)
{
    BG_TRY(read_number(in, count, error));
    if (*count > most_words)
        return damaged(in, "a block is too long", error);
    BG_TRY(read_words(in, *count, error));
    return expect_checksum(in, bg_snapshot_checksum(in->words, *count * sizeof(uint64_t), number),
                           error);
}

static bg_status add_words(const reader *in, int64_t x, int64_t y, const uint64_t *words,
                           uint64_t count, bg_error *error)
{
    for (uint64_t i = 0; i < count; i++)
        BG_TRY(bg_at_line(in->reading, 0,
                          bg_builder_word(&in->reading->builder, x + 64 * (int64_t)i, y,
                                          bg_little_endian(words[i]), error),
                          error));
    return BG_OK;
}

/* Damage can put a cell off the board before its block's checksum is reached. */
static bg_status read_rows(reader *in, bg_error *error)
{
    const uint64_t words = bg_words_for(in->area.width),
                   block_rows = bg_snapshot_block_rows(in->area.width);
    const uint64_t padding = ~bg_low_bits((in->area.width - 1) % 64 + 1);
    uint64_t sum = 0;
    for (uint64_t row = 0; row < in->area.height; row++) {
        BG_TRY(read_words(in, words, error));
        if (bg_little_endian(in->words[words - 1]) & padding)
            return damaged(in, "a row is too long", error);
        sum += bg_snapshot_checksum(in->words, words * sizeof(uint64_t), row);
        BG_TRY(add_words(in, in->area.x, in->area.y + (int64_t)row, in->words, words, error));
        if ((row + 1) % block_rows == 0 || row + 1 == in->area.height) {
            BG_TRY(expect_checksum(in, sum, error));
            sum = 0;
        }
    }
    return BG_OK;
}

static bg_status read_spans(reader *in, bg_error *error)
{
    for (uint64_t block = 1, count = 1; count > 0; block++) {
        BG_TRY(read_block(in, block, BG_SNAPSHOT_BLOCK_WORDS, &count, error));
        for (uint64_t at = 0; at < count;) {
            const uint64_t *span = in->words + at;
            at += BG_SPAN_HEADER_WORDS;
            if (at > count || bg_little_endian(span[2]) > count - at)
                return damaged(in, "a span is too long", error);
            const int64_t x = (int64_t)bg_little_endian(span[0]),
                          y = (int64_t)bg_little_endian(span[1]);
            if (x > BG_FARTHEST)
                return damaged(in, "a span is too far out", error);
            BG_TRY(
                add_words(in, x, y, span + BG_SPAN_HEADER_WORDS, bg_little_endian(span[2]), error));
            at += bg_little_endian(span[2]);
        }
    }
    return BG_OK;
}

static bg_status read_notes(const reader *in, bg_unpacker *fields, bg_error *error)
{
    for (uint64_t left = bg_unpack_number(fields); left > 0 && !fields->failed; left--) {
        const uint64_t kind = bg_unpack_number(fields);
        const bool is_comment = kind != BG_NOTE_NAME && kind != BG_NOTE_AUTHOR;
        BG_TRY(bg_notes_add(&in->reading->notes, is_comment ? BG_NOTE_COMMENT : (bg_note_kind)kind,
                            bg_unpack_text(fields), error));
    }
    return BG_OK;
}

static bg_status read_heading(reader *in, uint64_t *layout, bg_error *error)
{
    enum { MOST_HEADER_WORDS = 1 << 20 };
    uint64_t magic, version, count;
    BG_TRY(read_number(in, &magic, error));
    BG_TRY(read_number(in, &version, error));
    if (version != BG_SNAPSHOT_VERSION)
        return BG_FAIL_AT(in->reading->source, 0, error,
                          "the snapshot has format version %" PRIu64
                          ", and needs a newer bitgrid or is damaged",
                          version);
    BG_TRY(read_block(in, 0, MOST_HEADER_WORDS, &count, error));
    bg_unpacker fields = {(const unsigned char *)in->words,
                          (const unsigned char *)(in->words + count), false};
    bg_heading heading = {.rule = bg_unpack_text(&fields), .has_position = true};
    heading.generation = bg_unpack_number(&fields);
    *layout = bg_unpack_number(&fields);
    in->area.x = (int64_t)bg_unpack_number(&fields);
    in->area.y = (int64_t)bg_unpack_number(&fields);
    heading.width = in->area.width = bg_unpack_number(&fields);
    heading.height = in->area.height = bg_unpack_number(&fields);
    BG_TRY(read_notes(in, &fields, error));
    const bg_rect everywhere = bg_everywhere();
    if (fields.failed || *layout > BG_AS_SPANS || bg_is_empty(&in->area) ||
        !bg_contains(&everywhere, &in->area))
        return damaged(in, "its header makes no sense", error);
    if (*layout == BG_AS_ROWS) {
        const uint64_t cells = bg_multiply_saturating(heading.width, heading.height);
        bg_limit_inflation(in->reading, cells,
                           bg_add_saturating(cells / 4, bg_multiply_saturating(8, heading.height)));
    } else { /* Sparse cells are no reason to start dense. */
        heading.width = heading.height = 0;
    }
    return in->reading->begin(in->reading, &heading, error);
}

static bg_status read_all(reader *in, bg_error *error)
{
    uint64_t layout;
    BG_TRY(read_heading(in, &layout, error));
    BG_TRY((layout == BG_AS_ROWS ? read_rows : read_spans)(in, error));
    return bg_source_peek(in->reading->source) == BG_END
               ? BG_OK
               : damaged(in, "there is more after its end", error);
}

static bg_status read_snapshot(bg_reading *reading, bg_error *error)
{
    reader in = {.reading = reading};
    const bg_status status = read_all(&in, error);
    free(in.words);
    return status;
}

static bool recognises(bg_source *source)
{
    return bg_source_starts_with(source, BG_SNAPSHOT_MAGIC);
}

const bg_format bg_snapshot_format = {
    .extension = "bgs",
    .has_rule = true,
    .has_generation = true,
    .is_binary = true,
    .recognises = recognises,
    .read = read_snapshot,
    .write = bg_snapshot_write,
};
