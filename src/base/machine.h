/* What the operating system says about this machine. */
#ifndef BG_BASE_MACHINE_H
#define BG_BASE_MACHINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bytes that this process could still use: the least that the system, its control groups and its
 * resource limits leave. */
uint64_t bg_available_memory(void);

/* How many of the `wanted` new threads or processes its control groups and `ulimit -u` allow. */
uint64_t bg_available_tasks(uint64_t wanted);

enum { BG_CACHE_LEVELS = 3 };

/* The size of the first processor's data cache at level 1, 2 or 3, or 0 if it is unknown. */
uint64_t bg_cache_bytes(int level);

/* The same from a folder like /sys/devices/system/cpu/cpu0/cache. */
uint64_t bg_read_cache_bytes(const char *folder, int level);

/* Copies what follows `key` on the first line of a system file that starts with it. */
bool bg_read_system_field(const char *path, const char *key, char *value, size_t capacity);

/* The same for a whole number in the file `name` of `folder`; `otherwise` if there is none. */
uint64_t bg_read_system_number(const char *folder, const char *name, const char *key,
                               uint64_t otherwise);

/* Seconds on a clock that never goes back. */
double bg_seconds(void);

#endif
