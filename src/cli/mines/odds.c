/* bitgrid mines odds */
#include "base/text.h"
#include "cli/core/runtime_options.h"
#include "cli/core/values.h"
#include "cli/mines/picture_options.h"
#include "cli/output/console.h"
#include "cli/output/destinations.h"
#include "cli/output/extensions.h"
#include "io/output.h"
#include "render/terminal/colour.h"

#include <bitgrid/mine_files.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct chances {
    const bg_position *position;
    double *odds;
    bg_move best;
    bg_advice advice;
    bool coloured, is_advised;
} chances;

static const struct {
    const char *name, *words;
} reasons[] = {
    [BG_ADVICE_FINISHED] = {"finished", "every empty cell is open"},
    [BG_ADVICE_SAFE] = {"safe", "it cannot be a mine"},
    [BG_ADVICE_ENDGAME] = {"endgame", "it wins in the most layouts"},
    [BG_ADVICE_SEALED_REGION] = {"sealed_region",
                                 "it clears its sealed region in the most layouts"},
    [BG_ADVICE_FORCED_GUESS] = {"forced_guess", "this risk has to be taken sooner or later"},
    [BG_ADVICE_LOOK_AHEAD] = {"look_ahead",
                              "it has the best prospects, by the numbers that it could show"},
    [BG_ADVICE_SAFEST] = {"safest", "it is the safest, and the position is too hard to search"},
};

static size_t count_cells(const bg_position *position)
{
    return (size_t)position->width * position->height;
}

static bool has_hidden_cells(const bg_position *position)
{
    return memchr(position->cells, BG_HIDDEN, count_cells(position)) != NULL;
}

/* Rounding never makes a risk look like a certainty. */
static bg_phrase describe_chance(double chance)
{
    bg_phrase phrase;
    if (chance == 0 || chance == 1)
        snprintf(phrase.text, sizeof phrase.text, "%s", chance == 0 ? "safe" : "mine");
    else if (chance < 0.001 || chance > 0.999)
        snprintf(phrase.text, sizeof phrase.text, "%s", chance < 0.5 ? "<0.1%" : ">99%");
    else
        snprintf(phrase.text, sizeof phrase.text, "%.1f%%", 100 * chance);
    return phrase;
}

static void write_cell(const chances *found, bg_move cell, bg_output *output)
{
    const size_t at = (size_t)cell.row * found->position->width + cell.column;
    const uint8_t number = found->position->cells[at];
    const bool hidden = number == BG_HIDDEN, coloured = hidden && found->coloured;
    const bool best = hidden && cell.row == found->best.row && cell.column == found->best.column;
    if (coloured)
        bg_output_text(output, best ? COLOUR_OF_BEST : colour_of_risk(found->odds[at]));
    if (hidden)
        bg_output_format(output, best ? "[%5s]" : "%6s", describe_chance(found->odds[at]).text);
    else
        bg_output_format(output, "%6d", number);
    if (coloured)
        bg_output_text(output, COLOUR_OFF);
    bg_output_text(output, cell.column + 1 == found->position->width ? "\n" : best ? "" : " ");
}

static void write_move(const chances *found, const char *name, bg_move cell, bg_output *output)
{
    const double chance = found->odds[(size_t)cell.row * found->position->width + cell.column];
    bg_output_format(output, "%s: row %u, column %u (%s)", name, cell.row, cell.column,
                     describe_chance(chance).text);
}

static void write_choices(const chances *found, bg_output *output)
{
    if (has_hidden_cells(found->position)) {
        write_move(found, "best", found->best, output);
        bg_output_text(output, "\n");
    }
    if (!found->is_advised)
        return;
    if (found->advice.reason == BG_ADVICE_FINISHED)
        bg_output_text(output, "advice: none");
    else
        write_move(found, "advice", found->advice.cell, output);
    bg_output_format(output, ": %s\n", reasons[found->advice.reason].words);
}

static void write_grid(const chances *found, bg_output *output)
{
    const bg_position *position = found->position;
    for (uint32_t row = 0; row < position->height; row++)
        for (uint32_t column = 0; column < position->width; column++)
            write_cell(found, (bg_move){row, column}, output);
    if (has_hidden_cells(position) || found->is_advised)
        bg_output_text(output, "\n");
    write_choices(found, output);
}

/* `cell` may be NULL. */
static void write_json_cell(const char *name, const bg_move *cell, bg_output *output)
{
    if (cell)
        bg_output_format(output, ", \"%s\": [%u, %u]", name, cell->row, cell->column);
    else
        bg_output_format(output, ", \"%s\": null", name);
}

static const bg_move *advised_cell(const chances *found)
{
    return found->advice.reason == BG_ADVICE_FINISHED ? NULL : &found->advice.cell;
}

/* The JSON is written as it goes, since a tree of objects for a large board would take many times
 * the memory of its odds. */
static void write_json(const chances *found, bg_output *output)
{
    const bg_position *position = found->position;
    for (size_t i = 0; i < count_cells(position); i++) {
        bg_output_text(output, i == 0 ? "{\"odds\": [[" : i % position->width ? ", " : "], [");
        if (position->cells[i] == BG_HIDDEN)
            bg_output_format(output, "%.15g", found->odds[i]);
        else
            bg_output_text(output, "null");
    }
    bg_output_text(output, "]]");
    write_json_cell("best", has_hidden_cells(position) ? &found->best : NULL, output);
    if (found->is_advised) {
        write_json_cell("advice", advised_cell(found), output);
        bg_output_format(output, ", \"reason\": \"%s\"", reasons[found->advice.reason].name);
    }
    bg_output_text(output, "}\n");
}

/* The frame is round the advice if there is any, or else the safest cell, unless that is a mine. */
static bg_status draw_odds(const chances *found, board_picture *picture, bg_output *output,
                           bg_error *error)
{
    const bg_position *position = found->position;
    picture->width = position->width;
    picture->height = position->height;
    BG_TRY(lay_out_board_picture(picture, error));
    for (size_t i = 0; i < count_cells(position); i++) {
        const bool is_hidden = position->cells[i] == BG_HIDDEN;
        picture->faces[i] =
            is_hidden ? face_of_chance(found->odds[i]) : (uint8_t)(FACE_OPEN + position->cells[i]);
        if (is_hidden && found->odds[i] < 1)
            picture->marked = found->is_advised ? &found->advice.cell : &found->best;
    }
    return write_board_png(picture, output, error);
}

typedef struct odds_request {
    const char *name;
    bg_runtime runtime;
    report_style style;
    bool is_drawn;
    board_picture picture;
    bg_output *output;
    chances found;
} odds_request;

static bg_status write_odds(odds_request *request, bg_error *error)
{
    const chances *found = &request->found;
    if (request->is_drawn)
        return draw_odds(found, &request->picture, request->output, error);
    (request->style == JSON_STYLE ? write_json : write_grid)(found, request->output);
    return BG_OK;
}

static bg_status find_odds(odds_request *request, bg_error *error)
{
    chances *found = &request->found;
    const bg_position *position = found->position;
    const bg_runtime *runtime = &request->runtime;
    if (!(found->odds = calloc(count_cells(position), sizeof *found->odds)))
        return BG_FAIL_MEMORY(error);
    const bg_status status =
        found->is_advised
            ? bg_mines_advise(position, runtime, found->odds, &found->best, &found->advice, error)
            : bg_mines_odds(position, runtime, found->odds, &found->best, error);
    clear_progress();
    if (status != BG_OK)
        bg_error_locate(error, strcmp(request->name, "-") == 0 ? "standard input" : request->name,
                        0);
    return status;
}

/* A picture has no words, so the move and its reason go to standard output. */
static bg_status print_choices(const chances *found, bg_error *error)
{
    bg_output *output;
    clear_progress();
    BG_TRY(bg_output_open("-", false, &output, error));
    write_choices(found, output);
    return bg_output_finish(output, BG_OK, error);
}

static bg_status read_request(const arguments *given, odds_request *request, bg_error *error)
{
    *request = (odds_request){operand(given, 0), .found.is_advised = has_option(given, "advise")};
    request->found.coloured = is_standard_output(results_path(given)) && wants_colour();
    BG_TRY(read_runtime(given, &request->runtime, error));
    BG_TRY(check_inputs_are_spared(given, (const char *[]){"output", NULL}, error));
    BG_TRY(read_report_style(given,
                             has_option(given, "json") ? "text or .json" : "text, .json or .png",
                             &request->style, error));
    return read_picture_options(given, &request->runtime, &request->is_drawn, &request->picture,
                                error);
}

static bg_status odds(const arguments *given, bg_error *error)
{
    odds_request request;
    bg_position *position = NULL;
    uint64_t mines = 0;
    BG_TRY(read_request(given, &request, error));
    BG_TRY(option_count(given, "mines", 0, UINT64_MAX, &mines, error));
    BG_TRY(bg_output_open_named(results_path(given), &request.output, error));
    bg_status status =
        has_option(given, "mines")
            ? bg_mines_load_position_rows(request.name, mines, &request.runtime, &position, error)
            : bg_mines_load_position(request.name, &request.runtime, &position, error);
    if (status != BG_OK && error->reason == BG_REASON_NO_MINE_COUNT)
        bg_error_append(error, "; for the rows alone, give --mines");
    request.found.position = position;
    if (status == BG_OK)
        status = find_odds(&request, error);
    if (status == BG_OK)
        status = write_odds(&request, error);
    status = bg_output_finish(request.output, status, error);
    if (status == BG_OK && request.is_drawn && request.found.is_advised)
        status = print_choices(&request.found, error);
    free_board_picture(&request.picture);
    free(request.found.odds);
    bg_position_free(position);
    return status;
}

static const option_group odds_options = {
    "Options:",
    (const option[]){
        {"mines", 0, "M", "all of them, flagged or not, for rows without WxHxM"},
        {"advise", 0, NULL, "add the move that --strategy best would play, and why"},
        {"output", 'o', "FILE", "instead of standard output; a .png is a picture", OPTION_OUTPUT},
        {"scale", 0, "N", SCALE_HELP},
        {"json", 0, NULL, "print the odds and the best cell as one JSON object", OPTION_STYLE},
        {0},
    },
};

const command odds_command = {
    .name = "mines odds",
    .operands = "POSITION",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Give the exact chance of a mine in each hidden cell",
    .details = "POSITION is a .mine file: WxHxM, then rows of 0 to 8, of H, ? or . (hidden) and\n"
               "of F (a flag, which counts as hidden). With --mines the rows alone will do.\n"
               "The safest cell is shown in brackets. A terminal also gets colours, from green\n"
               "(safe) to red (a mine), unless NO_COLOR is set.",
    .examples = "  bitgrid mines odds position.mine\n"
                "  bitgrid mines odds rows.txt --mines 10 --advise -o odds.png\n"
                "  printf '4x2x2\\n1HHH\\nHHHH\\n' | bitgrid mines odds - --json\n",
    .groups = {&odds_options, &processor_options, &general_options},
    .run = odds,
};
