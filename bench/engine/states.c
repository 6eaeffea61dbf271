/* Generations beside Life, and Larger than Life beside Golly. */
#include "base/machine.h"
#include "shell.h"
#include "suite.h"

#include <bitgrid/world.h>

#include <inttypes.h>

#define RATE "G cells/s"

enum { DENSE_SIDE = 8192, RANGE_SIDE = 2048, GOLLY_GENERATIONS = 20 };

static double measure_long_range(const bench_case *self, double *seconds)
{
    const bg_runtime runtime = case_runtime(self);
    const bg_world_options options = {sizeof options, self->text, .width = RANGE_SIDE,
                                      .height = RANGE_SIDE};
    const bg_random_fill fill = {.struct_size = sizeof fill, .density = 0.5, .seed = 1};
    bg_world *world;
    MUST(bg_world_create_random(&fill, &options, &runtime, &world, &error));
    const double start = bg_seconds();
    MUST(bg_world_step(world, self->count, &error));
    *seconds = bg_seconds() - start;
    bg_world_free(world);
    return (double)RANGE_SIDE * RANGE_SIDE * (double)self->count / *seconds / 1e9;
}

/* Loading is timed apart and taken off. */
static double measure_golly(const bench_case *self, double *seconds)
{
    const char *golly = "bgolly -q -q -a 'Larger than Life'";
    run_shell(text_of("bitgrid run --size %d --density 0.5 --rule %s -g 0 -o range.rle", RANGE_SIDE,
                      self->text));
    *seconds = run_shell(text_of("%s -m %" PRIu64 " range.rle", golly, self->count)) -
               run_shell(text_of("%s -m 0 range.rle", golly));
    return (double)RANGE_SIDE * RANGE_SIDE * (double)self->count / *seconds / 1e9;
}

static void add_generations(bg_isa isa)
{
    static const char *const rules[] = {"Life", "Brian's Brain", "Star Wars", "Fireworks"};
    const char *life = NULL;
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        const char *name = text_of("%s, dense 8192², %s", rules[i], bg_isa_name(isa));
        add_case((bench_case){name, RATE, measure_stepping, .isa = isa, .size = DENSE_SIDE,
                              .count = 256, .text = rules[i], .against = life});
        life = life ? life : name;
    }
}

/* With B0 and no survival in a crowd, every cell of the board is stepped in every generation. */
static void add_long_range(bg_isa isa, const char *golly)
{
    static const struct {
        const char *name, *rule;
    } others[] = {{"Range 50, square", "R50,C0,M1,S0..5100,B0..5100,NM"},
                  {"Range 500, square", "R500,C0,M1,S0..501000,B0..501000,NM"},
                  {"Range 50, diamond", "R50,C0,M1,S0..2550,B0..2550,NN"},
                  {"Range 5, circle", "R5,C0,M1,S0..48,B0..48,NC"},
                  {"Range 50, circle", "R50,C0,M1,S0..4000,B0..4000,NC"}};
    const char *bosco = text_of("Bosco's rule, 2048², %s", bg_isa_name(isa));
    add_case((bench_case){bosco, RATE, measure_long_range, .isa = isa, .count = GOLLY_GENERATIONS,
                          .text = "Bosco", .against = golly, .compared = AS_SPEEDUP});
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        add_case((bench_case){text_of("%s, 2048², %s", others[i].name, bg_isa_name(isa)), RATE,
                              measure_long_range, .isa = isa, .count = GOLLY_GENERATIONS,
                              .text = others[i].rule, .against = bosco});
}

void add_state_cases(void)
{
    const char *golly = "Bosco's rule, 2048², bgolly";
    if (has_program("bgolly"))
        add_case(
            (bench_case){golly, RATE, measure_golly, .count = GOLLY_GENERATIONS, .text = "Bosco"});
    add_generations(target_isa());
    add_long_range(target_isa(), golly);
    if (target_isa() != BG_ISA_AVX512 && bg_isa_available(BG_ISA_AVX512)) {
        add_generations(BG_ISA_AVX512);
        add_long_range(BG_ISA_AVX512, golly);
    }
}
