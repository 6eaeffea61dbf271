/* Allocation with checked sizes. Everything returned here is released with free(). */
#ifndef BG_BASE_MEMORY_H
#define BG_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* Uninitialised memory aligned for the widest vector, on huge pages if it is large; or NULL. */
void *bg_allocate_aligned(uint64_t count, uint64_t size);

/* The same, zeroed. */
void *bg_allocate_zeroed(uint64_t count, uint64_t size);

/* Returns `items` with room for `needed` of them, moved and with *capacity raised if need be. On
 * failure it returns NULL and leaves `items` as it was. */
void *bg_grow(void *items, size_t *capacity, uint64_t needed, size_t size);

/* The same for an array and its capacity, which it updates. Yields whether there is room. */
#define BG_RESERVE(items, capacity, needed)                                                        \
    (((items) && (needed) <= (capacity)) ||                                                        \
     ((items) = bg_grow_or_keep(items, &(capacity), needed, sizeof *(items)),                      \
      (items) && (needed) <= (capacity)))

static inline void *bg_grow_or_keep(void *items, size_t *capacity, uint64_t needed, size_t size)
{
    void *grown = bg_grow(items, capacity, needed, size);
    return grown ? grown : items;
}

#endif
