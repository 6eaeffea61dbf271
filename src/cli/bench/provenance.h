/* Where a report came from: the machine, the build and the moment. */
#ifndef BG_CLI_BENCH_PROVENANCE_H
#define BG_CLI_BENCH_PROVENANCE_H

#include "cli/core/arguments.h"

#include <jansson.h>

/* Empty for a build without git, or from an archive. */
extern const char build_commit[];

/* The `machine` of a report made now, with the options that say what is measured; or NULL if memory
 * runs out. */
json_t *describe_machine(const arguments *given);

typedef enum provenance_topic {
    ABOUT_PROCESSOR,
    ABOUT_CACHES,
    ABOUT_SYSTEM,
    ABOUT_BUILD,
    ABOUT_BINDING,
    ABOUT_DATE,
    ABOUT_COMMAND,
    PROVENANCE_TOPICS
} provenance_topic;

typedef struct provenance_line {
    const char *label;
    char text[256]; /* printable; empty if the report does not tell */
} provenance_line;

/* `machine` may come from a file, so any field may be missing or of another type. */
provenance_line describe_provenance(const json_t *machine, provenance_topic topic);

void print_provenance(const json_t *machine, const char *indent);

#endif
