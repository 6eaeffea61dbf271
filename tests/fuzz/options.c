/* What users type: command lines, and the values of options. */
#include "fuzz/harness.h"

#include "base/numbers.h"
#include "cli/core/command_line.h"
#include "cli/core/fractions.h"
#include "cli/sweep/request.h"
#include "measure/generations.h"
#include "measure/quantities.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* Every reader is given the text as the value of this option. */
#define NAME "size"

typedef bg_status value_reader(const arguments *given, bg_error *error);

static bg_status read_count(const arguments *given, bg_error *error)
{
    const char *text = option_text(given, NAME);
    uint64_t count;
    BG_TRY(option_count(given, NAME, 0, UINT64_MAX, &count, error));
    REQUIRE(strpbrk(text, "^ \t") || strtod(text, NULL) == (double)count);
    return BG_OK;
}

static bg_status read_region(const arguments *given, bg_error *error)
{
    bg_rect region;
    BG_TRY(option_region(given, NAME, &region, error));
    REQUIRE(region.width > 0 && region.x + (int64_t)region.width > region.x);
    REQUIRE(region.height > 0 && region.y + (int64_t)region.height > region.y);
    return BG_OK;
}

static bg_status read_memory_limit(const arguments *given, bg_error *error)
{
    uint64_t bytes;
    BG_TRY(option_bytes(given, NAME, &bytes, error));
    REQUIRE(bytes > 0);
    return BG_OK;
}

static bg_status read_sizes(const arguments *given, bg_error *error)
{
    bg_packer list = {0};
    const bg_status status = read_size_lists(given, &list, error);
    const bg_size *sizes = (const void *)list.bytes;
    for (size_t i = 0; i < list.length / sizeof *sizes; i++)
        REQUIRE(sizes[i].width > 0 && sizes[i].height > 0);
    bg_packer_free(&list);
    return status;
}

static bg_status read_noises(const arguments *given, bg_error *error)
{
    bg_packer list = {0};
    const bg_status status =
        read_fractions(given, &(fraction_list){NAME, "noises", true}, &list, error);
    REQUIRE(status != BG_OK || list.length > 0);
    bg_packer_free(&list);
    return status;
}

static bg_status read_generations(const arguments *given, bg_error *error)
{
    static const uint64_t lasts[] = {0, 1, 2, 100, 5000, UINT64_C(1) << 40};
    const char *text = option_text(given, NAME);
    const uint64_t last = lasts[strlen(text) % BG_COUNT_OF(lasts)];
    const bg_runtime runtime = {.struct_size = sizeof runtime, .max_memory = 1 << 14};
    bg_generation_list list = {0};
    const bg_status status = bg_read_generations(text, last, &runtime, &list, error);
    for (size_t i = 0; status == BG_OK && i < list.count; i++)
        REQUIRE(list.at[i] <= last && (i == 0 || list.at[i - 1] < list.at[i]));
    free(list.at);
    return status;
}

static bg_status read_quantities(const arguments *given, bg_error *error)
{
    bg_quantity_list list;
    BG_TRY(bg_read_quantities(option_text(given, NAME), &list, error));
    REQUIRE(list.count == (size_t)__builtin_popcount(list.wanted));
    return BG_OK;
}

/* Succeeds if any reader does. */
bg_status fuzz_value(fuzz_input input)
{
    static value_reader *const readers[] = {read_count,     read_region, read_memory_limit,
                                            read_sizes,     read_noises, read_generations,
                                            read_quantities};
    char *text = copy_as_text(input);
    arguments given = {.command = &measure_command};
    bg_error error;
    bg_status best = BG_ERROR_ARGUMENT;
    REQUIRE(add_argument(&given, find_option(given.command, NAME), text, &error) == BG_OK);
    for (size_t i = 0; i < BG_COUNT_OF(readers); i++)
        if (explained(readers[i](&given, &error), &error) == BG_OK)
            best = BG_OK;
    free_arguments(&given);
    free(text);
    return best;
}

/* getopt_long may have stopped inside a word such as -qx, and forgets that when optind is 0. */
static void restart_getopt(void)
{
    optind = 0;
    char *nothing[] = {"bitgrid", NULL};
    REQUIRE(getopt(1, nothing, "-") == -1);
}

/* A word to a line. Every command reads them, and none is run. Succeeds if any takes them. */
bg_status fuzz_command(fuzz_input input)
{
    enum { MOST_WORDS = 30 };
    const char *words[MOST_WORDS + 1] = {"bitgrid"};
    char *text = copy_as_text(input);
    int count = 1;
    for (char *word = strtok(text, "\n"); word && count < MOST_WORDS; word = strtok(NULL, "\n"))
        words[count++] = word;
    bg_status best = BG_ERROR_ARGUMENT;
    for (const command *const *each = all_commands; *each; each++) {
        arguments given;
        bg_error error;
        restart_getopt();
        if (explained(parse_arguments(*each, count, words, &given, &error), &error) == BG_OK)
            best = BG_OK;
        free_arguments(&given);
    }
    free(text);
    return best;
}
