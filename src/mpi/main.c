/* bitgrid-mpi: the commands of bitgrid, with a board or a job spread over the ranks. Any other
 * command runs on the leader alone. */
#include "base/runtime.h"
#include "cli/core/program.h"
#include "cli/core/runtime_options.h"
#include "cli/core/signals.h"
#include "cli/output/console.h"
#include "cli/output/destinations.h"
#include "mpi/distributed_board.h"
#include "mpi/processors.h"
#include "mpi/snapshot_rows.h"
#include "mpi/standard_input.h"
#include "mpi/transport.h"

#include <stdio.h>

static order_handler *const handlers[] = {
    [ORDER_JOB] = handle_job,
    [ORDER_CEILING] = handle_ceiling,
    [ORDER_PLAN] = handle_plan,
    [ORDER_CREATE] = handle_create,
    [ORDER_DESTROY] = handle_destroy,
    [ORDER_ADD] = handle_add,
    [ORDER_FILL] = handle_fill,
    [ORDER_STEP] = handle_step,
    [ORDER_COUNT] = handle_count,
    [ORDER_BOUNDS] = handle_bounds,
    [ORDER_DIGEST] = handle_digest,
    [ORDER_SEND] = handle_send,
    [ORDER_MOVE_ROWS] = handle_move_rows,
};

static bg_transport transport = {.lead = lead_job, .follow = follow_job};
static bg_extension extension = {.engine = &distributed_engine, .transport = &transport};

/* For a job, every rank reads the command's inputs and makes the job for itself. */
static bg_status run_with_ranks(arguments *given, bg_error *error)
{
    const spreading spreads = given->command->spreads;
    if (spreads != NOT_SPREAD) {
        given->extension = &extension;
        given->other_ranks = (uint32_t)ranks.size - 1;
        given->follows = !transport.leads;
        warn_of_binding(given);
    }
    if (spreads == SPREADS_ITEMS)
        BG_TRY(share_standard_input(given, error));
    if (transport.leads || spreads == SPREADS_ITEMS)
        return given->command->run(given, error);
    return read_general_options(given, &ranks.runtime, error);
}

int main(int argc, char **argv)
{
    bg_error error = {0};
    int exit_status = 0; /* The leader's stands for all. */
    take_over_binding(argv);
    catch_signals();
    allow_binary_output();
    start_ranks(&argc, &argv, handlers);
    share_processors();
    extension.processes_here = (uint32_t)ranks.size_here;
    transport.leads = ranks.rank == LEADER;
    if (!transport.leads && freopen("/dev/null", "w", stdout))
        mute_console();
    error.status = dispatch(argc, (const char **)argv, run_with_ranks, &error);
    if (transport.leads) {
        exit_status = conclude(error.status, &error);
        give_order(ORDER_QUIT, NULL, 0, NULL);
    } else {
        ranks.failure = error;
        follow_without_job();
    }
    end_ranks();
    return exit_status;
}
