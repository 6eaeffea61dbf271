#include "job/records.h"

#include <stdlib.h>

static void advance(bg_record_mark *mark, size_t bytes, uint64_t checksum)
{
    mark->count++;
    mark->bytes += BG_BLOCK_OVERHEAD_BYTES + bytes;
    mark->sum += checksum;
}

bg_status bg_write_record(bg_record_writer *out, bg_items items, bg_unpacker result,
                          bg_error *error)
{
    bg_packer *block = &out->block;
    block->length = 0;
    bg_pack_number(block, items.first);
    bg_pack_number(block, items.count);
    bg_pack_number(block, items.detail);
    bg_pack_bytes(block, result.at, bg_bytes_left(&result));
    BG_TRY(bg_end_block(block, error));
    advance(&out->mark, block->length,
            bg_write_block(out->output, block->bytes, block->length, out->mark.count + 1));
    return bg_output_status(out->output, error);
}

bg_status bg_open_records(bg_record_reader *in, const char *path, const bg_file_kind *kind,
                          const bg_runtime *runtime, bg_error *error)
{
    *in = (bg_record_reader){.blocks = {kind, .runtime = runtime}};
    BG_TRY(bg_source_open(path, NULL, 0, NULL, &in->blocks.source, error));
    return bg_read_preamble(&in->blocks, error);
}

bg_status bg_read_record(bg_record_reader *in, bg_error *error)
{
    BG_TRY(bg_read_block(&in->blocks, in->mark.count + 1, error));
    advance(&in->mark, in->blocks.count * sizeof(uint64_t), in->blocks.checksum);
    bg_unpacker fields = bg_unpack_block(&in->blocks);
    in->items.first = bg_unpack_number(&fields);
    in->items.count = bg_unpack_number(&fields);
    in->items.detail = bg_unpack_number(&fields);
    in->result = bg_unpack_bytes(&fields);
    return fields.failed ? BG_FAIL_DAMAGED(&in->blocks, "a record makes no sense", error) : BG_OK;
}

bg_status bg_close_records(bg_record_reader *in, bg_status read, bg_error *error)
{
    read = bg_source_finish(in->blocks.source, read, error);
    free(in->blocks.words);
    *in = (bg_record_reader){0};
    return read;
}
