#include "kernel/stepper.h"

/* The vectors that repay each step up. Quick code takes some tenths of a millisecond to make. It is
 * several times as fast as the interpreter, and twice as fast as the polynomial. The thorough
 * search takes some milliseconds, and gains a tenth or so. */
enum { CODE_BEATS_INTERPRETER = 1 << 13, CODE_BEATS_POLYNOMIAL = 1 << 17, SEARCH_PAYS = 1 << 23 };

static void init(bg_stepper *stepper, bg_method method, const bg_kernel *kernel)
{
    const bool has_ternary = kernel->isa == BG_ISA_AVX512;
    /* Field by field, since the program is large and is not needed yet. */
    stepper->kernel = kernel;
    stepper->method = method;
    stepper->lane_terms = NULL;
    stepper->assembler = NULL;
    stepper->work = 0;
    stepper->next_improvement = UINT64_MAX;
    stepper->operations =
        method == BG_BY_LIFE_CIRCUIT ? (has_ternary ? 9 : 17) : (has_ternary ? 27 : 50);
    stepper->function = (bg_function){0};
    stepper->program.count = 0;
}

static const bg_assembler *find_assembler(const bg_kernel *kernel, const bg_runtime *runtime)
{
    return runtime->no_jit || !bg_isa_available(kernel->isa) ? NULL
                                                             : bg_find_assembler(kernel->isa);
}

void bg_stepper_init(bg_stepper *stepper, const bg_rule *rule, bg_layout layout,
                     const bg_kernel *kernel, const bg_runtime *runtime)
{
    const bool only_counts =
        bg_family_of(rule) == BG_TOTALISTIC && bg_neighbourhood_of(rule) == BG_MOORE;
    init(stepper,
         bg_is_life(rule) ? BG_BY_LIFE_CIRCUIT
         : only_counts    ? BG_BY_POLYNOMIAL
                          : BG_BY_INTERPRETER,
         kernel);
    stepper->rule = layout == BG_WINDOWS ? bg_orient_rule(rule, BG_SWAP_AXES) : *rule;
    stepper->layout = layout;
    stepper->assembler = find_assembler(kernel, runtime);
    if (stepper->method == BG_BY_INTERPRETER)
        stepper->next_improvement = 0;
    else if (stepper->method == BG_BY_POLYNOMIAL && stepper->assembler)
        stepper->next_improvement = CODE_BEATS_POLYNOMIAL;
}

void bg_stepper_init_by_lane(bg_stepper *stepper, uint64_t *terms, const bg_kernel *kernel)
{
    init(stepper, BG_BY_POLYNOMIAL, kernel);
    stepper->lane_terms = terms;
}

void bg_stepper_free(bg_stepper *stepper)
{
    bg_free_function(&stepper->function);
}

void bg_stepper_pair_init(bg_stepper_pair *pair, const bg_rule *rule, const bg_kernel *kernel,
                          const bg_runtime *runtime)
{
    bg_rule rules[2];
    bg_rule_on_background(rule, rules);
    pair->alternates = bg_background_alternates(rule);
    for (size_t i = 0; i < 2; i++)
        bg_stepper_init(&pair->by_parity[i], &rules[i], BG_WINDOWS, kernel, runtime);
}

void bg_stepper_pair_free(bg_stepper_pair *pair)
{
    bg_stepper_free(&pair->by_parity[0]);
    bg_stepper_free(&pair->by_parity[1]);
}

void bg_stepper_set_lanes(bg_stepper *stepper, const bg_batch_shape *shape, bg_batch_place place,
                          const bg_rule *rule)
{
    if (stepper->lane_terms)
        stepper->kernel->set_batch_rule(shape, place, bg_rule_counts(rule), stepper->lane_terms);
}

/* If this fails, the stepper stays as it was, and does not try again. */
static void generate_code(bg_stepper *stepper, bg_effort effort)
{
    bg_circuit circuit;
    bg_packer code = {0};
    unsigned operations;
    bg_compile_rule(&stepper->rule, stepper->assembler->has_ternary, effort, &circuit);
    if (bg_assemble(&stepper->rule, &circuit, stepper->layout, stepper->assembler, &code,
                    &operations) &&
        bg_load_function(&code, &stepper->function)) {
        stepper->method = BG_BY_GENERATED_CODE;
        stepper->operations = operations;
    } else {
        stepper->assembler = NULL;
    }
    bg_packer_free(&code);
}

static void make_program(bg_stepper *stepper, bg_effort effort)
{
    bg_circuit circuit;
    bg_compile_rule(&stepper->rule, false, effort, &circuit);
    bg_make_program(&circuit, &stepper->program);
    stepper->operations = (unsigned)stepper->program.count;
}

void bg_stepper_improve(bg_stepper *stepper)
{
    const bg_effort effort = stepper->work >= SEARCH_PAYS ? BG_THOROUGH : BG_QUICK;
    const bool wants_code = stepper->assembler && stepper->work >= CODE_BEATS_INTERPRETER;
    if (wants_code)
        generate_code(stepper, effort);
    if (stepper->method == BG_BY_INTERPRETER)
        make_program(stepper, effort);
    stepper->next_improvement = effort == BG_THOROUGH               ? UINT64_MAX
                                : stepper->assembler && !wants_code ? CODE_BEATS_INTERPRETER
                                                                    : SEARCH_PAYS;
}

bg_status bg_kernel_for_rule(const bg_rule *rule, uint64_t width, const bg_runtime *runtime,
                             const bg_kernel **kernel, bg_error *error)
{
    enum { NARROWEST_WITH_CODE = 128 };
    const bool gains = !bg_is_life(rule) && !runtime->no_jit;
    return bg_kernel_for_width(runtime->isa, gains ? bg_max(width, NARROWEST_WITH_CODE) : width,
                               kernel, error);
}
