/* Comparing, killing and spreading whole commands. */
#ifndef TESTS_SUPPORT_LONG_JOBS_H
#define TESTS_SUPPORT_LONG_JOBS_H

#include "support/program.h"

/* Followed by a number of ranks and the program. It runs as root too, on more ranks than there are
 * processors, without mpirun's own remarks, and without the seconds that it would spend on looking
 * for a network or on waiting after a failure. MPI does not free all that it allocates. */
#define MPIRUN                                                                                     \
    "env ASAN_OPTIONS=detect_leaks=0 mpirun --allow-run-as-root --oversubscribe --bind-to none "   \
    "--mca pml ob1 --mca btl self,vader --mca odls_base_sigkill_timeout 0 --quiet -n"

/* Shell text that waits until the file is there, or the last background process is not. */
#define AWAIT(file) "while [ ! -e " file " ] && kill -0 $! 2>/dev/null; do sleep 0.002; done; "

/* The same until that process has written to a file in the folder `out`, which may have no name. */
#define AWAIT_OUTPUT                                                                               \
    "while [ -z \"$(find /proc/$!/fd -lname '*/out/*' -exec test -s {} ';' -print 2>/dev/null)\" " \
    "] && kill -0 $! 2>/dev/null; do sleep 0.01; done; "

/* Compares two outputs, leaving out the JSON fields and the lines that tell of time or of the
 * processor. */
void expect_same_results(const char *one, const char *other);

/* The standard output of a command that succeeds, whatever it remarks. */
const char *results_of(const char *format, ...) PRINTF_LIKE;

/* Changes one bit in the middle of a file. */
void damage_file(const char *path);

#endif
