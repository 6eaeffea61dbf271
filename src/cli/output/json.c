#include "cli/output/json.h"

#include "base/bytes.h"
#include "base/text.h"
#include "cli/output/console.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void put(record *into, const char *key, json_t *value)
{
    if (!into->object)
        into->object = json_object();
    into->failed |= json_object_set_new(into->object, key, value) != 0;
}

json_t *close_record(record *done)
{
    if (!done->failed)
        return done->object ? done->object : json_object();
    json_decref(done->object);
    return NULL;
}

json_t *append(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
}

/* Jansson's integers end at 2^63 - 1. A larger one is held as a string of a zero byte and its
 * digits, and dump_json writes only the digits. No other string has a zero byte, and a quotation
 * mark within one is never followed by that byte's escape, so no text can pass for a number. */
#define LARGE_COUNT_START "\"\\u0000"

static json_t *json_digits(const char *digits)
{
    char marked[1 + sizeof((bg_full_count){0}).text] = "";
    snprintf(marked + 1, sizeof marked - 1, "%s", digits);
    return json_stringn(marked, 1 + strlen(marked + 1));
}

json_t *json_count(uint64_t count)
{
    if (count <= INT64_MAX)
        return json_integer((json_int_t)count);
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, count);
    return json_digits(digits);
}

json_t *json_full_count(const bg_full_count *count)
{
    return json_digits(count->text);
}

json_t *json_figure(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_seed(uint64_t seed)
{
    return json_sprintf("%" PRIu64, seed);
}

json_t *json_text(const char *text)
{
    static const char replacement[] = "\xEF\xBF\xBD";
    bg_packer valid = {0};
    for (size_t length; *text; text += length ? length : 1) {
        length = bg_utf8_length(text);
        bg_pack_raw(&valid, length ? text : replacement, length ? length : sizeof replacement - 1);
    }
    bg_pack_text(&valid, "");
    json_t *string = valid.failed ? NULL : json_string((const char *)valid.bytes);
    bg_packer_free(&valid);
    return string;
}

json_t *json_text_or_null(const char *text)
{
    return text && *text ? json_text(text) : json_null();
}

/* Jansson escapes every control character but DEL. */
static void write_piece(const char *text, size_t length, bg_output *output)
{
    for (const char *del; (del = memchr(text, 0x7F, length)); text = del + 1) {
        bg_output_write(output, text, (size_t)(del - text));
        bg_output_text(output, "\\u007F");
        length -= (size_t)(del - text) + 1;
    }
    bg_output_write(output, text, length);
}

static void write_dump(const char *text, bg_output *output)
{
    for (const char *start; (start = strstr(text, LARGE_COUNT_START));) {
        const char *digits = start + strlen(LARGE_COUNT_START);
        const size_t length = strcspn(digits, "\"");
        write_piece(text, (size_t)(start - text), output);
        bg_output_write(output, digits, length);
        text = digits + length + 1;
    }
    write_piece(text, strlen(text), output);
}

bool dump_json(json_t *value, size_t flags, bg_output *output)
{
    /* Fifteen digits print 0.37 as 0.37. */
    flags |= JSON_REAL_PRECISION(15) | JSON_ENSURE_ASCII | JSON_ENCODE_ANY;
    char *text = value ? json_dumps(value, flags) : NULL;
    json_decref(value);
    if (!text)
        return false;
    write_dump(text, output);
    free(text);
    return true;
}

static bg_status write_record(record *done, bg_output *output, bg_error *error)
{
    if (!dump_json(close_record(done), 0, output))
        return BG_FAIL_MEMORY(error);
    bg_output_text(output, "\n");
    return BG_OK;
}

bg_status print_record(record *done, bg_error *error)
{
    bg_output *output;
    clear_progress();
    const bg_status opened = bg_output_open("-", false, &output, error);
    if (opened != BG_OK) {
        json_decref(close_record(done));
        return opened;
    }
    return bg_output_finish(output, write_record(done, output, error), error);
}

void write_summary_record(ending *end, record *done, bg_output *output)
{
    bg_error cause;
    if (end->is_partial)
        put(done, "partial", json_true());
    end->has_results &= note_outcome(end, write_record(done, output, &cause), &cause);
}
