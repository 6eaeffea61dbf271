/* The dense engine, beside the ceiling, a byte-per-cell baseline and its peers. */
#include "base/machine.h"
#include "base/numbers.h"
#include "base/philox.h"
#include "shell.h"
#include "suite.h"

#include <bitgrid/world.h>

#include <inttypes.h>
#include <stdlib.h>

#define RATE "G cells/s"

enum { HUGE_SIDE = 65536 };

static bg_world *make_soup(const bench_case *self)
{
    const bg_runtime runtime = case_runtime(self);
    const bg_world_options options = {
        sizeof options,          self->text,      self->size,      self->size,
        (bg_edges)self->variant, BG_ENGINE_DENSE, self->randomness};
    const bg_random_fill fill = {.struct_size = sizeof fill, .density = 0.37, .seed = 1};
    bg_world *world;
    MUST(bg_world_create_random(&fill, &options, &runtime, &world, &error));
    return world;
}

double measure_stepping(const bench_case *self, double *seconds)
{
    const uint64_t cells = self->size * self->size;
    const uint64_t generations =
        self->count ? self->count : bg_max((UINT64_C(1) << 35) / cells, 32);
    bg_world *world = make_soup(self);
    const double start = bg_seconds();
    MUST(bg_world_step(world, generations, &error));
    *seconds = bg_seconds() - start;
    bg_world_free(world);
    return (double)(cells * generations) / *seconds / 1e9;
}

static double measure_all_but_stepping(const bench_case *self, double *seconds)
{
    const double start = bg_seconds();
    bg_world *world = make_soup(self);
    bg_world_summary summary = {.struct_size = sizeof summary};
    bg_world_summarize(world, &summary);
    bg_world_free(world);
    return *seconds = bg_seconds() - start;
}

/* With the default runtime, as a program that makes many would. */
static double measure_small_worlds(const bench_case *self, double *seconds)
{
    const bg_world_options options = {sizeof options, .width = self->size, .height = self->size};
    const double start = bg_seconds();
    for (uint64_t i = 0; i < self->count; i++) {
        bg_world *world;
        MUST(bg_world_create(&options, NULL, &world, &error));
        bg_world_free(world);
    }
    *seconds = bg_seconds() - start;
    return *seconds / (double)self->count * 1e6;
}

static double measure_peak_memory(const bench_case *self, double *seconds)
{
    const char *command = text_of("env time -f 'peak %%M' bitgrid run --size %" PRIu64
                                  " --density 0.37 -g 32 --engine dense",
                                  self->size);
    return shell_figure(command, "peak ", seconds) * 1024 * 8 / (double)(self->size * self->size);
}

/* What a careful programmer writes first: a byte to a cell, a dead border, and a loop that the
 * compiler vectorises. */
static void step_bytes(const uint8_t *restrict from, uint8_t *restrict to, size_t side)
{
    for (size_t y = 1; y + 1 < side; y++) {
        const uint8_t *up = from + (y - 1) * side, *row = up + side, *down = row + side;
        for (size_t x = 1; x + 1 < side; x++) {
            const uint8_t around = up[x - 1] + up[x] + up[x + 1] + row[x - 1] + row[x + 1] +
                                   down[x - 1] + down[x] + down[x + 1];
            to[y * side + x] = (around | row[x]) == 3;
        }
    }
}

static double measure_bytes(const bench_case *self, double *seconds)
{
    const size_t side = self->size + 2, generations = (1U << 30) / self->size / self->size;
    uint8_t *boards = calloc(2 * side, side);
    if (!boards)
        give_up("out of memory");
    for (uint32_t y = 1; y + 1 < side; y++)
        for (uint32_t x = 1; x + 1 < side; x++)
            boards[y * side + x] = bg_philox(1, (bg_philox_block){{x, y}}).x[0] % 100 < 37;
    const double start = bg_seconds();
    for (size_t g = 0; g < generations; g++)
        step_bytes(boards + g % 2 * side * side, boards + (g + 1) % 2 * side * side, side);
    *seconds = bg_seconds() - start;
    __asm__ volatile("" : : "r"(boards) : "memory"); /* The result counts as used. */
    free(boards);
    return (double)(self->size * self->size * generations) / *seconds / 1e9;
}

/* Its own clock leaves out its fill. */
static double measure_lifealg(const bench_case *self, double *seconds)
{
    const uint64_t generations = bg_max((UINT64_C(1) << 33) / self->size / self->size, 200);
    const char *command =
        text_of("'%s' -r -w %" PRIu64 " -h %" PRIu64 " -m %" PRIu64 " -i %" PRIu64 " avx22",
                peer_path("lifealg"), self->size, self->size, generations, generations);
    return shell_figure(command, "cgps ", seconds) / 1e9;
}

/* Loading is timed apart and taken off. */
static double measure_golly(const bench_case *self, double *seconds)
{
    run_shell(
        text_of("bitgrid run --size %" PRIu64 " --density 0.37 -g 0 -o torus.rle", self->size));
    *seconds = run_shell("bgolly -q -q -m 100 -i 100 torus.rle") -
               run_shell("bgolly -q -q -m 0 torus.rle");
    return (double)(self->size * self->size * 100) / *seconds / 1e9;
}

static void add_stepping(const char *name, bench_case stepping)
{
    const bg_runtime runtime = case_runtime(&stepping);
    stepping.name = name;
    stepping.unit = RATE;
    stepping.measure = measure_stepping;
    if (!stepping.against)
        stepping.against = ceiling_row(runtime.isa, runtime.threads);
    add_case(stepping);
}

const char *huge_board_row(void)
{
    const char *name = "Life 65536²";
    if (!has_row(name))
        add_stepping(name, (bench_case){.size = HUGE_SIDE});
    return name;
}

static const uint64_t sides[] = {256, 512, 1024, 2048, 4096, 8192, 16384};

static void add_sizes(void)
{
    for (size_t i = 0; i < BG_COUNT_OF(sides); i++)
        add_stepping(text_of("Life %" PRIu64 "²", sides[i]), (bench_case){.size = sides[i]});
    add_stepping("Life 1000²", (bench_case){.size = 1000});
    huge_board_row();
    add_stepping("Life 16384², dead edges", (bench_case){.size = 16384, .variant = BG_EDGES_DEAD});
    add_stepping("Life 65536², dead edges",
                 (bench_case){.size = HUGE_SIDE, .variant = BG_EDGES_DEAD});
    add_stepping("Life 16001²", (bench_case){.size = 16001, .against = "Life 16384²"});
    add_stepping("Life 16384², 2 threads", (bench_case){.size = 16384, .threads = 2});
}

static void add_rules(void)
{
    static const char *const popular[] = {"HighLife", "Day & Night", "Seeds"};
    for (size_t i = 0; i < BG_COUNT_OF(popular); i++)
        add_stepping(text_of("%s 16384²", popular[i]),
                     (bench_case){.size = 16384, .text = popular[i]});
}

static void add_overheads(void)
{
    add_case((bench_case){"Fill, count and digest, 65536²", "s", measure_all_but_stepping,
                          .size = HUGE_SIDE, .against = huge_board_row(), .compared = AS_MULTIPLE,
                          .scale = HUGE_BOARD_GIGACELLS, .ratio_unit = "generations"});
    add_case((bench_case){"Making and freeing a 32² world", "µs", measure_small_worlds, .size = 32,
                          .count = 10000});
    add_case(
        (bench_case){"Peak memory, 65536²", "bits a cell", measure_peak_memory, .size = HUGE_SIDE});
}

static void add_other_isas(void)
{
    for (bg_isa isa = BG_ISA_SCALAR; bg_isa_name(isa); isa++)
        if (bg_isa_available(isa) && isa != target_isa())
            add_stepping(text_of("Life 16384², %s", bg_isa_name(isa)),
                         (bench_case){.size = 16384, .isa = isa});
}

static void add_peer(const char *name, double (*measure)(const bench_case *, double *),
                     uint64_t side)
{
    add_case((bench_case){text_of("%s, %" PRIu64 "²", name, side), RATE, measure, .size = side,
                          .against = text_of("Life %" PRIu64 "²", side)});
}

/* The slow ones are spared the largest boards, and bgolly's start would drown the smallest. */
static void add_peers(void)
{
    for (size_t i = 0; i < BG_COUNT_OF(sides); i++) {
        if (peer_path("lifealg"))
            add_peer("lifealg avx22", measure_lifealg, sides[i]);
        if (sides[i] <= 8192)
            add_peer("A byte to a cell", measure_bytes, sides[i]);
        if (has_program("bgolly") && sides[i] >= 1024 && sides[i] <= 4096)
            add_peer("bgolly QuickLife", measure_golly, sides[i]);
    }
}

void add_dense_cases(void)
{
    add_sizes();
    add_rules();
    add_overheads();
    add_other_isas();
    add_peers();
}
