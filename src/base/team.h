/* The processes of bitgrid-mpi, as the library sees them. Only that program supplies this table.
 *
 * The leader runs as a lone process would, and its calls here set the others to work. */
#ifndef BG_BASE_TEAM_H
#define BG_BASE_TEAM_H

#include <bitgrid/runtime.h>

struct bg_board;
struct bg_job;
struct bg_schedule;
struct bg_setup;
struct bg_stored_rows;
struct bg_taker;

typedef struct bg_team {
    uint32_t size;
    uint32_t size_here; /* those that share this machine's memory */
    bool leads;

    /* A dense board, of which each process holds a band. The first fails as the second would. */
    bg_status (*check_board)(const struct bg_setup *setup, const bg_runtime *runtime,
                             bg_error *error);
    bg_status (*create_board)(const struct bg_setup *setup, const bg_runtime *runtime,
                              struct bg_board **board, bg_error *error);

    /* Has each process write or read its own band of a snapshot. */
    bg_status (*move_rows)(struct bg_board *board, const struct bg_stored_rows *rows,
                           bg_error *error);

    /* The leader calls the first in place of bg_run_threads. The others make the same job, and call
     * the second. */
    bg_status (*lead_job)(const struct bg_job *job, const struct bg_schedule *schedule,
                          const struct bg_taker *taker, const bg_runtime *runtime, bg_error *error);
    bg_status (*follow_job)(const struct bg_job *job, const bg_runtime *runtime, bg_error *error);

    /* The sum over all the processes. */
    bg_status (*measure_ceiling)(const bg_runtime *runtime, double seconds, double *ceiling,
                                 bg_error *error);
} bg_team;

static inline bool bg_follows(const bg_runtime *runtime)
{
    return runtime->team && !runtime->team->leads;
}

#endif
