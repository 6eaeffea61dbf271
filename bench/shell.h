/* Timing whole programs. Commands run in a scratch folder, with this build's bitgrid on PATH. */
#ifndef BENCH_SHELL_H
#define BENCH_SHELL_H

#include <stdbool.h>

/* Ends the suite if the command fails. Returns the seconds that it took. */
double run_shell(const char *command);

/* The same, returning the number that follows the last `label` in what the command printed. */
double shell_figure(const char *command, const char *label, double *seconds);

bool has_program(const char *name);

/* Where a file of this name is in the scratch folder. */
const char *scratch_path(const char *name);

#endif
