/* Writing what Python has encoded as the library writes its own files: whole, or not at all. */
#ifndef BG_PYTHON_GLUE_FILES_H
#define BG_PYTHON_GLUE_FILES_H

#include <bitgrid/api.h>
#include <bitgrid/error.h>

#include <stddef.h>

BG_API bg_status bg_python_write_file(const char *path, const char *bytes, size_t count,
                                      bg_error *error);

#endif
