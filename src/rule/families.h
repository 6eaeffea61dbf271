/* The families of rules that bitgrid knows by sight but does not run. */
#ifndef BG_RULE_FAMILIES_H
#define BG_RULE_FAMILIES_H

/* For text in lower case that is not a B/S rule: a phrase such as "a Generations rule", or NULL if
 * it is no rule at all. */
const char *bg_rule_family(const char *text);

#endif
