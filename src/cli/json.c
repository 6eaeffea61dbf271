#include "cli/json.h"

#include "base/output.h"
#include "cli/console.h"

#include <inttypes.h>
#include <math.h>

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

json_t *json_count(uint64_t count)
{
    return count <= INT64_MAX ? json_integer((json_int_t)count) : json_real((double)count);
}

json_t *json_figure(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_seed(uint64_t seed)
{
    return json_sprintf("%" PRIu64, seed);
}

static int write_piece(const char *text, size_t length, void *output)
{
    bg_output_write(output, text, length);
    return 0;
}

static bg_status write_json(const json_t *value, const char *path, bg_error *error)
{
    /* Fifteen digits print 0.37 as 0.37. */
    const size_t style = JSON_REAL_PRECISION(15) | JSON_ENSURE_ASCII;
    bg_output *output;
    clear_progress();
    BG_TRY(bg_output_open(path, false, &output, error));
    const bool dumped = json_dump_callback(value, write_piece, output, style) == 0;
    bg_output_text(output, "\n");
    return bg_output_finish(output, dumped ? BG_OK : BG_FAIL_MEMORY(error), error);
}

bg_status write_record(record *done, const char *path, bg_error *error)
{
    json_t *object = close_record(done);
    const bg_status status = object ? write_json(object, path, error) : BG_FAIL_MEMORY(error);
    json_decref(object);
    return status;
}
