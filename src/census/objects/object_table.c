#include "census/objects/object_table.h"

#include "base/numbers.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

size_t bg_keep_smallest(uint64_t *numbers, size_t count, size_t most, uint64_t number)
{
    size_t at = count;
    while (at > 0 && numbers[at - 1] > number)
        at--;
    if (at == most || (at > 0 && numbers[at - 1] == number))
        return count;
    count = bg_min(count + 1, most);
    memmove(numbers + at + 1, numbers + at, (count - 1 - at) * sizeof *numbers);
    numbers[at] = number;
    return count;
}

static bg_status find_object(bg_object_table *table, const char *code, bg_object_count **object,
                             bg_error *error)
{
    size_t number;
    BG_TRY(bg_dictionary_find(table, code, strlen(code) + 1, &number, error));
    *object = bg_dictionary_value(table, number);
    return BG_OK;
}

static void add_sample(bg_object_count *object, uint64_t sample)
{
    object->sample_count =
        bg_keep_smallest(object->samples, object->sample_count, BG_CENSUS_SAMPLES, sample);
}

bg_status bg_count_object(bg_object_table *table, const char *code, uint64_t sample,
                          bg_error *error)
{
    bg_object_count *object;
    BG_TRY(find_object(table, code, &object, error));
    object->count++;
    add_sample(object, sample);
    return BG_OK;
}

bg_status bg_count_objects(bg_object_table *table, const bg_packer *codes, uint64_t sample,
                           bg_error *error)
{
    for (bg_unpacker each = bg_unpack(codes); each.at != each.end;)
        BG_TRY(bg_count_object(table, bg_unpack_text(&each), sample, error));
    return BG_OK;
}

void bg_pack_objects(const bg_object_table *table, bg_packer *bytes)
{
    bg_pack_number(bytes, table->count);
    for (size_t i = 0; i < table->count; i++) {
        const bg_object_count *object = bg_dictionary_value(table, i);
        bg_pack_text(bytes, bg_dictionary_key(table, i));
        bg_pack_number(bytes, object->count);
        bg_pack_number(bytes, object->sample_count);
        for (size_t s = 0; s < object->sample_count; s++)
            bg_pack_number(bytes, object->samples[s]);
    }
}

const char *bg_unpack_word(bg_unpacker *bytes, const char *signs)
{
    const char *word = bg_unpack_text(bytes);
    for (const char *at = word; *at; at++)
        bytes->failed |= !bg_is_letter(*at) && !bg_is_digit(*at) && !strchr(signs, *at);
    return word;
}

bg_status bg_merge_objects(bg_object_table *table, uint64_t first, bg_unpacker *bytes,
                           bg_error *error)
{
    for (uint64_t left = bg_unpack_number(bytes); left > 0 && !bytes->failed; left--) {
        const char *code = bg_unpack_word(bytes, "_");
        bg_object_count *object;
        bytes->failed |= !*code;
        BG_TRY(find_object(table, code, &object, error));
        object->count += bg_unpack_number(bytes);
        for (uint64_t samples = bg_unpack_number(bytes); samples > 0 && !bytes->failed; samples--)
            add_sample(object, first + bg_unpack_number(bytes));
    }
    return BG_OK;
}

/* An object's code begins with x, y, z or o; the entries are methuselah, messless and megasized. */
static bool is_soup_entry(const char *code)
{
    return code[0] == 'm';
}

size_t bg_count_soup_entries(const bg_object_table *table)
{
    size_t count = 0;
    for (size_t i = 0; i < table->count; i++)
        count += is_soup_entry(bg_dictionary_key(table, i));
    return count;
}

static int compare_objects(const void *a, const void *b)
{
    const bg_object_count *one = a, *other = b;
    if (is_soup_entry(one->code) != is_soup_entry(other->code))
        return is_soup_entry(one->code) ? 1 : -1;
    return one->count != other->count ? (one->count < other->count ? 1 : -1)
                                      : strcmp(one->code, other->code);
}

const bg_object_count *bg_rank_objects(bg_object_table *table)
{
    bg_object_count *objects = (bg_object_count *)table->values;
    for (size_t i = 0; i < table->count; i++)
        objects[i].code = bg_dictionary_key(table, i);
    if (objects)
        qsort(objects, table->count, sizeof *objects, compare_objects);
    return objects;
}
