/* The leader's part in a job: a dispatcher that serves the other ranks from the queue too. */
#include "base/machine.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "mpi/transport.h"

#include <stdlib.h>
#include <string.h>

/* What the leader keeps for one follower. Each has its own inbox, so that a long message from one
 * does not hold up the others. */
typedef struct contact {
    int rank;
    unsigned char *inbox;
    size_t length, capacity; /* the length is 0 until a message is on its way */
    assignment outbox;
    MPI_Request receive, send;
    uint64_t wanted; /* tasks that it has asked for, and not been sent */
    bool has_ended;
} contact;

typedef struct leader {
    const bg_job *job;
    bg_dispatcher queue;
    contact *contacts, *end;
    double next_poll;
} leader;

static bool has_arrived(contact *other)
{
    int is_there;
    if (other->length == 0) {
        MPI_Message message;
        MPI_Status status;
        int length;
        MPI_Improbe(other->rank, TAG_REPORTS, MPI_COMM_WORLD, &is_there, &message, &status);
        if (!is_there)
            return false;
        MPI_Get_count(&status, MPI_BYTE, &length);
        other->length = (size_t)length;
        if (!BG_RESERVE(other->inbox, other->capacity, other->length))
            abort_for_lack_of_memory(); /* MPI cannot turn down a message that it has matched. */
        MPI_Imrecv(other->inbox, length, MPI_BYTE, &message, &other->receive);
    }
    MPI_Test(&other->receive, &is_there, MPI_STATUS_IGNORE);
    return is_there;
}

static void pass_on_report(const leader *self, int rank, bg_task_event event, bg_unpacker *message)
{
    answer theirs = {0};
    bg_error failure;
    bg_task_report news = unpack_report(event, message, &theirs.error);
    check_answer(&theirs, rank, &failure); /* It names the rank, where that helps. */
    news.failure = &failure;
    self->queue.report(self->queue.context, &news);
}

/* Fails if the rank has ended with a failure. */
static bg_status read_message(const leader *self, contact *other, bg_error *error)
{
    bg_unpacker message = {other->inbox, other->inbox + other->length, false};
    other->length = 0;
    while (bg_bytes_left(&message) > 0) {
        const uint64_t entry = bg_unpack_number(&message);
        if (entry == ENTRY_END) {
            answer theirs;
            memcpy(&theirs, message.at, sizeof theirs);
            other->has_ended = true;
            return check_answer(&theirs, other->rank, error);
        }
        if (entry == ENTRY_REQUEST)
            other->wanted += bg_unpack_number(&message);
        else
            pass_on_report(self, other->rank, (bg_task_event)entry, &message);
    }
    return BG_OK;
}

static void send_outbox(contact *other)
{
    MPI_Isend(&other->outbox, sizeof other->outbox, MPI_BYTE, other->rank, TAG_TASKS,
              MPI_COMM_WORLD, &other->send);
}

static void assign_tasks(const leader *self, contact *other)
{
    assignment *out = &other->outbox;
    int is_sent;
    MPI_Test(&other->send, &is_sent, MPI_STATUS_IGNORE);
    if (!is_sent)
        return;
    const uint64_t most = bg_min(other->wanted, BG_COUNT_OF(out->tasks));
    for (out->count = 0;
         out->count < most && self->queue.take(self->queue.context, &out->tasks[out->count]);)
        out->count++;
    out->hint = self->job->hint ? *self->job->hint : 0;
    other->wanted -= out->count;
    if (out->count > 0)
        send_outbox(other);
}

static bg_status attend(void *context, uint64_t wanted, bool *is_over, bg_error *error)
{
    leader *self = context;
    if (bg_seconds() >= self->next_poll) {
        for (contact *other = self->contacts; other < self->end; other++) {
            while (has_arrived(other))
                BG_TRY(read_message(self, other, error));
            assign_tasks(self, other);
        }
        self->next_poll = bg_seconds() + POLLING_SECONDS;
    }
    return self->queue.attend(self->queue.context, wanted, is_over, error);
}

static bool take(void *context, bg_items *items)
{
    const leader *self = context;
    return self->queue.take(self->queue.context, items);
}

static void report(void *context, bg_task_report *news)
{
    const leader *self = context;
    self->queue.report(self->queue.context, news);
}

/* What they finish while they stop still reaches the queue. */
static void stop_followers(const leader *self)
{
    for (contact *other = self->contacts; other < self->end; other++) {
        wait_for(&other->send, 1);
        other->outbox.count = 0;
        send_outbox(other);
    }
    for (contact *other = self->contacts; other < self->end; other++) {
        while (!other->has_ended) {
            if (has_arrived(other))
                read_message(self, other, NULL);
            else
                sleep_briefly();
        }
        wait_for(&other->send, 1);
        free(other->inbox);
    }
}

bg_status lead_job(bg_queue *queue, uint32_t threads, const bg_runtime *runtime, bg_error *error)
{
    job_order order = {.items = bg_count_items(queue->job, &queue->schedule)};
    BG_TRY(fingerprint_job(queue->job, &order.fingerprint, error));
    contact *contacts = calloc((size_t)ranks.size, sizeof *contacts);
    if (!contacts)
        return BG_FAIL_MEMORY(error);
    leader self = {queue->job, bg_queue_dispatcher(queue), contacts,
                   .end = contacts + ranks.size - 1};
    bg_status status = give_order(ORDER_JOB, &order, sizeof order, error);
    broadcast(&(bool){status == BG_OK}, sizeof(bool));
    for (int rank = 1; rank < ranks.size; rank++) {
        contacts[rank - 1] = (contact){rank, .send = MPI_REQUEST_NULL};
        queue->workers += ranks.answers[rank].sum;
    }
    if (status == BG_OK) {
        status = bg_run_threads(queue->job, &(bg_dispatcher){&self, take, report, attend}, threads,
                                runtime, error);
        stop_followers(&self);
    }
    free(contacts);
    return status;
}
