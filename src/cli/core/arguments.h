/* A command line, split into options and operands. Values stay text until a command asks. */
#ifndef BG_CLI_CORE_ARGUMENTS_H
#define BG_CLI_CORE_ARGUMENTS_H

#include "cli/core/command.h"

typedef struct given_option {
    const option *which; /* NULL for an operand */
    char *value;
} given_option;

struct arguments {
    const command *command;
    given_option *items;
    size_t count, capacity;
    /* For an option with OPTION_RUNS_PROGRAM: a word or more, ended by NULL. Otherwise NULL. */
    const char *const *program;
    /* Under bitgrid-mpi, for a command that spreads: what goes into the runtime, the number of
     * other ranks, and whether this rank leaves the results to the first. Otherwise zeros. */
    const void *extension;
    uint32_t other_ranks;
    bool follows;
    /* Under `merge`: the parts that hold the results, and their job's total. */
    const char *const *parts;
    size_t part_count;
    uint64_t merged_total;
};

void free_arguments(arguments *given);

/* Copies the value. `which` is NULL for an operand. */
bg_status add_argument(arguments *given, const option *which, const char *value, bg_error *error);

/* NULL if the command has none of that name. */
const option *find_option(const command *chosen, const char *name);

/* The command's options that have any of `flags`, in the order of --help; NULL past the last. */
const option *nth_option_with(const command *chosen, unsigned flags, size_t n);

/* Whether an option that has any of `flags` was given. */
bool has_option_with(const arguments *given, unsigned flags);

/* False for an operand. */
static inline bool has_flags(const given_option *item, unsigned flags)
{
    return item->which && (item->which->flags & flags);
}

/* Value n of an option that may be repeated, or with a NULL name operand n; or NULL. */
const char *nth_value(const arguments *given, const char *name, size_t n);
/* The same for a long list: the next value from *at on, which starts as 0. */
const char *next_value(const arguments *given, const char *name, size_t *at);
/* The same for all that name an input: the operands, and options with OPTION_INPUT. */
const char *next_input(const arguments *given, size_t *at);
size_t count_values(const arguments *given, const char *name);

/* The last value given, or NULL. */
const char *option_text(const arguments *given, const char *name);

static inline bool has_option(const arguments *given, const char *name)
{
    return option_text(given, name) != NULL;
}

/* Whether it was given, and is an option without a value. */
bool is_switch(const arguments *given, const char *name);

static inline const char *operand(const arguments *given, size_t n)
{
    return nth_value(given, NULL, n);
}

/* Fails if both options are given. */
bg_status forbid_together(const arguments *given, const char *one, const char *other,
                          bg_error *error);

/* Fails if `dependent` is given without `needed`. */
bg_status require_for(const arguments *given, const char *dependent, const char *needed,
                      bg_error *error);

#endif
