#include "base/dictionary.h"

#include "base/memory.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* With a NULL key, the first free slot. */
static uint32_t *find_slot(const bg_dictionary *dictionary, uint64_t hash, const void *key,
                           size_t length)
{
    for (size_t i = hash;; i++) {
        uint32_t *slot = &dictionary->slots[i & (dictionary->slot_count - 1)];
        if (*slot == 0)
            return slot;
        const bg_dictionary_entry *entry = &dictionary->entries[*slot - 1];
        if (key && entry->hash == hash && entry->length == length &&
            memcmp(dictionary->keys + entry->start, key, length) == 0)
            return slot;
    }
}

static bool grow_slots(bg_dictionary *dictionary)
{
    const size_t count = dictionary->slot_count ? 2 * dictionary->slot_count : 64;
    uint32_t *slots = count <= UINT32_MAX ? calloc(count, sizeof *slots) : NULL;
    if (!slots)
        return false;
    free(dictionary->slots);
    dictionary->slots = slots;
    dictionary->slot_count = count;
    for (size_t i = 0; i < dictionary->count; i++)
        *find_slot(dictionary, dictionary->entries[i].hash, NULL, 0) = (uint32_t)i + 1;
    return true;
}

bg_status bg_dictionary_find(bg_dictionary *dictionary, const void *key, size_t length,
                             size_t *number, bg_error *error)
{
    const size_t count = dictionary->count, value_size = dictionary->value_size;
    if (2 * count >= dictionary->slot_count && !grow_slots(dictionary))
        return BG_FAIL_MEMORY(error);
    const uint64_t hash = XXH3_64bits(key, length);
    uint32_t *slot = find_slot(dictionary, hash, key, length);
    if (*slot == 0) {
        if (!BG_RESERVE(dictionary->keys, dictionary->key_capacity,
                        dictionary->key_bytes + length) ||
            !BG_RESERVE(dictionary->values, dictionary->value_capacity, (count + 1) * value_size) ||
            !BG_RESERVE(dictionary->entries, dictionary->entry_capacity, count + 1))
            return BG_FAIL_MEMORY(error);
        dictionary->entries[count] = (bg_dictionary_entry){hash, dictionary->key_bytes, length};
        memcpy(dictionary->keys + dictionary->key_bytes, key, length);
        memset(bg_dictionary_value(dictionary, count), 0, value_size);
        dictionary->key_bytes += length;
        *slot = (uint32_t)++dictionary->count;
    }
    *number = *slot - 1;
    return BG_OK;
}

void bg_dictionary_clear(bg_dictionary *dictionary)
{
    if (dictionary->slots)
        memset(dictionary->slots, 0, dictionary->slot_count * sizeof *dictionary->slots);
    dictionary->count = dictionary->key_bytes = 0;
}

void bg_dictionary_free(bg_dictionary *dictionary)
{
    free(dictionary->keys);
    free(dictionary->values);
    free(dictionary->entries);
    free(dictionary->slots);
}
