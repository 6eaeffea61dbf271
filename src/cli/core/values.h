/* The values of options, parsed in one place. */
#ifndef BG_CLI_CORE_VALUES_H
#define BG_CLI_CORE_VALUES_H

#include "cli/core/arguments.h"

#include <bitgrid/cells.h>
#include <bitgrid/sweep.h>

#include <stdint.h>

/* `name` is the option that the text came with, for the message. A count may be written as 1e6
 * or 2^20. */
bg_status parse_count(const char *name, const char *text, uint64_t least, uint64_t most,
                      uint64_t *count, bg_error *error);
bg_status parse_size(const char *name, const char *text, bg_size *size, bg_error *error);
bg_status parse_decimal(const char *name, const char *text, double *value, bg_error *error);

/* `name_of` gives each choice in turn, and then NULL. *index counts from 0. */
bg_status parse_named_choice(const char *name, const char *text, const char *(*name_of)(unsigned),
                             unsigned *index, bg_error *error);

/* Each of these leaves its result as it was if the option is absent. */
bg_status option_count(const arguments *given, const char *name, uint64_t least, uint64_t most,
                       uint64_t *count, bg_error *error);
bg_status option_size(const arguments *given, const char *name, bg_size *size, bg_error *error);
bg_status option_region(const arguments *given, const char *name, bg_rect *region, bg_error *error);
bg_status option_decimal(const arguments *given, const char *name, double *value, bg_error *error);
bg_status option_bytes(const arguments *given, const char *name, uint64_t *bytes, bg_error *error);
/* `choices` is as in help: "wrap|dead". */
bg_status option_choice(const arguments *given, const char *name, const char *choices,
                        unsigned *index, bg_error *error);

/* Walks a list such as "1,2,4". Start with `rest` as the text; next_item fills in `item`. */
typedef struct list_walk {
    const char *rest;
    char item[96];
} list_walk;

/* An empty or overlong item comes out as text that no parser accepts. */
bool next_item(list_walk *list);

#endif
