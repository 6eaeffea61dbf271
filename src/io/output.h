/* Buffered writing to a target, through gzip if asked.
 *
 * The first failure is remembered and later writes are dropped, so a writer need only ask
 * bg_output_status now and then, and bg_output_finish at the end. */
#ifndef BG_IO_OUTPUT_H
#define BG_IO_OUTPUT_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct bg_output bg_output;

/* Borrows `path`, which may be "-". */
bg_status bg_output_open(const char *path, bool gzip, bg_output **output, bg_error *error);

/* The same, through gzip if the name ends in .gz. */
bg_status bg_output_open_named(const char *path, bg_output **output, bg_error *error);

/* For a path that the caller has locked, and for one that grows in place: see io/target.h. */
bg_status bg_output_open_locked(const char *path, bg_output **output, bg_error *error);
bg_status bg_output_extend(const char *path, uint64_t length, bg_output **output, bg_error *error);

/* Hands the bytes to a callback in place of a file. One that returns false cancels the output. */
typedef struct bg_byte_sink {
    bool (*take)(void *context, const void *bytes, size_t count);
    void *context;
} bg_byte_sink;

bg_status bg_output_open_sink(bg_byte_sink sink, bool gzip, bg_output **output, bg_error *error);

void bg_output_write(bg_output *output, const void *bytes, size_t count);
void bg_output_text(bg_output *output, const char *text);

/* Writes a number in decimal, and then the character `after` unless that is 0. It is several times
 * faster than bg_output_format. */
void bg_output_count(bg_output *output, uint64_t count, char after);

/* Like printf, for short texts such as numbers and rules: more than 4,000 bytes is a failure. */
void bg_output_format(bg_output *output, const char *format, ...) BG_PRINTF(2);

/* Hands what is buffered to the target, for a reader who is waiting for it. */
void bg_output_flush(bg_output *output);

/* Returns the first failure so far, or BG_OK. */
bg_status bg_output_status(const bg_output *output, bg_error *error);

/* Returns once all that was written is on the disk. */
bg_status bg_output_sync(bg_output *output, bg_error *error);

/* How many bytes have been written, before any compression. */
uint64_t bg_output_length(const bg_output *output);

/* Keeps only the first `length` bytes, and has the next writes replace the start of those. Returns
 * false, and does nothing, for a pipe, a device or a compressed file. */
bool bg_output_rewind(bg_output *output, uint64_t length);

/* The path of the temporary file, as from bg_target_draft. It is also NULL if the output is
 * compressed, since others could not write into that. */
const char *bg_output_draft(bg_output *output);

/* Makes the file appear under its name with `suffix` added, and so leaves any old file of the plain
 * name alone. Returns false for a pipe or a device, which has no name to change. */
bool bg_output_divert(bg_output *output, const char *suffix);

/* Frees the output, which may be NULL. If `written` is BG_OK the file is put in its place;
 * otherwise it is dropped and `written` is returned. */
bg_status bg_output_finish(bg_output *output, bg_status written, bg_error *error);

#endif
