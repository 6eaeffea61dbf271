/* Counts of objects, for people and for JSON. */
#ifndef BG_CLI_CENSUS_OBJECTS_H
#define BG_CLI_CENSUS_OBJECTS_H

#include "cli/output/json.h"

#include <bitgrid/census.h>

/* The first `most` of them, and a line about the rest. */
void print_objects(const bg_object_count *objects, size_t count, size_t most, const char *rule);

/* From each code to its count, and to the first soups or patterns that have it. */
json_t *json_objects(const bg_object_count *objects, size_t count);
json_t *json_samples(const bg_object_count *objects, size_t count);

json_t *json_counts(const uint64_t *counts, size_t length);

#endif
