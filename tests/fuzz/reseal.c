#include "fuzz/reseal.h"

#include "formats/snapshot/snapshot.h"

#include <string.h>

enum { WORD = sizeof(uint64_t) };

bool is_of_kind(fuzz_input file, const bg_file_kind *kind)
{
    return file.count >= WORD && memcmp(file.bytes, kind->magic, WORD) == 0;
}

static fuzz_input take(fuzz_input *rest, size_t count)
{
    const fuzz_input taken = {rest->bytes, bg_min(count, rest->count)};
    *rest = (fuzz_input){rest->bytes + taken.count, rest->count - taken.count};
    return taken;
}

fuzz_input take_file(fuzz_input *rest)
{
    size_t end = 1;
    for (; end < rest->count; end++) {
        const fuzz_input next = {rest->bytes + end, rest->count - end};
        if (is_of_kind(next, &bg_spool_kind) || is_of_kind(next, &bg_part_kind))
            break;
    }
    return take(rest, end);
}

static void pack_word(bg_packer *out, uint64_t word)
{
    word = bg_little_endian(word);
    bg_pack_raw(out, &word, WORD);
}

static bool take_block(fuzz_input *rest, bg_unpacker *content)
{
    uint64_t words;
    if (rest->count < BG_BLOCK_OVERHEAD_BYTES)
        return false;
    memcpy(&words, rest->bytes, WORD);
    words = bg_little_endian(words);
    if (words > (rest->count - BG_BLOCK_OVERHEAD_BYTES) / WORD)
        return false;
    const unsigned char *start = take(rest, words * WORD + BG_BLOCK_OVERHEAD_BYTES).bytes + WORD;
    *content = (bg_unpacker){start, start + words * WORD, false};
    return true;
}

static uint64_t pack_block(bg_packer *out, bg_unpacker content, uint64_t seed)
{
    const size_t count = bg_bytes_left(&content);
    const uint64_t checksum = bg_checksum(content.at, count, seed);
    pack_word(out, count / WORD);
    bg_pack_raw(out, content.at, count);
    pack_word(out, checksum);
    return checksum;
}

static void skip_numbers(bg_unpacker *fields, int count)
{
    while (count-- > 0)
        bg_unpack_number(fields);
}

static void pack_state(bg_packer *out, bg_unpacker state, const bg_record_mark *spool)
{
    const unsigned char *start = state.at;
    bg_unpack_bytes(&state);
    skip_numbers(&state, 3);
    bg_pack_raw(out, start, state.at == start ? 0 : (size_t)(state.at - start));
    skip_numbers(&state, 3);
    bg_pack_number(out, spool->count);
    bg_pack_number(out, spool->bytes);
    bg_pack_number(out, spool->sum);
    bg_pack_raw(out, state.at, bg_bytes_left(&state));
}

/* Moves `fields` to the state, and returns the size of the rows: 0x0 if there are spans instead. */
static bg_size read_snapshot_header(bg_unpacker *fields)
{
    bg_unpack_text(fields);
    skip_numbers(fields, 1);
    const bool has_rows = bg_unpack_number(fields) == BG_AS_ROWS;
    skip_numbers(fields, 2);
    const uint64_t width = bg_unpack_number(fields), height = bg_unpack_number(fields);
    for (uint64_t notes = bg_unpack_number(fields); notes > 0 && !fields->failed; notes--) {
        skip_numbers(fields, 1);
        bg_unpack_text(fields);
    }
    return has_rows ? (bg_size){width, height} : (bg_size){0};
}

/* The state starts at `state`, which is inside `header`. */
static void pack_header(bg_packer *out, bg_unpacker header, bg_unpacker state, bool is_nested,
                        const bg_record_mark *spool)
{
    bg_packer block = {0}, inner = {0};
    if (spool && !state.failed) {
        bg_pack_raw(&block, header.at, (size_t)(state.at - header.at));
        pack_state(is_nested ? &inner : &block, is_nested ? bg_unpack_bytes(&state) : state, spool);
        if (is_nested)
            bg_pack_nested(&block, &inner);
        REQUIRE(bg_end_block(&block, NULL) == BG_OK);
        header = bg_unpack(&block);
    }
    pack_block(out, header, 0);
    bg_packer_free(&inner);
    bg_packer_free(&block);
}

static void pack_rows(bg_packer *out, fuzz_input *rest, bg_size size)
{
    const uint64_t words = bg_words_for(size.width), rows = bg_snapshot_block_rows(size.width);
    uint64_t sum = 0;
    for (uint64_t y = 0; y < size.height && words <= rest->count / WORD; y++) {
        const fuzz_input row = take(rest, words * WORD);
        bg_pack_raw(out, row.bytes, row.count);
        sum += bg_checksum(row.bytes, row.count, y);
        if ((y + 1) % rows == 0 || y + 1 == size.height) {
            take(rest, WORD);
            pack_word(out, sum);
            sum = 0;
        }
    }
}

bg_record_mark reseal(fuzz_input file, const bg_record_mark *spool, bg_packer *out)
{
    const bool is_snapshot = is_of_kind(file, &bg_snapshot_kind),
               has_header = !is_of_kind(file, &bg_spool_kind);
    const fuzz_input preamble = take(&file, BG_PREAMBLE_BYTES);
    bg_pack_raw(out, preamble.bytes, preamble.count);
    bg_unpacker block;
    if (has_header && take_block(&file, &block)) {
        bg_unpacker state = block;
        const bg_size size = is_snapshot ? read_snapshot_header(&state) : (bg_size){0};
        pack_header(out, block, state, is_snapshot, spool);
        if (size.width > 0 && size.width <= UINT32_MAX)
            pack_rows(out, &file, size);
    }
    bg_record_mark mark = {0};
    while (take_block(&file, &block)) {
        mark.sum += pack_block(out, block, ++mark.count);
        mark.bytes += BG_BLOCK_OVERHEAD_BYTES + bg_bytes_left(&block);
    }
    bg_pack_raw(out, file.bytes, file.count);
    REQUIRE(!out->failed);
    return mark;
}
