#include "cli/census/objects.h"

#include "base/numbers.h"
#include "base/text.h"
#include "cli/output/figures.h"

#include <stdio.h>

void print_objects(const bg_object_count *objects, size_t count, size_t most, const char *rule)
{
    for (size_t i = 0; i < bg_min(count, most); i++) {
        const char *name = bg_object_name(objects[i].code, rule);
        printf("%13s  %-*s%s%s\n", bg_describe_count(objects[i].count).text, name ? 20 : 0,
               objects[i].code, name ? "  " : "", name ? name : "");
    }
    if (count > most)
        printf("%13s  and %s rarer kind%s\n", "", bg_describe_count(count - most).text,
               plural(count - most));
}

json_t *json_objects(const bg_object_count *objects, size_t count)
{
    record out = {0};
    for (size_t i = 0; i < count; i++)
        put(&out, objects[i].code, json_count(objects[i].count));
    return close_record(&out);
}

json_t *json_counts(const uint64_t *counts, size_t length)
{
    json_t *array = json_array();
    for (size_t i = 0; i < length; i++)
        array = append(array, json_count(counts[i]));
    return array;
}

json_t *json_samples(const bg_object_count *objects, size_t count)
{
    record out = {0};
    for (size_t i = 0; i < count; i++)
        put(&out, objects[i].code, json_counts(objects[i].samples, objects[i].sample_count));
    return close_record(&out);
}
