/* Compiled rules, beside Life and Golly's QuickLife. The time to compile a rule is part of each
 * rate. */
#include "base/machine.h"
#include "base/philox.h"
#include "kernel/stepper.h"
#include "rule/letters.h"
#include "shell.h"
#include "suite.h"

enum { SIDE = 8192, RANDOM_RULES = 20 };

static uint32_t random_bits(uint32_t rule, uint32_t draw)
{
    return bg_philox(1, (bg_philox_block){{rule, draw}}).x[0];
}

static const char *random_counts(uint32_t number)
{
    const bg_rule rule = bg_rule_from_counts(random_bits(number, 0));
    return text_of("%s", bg_rule_format(&rule).text);
}

/* Each shape of one to seven neighbours is in it or not, by the toss of a coin. */
static const char *random_hensel(uint32_t number)
{
    bg_table table = {0};
    uint32_t draw = 1;
    for (unsigned half = 0; half < 2; half++)
        for (unsigned count = 1; count < 8; count++)
            for (unsigned letter = 0; bg_letters_for(BG_MOORE, count)[letter]; letter++)
                if (random_bits(number, draw++) % 2)
                    bg_add_shape(&table, BG_MOORE, count, letter, half);
    const bg_rule rule = bg_rule_from_table(&table, BG_MOORE, BG_ISOTROPIC);
    return text_of("%s", bg_rule_format(&rule).text);
}

static double measure_compiling(const bench_case *self, double *seconds)
{
    static bg_stepper stepper;
    const bg_runtime runtime = case_runtime(self);
    const bg_kernel *kernel;
    bg_rule rule;
    MUST(bg_kernel_find(runtime.isa, &kernel, &error));
    MUST(bg_rule_parse(self->text, &rule, &error));
    const double start = bg_seconds();
    bg_stepper_init(&stepper, &rule, BG_ROWS, kernel, &runtime);
    bg_stepper_prepare(&stepper, self->count);
    *seconds = bg_seconds() - start;
    bg_stepper_free(&stepper);
    return 1000 * *seconds;
}

/* Loading is timed apart and taken off. */
static double measure_golly(const bench_case *self, double *seconds)
{
    run_shell(text_of("bitgrid run --size %d --density 0.37 --rule %s -g 0 -o rule.rle", SIDE,
                      self->text));
    *seconds = run_shell("bgolly -q -q -M 8000 -m 32 -i 32 rule.rle") -
               run_shell("bgolly -q -q -M 8000 -m 0 rule.rle");
    return 32.0 * SIDE * SIDE / *seconds / 1e9;
}

static const char *add_rate(const char *work, bg_isa isa, const char *rule, uint64_t generations,
                            const char *against)
{
    const char *name = text_of("%s, 8192², %s", work, bg_isa_name(isa));
    add_case((bench_case){name, "G cells/s", measure_stepping, .isa = isa, .size = SIDE,
                          .count = generations, .text = rule, .against = against});
    return name;
}

static void add_compiling(const char *effort, bg_isa isa, const char *rule, uint64_t vectors)
{
    add_case((bench_case){
        text_of("Compiling the slowest of those rules%s, %s", effort, bg_isa_name(isa)), "ms",
        measure_compiling, .isa = isa, .count = vectors, .text = rule});
}

static void add_dense(bg_isa isa)
{
    static const char *const popular[] = {"B3/S2-i34q", "B2-a/S12", "B2n3/S23-q"};
    const char *life = add_rate("Life", isa, NULL, 256, NULL);
    for (size_t i = 0; i < BG_COUNT_OF(popular); i++) {
        const char *ours = add_rate(popular[i], isa, popular[i], 256, life);
        if (isa == target_isa() && has_program("bgolly"))
            add_case((bench_case){text_of("%s, 8192², bgolly", popular[i]), "G cells/s",
                                  measure_golly, .text = popular[i], .against = ours});
    }
    for (uint32_t i = 0; i < RANDOM_RULES; i++)
        add_rate("Slowest of 20 random B/S rules", isa, random_counts(i), 256, life);
    for (uint32_t i = 0; i < RANDOM_RULES; i++)
        add_rate("Slowest of 20 random Hensel rules", isa, random_hensel(i), 64, life);
    for (uint32_t i = 0; i < 2 * RANDOM_RULES; i++) {
        const char *rule = (i % 2 ? random_hensel : random_counts)(i / 2);
        add_compiling("", isa, rule, UINT64_MAX);
        add_compiling(" for a short job", isa, rule, 1 << 20);
    }
}

static void add_plane(void)
{
    const char *name = "B3/S2-i34q, 2048² soup, 1,000 generations",
               *golly = text_of("%s: bgolly", name);
    run_shell("bitgrid run --fill 2048 --density 0.37 --rule B3/S2-i34q -g 0 -o tlife.rle");
    if (has_program("bgolly"))
        add_case((bench_case){golly, "ms", measure_process,
                              .text = "bgolly -q -q -m 1000 -i 1000 tlife.rle"});
    add_case((bench_case){name, "ms", measure_process,
                          .text = text_of("bitgrid run --threads 1 --isa %s tlife.rle -g 1000",
                                          bg_isa_name(target_isa())),
                          .against = golly, .compared = AS_SPEEDUP});
}

void add_rule_cases(void)
{
    add_dense(target_isa());
    if (target_isa() != BG_ISA_AVX512 && bg_isa_available(BG_ISA_AVX512))
        add_dense(BG_ISA_AVX512);
    add_plane();
}
