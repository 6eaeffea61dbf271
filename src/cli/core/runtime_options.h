/* The options that say how to compute but never change a result. */
#ifndef BG_CLI_CORE_RUNTIME_OPTIONS_H
#define BG_CLI_CORE_RUNTIME_OPTIONS_H

#include "cli/core/values.h"

#include <bitgrid/runtime.h>

/* processor_options has --threads and --isa; general_options has --max-memory and --quiet; and
 * compiler_options, for the commands that step any rule, has --no-jit. */
extern const option_group processor_options, compiler_options, general_options;

/* Reads all three groups, and connects the runtime to the console. */
bg_status read_runtime(const arguments *given, bg_runtime *runtime, bg_error *error);

/* The same without processor_options. */
bg_status read_general_options(const arguments *given, bg_runtime *runtime, bg_error *error);

bg_status parse_isa(const char *text, bg_isa *isa, bg_error *error);

/* --seed, or 1. */
bg_status read_seed(const arguments *given, uint64_t *seed, bg_error *error);

#endif
