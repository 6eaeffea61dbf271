/* Gives each distinct string of bytes a number, from 0 in the order in which they first come, and a
 * value of a fixed size that starts as zeros. */
#ifndef BG_BASE_DICTIONARY_H
#define BG_BASE_DICTIONARY_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct bg_dictionary_entry {
    uint64_t hash;
    size_t start, length;
} bg_dictionary_entry;

/* Set `value_size` and zero the rest. */
typedef struct bg_dictionary {
    size_t value_size;
    size_t count, key_bytes;
    char *keys, *values;
    bg_dictionary_entry *entries;
    uint32_t *slots; /* numbers from 1; open addressing */
    size_t key_capacity, value_capacity, entry_capacity, slot_count;
} bg_dictionary;

/* Adds the key if it is new. Keys and values may move. */
bg_status bg_dictionary_find(bg_dictionary *dictionary, const void *key, size_t length,
                             size_t *number, bg_error *error);

static inline const char *bg_dictionary_key(const bg_dictionary *dictionary, size_t number)
{
    return dictionary->keys + dictionary->entries[number].start;
}

static inline void *bg_dictionary_value(const bg_dictionary *dictionary, size_t number)
{
    return dictionary->values + number * dictionary->value_size;
}

/* Keeps the memory. */
void bg_dictionary_clear(bg_dictionary *dictionary);
void bg_dictionary_free(bg_dictionary *dictionary);

#endif
