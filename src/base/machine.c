#include "base/machine.h"

#include "base/cgroup.h"
#include "base/numbers.h"
#include "base/text.h"

#include <ctype.h>
#include <dirent.h>
#include <pthread.h>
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

uint64_t bg_read_system_number(const char *folder, const char *name, const char *key,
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

static uint64_t resource_room(int resource, const char *usage_key)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    return room_left(limit.rlim_cur,
                     1024 * bg_read_system_number("/proc/self", "status", usage_key, 0));
}

uint64_t bg_available_memory(void)
{
    const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t room =
        1024 * bg_read_system_number("/proc", "meminfo", "MemAvailable", installed / 1024);
    room = bg_min(room, bg_cgroup_memory(BG_OWN_CGROUPS, BG_CGROUP_ROOT));
    room = bg_min(room, resource_room(RLIMIT_AS, "VmSize"));
    return bg_min(room, resource_room(RLIMIT_DATA, "VmData"));
}

/* The fourth field of this file is "RUNNING/ALL". */
static uint64_t tasks_of_all_users(void)
{
    char line[128];
    const bool is_read = bg_read_system_field("/proc/loadavg", "", line, sizeof line);
    const char *at = is_read ? strchr(line, '/') : NULL;
    uint64_t count;
    return at && (at++, bg_scan_unsigned(&at, &count)) ? count : UINT64_MAX;
}

static uint64_t tasks_of_this_user(void)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return 0;
    uint64_t count = 0;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        char status[sizeof entry->d_name + sizeof "/status"];
        snprintf(status, sizeof status, "%s/status", entry->d_name);
        if (isdigit((unsigned char)*status) &&
            bg_read_system_number("/proc", status, "Uid", UINT64_MAX) == getuid())
            count += bg_read_system_number("/proc", status, "Threads", 1);
    }
    closedir(processes);
    return count;
}

uint64_t bg_available_tasks(uint64_t wanted)
{
    const uint64_t room = bg_min(wanted, bg_cgroup_tasks(BG_OWN_CGROUPS, BG_CGROUP_ROOT));
    struct rlimit limit;
    /* Counting the user's own takes milliseconds, so it is done only if the limit may be near. */
    if (getrlimit(RLIMIT_NPROC, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ||
        room_left(limit.rlim_cur, tasks_of_all_users()) >= room)
        return room;
    return bg_min(room, room_left(limit.rlim_cur, tasks_of_this_user()));
}

uint64_t bg_read_cache_bytes(const char *folder, int level)
{
    for (int index = 0;; index++) {
        char cache[LONGEST_PATH], path[LONGEST_PATH + sizeof "/type"], type[16];
        snprintf(cache, sizeof cache, "%s/index%d", folder, index);
        snprintf(path, sizeof path, "%s/type", cache);
        if (!bg_read_system_field(path, "", type, sizeof type))
            return 0;
        if (strcmp(type, "Instruction") != 0 &&
            bg_read_system_number(cache, "level", "", 0) == (uint64_t)level)
            return 1024 * bg_read_system_number(cache, "size", "", 0); /* such as "512K" */
    }
}

static uint64_t cache_sizes[BG_CACHE_LEVELS];

/* sysconf would not do: on AMD processors it can give the sum of all the third-level caches in the
 * socket, of which a core has the use of one. */
static void read_cache_sizes(void)
{
    for (int level = 1; level <= BG_CACHE_LEVELS; level++)
        cache_sizes[level - 1] = bg_read_cache_bytes("/sys/devices/system/cpu/cpu0/cache", level);
}

/* Every dense board asks, and making a small one takes less time than reading a file. */
uint64_t bg_cache_bytes(int level)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_cache_sizes);
    return cache_sizes[level - 1];
}

double bg_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
