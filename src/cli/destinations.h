/* Checks on where a command's results are to go, made before the work starts. */
#ifndef BG_CLI_DESTINATIONS_H
#define BG_CLI_DESTINATIONS_H

#include "cli/arguments.h"

/* NULL is not. */
bool is_standard_output(const char *path);

/* Fails if two of the named options, a list ended by NULL, would write to one place. A flag such as
 * --json writes to standard output. */
bg_status check_distinct_destinations(const arguments *given, const char *const *names,
                                      bg_error *error);

#endif
