/* The boards that `sweep` or `measure` has been asked to run. */
#ifndef BG_CLI_SWEEP_REQUEST_H
#define BG_CLI_SWEEP_REQUEST_H

#include "base/bytes.h"
#include "cli/core/long_options.h"
#include "cli/core/values.h"

#include <bitgrid/sweep.h>

/* The options that a request is read from. */
extern const option_group point_options;

/* The packers are the storage behind the options' arrays. */
typedef struct sweep_request {
    bg_sweep_options options;
    bg_packer rule_texts, rules, sizes, densities, patterns;
} sweep_request;

/* Leaves `runs` and `limit` to the command. Free the request even if this fails. */
bg_status read_sweep_request(const arguments *given, long_request *long_job,
                             const bg_runtime *runtime, sweep_request *request, bg_error *error);
void free_sweep_request(sweep_request *request);

/* Adds the sizes of every use of --size to `sizes`, each as a bg_size. */
bg_status read_size_lists(const arguments *given, bg_packer *sizes, bg_error *error);

/* Each combination of a rule, a size, and a density or a pattern is a point. */
uint64_t count_points(const bg_sweep_options *options);

#endif
