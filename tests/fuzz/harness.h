/* Fuzz targets: each gives any bytes to a group of parsers, uses what comes back, and aborts if a
 * promise is broken. libFuzzer drives them (main.c), and replay_test.c repeats what it has found.
 * They write their files in the current folder. */
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include <bitgrid/bitgrid.h>

typedef struct fuzz_input {
    const unsigned char *bytes;
    size_t count;
} fuzz_input;

/* Returns what the parser made of the input. */
typedef bg_status fuzz_target(fuzz_input input);

fuzz_target fuzz_pattern, fuzz_list, fuzz_rule, fuzz_compiler, fuzz_snapshot, fuzz_job, fuzz_games,
    fuzz_boards, fuzz_classroom, fuzz_rule_file, fuzz_value, fuzz_command, fuzz_report;

/* By the name after "fuzz_"; NULL if there is none. */
fuzz_target *find_fuzz_target(const char *name);

#define REQUIRE(condition) ((condition) ? (void)0 : broken_promise(#condition, __FILE__, __LINE__))
_Noreturn void broken_promise(const char *condition, const char *file, int line);

/* One thread, little memory, and a progress callback that soon cancels. Each call renews the
 * callback's patience. */
const bg_runtime *hasty_runtime(void);

/* Returns `status`, having required that a failure is described in one printable line. */
bg_status explained(bg_status status, const bg_error *error);

/* Up to the first zero byte. Free it. */
char *copy_as_text(fuzz_input input);

void put_file(const char *path, fuzz_input content);

#endif
