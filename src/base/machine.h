/* What the operating system says about this machine. */
#ifndef BG_BASE_MACHINE_H
#define BG_BASE_MACHINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bytes that this process could still use: the least that the system, its control groups and its
 * resource limits leave. */
uint64_t bg_available_memory(void);

/* The part of that which control groups decide. `membership` and `root` are /proc/self/cgroup and
 * /sys/fs/cgroup outside tests. UINT64_MAX if there is no limit. */
uint64_t bg_cgroup_memory(const char *membership, const char *root);

/* The size of one data cache at level 1, 2 or 3, or 0 if it is unknown. */
uint64_t bg_cache_bytes(int level);

/* Copies what follows `key` on the first line of a system file that starts with it. */
bool bg_read_system_field(const char *path, const char *key, char *value, size_t capacity);

/* Seconds on a clock that never goes back. */
double bg_seconds(void);

#endif
