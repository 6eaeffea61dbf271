/* The table of formats. */
#include "formats/format.h"

#include "base/text.h"
#include "formats/foreign.h"

#include <bitgrid/files.h>

#include <stdio.h>
#include <string.h>

/* In the order in which they are tried. */
static const bg_format *const formats[] = {
    &bg_mcell_format,     &bg_lif_format,        &bg_plaintext_format, &bg_rle_format,
    &bg_macrocell_format, &bg_plain_pbm_format,  &bg_raw_pbm_format,   &bg_npy_format,
    &bg_snapshot_format,  &bg_pasted_rle_format, &bg_apgcode_format,   &bg_matrix_format,
};

static const bg_format *find_format(bg_source *source, bool binary)
{
    for (size_t i = 0; i < BG_COUNT_OF(formats); i++)
        if (formats[i]->is_binary == binary && formats[i]->recognises(source))
            return formats[i];
    return NULL;
}

/* Returns how many blanks stood before the first thing on its line. */
static uint64_t skip_to_content(bg_source *source)
{
    uint64_t indent = 0;
    for (int c; (c = bg_source_peek(source)) == '\n' || bg_is_blank(c); source->at++) {
        source->line += c == '\n';
        indent = c == '\n' ? 0 : indent + 1;
    }
    return indent;
}

bg_status bg_format_recognise(bg_reading *reading, const bg_format **format, bg_error *error)
{
    bg_source *source = reading->source;
    *format = find_format(source, true);
    if (*format)
        return BG_OK;
    BG_TRY(bg_source_as_text(source, error));
    source->indent = skip_to_content(source);
    if (bg_source_peek(source) == BG_END)
        return BG_FAIL_AT(source, 0, error, "the file is empty");
    BG_TRY(bg_refuse_foreign(source, error));
    *format = find_format(source, false);
    if (*format)
        return BG_OK;
    return BG_FAIL_AT(
        source, source->line, error,
        "this is no pattern format that bitgrid knows: it reads RLE, plaintext, Life "
        "1.05 and 1.06, macrocell, MCell, apgcodes, PBM, .npy, .bgs and matrices of 0 and 1");
}

void bg_limit_inflation(bg_reading *reading, uint64_t cells, uint64_t bytes)
{
    const bool fits = cells / 8 <= reading->runtime->max_memory;
    bg_source_limit_inflation(reading->source,
                              bg_add_saturating(BG_FREE_INFLATION, fits ? bytes : 0));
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
    bg_error_set_reason(error, BG_REASON_UNKNOWN_FORMAT);
    for (size_t i = 0; i < BG_COUNT_OF(formats); i++)
        if (formats[i]->write)
            bg_error_append(error, name ? " %s" : " .%s", formats[i]->extension);
    return BG_ERROR_ARGUMENT;
}

bool bg_format_is_binary(const char *path, const char *name)
{
    const bg_format *format;
    bool gzip;
    return bg_format_choose(path, name, &format, &gzip, NULL) == BG_OK &&
           (gzip || format->is_binary);
}
