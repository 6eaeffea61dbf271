#include "cli/bench/provenance.h"

#include "base/cgroup.h"
#include "base/machine.h"
#include "base/numbers.h"
#include "cli/output/figures.h"
#include "cli/output/json.h"

#include <bitgrid/version.h>

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

static const char *const cache_keys[BG_CACHE_LEVELS] = {"l1d", "l2", "l3"};

static json_t *json_processor(const struct utsname *system)
{
    char name[128];
    const bool is_named = bg_read_system_field("/proc/cpuinfo", "model name", name, sizeof name);
    return json_text(is_named ? name : system->machine);
}

static json_t *json_caches(void)
{
    record out = {0};
    for (int level = 1; level <= BG_CACHE_LEVELS; level++)
        put(&out, cache_keys[level - 1],
            bg_cache_bytes(level) ? json_count(bg_cache_bytes(level)) : json_null());
    return close_record(&out);
}

static const char *thread_binding(void)
{
    static const char *const names[] = {"none", "bound", "primary", "close", "spread"};
    const unsigned binding = (unsigned)omp_get_proc_bind();
    return binding < BG_COUNT_OF(names) ? names[binding] : "unknown";
}

static json_t *json_date(void)
{
    const time_t now = time(NULL);
    struct tm parts;
    char text[32];
    return gmtime_r(&now, &parts) && strftime(text, sizeof text, "%FT%TZ", &parts)
               ? json_string(text)
               : json_null();
}

static json_t *json_system(const struct utsname *system)
{
    char text[sizeof *system];
    snprintf(text, sizeof text, "%s %s %s", system->sysname, system->release, system->machine);
    return json_text(text);
}

/* Over the last minute. */
static json_t *json_load_average(void)
{
    char line[128];
    return bg_read_system_field("/proc/loadavg", "", line, sizeof line)
               ? json_figure(strtod(line, NULL))
               : json_null();
}

static json_t *json_command(const arguments *given)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return NULL;
    fputs("bitgrid bench", stream);
    for (const given_option *item = given->items; item < given->items + given->count; item++) {
        if (has_flags(item, OPTION_OUTPUT | OPTION_STYLE))
            continue;
        fprintf(stream, " --%s", item->which->name);
        if (item->which->value)
            fprintf(stream, strpbrk(item->value, " '") ? " \"%s\"" : " %s", item->value);
    }
    json_t *json = fclose(stream) == 0 ? json_text(text) : NULL;
    free(text);
    return json;
}

json_t *describe_machine(const arguments *given)
{
    struct utsname system = {0};
    uname(&system);
    record out = {0};
    put(&out, "processor", json_processor(&system));
    put(&out, "cpus", json_integer(omp_get_num_procs()));
    put(&out, "caches", json_caches());
    put(&out, "compiler", json_string(COMPILER));
    put(&out, "thread_binding", json_string(thread_binding()));
    put(&out, "version", json_string(bg_version()));
    put(&out, "commit", json_text_or_null(build_commit));
    put(&out, "date", json_date());
    put(&out, "system", json_system(&system));
    put(&out, "load", json_load_average());
    put(&out, "cpu_quota", json_figure(bg_cgroup_quota(BG_OWN_CGROUPS, BG_CGROUP_ROOT)));
    put(&out, "command", json_command(given));
    return close_record(&out);
}

/* Adds a field's text or number between two pieces of text, or nothing if it has neither. */
static void add_field(provenance_line *line, const json_t *machine, const char *before,
                      const char *key, const char *after)
{
    const json_t *value = json_object_get(machine, key);
    if (json_is_string(value))
        add_text(line->text, sizeof line->text, "%s%s%s", before, json_string_value(value), after);
    else if (json_is_number(value))
        add_text(line->text, sizeof line->text, "%s%g%s", before, json_number_value(value), after);
}

static void add_processor(provenance_line *line, const json_t *machine)
{
    const bool has_one = json_number_value(json_object_get(machine, "cpus")) == 1;
    add_field(line, machine, "", "processor", "");
    add_field(line, machine, ", ", "cpus", has_one ? " CPU" : " CPUs");
    add_field(line, machine, ", with a quota of ", "cpu_quota", "");
}

static void add_caches(provenance_line *line, const json_t *machine)
{
    const json_t *caches = json_object_get(machine, "caches");
    for (int level = 1; caches && level <= BG_CACHE_LEVELS; level++) {
        const json_int_t bytes = json_integer_value(json_object_get(caches, cache_keys[level - 1]));
        add_text(line->text, sizeof line->text, "%sL%d %s", level > 1 ? ", " : "", level,
                 bytes > 0 ? bg_describe_bytes((uint64_t)bytes).text : "unknown");
    }
}

provenance_line describe_provenance(const json_t *machine, provenance_topic topic)
{
    static const char *const labels[PROVENANCE_TOPICS] = {
        "processor", "caches", "system", "compiler", "thread binding", "date", "command"};
    provenance_line line = {.label = labels[topic]};
    switch (topic) {
    case ABOUT_PROCESSOR:
        add_processor(&line, machine);
        break;
    case ABOUT_CACHES:
        add_caches(&line, machine);
        break;
    case ABOUT_BUILD:
        add_field(&line, machine, "", "compiler", "");
        add_field(&line, machine, ", for bitgrid ", "version", "");
        add_field(&line, machine, " at commit ", "commit", "");
        break;
    case ABOUT_BINDING:
        add_field(&line, machine, "", "thread_binding", " (OMP_PROC_BIND)");
        break;
    case ABOUT_DATE:
        add_field(&line, machine, "", "date", "");
        add_field(&line, machine, ", load ", "load", "");
        break;
    default:
        add_field(&line, machine, "", line.label, "");
    }
    bg_make_printable(line.text);
    return line;
}

void print_provenance(const json_t *machine, const char *indent)
{
    for (provenance_topic topic = 0; topic < PROVENANCE_TOPICS; topic++) {
        const provenance_line line = describe_provenance(machine, topic);
        if (*line.text)
            printf("%s%-16s%s\n", indent, line.label, line.text);
    }
}
