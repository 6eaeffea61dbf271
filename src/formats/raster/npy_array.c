#include "formats/raster/npy_array.h"

#include "base/text.h"
#include "formats/raster/raster.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MAGIC "\x93NUMPY"
#define MISSING "missing: the file ends early"
#define FAIL(error, ...) BG_FAIL(error, BG_ERROR_INPUT, __VA_ARGS__)

enum { LONGEST_HEADER = 10000 }; /* NumPy's own limit */
enum { LARGEST_ITEM = 8 };

bool bg_is_npy(bg_source *source)
{
    return bg_source_starts_with(source, MAGIC);
}

/* The header's length takes two bytes in version 1, and four in the later ones. */
static bg_status read_header_text(bg_source *source, char text[LONGEST_HEADER + 1], bg_error *error)
{
    unsigned char start[8] = {0};
    uint64_t length = 0;
    const bool started = bg_source_read(source, start, sizeof start) == sizeof start;
    const unsigned version = start[strlen(MAGIC)];
    if (started && (version < 1 || version > 3))
        return FAIL(error, "this is .npy version %u; bitgrid reads 1 to 3", version);
    bg_source_read(source, &length, version == 1 ? 2 : 4);
    length = bg_little_endian(length);
    if (length > LONGEST_HEADER)
        return FAIL(error, "the .npy header is longer than %d bytes", LONGEST_HEADER);
    if (length == 0 || bg_source_read(source, text, length) < length)
        return FAIL(error, "the .npy header ends early");
    text[length] = '\0';
    return BG_OK;
}

/* Returns what follows `'name':`, or NULL. */
static const char *find_value(const char *header, const char *name)
{
    const char *at = strstr(header, name);
    if (!at)
        return NULL;
    at += strlen(name);
    const bool quoted = bg_scan_word(&at, "'") || bg_scan_word(&at, "\"");
    return quoted && bg_scan_word(&at, ":") ? bg_skip_blanks(at) : NULL;
}

/* A type is a byte order, a kind and a size, as in '|b1' or '<i8'. Each kind that is accepted here
 * must be one that decode_item understands. */
static bool scan_type(const char *text, bg_npy_array *array)
{
    if (!bg_scan_word(&text, "'") && !bg_scan_word(&text, "\""))
        return false;
    array->big_endian = *text == '>';
    text += strspn(text, "<>|=");
    array->kind = *text;
    if (!*text || !strchr("biuf", *text++) || !bg_scan_unsigned(&text, &array->item_bytes))
        return false;
    return array->item_bytes <= LARGEST_ITEM && bg_count_bits(array->item_bytes) == 1 &&
           (array->kind != 'f' || array->item_bytes > 1);
}

static bool scan_shape(const char *text, bg_npy_array *array)
{
    if (!bg_scan_word(&text, "("))
        return false;
    for (array->dimensions = 0; array->dimensions < BG_NPY_MOST_DIMENSIONS &&
                                bg_scan_unsigned(&text, &array->shape[array->dimensions]);
         array->dimensions++) {
        bg_scan_word(&text, "L"); /* Python 2 put this after a long integer. */
        bg_scan_word(&text, ",");
    }
    return bg_scan_word(&text, ")");
}

bg_status bg_read_npy_header(bg_source *source, bg_npy_array *array, bg_error *error)
{
    char header[LONGEST_HEADER + 1];
    BG_TRY(read_header_text(source, header, error));
    const char *type = find_value(header, "descr"), *order = find_value(header, "fortran_order"),
               *shape = find_value(header, "shape");
    *array = (bg_npy_array){.fortran_order = order && bg_text_starts_with(order, "True")};
    if (!type || !shape || !order || !(array->fortran_order || bg_text_starts_with(order, "False")))
        return FAIL(error, "bad .npy header; it needs descr, fortran_order and shape");
    if (!scan_type(type, array))
        return FAIL(error,
                    "the array's type %.*s is not bool, an integer or a float of up to 64 bits; "
                    "save array.astype(bool)",
                    (int)bg_min(strcspn(type, ",}"), 40), type);
    snprintf(array->shape_text, sizeof array->shape_text, "%.*s", (int)strcspn(shape, ")") + 1,
             shape);
    if (!scan_shape(shape, array))
        return FAIL(error, "bad .npy header; the shape %s is no tuple of sizes", array->shape_text);
    return BG_OK;
}

/* The bits of 1.0 in IEEE 754's formats of 2, 4 and 8 bytes. */
static uint64_t float_one(uint64_t bytes)
{
    return bytes == 2 ? 0x3C00 : bytes == 4 ? 0x3F800000 : UINT64_C(0x3FF0000000000000);
}

/* It loads a whole word from `item` whatever the size. */
static inline uint64_t load_item(const bg_npy_array *array, const unsigned char *item)
{
    const uint64_t bits = 8 * array->item_bytes;
    uint64_t value;
    memcpy(&value, item, sizeof value);
    value = bg_little_endian(value);
    return array->big_endian ? __builtin_bswap64(value) >> (64 - bits) : value & bg_low_bits(bits);
}

/* Gives an item its meaning under two states. Returns false if it is no cell. */
static bool decode_item(bg_npy_array *array, const unsigned char *item, uint64_t *cell)
{
    const uint64_t bits = 8 * array->item_bytes, value = load_item(array, item);
    if (array->kind == 'f') {
        *cell = value == float_one(array->item_bytes);
        return *cell || (value & bg_low_bits(bits - 1)) == 0; /* Zero may have either sign. */
    }
    *cell = value != 0;
    if (value == 0 || array->kind == 'b')
        return true;
    if (array->true_byte == 0)
        array->true_byte = array->kind == 'u' && bits == 8 && value == UINT8_MAX ? UINT8_MAX : 1;
    return value == array->true_byte;
}

/* A short cut for the usual file: takes bytes eight at a time for as long as all are 0 or 1. */
static bg_npy_cells decode_plain_bytes(const unsigned char *bytes, uint64_t count)
{
    bg_npy_cells cells = {0};
    for (uint64_t eight; cells.count + 8 <= count; cells.count += 8) {
        memcpy(&eight, bytes + cells.count, sizeof eight);
        if (eight & ~UINT64_C(0x0101010101010101))
            break;
        cells.word |= bg_bytes_to_bits(bg_little_endian(eight)) << cells.count;
    }
    return cells;
}

bg_npy_cells bg_read_npy_cells(bg_source *source, bg_npy_array *array, uint64_t count)
{
    unsigned char bytes[64 * LARGEST_ITEM];
    const uint64_t size = array->item_bytes;
    const uint64_t found = bg_source_read(source, bytes, count * size) / size;
    bg_npy_cells cells = decode_plain_bytes(bytes, size == 1 && array->true_byte <= 1 ? found : 0);
    array->true_byte |= cells.word != 0;
    for (uint64_t cell;
         cells.count < found && decode_item(array, bytes + cells.count * size, &cell);
         cells.count++)
        cells.word |= cell << cells.count;
    if (cells.count < found)
        cells.fault = array->true_byte == UINT8_MAX ? "neither 0 nor 255; save array != 0"
                                                    : "neither 0 nor 1; save array != 0";
    else if (cells.count < count)
        cells.fault = MISSING;
    return cells;
}

/* The value of a float if it is a whole number below 256, and otherwise UINT64_MAX. From 1.0 on,
 * the bits above the fraction count the doublings. */
static uint64_t small_whole_float(uint64_t value, uint64_t bytes)
{
    const unsigned fraction_bits = bg_lowest_bit(float_one(bytes));
    if ((value & bg_low_bits(8 * bytes - 1)) == 0)
        return 0;
    const uint64_t doublings = (value - float_one(bytes)) >> fraction_bits;
    if (doublings >= 8 || value & bg_low_bits(fraction_bits - doublings))
        return UINT64_MAX;
    return UINT64_C(1) << doublings |
           (value & bg_low_bits(fraction_bits)) >> (fraction_bits - doublings);
}

/* Gives an item its meaning under more states. It is no state if this is above 255. */
static uint64_t decode_state(const bg_npy_array *array, const unsigned char *item)
{
    const uint64_t value = load_item(array, item);
    if (array->kind == 'f')
        return small_whole_float(value, array->item_bytes);
    if (array->kind == 'i' && value >> (8 * array->item_bytes - 1))
        return UINT64_MAX;
    return array->kind == 'b' ? value != 0 : value;
}

bg_npy_cells bg_read_npy_states(bg_source *source, const bg_npy_array *array, uint64_t count,
                                uint8_t states[64])
{
    unsigned char bytes[64 * LARGEST_ITEM];
    const uint64_t size = array->item_bytes;
    const uint64_t found = bg_source_read(source, bytes, count * size) / size;
    for (uint64_t i = 0; i < found; i++) {
        const uint64_t state = decode_state(array, bytes + i * size);
        if (state > UINT8_MAX)
            return (bg_npy_cells){.fault = "no state, which is a whole number from 0 to 255",
                                  .count = i};
        states[i] = (uint8_t)state;
    }
    return (bg_npy_cells){.fault = found < count ? MISSING : NULL, .count = found};
}

static void write_header(bg_output *output, const char *type, const uint64_t *shape,
                         size_t dimensions)
{
    enum { START_BYTES = 10, ALIGNMENT = 64, LONGEST_SIDE = 22 };
    char text[2 * ALIGNMENT + BG_NPY_MOST_DIMENSIONS * LONGEST_SIDE];
    char *end = stpcpy(stpcpy(text, "{'descr': '"), type);
    end = stpcpy(end, "', 'fortran_order': False, 'shape': (");
    for (size_t i = 0; i < dimensions; i++)
        end += snprintf(end, LONGEST_SIDE + 1, "%s%" PRIu64, i > 0 ? ", " : "", shape[i]);
    end = stpcpy(end, dimensions == 1 ? ",), }" : "), }");
    /* Blanks and a line end pad the header, so that the items start at a multiple of 64 bytes. */
    while ((START_BYTES + (end - text) + 1) % ALIGNMENT != 0)
        *end++ = ' ';
    *end++ = '\n';
    const size_t length = (size_t)(end - text);
    const uint8_t version_and_length[] = {1, 0, (uint8_t)length, (uint8_t)(length >> 8)};
    bg_output_text(output, MAGIC);
    bg_output_write(output, version_and_length, sizeof version_and_length);
    bg_output_write(output, text, length);
}

void bg_write_npy_header(bg_output *output, const uint64_t *shape, size_t dimensions)
{
    write_header(output, "|b1", shape, dimensions);
}

void bg_write_npy_byte_header(bg_output *output, const uint64_t *shape, size_t dimensions)
{
    write_header(output, "|u1", shape, dimensions);
}

void bg_write_npy_row(bg_output *output, const uint64_t *row, uint64_t width)
{
    bg_write_cell_bytes(output, row, width, 0, 1);
}
