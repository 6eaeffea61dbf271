/* The caller's runtime with its defaults filled in, and the calls back to the caller. */
#ifndef BG_BASE_RUNTIME_H
#define BG_BASE_RUNTIME_H

#include "base/error.h"

#include <bitgrid/runtime.h>

/* Leaves `threads` and `max_memory` above zero. `given` may be NULL. */
bg_status bg_runtime_resolve(bg_runtime *runtime, const bg_runtime *given, bg_error *error);

/* Reports progress; fails with BG_CANCELLED if the caller wants to stop. */
bg_status bg_report(const bg_runtime *runtime, bg_progress progress, bg_error *error);

void bg_warn(const bg_runtime *runtime, const char *format, ...) BG_PRINTF(2);

/* Fails with "WHAT needs N, but only M is allowed" if `bytes` is more than the runtime allows. */
bg_status bg_check_memory(const bg_runtime *runtime, uint64_t bytes, const char *what,
                          bg_error *error);

#endif
