/* Keeps two jobs from sharing a checkpoint. The system drops the lock when a process dies. */
#ifndef BG_JOB_LOCK_H
#define BG_JOB_LOCK_H

#include <bitgrid/runtime.h>

#include <limits.h>

/* Starts as all zeros. */
typedef struct bg_lock {
    bool is_held;
    int descriptor;
    char path[PATH_MAX];
} bg_lock;

/* Locks PLACE.lock, since each save replaces the checkpoint itself. `name` is for messages. */
bg_status bg_lock_take(bg_lock *lock, const char *place, const char *name,
                       const bg_runtime *runtime, bg_error *error);
void bg_lock_release(bg_lock *lock);

#endif
