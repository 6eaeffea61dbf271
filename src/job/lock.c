#include "job/lock.h"

#include "base/runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The last holder may have removed the file between our opening it and our locking it. */
static bool is_still_there(const bg_lock *lock)
{
    struct stat held, named;
    return fstat(lock->descriptor, &held) == 0 && stat(lock->path, &named) == 0 &&
           held.st_ino == named.st_ino && held.st_dev == named.st_dev;
}

bg_status bg_lock_take(bg_lock *lock, const char *place, const char *name,
                       const bg_runtime *runtime, bg_error *error)
{
    enum { MOST_TRIES = 100 };
    errno = ENAMETOOLONG;
    if (snprintf(lock->path, sizeof lock->path, "%s.lock", place) >= PATH_MAX)
        return BG_FAIL_SYSTEM(error, name, "write it");
    for (int i = 0; i < MOST_TRIES; i++) {
        lock->descriptor = open(lock->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock->descriptor < 0)
            return BG_FAIL_SYSTEM(error, name, "write it");
        const int refusal = flock(lock->descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
        if (refusal != 0 && refusal != EWOULDBLOCK)
            bg_warn(
                runtime,
                "%.200s: this file system has no locks; see that no other job uses the checkpoint",
                name);
        lock->is_held = refusal != EWOULDBLOCK && is_still_there(lock);
        if (lock->is_held)
            return BG_OK;
        close(lock->descriptor);
        /* A process that has just been killed may take a moment to let go. */
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    return BG_FAIL(
        error, BG_ERROR_IO,
        "%.200s: the checkpoint is in use by another process; stop that, or give each job its own",
        name);
}

void bg_lock_release(bg_lock *lock)
{
    struct stat status;
    if (!lock->is_held)
        return;
    if (fstat(lock->descriptor, &status) == 0 && status.st_size == 0) /* or it is not ours */
        unlink(lock->path);
    close(lock->descriptor);
    lock->is_held = false;
}
