/* bitgrid patterns */
#include "cli/run/patterns.h"

#include "base/text.h"
#include "cli/core/runtime_options.h"
#include "cli/core/spelling.h"
#include "cli/output/json.h"

#include <bitgrid/files.h>

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void suggest_bundled_pattern(const char *typed, bg_error *error)
{
    if (strchr(typed, '/') || strcmp(typed, "-") == 0 || access(typed, F_OK) == 0)
        return;
    char stem[64];
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(typed, "."), typed);
    nearest_word nearest = {0};
    const char *name;
    for (size_t i = 0; (name = bg_bundled_pattern(i, NULL)); i++)
        consider_word(&nearest, stem, name);
    if (is_likely(&nearest))
        bg_error_append(error, "; the nearest bundled pattern is '%s'", nearest.word);
    else if (!strchr(typed, '.'))
        bg_error_append(error, "; bitgrid patterns lists the bundled ones");
}

typedef struct comment_line {
    int length;
    const char *text;
} comment_line;

/* Every bundled file has one line each of #N, #O and #C. */
static comment_line find_comment(const char *rle, const char *tag)
{
    const char *line = strstr(rle, tag), *text = line ? line + strlen(tag) : "";
    return (comment_line){(int)strcspn(text, "\r\n"), text};
}

static void print_table(void)
{
    const char *name, *rle;
    printf("%-19s%-28s%s\n", "name", "found by", "what it is");
    for (size_t i = 0; (name = bg_bundled_pattern(i, &rle)); i++) {
        const comment_line author = find_comment(rle, "#O "), comment = find_comment(rle, "#C ");
        printf("%-19s%-28.*s%.*s\n", name, author.length, author.text, comment.length,
               comment.text);
    }
}

static json_t *json_comment(const char *rle, const char *tag)
{
    const comment_line found = find_comment(rle, tag);
    return json_stringn(found.text, (size_t)found.length);
}

static json_t *describe(const char *name, const char *rle, bg_world *world)
{
    bg_world_info info = {.struct_size = sizeof info};
    bg_world_describe(world, &info);
    const bg_rect box = bg_world_bounds(world);
    record entry = {0};
    put(&entry, "name", json_string(name));
    put(&entry, "title", json_comment(rle, "#N "));
    put(&entry, "discoverer", json_comment(rle, "#O "));
    put(&entry, "description", json_comment(rle, "#C "));
    put(&entry, "rule", json_string(info.rule));
    put(&entry, "topology", json_text_or_null(info.topology));
    put(&entry, "width", json_count(box.width));
    put(&entry, "height", json_count(box.height));
    put(&entry, "population", json_count(bg_world_population(world)));
    return close_record(&entry);
}

static bg_status print_json(const bg_runtime *runtime, bg_error *error)
{
    json_t *list = json_array();
    const char *name, *rle;
    for (size_t i = 0; (name = bg_bundled_pattern(i, &rle)); i++) {
        const bg_pattern pattern = {
            .struct_size = sizeof pattern, .name = name, .bytes = rle, .byte_count = strlen(rle)};
        bg_world *world;
        const bg_status status = bg_world_load(&pattern, NULL, runtime, &world, error);
        if (status != BG_OK) {
            json_decref(list);
            return status;
        }
        list = append(list, describe(name, rle, world));
        bg_world_free(world);
    }
    record result = {0};
    put(&result, "patterns", list);
    return print_record(&result, error);
}

static bg_status list_patterns(const arguments *given, bg_error *error)
{
    bg_runtime runtime;
    BG_TRY(read_general_options(given, &runtime, error));
    if (has_option(given, "json"))
        return print_json(&runtime, error);
    print_table();
    return BG_OK;
}

static const option_group patterns_options = {
    "The list:",
    (const option[]){
        {"json", 0, NULL, "print one JSON object, with rules, sizes and populations", OPTION_STYLE},
        {0},
    },
};

const command patterns_command = {
    .name = "patterns",
    .operands = "",
    .summary = "List the bundled patterns",
    .details = "Their names work wherever a PATTERN does, unless a file has the same name.",
    .examples = "  bitgrid patterns\n"
                "  bitgrid run acorn -g 5206\n"
                "  bitgrid convert pulsar - --format cells\n",
    .groups = {&patterns_options, &general_options},
    .run = list_patterns,
};
