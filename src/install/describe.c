/* A step of the build: copies a template, and puts the generated part in place of a marked line. */
#include "install/describe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool fill_template(void (*print_part)(void))
{
    bool filled = false;
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 0;) {
        if (strstr(line, "GENERATED PART")) {
            print_part();
            filled = true;
        } else {
            fputs(line, stdout);
        }
    }
    free(line);
    return filled && !ferror(stdin) && fflush(stdout) == 0 && !ferror(stdout);
}

int main(int argc, char **argv)
{
    const bool manual = argc == 2 && strcmp(argv[1], "manual") == 0;
    const bool completion = argc == 2 && strcmp(argv[1], "completion") == 0;
    if (!manual && !completion) {
        fputs("usage: bitgrid_describe manual|completion < TEMPLATE > RESULT\n", stderr);
        return 2;
    }
    if (fill_template(manual ? print_manual_sections : print_completion_tables))
        return 0;
    fputs("bitgrid_describe: the template has no marked line, or cannot be copied\n", stderr);
    return 1;
}
