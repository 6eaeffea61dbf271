/* bitgrid sweep --exhaustive */
#ifndef BG_CLI_EXHAUSTIVE_H
#define BG_CLI_EXHAUSTIVE_H

#include "cli/arguments.h"

#include <bitgrid/runtime.h>

bg_status run_exhaustive(const arguments *given, const bg_runtime *runtime, bg_error *error);

#endif
