/* The tile engine as a whole process, beside Golly's QuickLife and lifelib; and --engine auto. */
#include "shell.h"
#include "suite.h"

#include <inttypes.h>
#include <unistd.h>

#define BREEDER "/usr/share/golly/Patterns/Life/Breeders/breeder.lif"

double measure_process(const bench_case *self, double *seconds)
{
    return 1000 * (*seconds = run_shell(self->text));
}

static const char *our_run(const char *arguments)
{
    return text_of("bitgrid run --threads 1 --isa %s %s", bg_isa_name(target_isa()), arguments);
}

static void add_process(const char *name, const char *command, const char *against)
{
    add_case((bench_case){name, "ms", measure_process, .text = command, .against = against,
                          .compared = AS_SPEEDUP});
}

enum { LIFELIB = 1 };

/* Both programs' clocks leave out the loading. */
static double measure_by_own_clock(const bench_case *self, double *seconds)
{
    return 1000 * shell_figure(self->text,
                               self->variant == LIFELIB ? "seconds " : "\"seconds\":", seconds);
}

static void add_work(const char *name, const char *file, uint64_t generations)
{
    const char *golly = text_of("%s: bgolly", name);
    if (has_program("bgolly"))
        add_process(golly,
                    text_of("bgolly -q -q -m %" PRIu64 " -i %" PRIu64 " %s", generations,
                            generations + !generations, file),
                    NULL);
    add_process(name, our_run(text_of("%s -g %" PRIu64 " --engine tiles", file, generations)),
                golly);
    if (!peer_path("lifelib-tiles") || generations == 0)
        return;
    const char *plain = text_of("plain-%" PRIu64 ".rle", generations);
    run_shell(text_of("bitgrid run %s -g 0 -q -o - | grep -v '^#' >%s", file, plain));
    const char *lifelib = text_of("%s, stepping alone: lifelib", name);
    add_case((bench_case){lifelib, "ms", measure_by_own_clock, .variant = LIFELIB,
                          .text = text_of("'%s' %s %" PRIu64 " 2>&1", peer_path("lifelib-tiles"),
                                          plain, generations)});
    add_case((bench_case){
        text_of("%s, stepping alone", name), "ms", measure_by_own_clock,
        .text = our_run(text_of("%s -g %" PRIu64 " --engine tiles --json", plain, generations)),
        .against = lifelib, .compared = AS_SPEEDUP});
}

static void add_choice(const char *generations)
{
    const char *name = text_of("4096² torus, %s generations", generations);
    const char *dense = text_of("%s: dense", name);
    const char *run = our_run(text_of("--size 4096 --density 0.37 -g %s", generations));
    add_process(dense, text_of("%s --engine dense", run), NULL);
    add_process(text_of("%s: auto", name), run, dense);
}

void add_tile_cases(void)
{
    run_shell("bitgrid run --fill 2048 --density 0.37 -g 0 -o 2048.rle");
    run_shell("bitgrid run --fill 1024 --density 0.37 -g 0 -o 1024.rle");
    add_work("2048² soup, 1,000 generations", "2048.rle", 1000);
    add_work("1024² soup, 50,000 generations", "1024.rle", 50000);
    if (access(BREEDER, R_OK) == 0)
        add_work("Breeder, 10,000 generations", BREEDER, 10000);
    add_work("Loading the 2048² soup", "2048.rle", 0);
    add_choice("100000");
    add_choice("8000");
    add_choice("1000");
}
