/* bitgrid mines show */
#include "base/runtime.h"
#include "cli/core/runtime_options.h"
#include "cli/core/values.h"
#include "cli/mines/picture_options.h"
#include "cli/output/console.h"
#include "cli/output/destinations.h"
#include "cli/output/extensions.h"
#include "render/mines/game_picture.h"

#include <bitgrid/mine_files.h>

#include <stdlib.h>

/* As a text grid, which the other commands read. */
static bg_status write_numbers(const bg_minefield *field, const bg_runtime *runtime,
                               bg_output *output, bg_error *error)
{
    const size_t cells = (size_t)field->width * field->height;
    BG_TRY(bg_check_memory(runtime, cells, "the board's numbers", error));
    uint8_t *text = malloc(cells);
    const bg_status status =
        text ? uncover_board(field, runtime, text, error) : BG_FAIL_MEMORY(error);
    clear_progress();
    for (size_t at = 0; status == BG_OK && at < cells; at += field->width) {
        for (size_t i = at; i < at + field->width; i++)
            text[i] = (uint8_t)(text[i] == FACE_MINE ? '*' : '0' + text[i]);
        bg_output_write(output, text + at, field->width);
        bg_output_text(output, "\n");
    }
    free(text);
    return status;
}

static bg_status draw_game(const bg_game *game, bg_reveal reveal, board_picture *picture,
                           bg_output *output, bg_error *error)
{
    picture->width = game->field.width;
    picture->height = game->field.height;
    bg_status status = lay_out_board_picture(picture, error);
    if (status == BG_OK)
        status = write_game_picture(game, reveal, picture, output, error);
    free_board_picture(picture);
    return status;
}

static bg_status show(const arguments *given, bg_error *error)
{
    bg_runtime runtime;
    bg_output *output;
    bg_loaded_boards *loaded = NULL;
    board_picture picture;
    bool is_drawn;
    unsigned reveal = BG_REVEAL_FLOOD;
    uint64_t number = 1;
    BG_TRY(read_runtime(given, &runtime, error));
    BG_TRY(option_count(given, "game", 0, UINT64_MAX, &number, error));
    BG_TRY(option_choice(given, "reveal", "ring|flood", &reveal, error));
    BG_TRY(check_inputs_are_spared(given, (const char *[]){"output", NULL}, error));
    BG_TRY(check_extension(given, "output", "text, .png or .gif", error));
    BG_TRY(read_picture_options(given, &runtime, &is_drawn, &picture, error));
    BG_TRY(bg_output_open_named(results_path(given), &output, error));
    bg_status status = bg_mines_load_game(operand(given, 0), number, &runtime, &loaded, error);
    if (status == BG_OK)
        status = is_drawn ? draw_game(loaded->games, (bg_reveal)reveal, &picture, output, error)
                          : write_numbers(&loaded->games->field, &runtime, output, error);
    bg_loaded_boards_free(loaded);
    return bg_output_finish(output, status, error);
}

static const option_group show_options = {
    "Options:",
    (const option[]){
        {"game", 0, "N", "from 1, as mines judge counts: board 0 is game 1 (default)"},
        {"reveal", 0, "ring|flood", "what a cell with no mine next to it opens (default flood)"},
        {"output", 'o', "FILE", "a .png of the board, or a .gif of the moves", OPTION_OUTPUT},
        {"scale", 0, "N", SCALE_HELP},
        {0},
    },
};

const command show_command = {
    .name = "mines show",
    .operands = "FILE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Draw a Minesweeper board, or a game move by move",
    .details = "FILE is as for bitgrid mines stats. A picture has every mine and number. Cells\n"
               "that the game's moves did not open are shaded, and the last move is framed.\n"
               "Without a picture to save, it prints the numbers as text.",
    .examples = "  bitgrid mines generate | bitgrid mines show - -o board.png\n"
                "  bitgrid mines solve --count 5 --save-games played.txt\n"
                "  bitgrid mines show played.txt --game 3 -o game.gif\n",
    .groups = {&show_options, &processor_options, &general_options},
    .run = show,
};
