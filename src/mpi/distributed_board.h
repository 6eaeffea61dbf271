/* A board that is spread over the ranks. There is one at a time. */
#ifndef BG_MPI_DISTRIBUTED_BOARD_H
#define BG_MPI_DISTRIBUTED_BOARD_H

#include "mpi/band.h"
#include "mpi/ranks.h"

/* This rank's rows of it. */
extern band own_band;

/* The dense engine, with a band of the rows on each rank. Only the leader calls it. */
extern const bg_engine_type distributed_engine;
extern const bg_board_methods distributed_methods;

/* Brings rows of one rank, at most a block of them, into the caller's `own_band.block`. Only the
 * leader may ask for another rank's. */
bg_status fetch_rows(int rank, int64_t top, int64_t count, bg_error *error);

order_handler handle_plan, handle_create, handle_destroy, handle_add, handle_fill, handle_step,
    handle_count, handle_bounds, handle_digest, handle_send, handle_ceiling;

#endif
