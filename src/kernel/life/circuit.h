/* The circuits that are compiled with the kernels, and the call of those that are not. Each bit of
 * a vector is a separate cell, so one logic instruction does the same step for hundreds of cells.
 *
 * A cell's 3x3 block is three lines of three cells. The live cells in each line are first counted,
 * into two bits, and three cells use that count. Then two neighbouring cells, which have two of
 * their lines in common, are decided together. Nothing here knows whether a line is a row or a
 * column. */
#ifndef BG_KERNEL_LIFE_CIRCUIT_H
#define BG_KERNEL_LIFE_CIRCUIT_H

#include "kernel/vector/adders.h"
#include "kernel/vector/entries.h"

enum { TERMS = BG_RULE_TERMS, FACTORS = TERMS / 2 };

typedef enum circuit_kind { LIFE, POLYNOMIAL, FROM_STEPPER } circuit_kind;

/* `kind` is always a constant, so that each use of a circuit is compiled once for each kind. */
typedef struct circuit {
    circuit_kind kind;
    const vector
        *masks; /* for the polynomial: each of its terms, as all ones or all zeros in each lane */
    const bg_stepper *stepper;
    vector *scratch;
} circuit;

/* Calls function(circuit, ...) in the copy that suits the stepper. */
#define WITH_CIRCUIT(stepper, function, ...)                                                       \
    if ((stepper)->method == BG_BY_LIFE_CIRCUIT) {                                                 \
        function((circuit){.kind = LIFE}, __VA_ARGS__);                                            \
    } else if ((stepper)->method == BG_BY_POLYNOMIAL) {                                            \
        vector masks[TERMS];                                                                       \
        function((circuit){POLYNOMIAL, .masks = find_masks(stepper, masks)}, __VA_ARGS__);         \
    } else {                                                                                       \
        vector scratch[BG_SCRATCH_VECTORS];                                                        \
        scratch[0] = broadcast(UINT64_MAX);                                                        \
        function((circuit){FROM_STEPPER, NULL, stepper, scratch}, __VA_ARGS__);                    \
    }

INLINE void call_stepper(circuit logic, bg_circuit_call call)
{
    call.scratch = logic.scratch;
    if (logic.stepper->method == BG_BY_GENERATED_CODE)
        logic.stepper->function.run(&call);
    else if (logic.stepper->layout == BG_ROWS)
        KERNEL(interpret_rows)(&logic.stepper->program, &call);
    else
        KERNEL(interpret_windows)(&logic.stepper->program, &call);
}

/* A Life-like rule as a polynomial over GF(2) in the centre cell and the bits of the nine-cell
 * total. Bit i of the result, below 16, is the coefficient of the product that i's bits select from
 * (centre, ones, twos, fours). Totals of 8 and 9 would pass for 0 and 1, so eights * (bit 1 +
 * centre * bit 16 + ones * bit 17) corrects them. Bit 1 is free for that, because a live centre in
 * a total of 0 cannot occur, so that the centre needs no term of its own. */
INLINE uint32_t rule_polynomial(bg_counts rule)
{
    const uint32_t births = rule, survivals = rule >> 9;
    uint32_t terms = births & 1 ? 3 : 0;
    UNROLLED
    for (unsigned total = 1; total < 8; total++)
        terms |= ((births >> total & 1) | (survivals >> (total - 1) & 1) << 1) << 2 * total;
    terms ^= (terms & 0x5555) << 1;
    terms ^= (terms & 0x3333) << 2;
    terms ^= (terms & 0x0F0F) << 4;
    terms ^= (terms & 0x00FF) << 8;
    const uint32_t constant = (births >> 8 ^ births) & 1;
    const uint32_t centre = (survivals >> 7 ^ births >> 8) & 1;
    const uint32_t ones = (survivals >> 8 ^ survivals ^ constant ^ centre) & 1;
    return terms | constant << 1 | centre << 16 | ones << 17;
}

INLINE const vector *find_masks(const bg_stepper *stepper, vector masks[TERMS])
{
    if (stepper->lane_terms)
        return (const vector *)stepper->lane_terms;
    const uint32_t terms = rule_polynomial(bg_rule_counts(&stepper->rule));
    UNROLLED
    for (unsigned i = 0; i < TERMS; i++)
        masks[i] = broadcast(-(uint64_t)(terms >> i & 1));
    return masks;
}

/* a + b * c */
INLINE vector add_product(vector a, vector b, vector c)
{
    return HAS_TERNARY_LOGIC ? TERNARY(a, b, c, 0x78) : a ^ (b & c);
}

INLINE vector apply_polynomial(const vector *terms, four_bits total, vector centre)
{
    /* Each factor is one term, plus another times the centre. */
    vector f[FACTORS] = {terms[0]};
    UNROLLED
    for (unsigned i = 1; i + 1 < FACTORS; i++)
        f[i] = add_product(terms[2 * i], centre, terms[2 * i + 1]);
    f[FACTORS - 1] = add_product(terms[1], centre, terms[16]);
    const vector low = add_product(add_product(f[0], total.ones, f[1]), total.twos,
                                   add_product(f[2], total.ones, f[3]));
    const vector high = add_product(add_product(f[4], total.ones, f[5]), total.twos,
                                    add_product(f[6], total.ones, f[7]));
    const vector crowded = add_product(f[8], total.ones, terms[17]);
    return add_product(add_product(low, total.fours, high), total.eights, crowded);
}

typedef struct line_pair {
    two_bits first, second;
} line_pair;

/* The lines (a, b, c) and (b, c, d). Life with two-input gates takes `twos` to mean "the three
 * cells differ", which is a gate cheaper than their majority. */
INLINE line_pair reduce_lines(circuit logic, vector a, vector b, vector c, vector d)
{
    if (HAS_TERNARY_LOGIC) {
        /* The majority is the outer cell if b and c differ, and else b. Four operations would do,
         * but they overwrite b and c, and the copies that this takes cost more than a fifth. */
        const vector differ = unfused(b ^ c);
        return (line_pair){{unfused(a ^ differ), TERNARY(a, differ, b, 0xE2)},
                           {unfused(d ^ differ), TERNARY(d, differ, b, 0xE2)}};
    }
    if (logic.kind != LIFE)
        return (line_pair){full_add(a, b, c), full_add(d, b, c)};
    return (line_pair){{a ^ (b ^ c), (a ^ b) | (b ^ c)}, {d ^ (b ^ c), (d ^ c) | (b ^ c)}};
}

INLINE two_bits reduce_line(circuit logic, vector a, vector b, vector c)
{
    if (HAS_TERNARY_LOGIC) { /* The majority is b if b and c agree, and else not the sum. */
        const vector sum = TERNARY(a, b, c, 0x96);
        return (two_bits){sum, TERNARY(b, sum, c, 0xB2)};
    }
    return reduce_lines(logic, a, b, c, a).first;
}

/* Life in nine gates on the inner lines and nine more for the cell. This circuit and the next came
 * from searches, and have no meaning gate by gate; the tests try every input. */
INLINE vector life_binary(two_bits outer, two_bits one, two_bits two, vector centre)
{
    const vector u = one.ones ^ two.ones, v = one.ones & two.ones, m = one.ones ^ one.twos;
    const vector w = m ^ two.ones ^ two.twos;
    const vector t = v ^ w, h = and_not(w | m, and_not(w, v));
    const vector p = outer.ones, q = outer.twos;
    return and_not(and_not(centre | (u ^ p), h & (p | q)), and_not(u, p) ^ q ^ t);
}

typedef struct cell_pair {
    vector first, second;
} cell_pair;

/* Life in four operations on the inner lines and four more for each cell. The instruction
 * overwrites its first operand, so that is always a value that is not needed again. */
INLINE cell_pair life_ternary(two_bits before, two_bits one, two_bits two, two_bits after,
                              cell_pair centres)
{
    const vector c = unfused(one.ones ^ two.ones), a = TERNARY(one.ones, one.twos, c, 0x9C);
    const vector b = TERNARY(one.twos, two.twos, a, 0xD8), d = two.twos ^ a;
    const vector e1 = TERNARY(before.ones, c, centres.first, 0xBC);
    const vector f1 = TERNARY(before.twos, b, d, 0xDA);
    const vector first = TERNARY(TERNARY(e1, f1, centres.first, 0xC2), f1, b, 0x70);
    const vector e2 = TERNARY(c, after.ones, centres.second, 0xBC);
    const vector f2 = TERNARY(d, after.twos, b, 0xBC);
    return (cell_pair){first, TERNARY(TERNARY(e2, f2, centres.second, 0xC2), f2, b, 0x70)};
}

/* The next states of the middle cells of lines `one` and `two`. The compiler finds the work on
 * those lines that the two cells have in common, and drops a cell that the caller ignores. */
INLINE cell_pair next_states(circuit logic, two_bits before, two_bits one, two_bits two,
                             two_bits after, cell_pair centres)
{
    if (logic.kind != LIFE)
        return (cell_pair){
            apply_polynomial(logic.masks, add_three(before, one, two), centres.first),
            apply_polynomial(logic.masks, add_three(after, one, two), centres.second)};
    if (HAS_TERNARY_LOGIC)
        return life_ternary(before, one, two, after, centres);
    return (cell_pair){life_binary(before, one, two, centres.first),
                       life_binary(after, one, two, centres.second)};
}

#endif
