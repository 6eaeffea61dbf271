#include "cli/mines/request.h"

#include "base/numbers.h"
#include "base/text.h"
#include "cli/core/runtime_options.h"

#include <stdlib.h>

const option_group minefield_options = {
    "Random boards:",
    (const option[]){
        {"level", 0, "NAME", "beginner, intermediate or expert (default)"},
        {"size", 0, "WxH", "instead of a level, with --mines"},
        {"mines", 0, "M", "on each board"},
        {"count", 0, "N", "default 1 for generate, otherwise 10000"},
        {"seed", 0, "N", "default 1"},
        {"start", 0, "NAME", "any, safe or opening (default: safe for solve, else any)"},
        {"first-click", 0, "ROW,COLUMN", "default 0,0; for an opening 2,2, or 3,3 on expert"},
        {"no-guess", 0, NULL, "only boards that deduction finishes (default start: safe)"},
        {"repair", 0, NULL, "with --no-guess: move mines until it does (not uniform)"},
        {0},
    },
};

static bg_status read_level(const arguments *given, bg_boards *boards, bg_error *error)
{
    unsigned level = BG_LEVEL_EXPERT;
    BG_TRY(forbid_together(given, "level", "size", error));
    BG_TRY(forbid_together(given, "level", "mines", error));
    BG_TRY(require_for(given, "size", "mines", error));
    BG_TRY(require_for(given, "mines", "size", error));
    BG_TRY(option_choice(given, "level", "beginner|intermediate|expert", &level, error));
    BG_TRY(bg_mines_set_level(boards, (bg_level)level, error));
    bg_size size = {boards->width, boards->height};
    BG_TRY(option_size(given, "size", &size, error));
    if (bg_max(size.width, size.height) > BG_LONGEST_MINEFIELD_SIDE)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "--size %.60s is too large; a side is at most %d",
                       option_text(given, "size"), BG_LONGEST_MINEFIELD_SIDE);
    boards->width = (uint32_t)size.width;
    boards->height = (uint32_t)size.height;
    return option_count(given, "mines", 0, UINT64_MAX, &boards->mines, error);
}

static bg_status read_first_click(const arguments *given, bg_move *click, bg_error *error)
{
    const char *text = option_text(given, "first-click"), *at = text;
    uint64_t row, column;
    if (!text)
        return BG_OK;
    if (!bg_scan_unsigned(&at, &row) || !bg_scan_word(&at, ",") ||
        !bg_scan_unsigned(&at, &column) || *bg_skip_blanks(at))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--first-click takes ROW,COLUMN from 0, such as 3,3, not '%.60s'", text);
    if (bg_max(row, column) >= BG_LONGEST_MINEFIELD_SIDE)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "--first-click %.60s is off the board", text);
    *click = (bg_move){(uint32_t)row, (uint32_t)column};
    return BG_OK;
}

static bg_status forbid_random_options(const arguments *given, bg_error *error)
{
    for (const option *each = minefield_options.options; each->name; each++)
        if (has_option(given, each->name) && !bg_text_equals(each->name, "first-click"))
            return BG_FAIL(error, BG_ERROR_ARGUMENT,
                           "--%s is for random boards; give it or files, not both", each->name);
    return BG_OK;
}

bg_status read_minefield_options(const arguments *given, uint64_t count, bg_start start,
                                 bg_boards *boards, bg_error *error)
{
    *boards = (bg_boards){.struct_size = sizeof *boards,
                          .count = count,
                          .no_guess = has_option(given, "no-guess"),
                          .repair = has_option(given, "repair")};
    if (operand(given, 0)) {
        BG_TRY(forbid_random_options(given, error));
        boards->start = start;
        return read_first_click(given, &boards->first_click, error);
    }
    unsigned chosen = boards->no_guess ? BG_START_SAFE : start;
    BG_TRY(require_for(given, "repair", "no-guess", error));
    BG_TRY(read_level(given, boards, error));
    BG_TRY(option_count(given, "count", 1, INT64_MAX, &boards->count, error));
    BG_TRY(read_seed(given, &boards->seed, error));
    BG_TRY(option_choice(given, "start", "any|safe|opening", &chosen, error));
    boards->start = (bg_start)chosen;
    boards->first_click = bg_mines_usual_first_click(boards);
    return read_first_click(given, &boards->first_click, error);
}

bg_status load_operand_boards(const arguments *given, const bg_runtime *runtime, bg_boards *boards,
                              bg_loaded_boards **loaded, bg_error *error)
{
    const size_t count = count_values(given, NULL);
    *loaded = NULL;
    if (count == 0)
        return BG_OK;
    if (given->part_count) {
        /* A merge takes its results from the parts and never looks at a board. The pointer only
         * says that the boards came from files. */
        static const bg_game unread = {0};
        boards->games = &unread;
        boards->count = given->merged_total;
        return BG_OK;
    }
    const char **paths = calloc(count, sizeof *paths);
    if (!paths)
        return BG_FAIL_MEMORY(error);
    for (size_t i = 0, at = 0; i < count; i++)
        paths[i] = next_value(given, NULL, &at);
    const bg_status status = bg_mines_load_boards(paths, count, runtime, loaded, error);
    free(paths);
    BG_TRY(status);
    boards->games = (*loaded)->games;
    boards->count = (*loaded)->count;
    return BG_OK;
}

const char *name_of_start(bg_start start)
{
    static const char *const starts[] = {"any", "safe", "opening"};
    return starts[start];
}

void put_minefield_options(record *into, const bg_boards *boards)
{
    if (boards->games)
        return;
    put(into, "width", json_count(boards->width));
    put(into, "height", json_count(boards->height));
    put(into, "mines", json_count(boards->mines));
    put(into, "start", json_string(name_of_start(boards->start)));
    put(into, "first_click",
        json_pack("[ii]", (int)boards->first_click.row, (int)boards->first_click.column));
    put(into, "no_guess", json_boolean(boards->no_guess));
    if (boards->repair)
        put(into, "repair", json_true());
    put(into, "seed", json_seed(boards->seed));
}
