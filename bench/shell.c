#include "shell.h"

#include "base/machine.h"
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char scratch[1024];

static void remove_scratch(void)
{
    if (system("rm -rf \"$SCRATCH\"") != 0)
        fprintf(stderr, "bench: could not remove %s\n", scratch);
}

const char *scratch_path(const char *name)
{
    if (!scratch[0]) {
        const char *folder = getenv("TMPDIR"), *path = getenv("PATH");
        snprintf(scratch, sizeof scratch, "%s/bitgrid-bench-XXXXXX", folder ? folder : "/tmp");
        if (!mkdtemp(scratch))
            give_up("cannot make a scratch folder");
        setenv("SCRATCH", scratch, 1);
        setenv("PATH", text_of("%s:%s", PROGRAM_FOLDER, path ? path : ""), 1);
        atexit(remove_scratch);
    }
    return text_of("%s/%s", scratch, name);
}

static FILE *start(const char *command)
{
    scratch_path("");
    FILE *output = popen(text_of("cd \"$SCRATCH\" && { %s; } 2>&1", command), "r");
    if (!output)
        give_up("cannot start a shell");
    return output;
}

double shell_figure(const char *command, const char *label, double *seconds)
{
    const double began = bg_seconds();
    FILE *output = start(command);
    char line[4096] = "";
    double figure = -1;
    while (fgets(line, sizeof line, output))
        if (label && strstr(line, label))
            figure = strtod(strstr(line, label) + strlen(label), NULL);
    if (pclose(output) != 0 || (label && figure < 0))
        give_up(text_of("'%s' failed: %s", command, line));
    *seconds = bg_seconds() - began;
    return figure;
}

double run_shell(const char *command)
{
    double seconds;
    shell_figure(command, NULL, &seconds);
    return seconds;
}

bool has_program(const char *name)
{
    return pclose(start(text_of("command -v %s >/dev/null", name))) == 0;
}
