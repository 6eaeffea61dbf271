/* Each line of the membership file is "NUMBER:CONTROLLERS:/GROUP". Version 1 has a hierarchy for
 * each list of controllers, such as "cpu,cpuacct", which is reached under the name of any of them.
 * Version 2 has one hierarchy for all, and its list is empty. */
#include "base/cgroup.h"

#include "base/machine.h"
#include "base/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 1024 };

/* A quota is held in millionths of a processor. */
enum { WHOLE_PROCESSOR = 1000000 };

/* What the group in one folder allows. */
typedef uint64_t group_limit(const char *folder, bool is_version_2);

static uint64_t memory_room(const char *folder, bool is_version_2)
{
    const uint64_t limit = bg_read_system_number(
        folder, is_version_2 ? "memory.max" : "memory.limit_in_bytes", "", UINT64_MAX);
    if (limit == UINT64_MAX)
        return limit;
    /* Usage counts cached files, which the kernel drops when the memory is wanted. */
    uint64_t used = bg_read_system_number(
        folder, is_version_2 ? "memory.current" : "memory.usage_in_bytes", "", 0);
    static const char *const caches[] = {"inactive_file ", "active_file "};
    for (size_t i = 0; i < BG_COUNT_OF(caches); i++) {
        char key[32];
        snprintf(key, sizeof key, "%s%s", is_version_2 ? "" : "total_", caches[i]);
        used -= bg_min(used, bg_read_system_number(folder, "memory.stat", key, 0));
    }
    return limit - bg_min(used, limit);
}

/* A group may run for `quota` microseconds in each `period`. Without a limit, the quota is "max" or
 * "-1". Version 2 has the period after the quota, in the same file. */
static uint64_t processor_quota(const char *folder, bool is_version_2)
{
    const char *name = is_version_2 ? "cpu.max" : "cpu.cfs_quota_us";
    const uint64_t quota = bg_read_system_number(folder, name, "", UINT64_MAX);
    if (quota == UINT64_MAX)
        return quota;
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, quota);
    const uint64_t period = is_version_2
                                ? bg_read_system_number(folder, name, digits, 0)
                                : bg_read_system_number(folder, "cpu.cfs_period_us", "", 0);
    return period ? bg_divide_up(bg_multiply_saturating(quota, WHOLE_PROCESSOR), period)
                  : UINT64_MAX;
}

static uint64_t task_room(const char *folder, bool is_version_2)
{
    (void)is_version_2;
    const uint64_t limit = bg_read_system_number(folder, "pids.max", "", UINT64_MAX);
    if (limit == UINT64_MAX)
        return limit;
    return limit - bg_min(bg_read_system_number(folder, "pids.current", "", 0), limit);
}

/* A limit on any ancestor binds too; a batch scheduler usually sets it on one. `mount` is empty for
 * version 2. */
static uint64_t least_up_to_root(const char *root, const char *mount, char *group,
                                 group_limit *limit)
{
    uint64_t least = UINT64_MAX;
    for (;;) {
        char folder[2 * LONGEST_LINE];
        snprintf(folder, sizeof folder, "%s/%s%s", root, mount, group);
        least = bg_min(least, limit(folder, !*mount));
        char *slash = strrchr(group, '/');
        if (!slash)
            return least;
        *slash = '\0';
    }
}

static bool lists(char *controllers, const char *wanted)
{
    for (const char *name; (name = strsep(&controllers, ","));)
        if (strcmp(name, wanted) == 0)
            return true;
    return false;
}

static uint64_t least_limit(const char *membership, const char *root, const char *controller,
                            group_limit *limit)
{
    FILE *file = fopen(membership, "re");
    if (!file)
        return UINT64_MAX;
    uint64_t least = UINT64_MAX;
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (group && !*controllers)
            least = bg_min(least, least_up_to_root(root, "", group, limit));
        else if (group && lists(controllers, controller))
            least = bg_min(least, least_up_to_root(root, controller, group, limit));
    }
    fclose(file);
    return least;
}

uint64_t bg_cgroup_memory(const char *membership, const char *root)
{
    return least_limit(membership, root, "memory", memory_room);
}

uint64_t bg_cgroup_processors(const char *membership, const char *root)
{
    const uint64_t quota = least_limit(membership, root, "cpu", processor_quota);
    return quota == UINT64_MAX ? quota : bg_max(bg_divide_up(quota, WHOLE_PROCESSOR), 1);
}

double bg_cgroup_quota(const char *membership, const char *root)
{
    const uint64_t quota = least_limit(membership, root, "cpu", processor_quota);
    return quota == UINT64_MAX ? INFINITY : (double)quota / WHOLE_PROCESSOR;
}

uint64_t bg_cgroup_tasks(const char *membership, const char *root)
{
    return least_limit(membership, root, "pids", task_room);
}
