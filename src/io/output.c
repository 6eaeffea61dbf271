#include "io/output.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/target.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { BUFFER_BYTES = 1 << 16 };

struct bg_output {
    bg_target target; /* unused if there is a sink */
    bg_byte_sink sink;
    bg_error failure;
    bool gzip;
    z_stream deflater;
    uint64_t flushed;
    size_t used;
    unsigned char buffer[BUFFER_BYTES];
};

static bool start_gzip(z_stream *deflater)
{
    /* Boards are large and close to noise: harder searching costs several times the time for a few
     * per cent. */
    enum { LEVEL = 3, GZIP_WRAPPER = 16, MEMORY_LEVEL = 8 };
    return deflateInit2(deflater, LEVEL, Z_DEFLATED, MAX_WBITS + GZIP_WRAPPER, MEMORY_LEVEL,
                        Z_DEFAULT_STRATEGY) == Z_OK;
}

static void release(bg_output *output)
{
    if (output->gzip)
        deflateEnd(&output->deflater);
    free(output);
}

static bg_output *create(bool gzip)
{
    bg_output *output = calloc(1, sizeof *output);
    if (!output || (gzip && !start_gzip(&output->deflater))) {
        free(output);
        return NULL;
    }
    output->gzip = gzip;
    return output;
}

static bg_status hand_over(bg_output *output, bg_status status, bg_output **opened)
{
    if (status == BG_OK)
        *opened = output;
    else
        release(output);
    return status;
}

bg_status bg_output_open(const char *path, bool gzip, bg_output **opened, bg_error *error)
{
    bg_output *output = create(gzip);
    return output ? hand_over(output, bg_target_open(&output->target, path, false, error), opened)
                  : BG_FAIL_MEMORY(error);
}

bg_status bg_output_open_named(const char *path, bg_output **output, bg_error *error)
{
    return bg_output_open(path, bg_text_ends_with(path, ".gz"), output, error);
}

bg_status bg_output_open_locked(const char *path, bg_output **opened, bg_error *error)
{
    bg_output *output = create(false);
    return output ? hand_over(output, bg_target_open(&output->target, path, true, error), opened)
                  : BG_FAIL_MEMORY(error);
}

bg_status bg_output_extend(const char *path, uint64_t length, bg_output **opened, bg_error *error)
{
    bg_output *output = create(false);
    return output
               ? hand_over(output, bg_target_extend(&output->target, path, length, error), opened)
               : BG_FAIL_MEMORY(error);
}

bg_status bg_output_open_sink(bg_byte_sink sink, bool gzip, bg_output **opened, bg_error *error)
{
    bg_output *output = create(gzip);
    if (!output)
        return BG_FAIL_MEMORY(error);
    output->sink = sink;
    *opened = output;
    return BG_OK;
}

static void send(bg_output *output, const void *bytes, size_t count)
{
    const bg_byte_sink *sink = &output->sink;
    if (output->failure.status != BG_OK)
        return;
    if (!sink->take)
        bg_target_write(&output->target, bytes, count, &output->failure);
    else if (count > 0 && !sink->take(sink->context, bytes, count))
        bg_error_set(&output->failure, BG_CANCELLED, "interrupted while saving");
}

static void send_deflated(bg_output *output, int flush)
{
    z_stream *deflater = &output->deflater;
    deflater->next_in = output->buffer;
    deflater->avail_in = (uInt)output->used;
    do {
        unsigned char packed[1 << 14];
        deflater->next_out = packed;
        deflater->avail_out = sizeof packed;
        deflate(deflater, flush);
        send(output, packed, sizeof packed - deflater->avail_out);
    } while (deflater->avail_out == 0);
}

void bg_output_flush(bg_output *output)
{
    if (output->gzip)
        send_deflated(output, Z_NO_FLUSH);
    else
        send(output, output->buffer, output->used);
    output->flushed += output->used;
    output->used = 0;
}

void bg_output_write(bg_output *output, const void *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        if (output->used == BUFFER_BYTES)
            bg_output_flush(output);
        const size_t part = bg_min(count - done, BUFFER_BYTES - output->used);
        memcpy(output->buffer + output->used, (const unsigned char *)bytes + done, part);
        output->used += part;
        done += part;
    }
}

void bg_output_text(bg_output *output, const char *text)
{
    bg_output_write(output, text, strlen(text));
}

void bg_output_count(bg_output *output, uint64_t count, char after)
{
    char text[21], *const end = text + sizeof text - 1, *start = end;
    *end = after;
    do
        *--start = (char)('0' + count % 10);
    while ((count /= 10) > 0);
    bg_output_write(output, start, (size_t)(end - start) + (after != '\0'));
}

void bg_output_format(bg_output *output, const char *format, ...)
{
    char text[4001];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (length >= 0 && (size_t)length < sizeof text)
        bg_output_write(output, text, (size_t)length);
    else if (output->failure.status == BG_OK)
        bg_error_set(&output->failure, BG_ERROR_LIMIT, "a line of output is too long");
}

bg_status bg_output_status(const bg_output *output, bg_error *error)
{
    return bg_error_pass(error, &output->failure);
}

bg_status bg_output_sync(bg_output *output, bg_error *error)
{
    bg_output_flush(output);
    if (output->failure.status == BG_OK)
        bg_target_sync(&output->target, &output->failure);
    return bg_output_status(output, error);
}

uint64_t bg_output_length(const bg_output *output)
{
    return output->flushed + output->used;
}

bool bg_output_rewind(bg_output *output, uint64_t length)
{
    if (output->gzip || !output->target.replaces)
        return false;
    bg_output_flush(output);
    if (output->failure.status == BG_OK)
        bg_target_rewind(&output->target, length, &output->failure);
    return true;
}

const char *bg_output_draft(bg_output *output)
{
    return output->gzip ? NULL : bg_target_draft(&output->target);
}

bool bg_output_divert(bg_output *output, const char *suffix)
{
    bg_target *target = &output->target;
    if (!target->replaces)
        return false;
    const size_t length = strlen(target->place);
    if (length + strlen(suffix) < sizeof target->place)
        memcpy(target->place + length, suffix, strlen(suffix) + 1);
    else
        bg_error_set(&output->failure, BG_ERROR_IO, "%.200s: the name is too long", target->name);
    return true;
}

bg_status bg_output_finish(bg_output *output, bg_status written, bg_error *error)
{
    if (!output)
        return written;
    if (written == BG_OK) {
        bg_output_flush(output);
        if (output->gzip)
            send_deflated(output, Z_FINISH);
        written = bg_output_status(output, error);
    }
    const bool has_target = !output->sink.take;
    if (has_target && written == BG_OK)
        written = bg_target_commit(&output->target, error);
    else if (has_target)
        bg_target_abandon(&output->target);
    release(output);
    return written;
}
