/* Netpbm bitmaps, in which black is alive: P1 with a digit for each cell, and P4 with a bit. */
#include "base/text.h"
#include "formats/raster/raster.h"

#include <inttypes.h>

/* P4 is not read as text, so its header may still have carriage returns. */
static bool is_space(int c)
{
    return c == '\n' || c == '\r' || bg_is_blank(c);
}

/* A matrix may have columns named P1 and P2, so a number or a comment must follow. */
static bool starts_as(bg_source *source, const char *magic)
{
    if (!bg_source_starts_with(source, magic))
        return false;
    const size_t ready = bg_source_look(source, 256);
    size_t i = 2;
    while (i < ready && is_space(source->at[i]))
        i++;
    return i == ready || source->at[i] == '#' || (i > 2 && !bg_is_letter(source->at[i]));
}

static bool recognises_plain(bg_source *source)
{
    return starts_as(source, "P1");
}

static bool recognises_raw(bg_source *source)
{
    return starts_as(source, "P4");
}

/* Reads a comment but not its line end, which may be the one byte of white space that parts the
 * header from the cells. */
static bg_status read_comment(bg_reading *reading, bg_error *error)
{
    bg_source *source = reading->source;
    char text[BG_LONGEST_TEXT_LINE];
    size_t length = 0;
    source->at++;
    for (int c; (c = bg_source_peek(source)) != BG_END && c != '\n' && c != '\r'; source->at++)
        if (length + 1 < sizeof text)
            text[length++] = (char)(c ? c : '?');
    text[length] = '\0';
    return bg_notes_add_labelled(&reading->notes, text, error);
}

static bg_status skip_filler(bg_reading *reading, bg_error *error)
{
    bg_source *source = reading->source;
    for (int c; (c = bg_source_peek(source)) == '#' || is_space(c);) {
        if (c == '#')
            BG_TRY(read_comment(reading, error));
        else
            source->line += *source->at++ == '\n';
    }
    return BG_OK;
}

static bg_status read_side(bg_reading *reading, uint64_t *side, bg_error *error)
{
    bg_source *source = reading->source;
    BG_TRY(skip_filler(reading, error));
    const bool has_digit = bg_is_digit(bg_source_peek(source));
    int c;
    for (*side = 0; bg_is_digit(c = bg_source_peek(source)); source->at++)
        *side = bg_append_digit(*side, c);
    if (!has_digit || !(is_space(c) || c == '#' || c == BG_END))
        return BG_FAIL_AT(source, source->line, error,
                          "bad PBM header; the width and the height come next, as in P1 3 2");
    return c == '#' ? read_comment(reading, error) : BG_OK;
}

/* Reads `count` cells, at most 64, into *word. *found is less than `count` if the file ends
 * first. */
typedef bg_status word_reader(bg_reading *reading, uint64_t count, uint64_t *word, uint64_t *found,
                              bg_error *error);

static bg_status read_digits(bg_reading *reading, uint64_t count, uint64_t *word, uint64_t *found,
                             bg_error *error)
{
    bg_source *source = reading->source;
    for (*word = *found = 0; *found < count; ++*found, source->at++) {
        BG_TRY(skip_filler(reading, error));
        const int c = bg_source_peek(source);
        if (c == BG_END)
            break;
        if (c != '0' && c != '1')
            return BG_FAIL_AT(source, source->line, error, "%s is neither 0 nor 1",
                              bg_describe_character((unsigned char)c).text);
        *word |= (uint64_t)(c == '1') << *found;
    }
    return BG_OK;
}

/* Converts either way between a word of cells and the file's bytes, whose highest bit is first. */
static uint64_t mirror_bytes(uint64_t word)
{
    static const uint64_t masks[] = {UINT64_C(0x5555555555555555), UINT64_C(0x3333333333333333),
                                     UINT64_C(0x0F0F0F0F0F0F0F0F)};
    for (unsigned i = 0; i < BG_COUNT_OF(masks); i++)
        word = (word & masks[i]) << (1U << i) | (word >> (1U << i) & masks[i]);
    return bg_little_endian(word);
}

static bg_status read_bits(bg_reading *reading, uint64_t count, uint64_t *word, uint64_t *found,
                           bg_error *error)
{
    (void)error;
    uint64_t bytes = 0;
    *found = 8 * bg_source_read(reading->source, &bytes, bg_divide_up(count, 8));
    *word = mirror_bytes(bytes) & bg_low_bits(count);
    return BG_OK;
}

static bg_status read_rows(bg_reading *reading, uint64_t width, uint64_t height,
                           word_reader *read_word, bg_error *error)
{
    bg_source *source = reading->source;
    for (uint64_t y = 0; y < height && width > 0; y++) {
        for (uint64_t x = 0, word, found; x < width; x += 64) {
            const uint64_t count = bg_min(width - x, 64);
            BG_TRY(read_word(reading, count, &word, &found, error));
            const uint64_t line = source->is_text ? source->line : 0;
            if (found < count)
                return BG_FAIL_AT(source, line, error,
                                  "the picture ends early, in row %" PRIu64 " of %" PRIu64, y + 1,
                                  height);
            const bg_status status =
                bg_builder_word(&reading->builder, (int64_t)x, (int64_t)y, word, error);
            BG_TRY(bg_at_line(reading, line, status, error));
        }
    }
    return BG_OK;
}

static bg_status read_pbm(bg_reading *reading, bg_error *error)
{
    enum { BITS_PER_DIGIT = 24 }; /* with a blank, or CR LF, after it */
    bg_source *source = reading->source;
    const bool plain = source->is_text;
    uint64_t width, height;
    source->at += 2;
    BG_TRY(read_side(reading, &width, error));
    BG_TRY(read_side(reading, &height, error));
    if (!plain && bg_source_peek(source) != BG_END)
        source->at++;
    BG_TRY(bg_begin_raster(reading, width, height, plain ? BITS_PER_DIGIT : 1, error));
    BG_TRY(read_rows(reading, width, height, plain ? read_digits : read_bits, error));
    if (plain)
        BG_TRY(skip_filler(reading, error));
    return bg_end_raster(source, error);
}

static void write_row(bg_output *output, const uint64_t *row, uint64_t width)
{
    for (uint64_t x = 0; x < width; x += 64) {
        const uint64_t bytes = mirror_bytes(row[x / 64]);
        bg_output_write(output, &bytes, bg_divide_up(bg_min(width - x, 64), 8));
    }
}

static bg_status write_pbm(const bg_writing *writing, bg_error *error)
{
    const bg_rect *frame = &writing->frame;
    bg_output_text(writing->output, "P4\n");
    bg_notes_write_labelled(writing->notes, "# ", writing->output);
    bg_output_format(writing->output, "%" PRIu64 " %" PRIu64 "\n", frame->width, frame->height);
    return bg_write_raster(writing, write_row, error);
}

const bg_format bg_plain_pbm_format = {.recognises = recognises_plain, .read = read_pbm};

const bg_format bg_raw_pbm_format = {
    .extension = "pbm",
    .is_binary = true,
    .recognises = recognises_raw,
    .read = read_pbm,
    .bits_per_cell = 1,
    .write = write_pbm,
};
