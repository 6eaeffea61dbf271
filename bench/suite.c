#include "suite.h"

#include "base/numbers.h"
#include "shim.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CASES = 512, MOST_PEERS = 16 };

typedef struct entry {
    bench_case what;
    double best; /* NaN until it has run */
} entry;

static entry entries[MOST_CASES];
static size_t entry_count;
static const char *peers[MOST_PEERS];
static size_t peer_count;

void give_up(const char *cause)
{
    fprintf(stderr, "bench: %s\n", cause);
    exit(1);
}

const char *text_of(const char *format, ...)
{
    static char pool[1 << 20];
    static size_t used;
    va_list values;
    va_start(values, format);
    char *text = pool + used;
    used += (size_t)vsnprintf(text, sizeof pool - used, format, values) + 1;
    va_end(values);
    if (used >= sizeof pool)
        give_up("too much text");
    return text;
}

void set_peer(const char *name_and_path)
{
    if (peer_count == MOST_PEERS || !strchr(name_and_path, '='))
        give_up("--peer takes NAME=PATH");
    peers[peer_count++] = name_and_path;
}

const char *peer_path(const char *name)
{
    for (size_t i = 0; i < peer_count; i++)
        if (strncmp(peers[i], name, strlen(name)) == 0 && peers[i][strlen(name)] == '=')
            return peers[i] + strlen(name) + 1;
    return NULL;
}

bg_isa target_isa(void)
{
    static const bg_isa choices[] = {BG_ISA_AVX2, BG_ISA_NEON, BG_ISA_SSE2};
    for (size_t i = 0; i < BG_COUNT_OF(choices); i++)
        if (bg_isa_available(choices[i]))
            return choices[i];
    return BG_ISA_SCALAR;
}

bg_runtime case_runtime(const bench_case *self)
{
    return (bg_runtime){.struct_size = sizeof(bg_runtime),
                        .isa = self->isa ? self->isa : target_isa(),
                        .threads = self->threads ? self->threads : 1};
}

static const entry *first_named(const char *name)
{
    for (size_t i = 0; i < entry_count; i++)
        if (strcmp(entries[i].what.name, name) == 0)
            return &entries[i];
    return NULL;
}

bool has_row(const char *name)
{
    return first_named(name) != NULL;
}

static bool is_rate(const bench_case *what)
{
    return strstr(what->unit, "/s") != NULL;
}

static double measure_entry(void *context, double *seconds)
{
    entry *measured = context;
    const double figure = measured->what.measure(&measured->what, seconds);
    measured->best = (is_rate(&measured->what) ? fmax : fmin)(measured->best, figure);
    return figure;
}

void add_case(bench_case added)
{
    if (entry_count == MOST_CASES)
        give_up("too many cases");
    const char *name =
        first_named(added.name) ? text_of("%s #%zu", added.name, entry_count) : added.name;
    entries[entry_count] = (entry){added, NAN};
    shim_register(name, measure_entry, &entries[entry_count++]);
}

/* As in `bitgrid bench`: the best of samples that are too short for the host to disturb them all.
 */
static double measure_ceiling(const bench_case *self, double *seconds)
{
    enum { SAMPLES = 300 };
    const bg_runtime runtime = case_runtime(self);
    double best = 0;
    *seconds = 0.3;
    for (int i = 0; i < SAMPLES; i++) {
        double sample;
        MUST(bg_measure_ceiling(&runtime, *seconds / SAMPLES, &sample, &error));
        best = fmax(best, sample);
    }
    return best / 1e9;
}

const char *ceiling_row(bg_isa isa, uint32_t threads)
{
    const char *name = text_of("ceiling, %s%s", bg_isa_name(isa), threads > 1 ? ", 2 threads" : "");
    if (!first_named(name))
        add_case((bench_case){name, "G cells/s", measure_ceiling, .isa = isa, .threads = threads});
    return name;
}

static double row_figure(const char *name)
{
    double worst = NAN;
    for (size_t i = 0; i < entry_count; i++)
        if (strcmp(entries[i].what.name, name) == 0)
            worst = (is_rate(&entries[i].what) ? fmin : fmax)(worst, entries[i].best);
    return worst;
}

static void print_comparison(const bench_case *what, double figure, double reference)
{
    const char *unit = what->compared == AS_SHARE ? "%"
                       : what->ratio_unit         ? text_of(" %s", what->ratio_unit)
                                                  : "x";
    const double speedup = is_rate(what) ? figure / reference : reference / figure;
    const double ratio = what->compared == AS_SHARE      ? 100 * speedup
                         : what->compared != AS_MULTIPLE ? speedup
                                                         : figure * reference / what->scale;
    printf(" %.*f%s | %s |", ratio < 20 ? 1 : 0, ratio, unit, what->against);
}

static void print_row(const bench_case *what)
{
    const double figure = row_figure(what->name);
    const double reference = what->against ? row_figure(what->against) : NAN;
    if (isnan(figure))
        return;
    printf(figure < 1000 ? "| %s | %.3g %s |" : "| %s | %.0f %s |", what->name, figure, what->unit);
    if (!isnan(reference))
        print_comparison(what, figure, reference);
    else
        printf(" | |");
    printf("\n");
}

void run_suite(void)
{
    shim_run();
    printf("\n| Work | Best | Ratio | To |\n|---|---|---|---|\n");
    for (size_t i = 0; i < entry_count; i++)
        if (first_named(entries[i].what.name) == &entries[i])
            print_row(&entries[i].what);
}
