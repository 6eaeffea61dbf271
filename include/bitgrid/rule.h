/* Rules, checked and listed without making a world. A rule is always passed as its text, such as
 * "B36/S23", "B2-a/S12" or "HighLife". Any thread may call these functions. */
#ifndef BITGRID_RULE_H
#define BITGRID_RULE_H

#include <bitgrid/runtime.h>

/* What it points to lasts as long as it does. */
typedef struct bg_rule_info {
    /* Canonical and of any length, as in bg_world_info: such as "B3/S23", and "T64,64" or "". */
    const char *rule, *topology;
    /* "totalistic", "isotropic", "map", "generations" or "larger_than_life"; and "Moore", "von
     * Neumann", "hexagonal" or "circular". Later versions may add others. */
    const char *family, *neighbourhood;
    uint32_t states;     /* of a cell, counting the dead one */
    uint32_t range;      /* how far a cell's neighbours are from it, at most */
    uint32_t neighbours; /* how many a cell has, without itself */
    /* Not 0: a dead cell without live neighbours is born, so empty space does not stay empty. */
    uint32_t has_b0;
    /* The ways to turn or mirror a pattern that only turn or mirror its future. Bit n is for the
     * way that first swaps x with y if n has the bit 4, and then negates x if n has the bit 1, and
     * y if it has the bit 2. So an isotropic rule has 255, and one without symmetry 1. */
    uint32_t symmetries;
    /* Its usual name, such as "HighLife"; its text for Catagolue, "b36s23"; and as a MAP rule. Each
     * is NULL if there is none. */
    const char *name, *catagolue, *map;
    /* The next state of the centre of each of the 512 blocks of 3x3 cells. In the index, bit
     * 3 * row + column is a cell. With more states, it says whether a centre that is not dying
     * will be alive. NULL if the range is more than 1. */
    const uint8_t *table;
    /* The rest depends on the runtime: the instruction set, never BG_ISA_AUTO; the logic operations
     * for each vector of cells in a long run, apart from the counting of states, or 0 if the range
     * is more than 1; and, if not 0, that they are generated code. */
    bg_isa isa;
    uint32_t operations;
    uint32_t uses_jit;
} bg_rule_info;

/* Checks `text`, which may have a suffix such as ":T64,64", as bg_world_create checks a rule; NULL
 * is B3/S23. Unless `info` is NULL, compiles the rule for `runtime`, which may be NULL, and sets
 * *info to a description, which the caller frees with bg_rule_info_free. Compiling takes some
 * milliseconds. Fails with BG_ERROR_ARGUMENT if the text is no rule, BG_ERROR_UNSUPPORTED for a
 * family that bitgrid does not run, and BG_ERROR_MEMORY. */
BG_API bg_status bg_rule_describe(const char *text, const bg_runtime *runtime, bg_rule_info **info,
                                  bg_error *error);

/* Accepts NULL. */
BG_API void bg_rule_info_free(bg_rule_info *info);

typedef struct bg_rule_list_options {
    size_t struct_size;
    /* Not 0: leave out the rules with B0. */
    uint64_t without_b0;
    /* Not 0: list only so many distinct rules, drawn evenly from the range. They depend on the
     * range and the seed alone, and a larger sample starts with a smaller one. */
    uint64_t sample, seed;
} bg_rule_list_options;

/* Canonical texts, in the form that bg_sweep_options takes. They last as long as the list. */
typedef struct bg_rule_list {
    const char *const *rules;
    size_t count;
} bg_rule_list;

/* Lists the rules of a range, and sets *list, which the caller frees with bg_rule_list_free.
 *
 * "MIN..MAX" is every rule that has all the births and survivals of MIN, and none that MAX lacks.
 * Both ends have range 1, and the same number of states.
 * They are added a count at a time; a letter at a time if either end has letters; and an entry of
 * the table at a time if either is a MAP rule. Rule n of the list adds the kth of them if bit k of
 * n is set. Survivals come before births, and go by count and then by letter; entries go in the
 * order of the table. That order never changes.
 *
 * "all" is "B/S..B012345678/S012345678": 262,144 rules, which take about 6 MiB, and start B/S,
 * B/S0, B/S1, B/S01.
 *
 * Fails with BG_ERROR_ARGUMENT for a wrong range or a sample that is larger than it, as
 * bg_rule_describe does for a wrong end, with BG_ERROR_LIMIT for a list of more than 2^22 rules,
 * and with BG_ERROR_MEMORY if it needs more than `runtime`, which may be NULL, allows. */
BG_API bg_status bg_list_rules(const char *range, const bg_rule_list_options *options,
                               const bg_runtime *runtime, bg_rule_list **list, bg_error *error);

/* Accepts NULL. */
BG_API void bg_rule_list_free(bg_rule_list *list);

#endif
