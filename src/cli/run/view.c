/* bitgrid view */
#include "cli/core/runtime_options.h"
#include "cli/run/board_options.h"
#include "cli/run/step_timer.h"
#include "cli/run/viewer.h"
#include "render/terminal/screen.h"

#include <string.h>

static const char *title_of(const char *pattern)
{
    if (!pattern || strcmp(pattern, "-") == 0)
        return "";
    const char *slash = strrchr(pattern, '/');
    return slash ? slash + 1 : pattern;
}

static bg_status view(const arguments *given, bg_error *error)
{
    view_request request = {title_of(operand(given, 0)), 20, has_option(given, "paused")};
    bg_runtime runtime;
    board_request board;
    BG_TRY(read_runtime(given, &runtime, error));
    BG_TRY(option_count(given, "speed", 1, TOP_SPEED, &request.speed, error));
    BG_TRY(read_board_request(given, &board, error));
    BG_TRY(check_screen(error));
    return watch_board(&board, runtime, &request, error);
}

static const option_group view_options = {
    "The view:",
    (const option[]){
        {"speed", 0, "N", "generations a second to start with (default 20)"},
        {"paused", 0, NULL, "start paused"},
        {0},
    },
};

const command view_command = {
    .name = "view",
    .operands = "[PATTERN]",
    .most_operands = 1,
    .summary = "Watch a pattern or a random board in the terminal",
    .details = "PATTERN is any that bitgrid run takes. The keys:\n\n"
               "  space           pause or go on       n     step one generation\n"
               "  + -             faster, slower       i o   zoom in, out\n"
               "  arrows, hjkl    pan                  f     fit the pattern, and follow it\n"
               "  b               Braille or blocks    q     quit",
    .examples = "  bitgrid view gosper-gun\n"
                "  bitgrid view gosper-gun --speed 2^40\n"
                "  bitgrid view --size 160x88 --density 0.3 --rule B36/S23\n"
                "  bitgrid run acorn -g 1000 -q -o - | bitgrid view - --paused\n",
    .groups = {&view_options, &board_options, &processor_options, &compiler_options,
               &general_options},
    .run = view,
};
