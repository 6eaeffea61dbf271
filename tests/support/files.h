/* Whole files. Relative paths are in the test's scratch folder. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include "support/test.h"

/* Both are followed by a zero byte. */
char *read_file(const char *path);
char *read_bytes(const char *path, size_t *count);

/* Both create the folders on the way. */
void write_file(const char *path, const char *text);
void write_bytes(const char *path, const void *bytes, size_t count);

/* Paths under tests/data, and under the top of the repository. */
const char *data_path(const char *name);
const char *source_path(const char *name);

#endif
