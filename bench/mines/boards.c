/* Measuring and playing expert boards. */
#include "base/machine.h"
#include "suite.h"

#include <bitgrid/mines.h>

static bg_boards expert_boards(uint64_t count, bg_start start)
{
    return (bg_boards){sizeof(bg_boards), count,     .width = 30,   .height = 16,
                       .mines = 99,       .seed = 1, .start = start};
}

static bool accept_board(void *context, uint64_t board, const bg_board_measures *measures)
{
    (void)context;
    (void)board;
    return measures->mines > 0;
}

static double measure_statistics(const bench_case *self, double *seconds)
{
    const bg_runtime runtime = case_runtime(self);
    const bg_boards boards = expert_boards(self->count, BG_START_ANY);
    const bg_measure_options options = {sizeof options, self->variant ? accept_board : NULL, NULL,
                                        NULL};
    bg_mines_statistics *statistics;
    const double start = bg_seconds();
    MUST(bg_mines_measure(&boards, &options, &runtime, &statistics, &error));
    *seconds = bg_seconds() - start;
    bg_mines_statistics_free(statistics);
    return (double)self->count / *seconds;
}

static double measure_solver(const bench_case *self, double *seconds)
{
    const bg_runtime runtime = case_runtime(self);
    const bg_boards boards = expert_boards(self->count, BG_START_SAFE);
    const bg_solve_options options = {sizeof options, .strategy = (bg_strategy)self->variant};
    uint64_t games, wins;
    const double start = bg_seconds();
    MUST(bg_mines_solve(&boards, &options, &runtime, &games, &wins, &error));
    *seconds = bg_seconds() - start;
    return (double)games / *seconds;
}

void add_board_cases(void)
{
    add_case((bench_case){"Statistics of expert boards", "boards/s", measure_statistics,
                          .count = 2000000});
    add_case((bench_case){"The same, with a row and islands for each", "boards/s",
                          measure_statistics, .count = 500000, .variant = 1});
    add_case((bench_case){"Expert games, fast", "games/s", measure_solver, .count = 10000,
                          .variant = BG_STRATEGY_FAST});
    add_case((bench_case){"Expert games, strong", "games/s", measure_solver, .count = 2000,
                          .variant = BG_STRATEGY_STRONG});
    add_case((bench_case){"Expert games, best", "games/s", measure_solver, .count = 1000,
                          .variant = BG_STRATEGY_BEST});
}
