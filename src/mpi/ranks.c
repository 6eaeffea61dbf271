#include "mpi/ranks.h"

#include "base/machine.h"
#include "base/runtime.h"
#include "base/threads.h"
#include "cli/core/signals.h"
#include "cli/output/console.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SPINNING_SECONDS 0.002

typedef struct order {
    order_kind kind;
    size_t bytes;
} order;

rank_state ranks;

static struct {
    order_handler *const *handlers;
    bool has_quit;
    uint64_t details[MOST_ORDER_BYTES / sizeof(uint64_t)];
} orders;

void start_ranks(int *argc, char ***argv, order_handler *const *handlers)
{
    int provided;
    MPI_Init_thread(argc, argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &ranks.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks.size);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &ranks.here);
    MPI_Comm_size(ranks.here, &ranks.size_here);
    orders.handlers = handlers;
    ranks.answers = calloc(ranks.rank == LEADER ? (size_t)ranks.size : 1, sizeof *ranks.answers);
    if (!ranks.answers)
        abort_for_lack_of_memory();
}

void end_ranks(void)
{
    free(ranks.answers);
    MPI_Comm_free(&ranks.here);
    MPI_Finalize();
}

void abort_for_lack_of_memory(void)
{
    say_error("out of memory");
    MPI_Abort(MPI_COMM_WORLD, 1);
}

void sleep_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
}

void wait_for(MPI_Request *requests, int count)
{
    const double start = bg_seconds();
    for (int done; MPI_Testall(count, requests, &done, MPI_STATUSES_IGNORE), !done;) {
        if (bg_seconds() - start < SPINNING_SECONDS)
            sched_yield();
        else
            sleep_briefly();
    }
}

void broadcast(void *bytes, size_t count)
{
    MPI_Request request;
    MPI_Ibcast(bytes, (int)count, MPI_BYTE, LEADER, MPI_COMM_WORLD, &request);
    wait_for(&request, 1);
}

void complete_answer(answer *mine, bg_status status)
{
    mine->error.status = status;
    mine->signal = stop_signal();
}

bg_status check_answer(const answer *theirs, int rank, bg_error *error)
{
    if (theirs->signal && !stop_signal())
        raise(theirs->signal);
    const bg_status status = theirs->error.status;
    /* A fault in the input is the same whoever finds it; one of a machine is not. */
    if (rank != LEADER &&
        (status == BG_ERROR_IO || status == BG_ERROR_MEMORY || status == BG_ERROR_UNSUPPORTED))
        return BG_FAIL_BECAUSE(error, status, theirs->error.reason, "rank %d: %.480s", rank,
                               theirs->error.message);
    return bg_error_pass(error, &theirs->error);
}

static void carry_out(order given, const void *details)
{
    answer mine;
    MPI_Request request;
    memset(&mine, 0, sizeof mine);
    order_handler *handle = orders.handlers[given.kind];
    complete_answer(&mine, handle ? handle(details, given.bytes, &mine) : BG_OK);
    MPI_Igather(&mine, sizeof mine, MPI_BYTE, ranks.answers, sizeof mine, MPI_BYTE, LEADER,
                MPI_COMM_WORLD, &request);
    wait_for(&request, 1);
}

bg_status give_order(order_kind kind, const void *details, size_t bytes, bg_error *error)
{
    order given = {kind, bytes};
    broadcast(&given, sizeof given);
    if (bytes > 0)
        broadcast((void *)details, bytes);
    carry_out(given, details);
    for (int rank = 0; rank < ranks.size; rank++)
        BG_TRY(check_answer(&ranks.answers[rank], rank, error));
    return BG_OK;
}

bool follow_orders(void)
{
    order given = {ORDER_QUIT, 0};
    while (!orders.has_quit && given.kind != ORDER_JOB) {
        broadcast(&given, sizeof given);
        if (given.bytes > 0)
            broadcast(orders.details, given.bytes);
        carry_out(given, orders.details);
        orders.has_quit = given.kind == ORDER_QUIT;
    }
    return !orders.has_quit;
}

shared_settings settings_to_share(const bg_runtime *runtime)
{
    ranks.runtime = *runtime;
    const bool is_default = runtime->threads == bg_plan_threads(0, BG_MAX_THREADS);
    return (shared_settings){is_default ? 0 : runtime->threads, runtime->isa, runtime->no_jit};
}

bg_status adopt_settings(shared_settings settings, bg_runtime *runtime, bg_error *error)
{
    BG_TRY(bg_error_pass(error, &ranks.failure));
    bg_runtime wanted = ranks.runtime;
    wanted.threads = settings.threads;
    wanted.isa = settings.isa;
    wanted.no_jit = settings.no_jit;
    BG_TRY(bg_runtime_resolve(runtime, &wanted, error));
    bg_drop_extension(runtime);
    return BG_OK;
}
