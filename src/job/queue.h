/* Deals a job's items to whichever thread or process is free, and puts the results back in order.
 *
 * An item is fresh, being computed, given back, finished and waiting for the ones before it, or
 * delivered. Items that were given back are dealt first, since the delivery is waiting for them.
 * Fresh ones are dealt only within a window beyond the last delivered, which bounds the results
 * that wait. */
#ifndef BG_JOB_QUEUE_H
#define BG_JOB_QUEUE_H

#include "job/schedule.h"
#include "job/threads.h"

#include <pthread.h>

/* Where results go, in order and on the calling thread. A failure of either call stops the work. */
typedef struct bg_receiver {
    void *context;
    bg_merger *take;
    /* Called often while results are still to come. */
    bg_status (*tick)(void *context, bg_error *error);
} bg_receiver;

/* The reports from `at[first]` to before `at[end]`, in the order of their items. */
typedef struct bg_report_list {
    bg_task_report *at;
    size_t first, end, capacity;
} bg_report_list;

typedef struct bg_queue {
    const bg_job *job;
    bg_schedule schedule; /* its `next` is the first item that has not been delivered */
    bg_receiver receiver;
    uint64_t workers; /* the threads of all processes; set it before the first is dealt */
    atomic_uint_fast64_t finished_items;

    pthread_mutex_t lock; /* for the schedule, and for all below */
    uint64_t fresh;       /* the first item that has never been dealt */
    bg_report_list waiting, returned;
    uint64_t failed_at; /* the first item of the earliest task that has failed, or UINT64_MAX */
    bg_error failure;
} bg_queue;

void bg_queue_init(bg_queue *queue, const bg_job *job, bg_schedule schedule, bg_receiver receiver);
void bg_queue_free(bg_queue *queue);

/* Its `attend` delivers what is next in order, and ends the work after the last item. */
bg_dispatcher bg_queue_dispatcher(bg_queue *queue);

/* Once the work has stopped: delivers the results that came in while it did. */
bg_status bg_queue_drain(bg_queue *queue, bg_error *error);

/* The results that are waiting, for a checkpoint; and back, before any item is dealt. Results past
 * the job's end are dropped. Malformed bytes fail `stored`. */
void bg_queue_pack(bg_queue *queue, bg_packer *stored);
void bg_queue_unpack(bg_queue *queue, bg_unpacker *stored);

#endif
