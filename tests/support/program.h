/* Running the program as a user does, from a shell. */
#ifndef TESTS_SUPPORT_PROGRAM_H
#define TESTS_SUPPORT_PROGRAM_H

#include "support/files.h"

#include <jansson.h>

/* Starts a command under a cap on memory. A sanitizer reserves more address space than any cap
 * would leave. */
#ifdef SANITIZED
#define CAP "export OMP_NUM_THREADS=1; "
#else
#define CAP "export OMP_NUM_THREADS=1; ulimit -v 200000; "
#endif

typedef struct outcome {
    const char *command;
    int status;
    const char *out, *err;
} outcome;

/* Runs sh in the test's scratch folder, with bitgrid on the PATH and nothing on standard input. */
outcome run_shell(const char *format, ...) PRINTF_LIKE;

/* Skips the test unless a shell command, which looks for a tool, succeeds. With
 * BITGRID_REQUIRE_TOOLS set, as it is where `./dev` has installed them all, the test fails instead.
 */
void require_tool(const char *command);

void expect_status(outcome run, int status);

/* Nothing on standard output, and on standard error one line that holds `part`. */
void expect_error_line(outcome run, int status, const char *part);

/* The standard output of a run that succeeded with nothing on standard error. */
const char *text_output(outcome run);
const json_t *json_output(outcome run);

/* `text` must be one JSON object and nothing else. */
const json_t *parse_json(const char *text);

/* Each fails the test if the field is missing or of another type. */
const char *text_field(const json_t *object, const char *name);
int64_t integer_field(const json_t *object, const char *name);
double number_field(const json_t *object, const char *name);

/* Each field of the object written in `expected` must be in `object`, with that value. Single
 * quotes may stand for double ones. */
void expect_fields(const json_t *object, const char *expected);

#endif
