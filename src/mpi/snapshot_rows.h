/* The rows of a snapshot, written or read by all the ranks at once. */
#ifndef BG_MPI_SNAPSHOT_ROWS_H
#define BG_MPI_SNAPSHOT_ROWS_H

#include "engine/board.h"
#include "formats/format.h"
#include "mpi/ranks.h"

/* The distributed board's `move_rows`. */
bg_status move_snapshot_rows(bg_board *board, const bg_stored_rows *rows, bg_error *error);

order_handler handle_move_rows;

#endif
