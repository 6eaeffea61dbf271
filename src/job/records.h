/* The results of tasks in a file, a block to each: what spools and parts are made of. */
#ifndef BG_JOB_RECORDS_H
#define BG_JOB_RECORDS_H

#include "io/block.h"
#include "job/job.h"

/* How far a file of records goes. */
typedef struct bg_record_mark {
    uint64_t count, bytes;
    uint64_t sum; /* of their checksums */
} bg_record_mark;

/* Set the output, and free the packer at the end. */
typedef struct bg_record_writer {
    bg_output *output;
    bg_record_mark mark;
    bg_packer block;
} bg_record_writer;

bg_status bg_write_record(bg_record_writer *out, bg_items items, bg_unpacker result,
                          bg_error *error);

/* Starts as all zeros. */
typedef struct bg_record_reader {
    bg_block_reader blocks;
    bg_record_mark mark;
    bg_items items;
    bg_unpacker result;
} bg_record_reader;

/* Reads the preamble. Close the reader even if this fails. */
bg_status bg_open_records(bg_record_reader *in, const char *path, const bg_file_kind *kind,
                          const bg_runtime *runtime, bg_error *error);

/* Sets `items` and `result`. */
bg_status bg_read_record(bg_record_reader *in, bg_error *error);

/* Returns as bg_source_finish does. */
bg_status bg_close_records(bg_record_reader *in, bg_status read, bg_error *error);

#endif
