#include "render/plots/gnuplot.h"

#include "base/text.h"
#include "io/output.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

/* gnuplot's standard input, output and error are files rather than pipes, so nothing can block. */
enum { STREAMS = 3 };

static int spawn_and_wait(FILE *const streams[STREAMS], int *status)
{
    char *const arguments[] = {"gnuplot", "--default-settings", NULL};
    posix_spawn_file_actions_t actions;
    pid_t child;
    signal(SIGCHLD, SIG_DFL); /* If it came ignored, the exit status would be lost. */
    int problem = posix_spawn_file_actions_init(&actions);
    if (problem)
        return problem;
    for (int i = 0; i < STREAMS && !problem; i++)
        problem = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    if (!problem)
        problem = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!problem && waitpid(child, status, 0) < 0)
        problem = errno == EINTR ? 0 : errno;
    return problem;
}

static bg_status fail_with_last_words(FILE *messages, bg_error *error)
{
    char line[256], last[256] = "it gave no reason";
    rewind(messages);
    while (fgets(line, sizeof line, messages)) {
        line[strcspn(line, "\n")] = '\0';
        if (*bg_trim(line))
            snprintf(last, sizeof last, "%s", bg_trim(line));
    }
    return BG_FAIL(error, BG_ERROR_IO, "gnuplot failed: %s", last);
}

static bg_status save(FILE *picture, const char *path, bg_error *error)
{
    bg_output *output;
    BG_TRY(bg_output_open(path, false, &output, error));
    rewind(picture);
    char bytes[1 << 14];
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, picture)) > 0;)
        bg_output_write(output, bytes, count);
    return bg_output_finish(
        output, ferror(picture) ? BG_FAIL_SYSTEM(error, path, "write it") : BG_OK, error);
}

static bg_status run(FILE *const streams[STREAMS], const char *path, bg_error *error)
{
    if (!streams[1] || !streams[2] || fflush(streams[0]) != 0 || ferror(streams[0]))
        return BG_FAIL_SYSTEM(error, "a temporary file for gnuplot", "write it");
    rewind(streams[0]);
    int status = 0;
    errno = spawn_and_wait(streams, &status);
    if (errno == ENOENT)
        return BG_FAIL(
            error, BG_ERROR_UNSUPPORTED,
            "drawing this needs gnuplot, which is not on PATH; on Debian, install gnuplot-nox");
    if (errno != 0)
        return BG_FAIL_SYSTEM(error, "gnuplot", "run it");
    if (status != 0)
        return fail_with_last_words(streams[2], error);
    return path ? save(streams[1], path, error) : BG_OK;
}

bg_status run_gnuplot(FILE *script, const char *path, bg_error *error)
{
    FILE *const streams[STREAMS] = {script, tmpfile(), tmpfile()};
    const bg_status status = run(streams, path, error);
    for (int i = 1; i < STREAMS; i++)
        if (streams[i])
            fclose(streams[i]);
    return status;
}
