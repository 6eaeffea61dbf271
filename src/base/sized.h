/* Public structs start with their own size, so that callers built against any version work. */
#ifndef BG_BASE_SIZED_H
#define BG_BASE_SIZED_H

#include <bitgrid/error.h>

#include <stddef.h>

/* Copies the caller's struct, which may be NULL, shorter or longer, into ours. Fields that it lacks
 * become zero; fields that we lack must be zero. */
bg_status bg_sized_read(void *ours, size_t our_size, const void *theirs, bg_error *error);

/* Copies ours into as much as the caller's has room for, and zeroes any fields that we lack. */
void bg_sized_write(void *theirs, const void *ours, size_t our_size);

#endif
