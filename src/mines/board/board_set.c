#include "mines/board/board_set.h"

#include "base/numbers.h"
#include "base/sized.h"
#include "job/key.h"
#include "mines/board/field.h"
#include "mines/board/rng.h"

#include <inttypes.h>
#include <stdio.h>

static bg_status check_board(bg_board_set *set, uint32_t width, uint32_t height, bg_move click,
                             bg_error *error)
{
    if (!bg_is_field_size(width, height))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "a board is %ux%u, but a side must be from 1 to %d", width, height,
                       BG_LONGEST_MINEFIELD_SIDE);
    if (click.row >= height || click.column >= width)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "the first click, %u,%u, is off the board, which has %u rows and %u columns",
                       click.row, click.column, height, width);
    set->largest_cells = bg_max(set->largest_cells, (uint64_t)width * height);
    set->largest_words = bg_max(set->largest_words, bg_field_words(bg_shape_of(width, height)));
    return BG_OK;
}

void bg_set_first_click(bg_board_set *set, bg_move click)
{
    bg_boards *boards = &set->boards;
    const uint32_t reach = boards->start == BG_START_OPENING,
                   side = boards->start == BG_START_ANY ? 0 : 2 * reach + 1;
    boards->first_click = click;
    set->free_count = 0;
    for (uint32_t y = 0, row = click.row - reach; y < side; y++, row++)
        for (uint32_t x = 0, column = click.column - reach; x < side; x++, column++)
            if (row < boards->height && column < boards->width)
                set->free_cells[set->free_count++] = row * boards->width + column;
}

static bg_status check_random(bg_board_set *set, bg_error *error)
{
    const bg_boards *boards = &set->boards;
    BG_TRY(check_board(set, boards->width, boards->height, boards->first_click, error));
    bg_set_first_click(set, boards->first_click);
    if (boards->mines > set->largest_cells - set->free_count)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "%" PRIu64 " mines do not fit: a %ux%u board has room for %" PRIu64 "%s",
                       boards->mines, boards->width, boards->height,
                       set->largest_cells - set->free_count,
                       set->free_count ? " beside its start" : "");
    if (boards->repair && !boards->no_guess)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "repair needs no_guess");
    return boards->no_guess ? bg_check_playable(set, error) : BG_OK;
}

bg_status bg_check_start(bg_start start, bg_error *error)
{
    if ((unsigned)start > BG_START_OPENING)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "unknown kind of start");
    return BG_OK;
}

bg_status bg_board_set_init(bg_board_set *set, const bg_boards *given, const bg_long_job *long_job,
                            bg_error *error)
{
    const bg_boards *boards = &set->boards;
    *set = (bg_board_set){.largest_cells = 1, .is_merging = bg_is_merging(long_job)};
    BG_TRY(bg_sized_read(&set->boards, sizeof set->boards, given, error));
    BG_TRY(bg_check_start(boards->start, error));
    if (boards->count > BG_MOST_BOARDS)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "%" PRIu64 " boards are too many; the limit is 2^48", boards->count);
    if (!boards->games)
        return check_random(set, error);
    if (set->is_merging)
        return BG_OK;
    for (const bg_game *game = boards->games; game < boards->games + boards->count; game++)
        BG_TRY(check_board(set, game->field.width, game->field.height, bg_first_click(boards, game),
                           error));
    return BG_OK;
}

static uint64_t digest_of_games(const bg_boards *boards)
{
    uint64_t digest = 0;
    for (const bg_game *game = boards->games; game < boards->games + boards->count; game++) {
        const bg_minefield *field = &game->field;
        const bg_move click = bg_first_click(boards, game);
        const uint64_t stride = bg_words_for(field->width);
        digest = bg_digest_number(digest, (uint64_t)field->width << 32 | field->height);
        digest = bg_digest_number(digest, (uint64_t)click.row << 32 | click.column);
        for (uint64_t i = 0; i < stride * field->height; i++)
            digest = bg_digest_number(digest, field->mines[i] &
                                                  bg_low_bits(field->width - i % stride * 64));
    }
    return digest;
}

void bg_key_add_start(bg_packer *key, bg_start start)
{
    static const char *const starts[] = {"any", "safe", "opening"};
    bg_key_add_text(key, "start", starts[start]);
}

void bg_write_board_set_key(const bg_board_set *set, const char *job, bg_packer *key)
{
    const bg_boards *boards = &set->boards;
    bg_key_add_text(key, "job", job);
    bg_key_add_text(key, "kind of board",
                    boards->games      ? "given"
                    : boards->no_guess ? "no-guess"
                                       : "random");
    bg_key_add_start(key, boards->start);
    if (!boards->games) {
        char click[24];
        snprintf(click, sizeof click, "%u,%u", boards->first_click.row, boards->first_click.column);
        bg_key_add_size(key, "size", boards->width, boards->height);
        bg_key_add_number(key, "number of mines", boards->mines);
        bg_key_add_text(key, "first click", click);
        bg_key_add_number(key, "seed", boards->seed);
        if (boards->repair)
            bg_key_add_text(key, "repair", "yes");
    } else if (set->is_merging) {
        bg_key_add_unknown(key, "boards");
    } else {
        bg_key_add_digest(key, "boards", digest_of_games(boards));
    }
}

bg_status bg_check_playable(const bg_board_set *set, bg_error *error)
{
    if (set->largest_cells > BG_MOST_SOLVED_CELLS)
        return BG_FAIL(error, BG_ERROR_LIMIT,
                       "the solver plays boards of up to %d cells, not %" PRIu64,
                       BG_MOST_SOLVED_CELLS, set->largest_cells);
    return BG_OK;
}

bg_job bg_board_set_job(const bg_board_set *set, uint64_t cost)
{
    enum { CHUNK_WORK = 1 << 22, LARGEST_CHUNK = 8192, NO_GUESS_COST = 2048 };
    cost += set->boards.no_guess ? NO_GUESS_COST : 0;
    return (bg_job){.unit = "boards",
                    .total = set->boards.count,
                    .chunk_items =
                        bg_clamp(CHUNK_WORK / cost / set->largest_cells, 1, LARGEST_CHUNK),
                    .worker_bytes = 2 * set->largest_words * sizeof(uint64_t)};
}
