#include "fuzz/harness.h"

#include "base/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

fuzz_target *find_fuzz_target(const char *name)
{
    static const struct {
        const char *name;
        fuzz_target *run;
    } targets[] = {
        {"pattern", fuzz_pattern},     {"list", fuzz_list},         {"rule", fuzz_rule},
        {"compiler", fuzz_compiler},   {"snapshot", fuzz_snapshot}, {"job", fuzz_job},
        {"games", fuzz_games},         {"boards", fuzz_boards},     {"classroom", fuzz_classroom},
        {"rule_file", fuzz_rule_file}, {"value", fuzz_value},       {"command", fuzz_command},
        {"report", fuzz_report}};
    for (size_t i = 0; i < BG_COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return targets[i].run;
    return NULL;
}

void broken_promise(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: required: %s\n", file, line, condition);
    abort();
}

static void require_printable(const char *message)
{
    REQUIRE(*message);
    for (const unsigned char *at = (const unsigned char *)message; *at; at++) {
        const bool is_c1_control = at[0] == 0xC2 && at[1] < 0xA0;
        REQUIRE(*at >= ' ' && *at != 0x7F && !is_c1_control);
    }
}

static bool lose_patience(void *context, const bg_progress *progress)
{
    (void)progress;
    int *patience = context;
    return --*patience > 0;
}

static void check_warning(void *context, const char *message)
{
    (void)context;
    require_printable(message);
}

const bg_runtime *hasty_runtime(void)
{
    static int patience;
    /* A census does not start with less than this. */
    static const bg_runtime runtime = {.struct_size = sizeof runtime,
                                       .threads = 1,
                                       .max_memory = 16 << 20,
                                       .progress = lose_patience,
                                       .warning = check_warning,
                                       .context = &patience};
    patience = 40;
    return &runtime;
}

bg_status explained(bg_status status, const bg_error *error)
{
    if (status != BG_OK) {
        REQUIRE(error->status == status);
        require_printable(error->message);
    }
    return status;
}

char *copy_as_text(fuzz_input input)
{
    char *text = strndup(input.count ? (const char *)input.bytes : "", input.count);
    REQUIRE(text);
    return text;
}

void put_file(const char *path, fuzz_input content)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    REQUIRE(content.count == 0 || fwrite(content.bytes, content.count, 1, file) == 1);
    REQUIRE(fclose(file) == 0);
}
