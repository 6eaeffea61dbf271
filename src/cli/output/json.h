/* Results as JSON. */
#ifndef BG_CLI_OUTPUT_JSON_H
#define BG_CLI_OUTPUT_JSON_H

#include "cli/output/ending.h"

#include <bitgrid/world.h>

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Starts as all zeros. It remembers a failed allocation, so that only printing need check. */
typedef struct record {
    json_t *object;
    bool failed;
} record;

/* Takes over `value`. */
void put(record *into, const char *key, json_t *value);

/* The finished object, or NULL if it failed. */
json_t *close_record(record *done);

/* Appends `value` and returns the array; or frees both and returns NULL if either is NULL. */
json_t *append(json_t *array, json_t *value);

/* Both are printed as exact integers, however large. */
json_t *json_count(uint64_t count);
json_t *json_full_count(const bg_full_count *count);

/* null unless it is finite. */
json_t *json_figure(double value);

/* A string, since many readers would round a 64-bit number. */
json_t *json_seed(uint64_t seed);

/* Any bytes: those that are not UTF-8 become U+FFFD. */
json_t *json_text(const char *text);

/* The same, but null for a text that is NULL or empty. */
json_t *json_text_or_null(const char *text);

/* Takes over `value`. Returns false if it is NULL or memory runs out. */
bool dump_json(json_t *value, size_t flags, bg_output *output);

/* Writes the object and a newline to standard output, and frees it. */
bg_status print_record(record *done, bg_error *error);

/* Writes the object, marked if the results are partial, and a newline; and frees it. */
void write_summary_record(ending *end, record *done, bg_output *output);

#endif
