/* The ranks. Rank 0 leads: it runs the command as a lone process would, and whenever that needs the
 * others it gives an order, which every rank carries out and answers. So all failures come together
 * in one place, and no rank can be left waiting for one that has given up. */
#ifndef BG_MPI_RANKS_H
#define BG_MPI_RANKS_H

#include "base/error.h"

#include <bitgrid/cells.h>
#include <bitgrid/runtime.h>

#include <mpi.h>

enum { LEADER = 0, MOST_ORDER_BYTES = 1 << 20 };
enum { TAG_UPWARDS, TAG_DOWNWARDS, TAG_ROWS, TAG_REPORTS, TAG_TASKS };

typedef enum order_kind {
    ORDER_QUIT,
    ORDER_JOB,
    ORDER_CEILING,
    ORDER_PLAN,
    ORDER_CREATE,
    ORDER_DESTROY,
    ORDER_ADD,
    ORDER_FILL,
    ORDER_STEP,
    ORDER_COUNT,
    ORDER_BOUNDS,
    ORDER_DIGEST,
    ORDER_SEND,
    ORDER_MOVE_ROWS,
} order_kind;

/* A rank's part of the checksum of a snapshot's block that it shares with another. */
typedef struct partial_checksum {
    uint64_t block, sum;
} partial_checksum;

typedef struct moved_rows {
    bool lacks_file;          /* and so has moved none */
    partial_checksum sums[2]; /* of its first block and its last */
    size_t sum_count;
} moved_rows;

typedef struct answer {
    bg_error error;
    int signal; /* that has asked this rank to stop, or 0 */
    union {
        uint64_t sum;   /* its part of a population, of a digest or of a job's threads */
        uint64_t depth; /* the most generations that it can take in a pass */
        bg_rect box;
        double ceiling;
        moved_rows moved;
    };
} answer;

/* What a rank does about an order. `details` are a struct that depends on the order's kind. */
typedef bg_status order_handler(const void *details, size_t bytes, answer *mine);

typedef struct rank_state {
    int rank, size;
    MPI_Comm here; /* the ranks on this machine */
    int size_here;
    /* What this rank may use: the leader's is that of the call that it is in. */
    bg_runtime runtime;
    bg_error failure; /* on the others: how their own command ended, once it has */
    answer *answers;  /* on the leader: to the last order, by rank */
} rank_state;

extern rank_state ranks;

/* `handlers` are by order_kind. */
void start_ranks(int *argc, char ***argv, order_handler *const *handlers);
void end_ranks(void);

/* Ends every rank, where the lack cannot be passed on as an answer. */
void abort_for_lack_of_memory(void);

/* For the leader. Fails as the first rank that did. */
bg_status give_order(order_kind kind, const void *details, size_t bytes, bg_error *error);

/* For the others. Carries out orders until it has answered one to start a job, or one to quit, and
 * returns whether it was the first. */
bool follow_orders(void);

/* Fills in the status, and the signal if this rank has had one. */
void complete_answer(answer *mine, bg_status status);

/* On the leader: makes a rank's signal its own, and returns that rank's status. */
bg_status check_answer(const answer *theirs, int rank, bg_error *error);

/* The leader's threads and instruction set, in the form in which they travel. */
typedef struct shared_settings {
    uint32_t threads; /* 0 for each rank's own default */
    bg_isa isa;
    uint64_t no_jit;
} shared_settings;

shared_settings settings_to_share(const bg_runtime *runtime);
bg_status adopt_settings(shared_settings settings, bg_runtime *runtime, bg_error *error);

/* MPI's own waits spin. These sleep after a while, since the leader may be busy for minutes. */
void wait_for(MPI_Request *requests, int count);
void broadcast(void *bytes, size_t count);
void sleep_briefly(void);

#endif
