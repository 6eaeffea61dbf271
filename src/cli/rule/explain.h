/* A rule in words and small pictures. */
#ifndef BG_CLI_RULE_EXPLAIN_H
#define BG_CLI_RULE_EXPLAIN_H

#include <bitgrid/rule.h>

/* How each line starts. */
#define LABEL "%-15s"

/* Prints to standard output. */
bg_status explain_rule(const bg_rule_info *info, bg_error *error);

/* Names the turn or mirror that is bit n of bg_rule_info.symmetries; NULL past the last. */
const char *symmetry_name(unsigned n);

#endif
