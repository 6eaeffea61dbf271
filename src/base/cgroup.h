/* The limits of Linux's control groups, by which containers and batch schedulers share a machine.
 *
 * `membership` and `root` are BG_OWN_CGROUPS and BG_CGROUP_ROOT outside tests. Each function
 * returns UINT64_MAX if there is no limit. */
#ifndef BG_BASE_CGROUP_H
#define BG_BASE_CGROUP_H

#include <stdint.h>

#define BG_OWN_CGROUPS "/proc/self/cgroup"
#define BG_CGROUP_ROOT "/sys/fs/cgroup"

/* The bytes that are left. */
uint64_t bg_cgroup_memory(const char *membership, const char *root);

/* How many processors the quota of processor time would keep busy, rounded up. */
uint64_t bg_cgroup_processors(const char *membership, const char *root);

/* The same without rounding, such as 0.5; but infinity if there is no limit. */
double bg_cgroup_quota(const char *membership, const char *root);

/* How many more threads or processes may be started. */
uint64_t bg_cgroup_tasks(const char *membership, const char *root);

#endif
