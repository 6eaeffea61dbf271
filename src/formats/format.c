/* The table of formats. */
#include "formats/format.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* In the order in which they are tried. */
static const bg_format *const formats[] = {&bg_rle_format, &bg_matrix_format};

bg_status bg_format_recognise(bg_source *source, const bg_format **format, bg_error *error)
{
    BG_TRY(bg_source_as_text(source, error));
    bg_source_skip_space(source);
    if (bg_source_peek(source) == BG_END)
        return BG_FAIL_AT(source, 0, error, "the file is empty");
    for (size_t i = 0; i < BG_COUNT_OF(formats); i++) {
        *format = formats[i];
        if (formats[i]->recognises(source))
            return BG_OK;
    }
    return BG_FAIL_AT(source, source->line, error, "this is neither RLE nor a matrix of 0 and 1");
}

/* The last part of a name, without any ".gz". */
static const char *find_extension(const char *text, char *buffer, size_t capacity, bool *gzip)
{
    const size_t length = strlen(text), kept = bg_min(length, capacity - 1);
    memcpy(buffer, text + length - kept, kept + 1);
    *gzip = bg_text_ends_with(buffer, ".gz");
    if (*gzip)
        buffer[kept - strlen(".gz")] = '\0';
    const char *dot = strrchr(buffer, '.');
    return dot ? dot + 1 : buffer;
}

bg_status bg_format_choose(const char *path, const char *name, const bg_format **format, bool *gzip,
                           bg_error *error)
{
    char buffer[32];
    const char *text = name ? name : strcmp(path, "-") == 0 ? "rle" : path;
    const char *extension = find_extension(text, buffer, sizeof buffer, gzip);
    *gzip |= bg_text_ends_with(path, ".gz");
    for (size_t i = 0; i < BG_COUNT_OF(formats); i++) {
        *format = formats[i];
        if (formats[i]->write && bg_text_equals(extension, formats[i]->extension))
            return BG_OK;
    }
    bg_error_set(error, BG_ERROR_ARGUMENT,
                 name ? "unknown format '%.200s'; the formats are"
                      : "cannot tell the format of '%.200s'; end its name in one of",
                 text);
    for (size_t i = 0; i < BG_COUNT_OF(formats); i++)
        if (formats[i]->write)
            bg_error_append(error, name ? " %s" : " .%s", formats[i]->extension);
    return BG_ERROR_ARGUMENT;
}
