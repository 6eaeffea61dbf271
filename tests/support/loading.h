/* Loading and saving patterns, and the failures to expect. */
#ifndef TESTS_SUPPORT_LOADING_H
#define TESTS_SUPPORT_LOADING_H

#include "support/files.h"
#include "support/worlds.h"

/* On a 20x10 torus. */
bg_world *small_world_from(const char *text);

void save_world(bg_world *world, const char *path);
void expect_same_summary(bg_world *world, bg_world *expected);

typedef struct fault {
    const char *text;
    bg_status status;
    uint64_t line;
    const char *cause;
} fault;

/* Loads the file at `path` within 64 MiB. `options` may be NULL, and `text` is not used. */
void expect_file_fault(const char *path, const bg_world_options *options, fault expected);

/* Loads each text in that way, as a file. */
void expect_faults(const fault *faults, size_t count);

#endif
