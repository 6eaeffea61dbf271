#include "base/target.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* Writes the folder of `path`, then `name`. `out` must not be `path`. */
static bool name_beside(char out[PATH_MAX], const char *path, const char *name)
{
    const int folder = name[0] == '/' ? 0 : folder_length(path);
    errno = ENAMETOOLONG;
    return snprintf(out, PATH_MAX, "%.*s%s", folder, path, name) < PATH_MAX;
}

/* A symbolic link must stay a link, so find the file it leads to, which need not exist yet. */
static bool follow_links(char place[PATH_MAX], const char *path)
{
    enum { MOST_LINKS = 40 };
    if (!name_beside(place, "", path))
        return false;
    for (int i = 0; i < MOST_LINKS; i++) {
        char link[PATH_MAX], next[PATH_MAX];
        const ssize_t length = readlink(place, link, sizeof link - 1);
        if (length < 0)
            return errno == EINVAL || (errno == ENOENT && place[0] != '\0');
        link[length] = '\0';
        if (!name_beside(next, place, link))
            return false;
        memcpy(place, next, sizeof next);
    }
    errno = ELOOP;
    return false;
}

static int create_temporary(bg_target *target)
{
    for (unsigned attempt = 0;; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".bitgrid-%ld-%u.tmp", (long)getpid(), attempt);
        if (!name_beside(target->temporary, target->place, name))
            return -1;
        const int descriptor =
            open(target->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

bool bg_is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static int open_descriptor(bg_target *target, const char *path)
{
    if (bg_is_standard_output(path))
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (strcmp(path, "/dev/stderr") == 0)
        return fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    if ((exists && access(path, W_OK) != 0) || !follow_links(target->place, path))
        return -1;
    const int descriptor = create_temporary(target);
    if (descriptor >= 0 && exists)
        fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

bg_status bg_target_open(bg_target *target, const char *path, bg_error *error)
{
    target->name = bg_is_standard_output(path) ? "standard output" : path;
    target->temporary[0] = '\0';
    target->descriptor = open_descriptor(target, path);
    return target->descriptor < 0 ? BG_FAIL_SYSTEM(error, target->name, "write it") : BG_OK;
}

bg_status bg_target_write(bg_target *target, const void *bytes, size_t count, bg_error *error)
{
    for (size_t done = 0; done < count;) {
        const ssize_t written = write(target->descriptor, (const char *)bytes + done, count - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return BG_FAIL_SYSTEM(error, target->name, "write it");
    }
    return BG_OK;
}

void bg_target_abandon(bg_target *target)
{
    if (target->descriptor >= 0)
        close(target->descriptor);
    if (target->temporary[0])
        unlink(target->temporary);
}

/* Makes the rename survive a power cut. Some file systems cannot, which loses nothing written. */
static void sync_folder(const char *place)
{
    char folder[PATH_MAX];
    const int descriptor =
        name_beside(folder, place, ".") ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static bool close_and_rename(bg_target *target)
{
    const bool replaces = target->temporary[0] != '\0';
    if (replaces && fsync(target->descriptor) != 0 && errno != EINVAL)
        return false;
    const int closed = close(target->descriptor);
    target->descriptor = -1;
    if (closed != 0 || (replaces && rename(target->temporary, target->place) != 0))
        return false;
    if (replaces)
        sync_folder(target->place);
    return true;
}

bg_status bg_target_commit(bg_target *target, bg_error *error)
{
    if (close_and_rename(target))
        return BG_OK;
    const bg_status status = BG_FAIL_SYSTEM(error, target->name, "write it");
    bg_target_abandon(target);
    return status;
}

bg_status bg_target_check(const char *path, bg_error *error)
{
    /* Opening and closing a named pipe would tell its reader that the data had ended. */
    struct stat status;
    if (!bg_is_standard_output(path) && stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return access(path, W_OK) == 0 ? BG_OK : BG_FAIL_SYSTEM(error, path, "write it");
    bg_target target;
    BG_TRY(bg_target_open(&target, path, error));
    bg_target_abandon(&target);
    return BG_OK;
}

/* A file that does not exist yet is known by its folder and its name. */
static bool identify(const char *path, struct stat *folder, char place[PATH_MAX])
{
    char parent[PATH_MAX];
    return follow_links(place, path) && name_beside(parent, place, ".") &&
           stat(parent, folder) == 0;
}

bool bg_same_target(const char *one, const char *other)
{
    if (bg_is_standard_output(one) || bg_is_standard_output(other))
        return bg_is_standard_output(one) && bg_is_standard_output(other);
    struct stat folders[2];
    char places[2][PATH_MAX];
    if (stat(one, &folders[0]) == 0 && S_ISCHR(folders[0].st_mode)) /* such as /dev/null */
        return false;
    return identify(one, &folders[0], places[0]) && identify(other, &folders[1], places[1]) &&
           folders[0].st_dev == folders[1].st_dev && folders[0].st_ino == folders[1].st_ino &&
           strcmp(places[0] + folder_length(places[0]), places[1] + folder_length(places[1])) == 0;
}
