/* What checkpoints and ranks cost. */
#include "base/machine.h"
#include "shell.h"
#include "suite.h"

#include <bitgrid/files.h>

#include <inttypes.h>

#define MPIRUN "mpirun --allow-run-as-root --oversubscribe --quiet -n 2 "
#define RATE "G cells/s"
#define CHECKPOINT_SECONDS 60

enum { THREADS, RANKS };

static const char *arguments_of(const bench_case *self)
{
    return text_of("run --size %s --density 0.37 -g %" PRIu64 " --threads %u --isa %s --json",
                   self->text, self->count, self->threads, bg_isa_name(target_isa()));
}

static double measure_rate(const bench_case *self, double *seconds)
{
    const char *program = self->variant == RANKS ? MPIRUN "bitgrid-mpi" : "bitgrid";
    return shell_figure(text_of("%s %s", program, arguments_of(self)),
                        "\"cell_updates_per_second\":", seconds) /
           1e9;
}

/* Of the larger process. */
static double measure_memory(const bench_case *self, double *seconds)
{
    const bool spread = self->variant == RANKS;
    return shell_figure(text_of("rm -f peaks; %s/usr/bin/time -a -o peaks -f %%M bitgrid%s %s && "
                                "echo peak $(sort -n peaks | tail -1)",
                                spread ? MPIRUN : "", spread ? "-mpi" : "", arguments_of(self)),
                        "peak ", seconds) /
           1024;
}

/* A checkpoint is this snapshot, synced and renamed over the last. */
static double measure_save(const bench_case *self, double *seconds)
{
    const bg_runtime runtime = case_runtime(self);
    const bg_world_options board = {
        .struct_size = sizeof board, .width = self->size, .height = self->size};
    const bg_random_fill fill = {.struct_size = sizeof fill, .density = 0.37, .seed = 1};
    bg_world *world;
    MUST(bg_world_create_random(&fill, &board, &runtime, &world, &error));
    const double start = bg_seconds();
    MUST(bg_world_save(world, scratch_path("checkpoint.bgs"), NULL, &error));
    *seconds = bg_seconds() - start;
    bg_world_free(world);
    return 100 * *seconds / CHECKPOINT_SECONDS;
}

/* `ranks` has all but the name. */
static void add_pair(const char *work, bench_case ranks)
{
    bench_case threads = {
        text_of("%s, 2 threads", work), ranks.unit,         ranks.measure,     .threads = 2,
        .count = ranks.count,           .text = ranks.text, .variant = THREADS};
    ranks.name = text_of("%s, 2 ranks", work);
    ranks.threads = 1;
    ranks.variant = RANKS;
    ranks.against = threads.name;
    add_case(threads);
    add_case(ranks);
}

void add_long_run_cases(void)
{
    add_case((bench_case){"A checkpoint of 65536²", "% of the minute between two", measure_save,
                          .size = 65536});
    if (!has_program("bitgrid-mpi"))
        return;
    add_pair("Life 32768²",
             (bench_case){.unit = RATE, .measure = measure_rate, .count = 512, .text = "32768"});
    add_pair(
        "Life 1,000,000x4096",
        (bench_case){.unit = RATE, .measure = measure_rate, .count = 96, .text = "1000000x4096"});
    add_pair(
        "Life 1,000,000x256",
        (bench_case){.unit = RATE, .measure = measure_rate, .count = 1024, .text = "1000000x256"});
    add_pair("Peak memory of a process, 32768²", (bench_case){.unit = "MiB",
                                                              .measure = measure_memory,
                                                              .count = 32,
                                                              .text = "32768",
                                                              .compared = AS_SPEEDUP,
                                                              .ratio_unit = "times"});
}
