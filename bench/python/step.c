/* The Python package against NumPy, from array to array (step.py). */
#include "base/numbers.h"
#include "shell.h"
#include "suite.h"

/* Debian's NumPy is for Debian's Python, which need not be the first on the PATH. */
static double measure_python(const bench_case *self, double *seconds)
{
    const char *command = text_of("PYTHONPATH='%s/python' /usr/bin/python3 '%s/python/step.py' %s",
                                  PROGRAM_FOLDER, BENCH_FOLDER, self->text);
    return shell_figure(command, "milliseconds:", seconds);
}

void add_python_cases(void)
{
    static const struct {
        const char *name, *arguments;
    } rows[] = {
        {"20,000 boards of 32², 1 generation", "20000 32 1"},
        {"20,000 boards of 32², 100 generations", "20000 32 100"},
        {"One board of 4096², 100 generations", "1 4096 100"},
        {"One board of 32², 1 generation", "1 32 1"},
    };
    for (size_t i = 0; i < BG_COUNT_OF(rows); i++) {
        const char *numpy = text_of("%s, in NumPy", rows[i].name);
        add_case((bench_case){numpy, "ms", measure_python,
                              .text = text_of("numpy %s", rows[i].arguments)});
        add_case((bench_case){text_of("%s, by bitgrid.step", rows[i].name), "ms", measure_python,
                              .text = text_of("bitgrid %s", rows[i].arguments), .against = numpy,
                              .compared = AS_SPEEDUP});
    }
}
