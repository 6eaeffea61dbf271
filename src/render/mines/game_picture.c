#include "render/mines/game_picture.h"

#include "base/numbers.h"
#include "base/runtime.h"
#include "render/pictures/gif_file.h"

#include <bitgrid/mines.h>
#include <bitgrid/neighbours.h>

#include <stdlib.h>

typedef struct shown_game {
    const bg_game *game;
    bg_reveal reveal;
    board_picture *picture;
    uint8_t *seen; /* the cells as the player sees them */
    bg_outcome end;
} shown_game;

static size_t count_cells(const bg_minefield *field)
{
    return (size_t)field->width * field->height;
}

bg_status uncover_board(const bg_minefield *field, const bg_runtime *runtime, uint8_t *faces,
                        bg_error *error)
{
    _Static_assert(FACE_OPEN == 0, "an open cell's face is its number");
    const size_t stride = bg_divide_up(field->width, 64);
    BG_TRY(bg_count_neighbours(field->mines, stride, field->width, field->height, false, runtime,
                               faces, error));
    for (size_t row = 0; row < field->height; row++)
        for (size_t column = 0; column < field->width; column++)
            if (field->mines[row * stride + column / 64] >> column % 64 & 1)
                faces[row * field->width + column] = FACE_MINE;
    return BG_OK;
}

static bg_status play_moves(shown_game *shown, size_t count, bg_outcome *outcome, bg_error *error)
{
    const bg_game part = {shown->game->field, shown->game->moves, count};
    BG_TRY(bg_mines_replay(&part, shown->reveal, shown->picture->runtime, shown->seen, outcome,
                           error));
    shown->picture->marked = outcome->moves ? &part.moves[outcome->moves - 1] : NULL;
    return BG_OK;
}

/* Shows all the mines and numbers, with the cells that were never opened shaded. */
static bg_status show_end(shown_game *shown, bg_error *error)
{
    const bg_minefield *field = &shown->game->field;
    board_picture *picture = shown->picture;
    BG_TRY(play_moves(shown, shown->game->move_count, &shown->end, error));
    BG_TRY(uncover_board(field, picture->runtime, picture->faces, error));
    for (size_t i = 0; shown->end.moves > 0 && i < count_cells(field); i++)
        if (shown->seen[i] == BG_HIDDEN && picture->faces[i] != FACE_MINE)
            picture->faces[i] += FACE_COVERED;
    if (picture->marked && shown->end.verdict == BG_LOST)
        picture->faces[(size_t)picture->marked->row * field->width + picture->marked->column] =
            FACE_HIT_MINE;
    return BG_OK;
}

static bg_status show_position(shown_game *shown, size_t moves, bg_error *error)
{
    bg_outcome outcome;
    BG_TRY(play_moves(shown, moves, &outcome, error));
    for (size_t i = 0; i < count_cells(&shown->game->field); i++)
        shown->picture->faces[i] = shown->seen[i] == BG_HIDDEN ? FACE_COVERED : shown->seen[i];
    return BG_OK;
}

static bg_status add_frame(const board_picture *picture, gif_file *gif, uint64_t centiseconds,
                           bg_error *error)
{
    for (uint32_t y = 0; y < picture->info.height; y++)
        draw_board_row(picture, y, pixels_of_gif(gif) + y * picture->info.width);
    return add_gif_frame(gif, (uint16_t)centiseconds, error);
}

/* A frame for each move, unless that would make too many, or too many pixels; then the moves are
 * spread evenly over the frames. A short game is played slowly and a long one fast, and the end
 * stays for a while before it starts again. */
static bg_status add_frames(shown_game *shown, gif_file *gif, bg_error *error)
{
    enum { MOST_FRAMES = 1000, MOST_PIXELS = 1 << 29 };
    enum { WHOLE_GAME = 3000, QUICKEST = 5, SLOWEST = 60, PAUSE = 400 }; /* centiseconds */
    board_picture *picture = shown->picture;
    const uint64_t moves = shown->end.moves, pixels = picture->info.width * picture->info.height;
    const uint64_t frames = bg_min(moves, bg_min(MOST_FRAMES, MOST_PIXELS / pixels));
    for (uint64_t frame = 0; frame < frames; frame++) {
        BG_TRY(
            bg_report(picture->runtime, (bg_progress){"drawing", "frames", frame, frames}, error));
        BG_TRY(show_position(shown, frame * moves / frames, error));
        picture->progress = (double)frame / (double)frames;
        BG_TRY(add_frame(picture, gif, bg_clamp(WHOLE_GAME / frames, QUICKEST, SLOWEST), error));
    }
    BG_TRY(show_end(shown, error));
    picture->progress = moves > 0;
    return add_frame(picture, gif, PAUSE, error);
}

static bg_status write_game(shown_game *shown, bg_output *output, bg_error *error)
{
    gif_file *gif;
    BG_TRY(show_end(shown, error));
    if (!shown->picture->is_animated)
        return write_board_png(shown->picture, output, error);
    BG_TRY(open_gif(&shown->picture->info, output, &gif, error));
    return finish_gif(gif, add_frames(shown, gif, error), error);
}

bg_status write_game_picture(const bg_game *game, bg_reveal reveal, board_picture *picture,
                             bg_output *output, bg_error *error)
{
    uint8_t *seen = malloc(count_cells(&game->field));
    if (!seen)
        return BG_FAIL_MEMORY(error);
    const bg_status status =
        write_game(&(shown_game){game, reveal, picture, .seen = seen}, output, error);
    free(seen);
    return status;
}
