/* Runs numbered items on all threads, and merges their results in order.
 *
 * An item depends only on the job and its number. Items go in chunks of a fixed size, and the
 * result of a chunk is portable bytes: so it makes no difference which thread computed it, or
 * whether it was stored or sent on the way to the merge. */
#ifndef BG_JOB_JOB_H
#define BG_JOB_JOB_H

#include "base/bytes.h"
#include "base/error.h"

#include <bitgrid/runtime.h>

typedef struct bg_items {
    uint64_t first, count;
} bg_items;

typedef struct bg_job {
    const char *task, *unit; /* for progress */
    uint64_t total, chunk_items;
    uint64_t worker_bytes; /* about what each thread needs; fewer run if memory is short */
    void *context;

    /* A thread's own state. It may keep `runtime`, whose progress callback says whether to go on,
     * and should ask that, through bg_report, a few times a second. */
    bg_status (*make_worker)(const void *context, const bg_runtime *runtime, void **worker,
                             bg_error *error);
    void (*free_worker)(void *worker);
    bg_status (*work)(void *worker, bg_items items, bg_packer *result, bg_error *error);

    /* Called in the order of the items, on the calling thread. */
    bg_status (*merge)(void *context, bg_items items, bg_unpacker *result, bg_error *error);
} bg_job;

/* `runtime` has been resolved. However this ends, the items that have been merged are the first
 * ones. Of several failures, that of the earliest chunk is the one reported. */
bg_status bg_job_run(const bg_job *job, const bg_runtime *runtime, bg_error *error);

#endif
