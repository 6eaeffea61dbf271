/* The caller's runtime with its defaults filled in, and the calls back to the caller. */
#ifndef BG_BASE_RUNTIME_H
#define BG_BASE_RUNTIME_H

#include "base/error.h"

#include <bitgrid/runtime.h>

/* Leaves `threads` and `max_memory` above zero. `given` may be NULL. */
bg_status bg_runtime_resolve(bg_runtime *runtime, const bg_runtime *given, bg_error *error);

/* The same in two steps, between which a default `threads` or `max_memory` is still 0. Finding them
 * means reading a dozen system files, which takes far longer than making and stepping a small
 * board. */
bg_status bg_runtime_read(bg_runtime *runtime, const bg_runtime *given, bg_error *error);
void bg_runtime_complete(bg_runtime *runtime);

/* So little that the default limit is taken to allow it, without asking the system. */
enum { BG_SMALL_BYTES = 1 << 20 };

/* The runtime's `max_memory`; or, if that is still 0, the default as the system now gives it. */
uint64_t bg_memory_limit(const bg_runtime *runtime);

/* How a program that is built with the library's own code takes over its work. bitgrid-mpi is the
 * only one, and passes this in the runtime's reserved field. */
typedef struct bg_extension {
    const struct bg_engine_type *engine;  /* holds every world, if it is not NULL */
    const struct bg_transport *transport; /* carries every job's items, if it is not NULL */
    uint32_t processes_here;              /* how many share this machine's memory */
} bg_extension;

static inline bg_extension bg_extension_of(const bg_runtime *runtime)
{
    return runtime->team ? *(const bg_extension *)runtime->team
                         : (bg_extension){.processes_here = 1};
}

/* For work that is this process's alone. */
static inline void bg_drop_extension(bg_runtime *runtime)
{
    runtime->team = NULL;
}

/* Reports progress; fails with BG_CANCELLED if the caller wants to stop. */
bg_status bg_report(const bg_runtime *runtime, bg_progress progress, bg_error *error);

void bg_warn(const bg_runtime *runtime, const char *format, ...) BG_PRINTF(2);

/* For work that had an equal share of the runtime's memory. If it has outgrown that, adds to the
 * message that `count` of `what` shared the whole, which is the figure that the caller knows. */
void bg_explain_share(const bg_runtime *whole, uint64_t count, const char *what, bg_status status,
                      bg_error *error);

/* Fails with "WHAT needs N of memory, more than the M allowed" if `bytes` is more than the runtime
 * allows. */
bg_status bg_check_memory(const bg_runtime *runtime, uint64_t bytes, const char *what,
                          bg_error *error);

#endif
