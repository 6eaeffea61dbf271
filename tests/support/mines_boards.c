#include "support/mines_boards.h"

#include <stdlib.h>

bg_boards random_boards(uint32_t width, uint32_t height, uint64_t mines, uint64_t count,
                        bg_start start)
{
    return SIZED(bg_boards, .count = count, .width = width, .height = height, .mines = mines,
                 .seed = 1, .start = start);
}

plain_game unpacked_game(const bg_game *game)
{
    const bg_minefield field = game->field;
    plain_game plain = empty_game(field.width, field.height, game->move_count);
    const size_t stride = model_stride(plain.mines);
    for (uint32_t y = 0; y < field.height; y++)
        for (uint32_t x = 0; x < field.width; x++)
            *model_cell(plain.mines, x, y) = field.mines[y * stride + x / 64] >> x % 64 & 1;
    for (; plain.move_count < game->move_count; plain.move_count++)
        plain.moves[plain.move_count] = game->moves[plain.move_count];
    return plain;
}

static bool keep_game(void *games, uint64_t board, const bg_game *game)
{
    ((plain_game *)games)[board] = unpacked_game(game);
    return true;
}

plain_game *generated_games(const bg_boards *boards, bg_play play, bg_reveal reveal)
{
    bg_error error;
    plain_game *games = keep(calloc(boards->count, sizeof *games), free);
    const bg_generate_options options = {sizeof options, play, reveal, keep_game, games};
    expect_ok(bg_mines_generate(boards, &options, NULL, &error), &error);
    return games;
}

unsigned mines_around(const model *mines, uint32_t row, uint32_t column)
{
    unsigned count = 0;
    for (uint32_t i = 0; i < 9; i++) {
        const uint32_t y = row + i / 3 - 1, x = column + i % 3 - 1;
        count += y < mines->area.height && x < mines->area.width && *model_cell(mines, x, y);
    }
    return count;
}
