/* NumPy's .npy: a header that is a Python dictionary, and then the array's bytes. */
#include "base/runtime.h"
#include "base/text.h"
#include "formats/raster.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "\x93NUMPY"
#define FAIL(reading, error, ...) BG_FAIL_AT((reading)->source, 0, error, __VA_ARGS__)

enum { LONGEST_HEADER = 10000 }; /* NumPy's own limit */

typedef struct array {
    uint64_t rows, columns, item_bytes;
    bool big_endian, by_columns;
} array;

static bool recognises(bg_source *source)
{
    return bg_source_starts_with(source, MAGIC);
}

static bg_status read_header(bg_reading *reading, char text[LONGEST_HEADER + 1], bg_error *error)
{
    unsigned char start[8] = {0};
    uint64_t length = 0;
    const bool started = bg_source_read(reading->source, start, sizeof start) == sizeof start;
    const unsigned version = start[strlen(MAGIC)];
    if (started && (version < 1 || version > 3))
        return FAIL(reading, error, "this is .npy version %u; bitgrid reads 1 to 3", version);
    bg_source_read(reading->source, &length, version == 1 ? 2 : 4);
    length = bg_little_endian(length);
    if (length > LONGEST_HEADER)
        return FAIL(reading, error, "the .npy header is longer than %d bytes", LONGEST_HEADER);
    if (length == 0 || bg_source_read(reading->source, text, length) < length)
        return FAIL(reading, error, "the .npy header ends early");
    text[length] = '\0';
    return BG_OK;
}

/* What follows `'key':`, or NULL. */
static const char *find_value(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    if (!at)
        return NULL;
    at += strlen(key);
    const bool quoted = bg_scan_word(&at, "'") || bg_scan_word(&at, "\"");
    return quoted && bg_scan_word(&at, ":") ? bg_skip_blanks(at) : NULL;
}

/* Such as '|b1' or '<i8'. */
static bool scan_type(const char *text, array *shape)
{
    if (!bg_scan_word(&text, "'") && !bg_scan_word(&text, "\""))
        return false;
    shape->big_endian = *text == '>';
    text += strspn(text, "<>|=");
    if (!*text || !strchr("biu", *text++) || !bg_scan_unsigned(&text, &shape->item_bytes))
        return false;
    return shape->item_bytes <= 8 && bg_count_bits(shape->item_bytes) == 1;
}

static bool scan_side(const char **text, uint64_t *side)
{
    if (!bg_scan_unsigned(text, side))
        return false;
    bg_scan_word(text, "L"); /* from Python 2 */
    bg_scan_word(text, ",");
    return true;
}

static bool scan_sides(const char *text, array *shape)
{
    return bg_scan_word(&text, "(") && scan_side(&text, &shape->rows) &&
           scan_side(&text, &shape->columns) && bg_scan_word(&text, ")");
}

static bg_status parse_header(bg_reading *reading, const char *header, array *shape,
                              bg_error *error)
{
    const char *type = find_value(header, "descr"), *order = find_value(header, "fortran_order"),
               *sides = find_value(header, "shape");
    shape->by_columns = order && bg_text_starts_with(order, "True");
    if (!type || !sides || !order || !(shape->by_columns || bg_text_starts_with(order, "False")))
        return FAIL(reading, error, "bad .npy header; it needs descr, fortran_order and shape");
    if (!scan_type(type, shape))
        return FAIL(reading, error,
                    "the array's type %.*s is neither bool nor an integer; save array.astype(bool)",
                    (int)bg_min(strcspn(type, ",}"), 40), type);
    if (!scan_sides(sides, shape))
        return FAIL(reading, error, "the array's shape is %.*s, but a board has two dimensions",
                    (int)bg_min(strcspn(sides, ")") + 1, 60), sides);
    return BG_OK;
}

/* Packs up to 64 items into *word, and returns how many came before any that is not 0 or 1. */
static uint64_t pack_items(const unsigned char *bytes, uint64_t count, const array *shape,
                           uint64_t *word)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    const uint64_t size = shape->item_bytes, lowest = shape->big_endian ? size - 1 : 0;
    uint64_t i = 0;
    *word = 0;
    for (uint64_t eight; size == 1 && i + 8 <= count; i += 8) {
        memcpy(&eight, bytes + i, sizeof eight);
        if (eight & ~ones)
            break;
        *word |= bg_bytes_to_bits(bg_little_endian(eight)) << i;
    }
    for (; i < count; i++) {
        for (uint64_t b = 0; b < size; b++)
            if (bytes[i * size + b] > (b == lowest))
                return i;
        *word |= (uint64_t)bytes[i * size + lowest] << i;
    }
    return count;
}

/* Takes up to 64 items from [row, column] on, along a row or down a column as the file has them. */
static bg_status read_word(bg_reading *reading, const array *shape, uint64_t row, uint64_t column,
                           uint64_t *word, bg_error *error)
{
    const bool down = shape->by_columns;
    const uint64_t count = bg_min(down ? shape->rows - row : shape->columns - column, 64);
    unsigned char bytes[64 * 8];
    const uint64_t found =
        bg_source_read(reading->source, bytes, count * shape->item_bytes) / shape->item_bytes;
    const uint64_t good = pack_items(bytes, found, shape, word);
    if (good == count)
        return BG_OK;
    return FAIL(reading, error, "the value at [%" PRIu64 ", %" PRIu64 "] is %s",
                row + (down ? good : 0), column + (down ? 0 : good),
                good < found ? "neither 0 nor 1; save array != 0" : "missing: the file ends early");
}

static bg_status add_word(bg_reading *reading, uint64_t x, uint64_t y, uint64_t word,
                          bg_error *error)
{
    const bg_status status =
        bg_builder_word(&reading->builder, (int64_t)x, (int64_t)y, word, error);
    return bg_at_line(reading, 0, status, error);
}

static bg_status read_rows(bg_reading *reading, const array *shape, bg_error *error)
{
    for (uint64_t y = 0; y < shape->rows; y++) {
        for (uint64_t x = 0, word; x < shape->columns; x += 64) {
            BG_TRY(read_word(reading, shape, y, x, &word, error));
            BG_TRY(add_word(reading, x, y, word, error));
        }
    }
    return BG_OK;
}

/* Gathers up to 64 columns in `strip`, which has a zero word for each row, and leaves it so. */
static bg_status read_strip(bg_reading *reading, const array *shape, uint64_t left, uint64_t *strip,
                            bg_error *error)
{
    for (uint64_t x = left; x < bg_min(left + 64, shape->columns); x++) {
        for (uint64_t y = 0, word; y < shape->rows; y += 64) {
            BG_TRY(read_word(reading, shape, y, x, &word, error));
            for (; word; word &= word - 1)
                strip[y + bg_lowest_bit(word)] |= UINT64_C(1) << (x - left);
        }
    }
    for (uint64_t y = 0; y < shape->rows; y++) {
        BG_TRY(add_word(reading, left, y, strip[y], error));
        strip[y] = 0;
    }
    return BG_OK;
}

static bg_status read_columns(bg_reading *reading, const array *shape, bg_error *error)
{
    const uint64_t bytes = bg_multiply_saturating(shape->rows, sizeof(uint64_t));
    bg_status status = bg_check_memory(reading->runtime, bytes, "a strip of columns", error);
    BG_TRY(bg_at_line(reading, 0, status, error));
    /* calloc touches no page, so a header that lies about the size costs nothing. */
    uint64_t *strip = calloc(shape->rows, sizeof *strip);
    if (!strip)
        return BG_FAIL_MEMORY(error);
    for (uint64_t left = 0; left < shape->columns && status == BG_OK; left += 64)
        status = read_strip(reading, shape, left, strip, error);
    free(strip);
    return status;
}

static bg_status read_npy(bg_reading *reading, bg_error *error)
{
    char header[LONGEST_HEADER + 1];
    array shape;
    BG_TRY(read_header(reading, header, error));
    BG_TRY(parse_header(reading, header, &shape, error));
    BG_TRY(bg_begin_raster(reading, shape.columns, shape.rows, 8 * shape.item_bytes, error));
    if (shape.rows > 0 && shape.columns > 0)
        BG_TRY((shape.by_columns ? read_columns : read_rows)(reading, &shape, error));
    return bg_end_raster(reading->source, error);
}

static void write_row(bg_output *output, const uint64_t *row, uint64_t width)
{
    bg_write_cell_bytes(output, row, width, 0, 1);
}

static bg_status write_npy(const bg_writing *writing, bg_error *error)
{
    /* The cells start at a multiple of 64 bytes, and 128 is room for any shape. */
    enum { START_BYTES = 10, HEADER_BYTES = 128 - START_BYTES };
    BG_TRY(bg_check_raster(writing, writing->frame.width, error));
    char header[HEADER_BYTES];
    snprintf(header, sizeof header,
             "{'descr': '|b1', 'fortran_order': False, 'shape': (%" PRIu64 ", %" PRIu64 "), }",
             writing->frame.height, writing->frame.width);
    const unsigned char version_and_length[] = {1, 0, HEADER_BYTES, 0};
    bg_output_text(writing->output, MAGIC);
    bg_output_write(writing->output, version_and_length, sizeof version_and_length);
    bg_output_format(writing->output, "%-*s\n", HEADER_BYTES - 1, header);
    return bg_write_raster(writing, write_row, error);
}

const bg_format bg_npy_format = {
    .extension = "npy",
    .is_binary = true,
    .recognises = recognises,
    .read = read_npy,
    .write = write_npy,
};
