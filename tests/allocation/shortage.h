/* An allocator that fails on demand, for the library and for zlib on its behalf. */
#ifndef TESTS_ALLOCATION_SHORTAGE_H
#define TESTS_ALLOCATION_SHORTAGE_H

#include <stdbool.h>
#include <stdint.h>

/* Lets `granted` allocations succeed and fails the next; if it `lasts`, all later ones too. */
void begin_shortage(int64_t granted, bool lasts);

/* Returns whether an allocation has failed. */
bool end_shortage(void);

/* Allocated and not yet freed. */
int64_t live_blocks(void);

#endif
