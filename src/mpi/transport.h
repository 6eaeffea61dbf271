/* A job's tasks, dealt to the ranks as they become free.
 *
 * A follower asks the leader for as many tasks as its threads can use, and passes their reports
 * back. The leader takes the tasks from the job's queue, and gives it the reports, as if those
 * threads were its own. Each side talks only on its calling thread, between bits of that thread's
 * own work. */
#ifndef BG_MPI_TRANSPORT_H
#define BG_MPI_TRANSPORT_H

#include "job/transport.h"
#include "mpi/ranks.h"

/* For the bg_transport. */
bg_status lead_job(bg_queue *queue, uint32_t threads, const bg_runtime *runtime, bg_error *error);
bg_status follow_job(const bg_job *job, const bg_runtime *runtime, bg_error *error);

/* For a rank whose command has ended: answers any job with its failure, until it is told to quit.
 */
void follow_without_job(void);

order_handler handle_job;

typedef struct job_order {
    uint64_t fingerprint;
    uint64_t items; /* that are left to do */
} job_order;

/* Differs between ranks that have read different inputs. */
bg_status fingerprint_job(const bg_job *job, uint64_t *fingerprint, bg_error *error);

/* A message from the leader. One with no tasks says to stop, and is the last. */
typedef struct assignment {
    uint64_t hint; /* the job's */
    uint64_t count;
    bg_items tasks[32];
} assignment;

/* A message to the leader is a list of entries. Each starts with a bg_task_event, or with one of
 * these: a request for a number of tasks, or the rank's `answer`, which ends its last message. */
enum { ENTRY_REQUEST = 16, ENTRY_END };

void pack_report(const bg_task_report *report, bg_packer *message);

/* Reads what follows the event. A failure is copied to `failure`. */
bg_task_report unpack_report(bg_task_event event, bg_unpacker *message, bg_error *failure);

/* Asking MPI for news costs more than some jobs' items do. */
#define POLLING_SECONDS 0.0002

#endif
