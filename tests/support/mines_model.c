#include "support/mines_model.h"

#include <stdio.h>
#include <stdlib.h>

plain_game empty_game(uint32_t width, uint32_t height, size_t most_moves)
{
    return (plain_game){new_model(width, height, MODEL_LIFE, false),
                        keep(calloc(most_moves + 1, sizeof(bg_move)), free), 0};
}

static bg_move random_move(rng *random, const model *board)
{
    const uint64_t row = rng_between(random, 0, board->area.height - 1);
    return (bg_move){(uint32_t)row, (uint32_t)rng_between(random, 0, board->area.width - 1)};
}

static bool is_mine(const model *mines, bg_move cell)
{
    return *model_cell(mines, cell.column, cell.row);
}

plain_game random_game(rng *random, uint32_t width, uint32_t height)
{
    enum { MOST_RANDOM_MOVES = 40 };
    static const unsigned percents[] = {0, 1, 3, 8, 12, 30, 100};
    const size_t swept = rng_between(random, 0, 7) == 0 ? (size_t)width * height : 0;
    plain_game game = empty_game(width, height, swept + MOST_RANDOM_MOVES);
    model_scatter(game.mines, random, RNG_PICK(random, percents));
    for (size_t i = 0; i < swept; i++) {
        const bg_move move = {(uint32_t)(i / width), (uint32_t)(i % width)};
        if (!is_mine(game.mines, move))
            game.moves[game.move_count++] = move;
    }
    const bool careful = rng_between(random, 0, 2) > 0;
    for (uint64_t left = rng_between(random, 0, MOST_RANDOM_MOVES); left > 0; left--) {
        const bg_move move = random_move(random, game.mines);
        if (!careful || !is_mine(game.mines, move))
            game.moves[game.move_count++] = move;
    }
    return game;
}

/* The cell itself is among them. */
static size_t list_around(const model *board, bg_move cell, bg_move around[9])
{
    size_t count = 0;
    for (uint32_t i = 0; i < 9; i++) {
        const bg_move other = {cell.row + i / 3 - 1, cell.column + i % 3 - 1};
        if (other.row < board->area.height && other.column < board->area.width)
            around[count++] = other;
    }
    return count;
}

/* `waiting` has room for every cell. */
static void open_from(const model *mines, model *open, bg_move start, bg_reveal reveal,
                      bg_move *waiting)
{
    *model_cell(open, start.column, start.row) = 1;
    waiting[0] = start;
    for (size_t left = 1; left > 0;) {
        bg_move around[9];
        const size_t count = list_around(mines, waiting[--left], around);
        bool clear = true;
        for (size_t i = 0; i < count; i++)
            clear &= !is_mine(mines, around[i]);
        for (size_t i = 0; clear && i < count; i++) {
            unsigned char *cell = model_cell(open, around[i].column, around[i].row);
            if (!*cell && reveal == BG_REVEAL_FLOOD)
                waiting[left++] = around[i];
            *cell = 1;
        }
    }
}

bg_outcome judge_plainly(const plain_game *game, bg_reveal reveal)
{
    const bg_rect area = game->mines->area;
    model open = model_create(area.width, area.height, MODEL_LIFE, false);
    bg_move *waiting = malloc(area.width * area.height * sizeof *waiting);
    if (!waiting)
        fail_test("out of memory");
    bg_outcome result = {0};
    while (result.moves < game->move_count && result.verdict != BG_LOST) {
        const bg_move move = game->moves[result.moves++];
        if (is_mine(game->mines, move))
            result.verdict = BG_LOST;
        else if (!*model_cell(&open, move.column, move.row))
            open_from(game->mines, &open, move, reveal, waiting);
    }
    result.revealed = model_population(&open);
    result.remaining = area.width * area.height - model_population(game->mines) - result.revealed;
    if (result.verdict != BG_LOST && result.remaining == 0)
        result.verdict = BG_WON;
    free(waiting);
    model_free(&open);
    return result;
}

bg_game packed_game(const plain_game *game)
{
    const bg_rect area = game->mines->area;
    return (bg_game){
        {(uint32_t)area.width, (uint32_t)area.height, keep(model_pack(game->mines), free)},
        game->moves,
        game->move_count};
}

static void print_game(const plain_game *game, FILE *to)
{
    const size_t width = game->mines->area.width, height = game->mines->area.height;
    if (width != height)
        fprintf(to, "%zux", width);
    fprintf(to, "%zu\n", height);
    for (size_t i = 0; i < width * height; i++) {
        putc(*model_cell(game->mines, i % width, i / width) ? 'b' : 'x', to);
        putc((i + 1) % width ? ' ' : '\n', to);
    }
    fprintf(to, "%zu\n", game->move_count);
    for (size_t i = 0; i < game->move_count; i++)
        fprintf(to, "%u %u\n", game->moves[i].row, game->moves[i].column);
}

char *text_of_games(const plain_game *games, size_t count)
{
    char *text;
    size_t length;
    FILE *to = open_memstream(&text, &length);
    if (!to)
        fail_test("out of memory");
    fprintf(to, "%zu\n", count);
    for (size_t i = 0; i < count; i++)
        print_game(&games[i], to);
    fclose(to);
    return keep(text, free);
}

size_t lines_of_game(const plain_game *game)
{
    return 2 + game->mines->area.height + game->move_count;
}

void expect_outcome(bg_outcome outcome, bg_outcome expected)
{
    assert_int_equal(outcome.verdict, expected.verdict);
    assert_int_equal(outcome.moves, expected.moves);
    assert_int_equal(outcome.revealed, expected.revealed);
    assert_int_equal(outcome.remaining, expected.remaining);
}
