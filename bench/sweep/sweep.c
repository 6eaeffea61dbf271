/* Sweeps, counting only the cell updates that their results needed. */
#include "base/machine.h"
#include "shell.h"
#include "suite.h"

#include <bitgrid/sweep.h>

static bool add_updates(void *sum, const bg_sweep_summary *summary)
{
    *(double *)sum += summary->cell_updates;
    return true;
}

static double measure_sweep(const bench_case *self, double *seconds)
{
    double updates = 0;
    const bg_runtime runtime = case_runtime(self);
    const bg_sweep_options options = {.struct_size = sizeof options,
                                      .sizes = &(bg_size){self->size, self->size},
                                      .size_count = 1,
                                      .densities = &(double){0.37},
                                      .density_count = 1,
                                      .runs = self->count,
                                      .seed = 1,
                                      .limit = 100000,
                                      .on_point = add_updates,
                                      .context = &updates};
    const double start = bg_seconds();
    MUST(bg_sweep(&options, &runtime, &error));
    *seconds = bg_seconds() - start;
    return updates / *seconds / 1e9;
}

static double measure_command(const bench_case *self, double *seconds)
{
    return *seconds = run_shell(text_of("bitgrid sweep --threads 1 --isa %s -q %s >/dev/null",
                                        bg_isa_name(target_isa()), self->text));
}

static void add_command(const char *name, const char *arguments)
{
    add_case((bench_case){name, "s", measure_command, .text = arguments,
                          .against = huge_board_row(), .compared = AS_MULTIPLE,
                          .scale = HUGE_BOARD_GIGACELLS, .ratio_unit = "generations"});
}

void add_sweep_cases(void)
{
    const char *ceiling = ceiling_row(target_isa(), 1);
    add_case((bench_case){"Sweep, 20,000 64x64 tori", "G cells/s", measure_sweep, .size = 64,
                          .count = 20000, .against = ceiling});
    add_case((bench_case){"Sweep, 500,000 16x16 tori", "G cells/s", measure_sweep, .size = 16,
                          .count = 500000, .against = ceiling});
    add_command("Every rule, 32x32, 256 generations",
                "--rules all --size 32 --density 0.5 --runs 1 -g 256");
    add_command("Every state of the 5x5 torus", "--exhaustive --size 5");
}
