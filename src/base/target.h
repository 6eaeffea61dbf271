/* A file that appears whole or not at all: it is written beside its place, synced and renamed.
 * Standard output ("-"), devices and pipes cannot be replaced, and are written directly. */
#ifndef BG_BASE_TARGET_H
#define BG_BASE_TARGET_H

#include "base/error.h"

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct bg_target {
    const char *name; /* for messages */
    int descriptor;
    char place[PATH_MAX];
    char temporary[PATH_MAX]; /* empty if written directly */
} bg_target;

/* Borrows `path`. End the target with bg_target_commit or bg_target_abandon. */
bg_status bg_target_open(bg_target *target, const char *path, bg_error *error);
bg_status bg_target_write(bg_target *target, const void *bytes, size_t count, bg_error *error);

/* Closes the target whether it succeeds or not. */
bg_status bg_target_commit(bg_target *target, bg_error *error);
void bg_target_abandon(bg_target *target);

/* Fails if `path` could not be written, and leaves no trace. */
bg_status bg_target_check(const char *path, bg_error *error);

bool bg_is_standard_output(const char *path);

/* Whether writing to one would spoil what was written to the other. */
bool bg_same_target(const char *one, const char *other);

#endif
