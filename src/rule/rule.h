/* Rules and their notation. Outside the library a rule is only ever its text, so a new family needs
 * no change to the interface. */
#ifndef BG_RULE_RULE_H
#define BG_RULE_RULE_H

#include "kernel/kernel.h"
#include "rule/topology.h"

typedef struct bg_rule {
    bg_counts counts;
    /* Spelt as <rule>History or <rule>Super, whose files mark cells with further states. */
    bool has_history;
} bg_rule;

typedef struct bg_rule_name {
    char text[24];
} bg_rule_name;

/* Reads up to the colon, if there is one. A family that bitgrid does not run fails by its name,
 * with BG_ERROR_UNSUPPORTED. */
bg_status bg_rule_parse(const char *text, bg_rule *rule, bg_error *error);

/* What follows the colon, or NULL. */
const char *bg_rule_suffix(const char *text);

/* Canonical, such as "B36/S23". */
bg_rule_name bg_rule_format(const bg_rule *rule);

/* The rules, from an even generation and from an odd one, that the cells which differ from the
 * background follow. Without B0 the background stays dead and both are the rule itself. With B0 and
 * S8 it is always alive; with B0 alone, in odd generations. */
void bg_rule_on_background(const bg_rule *rule, bg_counts counts[2]);

static inline bool bg_has_b0(const bg_rule *rule)
{
    return rule->counts & 1;
}

#endif
