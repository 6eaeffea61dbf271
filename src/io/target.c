#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for O_TMPFILE */
#include "io/target.h"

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

bool bg_follow_links(char place[PATH_MAX], const char *path)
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

/* Chooses the temporary file's name: a fixed one under a lock, and otherwise another for each
 * attempt. */
static bool name_temporary(bg_target *target, unsigned attempt)
{
    char name[64];
    snprintf(name, sizeof name, ".bitgrid-%ld-%u.tmp", (long)getpid(), attempt);
    errno = ENAMETOOLONG;
    return target->is_locked
               ? snprintf(target->temporary, PATH_MAX, "%s.bitgrid-tmp", target->place) < PATH_MAX
               : name_beside(target->temporary, target->place, name);
}

/* Gives a temporary name to the open file `nameless`, or creates a file with such a name if that is
 * -1. Returns the file's descriptor, or -1. */
static int claim_temporary(bg_target *target, int nameless)
{
    char handle[32];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", nameless);
    for (unsigned attempt = 0; name_temporary(target, attempt); attempt++) {
        if (nameless >= 0 &&
            linkat(AT_FDCWD, handle, AT_FDCWD, target->temporary, AT_SYMLINK_FOLLOW) == 0)
            return nameless;
        const int descriptor =
            nameless >= 0 ? -1
                          : open(target->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0)
            return descriptor;
        if (errno != EEXIST || (target->is_locked && unlink(target->temporary) != 0))
            break;
    }
    target->temporary[0] = '\0';
    return -1;
}

/* Where the system allows it, the file has no name at first, so that a killed process leaves
 * nothing behind. */
static int create_temporary(bg_target *target)
{
    target->replaces = true;
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    if (!target->is_locked && access("/proc/self/fd", X_OK) == 0 &&
        name_beside(folder, target->place, ".")) {
        const int descriptor = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
        if (descriptor >= 0)
            return descriptor;
    }
#endif
    return claim_temporary(target, -1);
}

const char *bg_target_draft(bg_target *target)
{
    const bool is_named = target->temporary[0] ||
                          (target->replaces && claim_temporary(target, target->descriptor) >= 0);
    return is_named ? target->temporary : NULL;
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
    if ((exists && access(path, W_OK) != 0) || !bg_follow_links(target->place, path))
        return -1;
    const int descriptor = create_temporary(target);
    if (descriptor >= 0 && exists)
        fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

bg_status bg_target_open(bg_target *target, const char *path, bool is_locked, bg_error *error)
{
    target->name = bg_is_standard_output(path) ? "standard output" : path;
    target->temporary[0] = '\0';
    target->replaces = false;
    target->is_locked = is_locked;
    target->descriptor = open_descriptor(target, path);
    return target->descriptor < 0 ? BG_FAIL_SYSTEM(error, target->name, "write it") : BG_OK;
}

bg_status bg_target_extend(bg_target *target, const char *path, uint64_t length, bg_error *error)
{
    *target = (bg_target){path, open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
                          .replaces = false};
    if (target->descriptor >= 0 && ftruncate(target->descriptor, (off_t)length) == 0)
        return BG_OK;
    const bg_status status = BG_FAIL_SYSTEM(error, path, "write it");
    bg_target_abandon(target);
    return status;
}

bg_status bg_target_sync(bg_target *target, bg_error *error)
{
    if (fsync(target->descriptor) != 0 && errno != EINVAL)
        return BG_FAIL_SYSTEM(error, target->name, "write it");
    return BG_OK;
}

bg_status bg_target_rewind(bg_target *target, uint64_t length, bg_error *error)
{
    if (ftruncate(target->descriptor, (off_t)length) != 0 ||
        lseek(target->descriptor, 0, SEEK_SET) != 0)
        return BG_FAIL_SYSTEM(error, target->name, "write it");
    return BG_OK;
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
    const bool replaces = target->replaces;
    if (replaces && (bg_target_sync(target, NULL) != BG_OK || !bg_target_draft(target)))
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
    BG_TRY(bg_target_open(&target, path, false, error));
    bg_target_abandon(&target);
    return BG_OK;
}

/* A file that does not exist yet is known by its folder and its name. */
static bool locate(const char *path, struct stat *folder, char place[PATH_MAX])
{
    char parent[PATH_MAX];
    return bg_follow_links(place, path) && name_beside(parent, place, ".") &&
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
    return locate(one, &folders[0], places[0]) && locate(other, &folders[1], places[1]) &&
           folders[0].st_dev == folders[1].st_dev && folders[0].st_ino == folders[1].st_ino &&
           strcmp(places[0] + folder_length(places[0]), places[1] + folder_length(places[1])) == 0;
}
