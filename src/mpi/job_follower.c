/* A follower's part in a job: a dispatcher whose tasks come from the leader. */
#include "base/machine.h"
#include "base/memory.h"
#include "base/runtime.h"
#include "mpi/transport.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct follower {
    const bg_job *job;
    const bg_runtime *runtime;

    pthread_mutex_t lock; /* for the tasks and the outbox */
    bg_items *tasks;      /* that no thread has taken yet, the oldest first */
    size_t task_count, task_capacity;
    bg_packer outbox;

    uint64_t requested; /* tasks that have been asked for, and have not come */
    bg_packer sending;
    assignment inbox;
    MPI_Request send, receive;
    bool is_told_to_stop;
    double next_poll;
} follower;

/* What this rank has to offer when the order for a job comes. */
static struct {
    const bg_job *job;
    const bg_runtime *runtime;
    uint32_t threads;
} offer;

bg_status handle_job(const void *details, size_t bytes, answer *mine)
{
    (void)bytes;
    const job_order *order = details;
    uint64_t fingerprint = ~order->fingerprint;
    if (ranks.rank == LEADER)
        return BG_OK;
    BG_TRY(offer.job ? fingerprint_job(offer.job, &fingerprint, &mine->error)
                     : bg_error_pass(&mine->error, &ranks.failure));
    if (!offer.job || fingerprint != order->fingerprint)
        return BG_FAIL(
            &mine->error, BG_ERROR_INPUT,
            "rank %d has a different job than rank 0; all need the same arguments and input files",
            ranks.rank);
    BG_TRY(bg_count_workers(offer.job, order->items, offer.runtime, &offer.threads, &mine->error));
    mine->sum = offer.threads;
    return BG_OK;
}

static bool take(void *context, bg_items *items)
{
    follower *self = context;
    pthread_mutex_lock(&self->lock);
    const bool has_one = self->task_count > 0;
    if (has_one) {
        *items = self->tasks[0];
        memmove(self->tasks, self->tasks + 1, --self->task_count * sizeof *self->tasks);
    }
    pthread_mutex_unlock(&self->lock);
    return has_one;
}

static void report(void *context, bg_task_report *news)
{
    follower *self = context;
    pthread_mutex_lock(&self->lock);
    pack_report(news, &self->outbox);
    pthread_mutex_unlock(&self->lock);
    bg_packer_free(&news->result);
}

static void listen_to_leader(follower *self)
{
    MPI_Irecv(&self->inbox, sizeof self->inbox, MPI_BYTE, LEADER, TAG_TASKS, MPI_COMM_WORLD,
              &self->receive);
}

/* Takes in the assignments that have come. Returns false if there is no memory for them. */
static bool receive_tasks(follower *self)
{
    const assignment *news = &self->inbox;
    for (int has_come; !self->is_told_to_stop &&
                       (MPI_Test(&self->receive, &has_come, MPI_STATUS_IGNORE), has_come);) {
        if ((self->is_told_to_stop = news->count == 0))
            break;
        const bool fits =
            BG_RESERVE(self->tasks, self->task_capacity, self->task_count + news->count);
        for (size_t i = 0; fits && i < news->count; i++)
            self->tasks[self->task_count++] = news->tasks[i];
        self->requested -= news->count;
        if (self->job->hint)
            *self->job->hint = news->hint;
        listen_to_leader(self);
        if (!fits)
            return false;
    }
    return true;
}

static void request_tasks(follower *self, uint64_t wanted)
{
    const uint64_t coming = self->task_count + self->requested;
    if (wanted > coming) {
        bg_pack_number(&self->outbox, ENTRY_REQUEST);
        bg_pack_number(&self->outbox, wanted - coming);
        self->requested += wanted - coming;
    }
}

/* Sends the outbox, unless the last message is still on its way. Returns false if the outbox has
 * outgrown the memory or a message. */
static bool send_outbox(follower *self)
{
    if (self->outbox.failed || self->outbox.length > INT_MAX)
        return false;
    int is_sent;
    MPI_Test(&self->send, &is_sent, MPI_STATUS_IGNORE);
    if (is_sent && self->outbox.length > 0) {
        const bg_packer spare = self->sending;
        self->sending = self->outbox;
        self->outbox = spare;
        self->outbox.length = 0;
        MPI_Isend(self->sending.bytes, (int)self->sending.length, MPI_BYTE, LEADER, TAG_REPORTS,
                  MPI_COMM_WORLD, &self->send);
    }
    return true;
}

static bg_status attend(void *context, uint64_t wanted, bool *is_over, bg_error *error)
{
    follower *self = context;
    if (bg_seconds() < self->next_poll)
        return BG_OK;
    self->next_poll = bg_seconds() + POLLING_SECONDS;
    pthread_mutex_lock(&self->lock);
    bool has_memory = receive_tasks(self);
    request_tasks(self, wanted);
    has_memory &= send_outbox(self);
    pthread_mutex_unlock(&self->lock);
    *is_over = self->is_told_to_stop;
    if (!has_memory)
        return BG_FAIL_MEMORY(error);
    return bg_report(self->runtime, (bg_progress){self->job->task, self->job->unit, 0, 0}, error);
}

/* Sends the last reports and the answer, and reads on until the leader has said to stop. */
static void sign_off(follower *self, const answer *mine)
{
    wait_for(&self->send, 1);
    send_outbox(self);
    wait_for(&self->send, 1);
    unsigned char last[1 + sizeof *mine] = {ENTRY_END};
    memcpy(last + 1, mine, sizeof *mine);
    MPI_Isend(last, sizeof last, MPI_BYTE, LEADER, TAG_REPORTS, MPI_COMM_WORLD, &self->send);
    wait_for(&self->send, 1);
    for (; !self->is_told_to_stop; sleep_briefly())
        receive_tasks(self);
}

/* Another rank may have refused the job, so this first waits to hear whether it starts. */
static void take_part(void)
{
    bool starts;
    broadcast(&starts, sizeof starts);
    if (!starts || !offer.job)
        return;
    follower self = {offer.job, offer.runtime, PTHREAD_MUTEX_INITIALIZER, .send = MPI_REQUEST_NULL};
    answer mine = {0};
    listen_to_leader(&self);
    complete_answer(&mine, bg_run_threads(offer.job, &(bg_dispatcher){&self, take, report, attend},
                                          offer.threads, offer.runtime, &mine.error));
    sign_off(&self, &mine);
    free(self.tasks);
    bg_packer_free(&self.outbox);
    bg_packer_free(&self.sending);
}

bg_status follow_job(const bg_job *job, const bg_runtime *runtime, bg_error *error)
{
    offer.job = job;
    offer.runtime = runtime;
    if (follow_orders())
        take_part();
    offer.job = NULL;
    return BG_FAIL(error, BG_SUSPENDED, "the results are with the leader");
}

void follow_without_job(void)
{
    while (follow_orders())
        take_part();
}
