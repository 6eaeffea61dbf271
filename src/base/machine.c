#include "base/machine.h"

#include "base/numbers.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_PATH = 1024 };

bool bg_read_system_field(const char *path, const char *key, char *value, size_t capacity)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char line[LONGEST_PATH];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = strncmp(line, key, strlen(key)) == 0;
    fclose(file);
    if (found) {
        line[strcspn(line, "\n")] = '\0';
        const char *rest = line + strlen(key);
        snprintf(value, capacity, "%s", rest + strspn(rest, " \t:"));
    }
    return found;
}

static uint64_t read_number(const char *folder, const char *name, const char *key,
                            uint64_t otherwise)
{
    char path[2 * LONGEST_PATH + 64], text[64];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    const char *at = text;
    uint64_t value;
    const bool found = bg_read_system_field(path, key, text, sizeof text);
    return found && bg_scan_unsigned(&at, &value) ? value : otherwise;
}

static uint64_t room_left(uint64_t limit, uint64_t used)
{
    return limit == UINT64_MAX ? limit : limit - bg_min(used, limit);
}

typedef struct cgroup_version {
    const char *marker, *mount, *limit, *usage, *statistics_prefix;
} cgroup_version;

static uint64_t group_room(const char *folder, const cgroup_version *version)
{
    const uint64_t limit = read_number(folder, version->limit, "", UINT64_MAX);
    if (limit == UINT64_MAX)
        return limit;
    /* Usage counts cached files, which the kernel drops when the memory is wanted. */
    uint64_t used = read_number(folder, version->usage, "", 0);
    static const char *const caches[] = {"inactive_file ", "active_file "};
    for (size_t i = 0; i < BG_COUNT_OF(caches); i++) {
        char key[32];
        snprintf(key, sizeof key, "%s%s", version->statistics_prefix, caches[i]);
        used -= bg_min(used, read_number(folder, "memory.stat", key, 0));
    }
    return room_left(limit, used);
}

/* A limit on any ancestor binds too; a batch scheduler usually sets it on one. */
static uint64_t room_up_to_root(const char *root, char *group, const cgroup_version *version)
{
    uint64_t room = UINT64_MAX;
    for (;;) {
        char folder[2 * LONGEST_PATH];
        snprintf(folder, sizeof folder, "%s%s%s", root, version->mount, group);
        room = bg_min(room, group_room(folder, version));
        char *slash = strrchr(group, '/');
        if (!slash)
            return room;
        *slash = '\0';
    }
}

uint64_t bg_cgroup_memory(const char *membership, const char *root)
{
    static const cgroup_version versions[] = {
        {"0::", "", "memory.max", "memory.current", ""},
        {":memory:", "/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"},
    };
    FILE *file = fopen(membership, "re");
    if (!file)
        return UINT64_MAX;
    uint64_t room = UINT64_MAX;
    for (char line[LONGEST_PATH]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        for (size_t i = 0; i < BG_COUNT_OF(versions); i++) {
            char *marker = strstr(line, versions[i].marker);
            if (marker)
                room = bg_min(
                    room, room_up_to_root(root, marker + strlen(versions[i].marker), &versions[i]));
        }
    }
    fclose(file);
    return room;
}

static uint64_t resource_room(int resource, const char *usage_key)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    return room_left(limit.rlim_cur, 1024 * read_number("/proc/self", "status", usage_key, 0));
}

uint64_t bg_available_memory(void)
{
    const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t room = 1024 * read_number("/proc", "meminfo", "MemAvailable", installed / 1024);
    room = bg_min(room, bg_cgroup_memory("/proc/self/cgroup", "/sys/fs/cgroup"));
    room = bg_min(room, resource_room(RLIMIT_AS, "VmSize"));
    return bg_min(room, resource_room(RLIMIT_DATA, "VmData"));
}

uint64_t bg_cache_bytes(int level)
{
#ifdef _SC_LEVEL1_DCACHE_SIZE
    static const int names[] = {_SC_LEVEL1_DCACHE_SIZE, _SC_LEVEL2_CACHE_SIZE,
                                _SC_LEVEL3_CACHE_SIZE};
    const long bytes = sysconf(names[level - 1]);
    return bytes > 0 ? (uint64_t)bytes : 0;
#else
    (void)level;
    return 0;
#endif
}

double bg_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
