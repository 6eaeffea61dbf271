/* Recognising files of boards, and gathering what they hold. */
#include "mines/files/board_files.h"

#include "base/memory.h"
#include "base/runtime.h"
#include "formats/foreign.h"
#include "formats/raster/npy_array.h"

#include <inttypes.h>
#include <string.h>

static bg_status check_room(const bg_board_list *list, size_t more_words, bg_error *error)
{
    const uint64_t bytes = (list->word_count + more_words) * sizeof *list->words +
                           list->moves.count * sizeof *list->moves.at +
                           (list->loaded.count + 1) * (sizeof *list->games + sizeof *list->clicks);
    return bg_check_memory(list->runtime, bytes, "holding the boards so far", error);
}

bg_status bg_list_words(bg_board_list *list, size_t count, uint64_t **words, bg_error *error)
{
    BG_TRY(check_room(list, count, error));
    if (!BG_RESERVE(list->words, list->word_capacity, list->word_count + count))
        return BG_FAIL_MEMORY(error);
    *words = memset(list->words + list->word_count, 0, count * sizeof **words);
    list->word_count += count;
    return BG_OK;
}

bg_status bg_list_move(bg_board_list *list, bg_move move, bg_error *error)
{
    BG_TRY(check_room(list, 0, error));
    return bg_add_move(&list->moves, move, error);
}

bg_status bg_list_board(bg_board_list *list, bg_field_shape shape, const bg_move *first_click,
                        bg_error *error)
{
    const size_t at = list->loaded.count;
    if (!BG_RESERVE(list->games, list->game_capacity, at + 1) ||
        !BG_RESERVE(list->clicks, list->click_capacity, at + 1))
        return BG_FAIL_MEMORY(error);
    list->games[at] = (bg_game){{shape.width, shape.height, NULL}, NULL, first_click != NULL};
    list->clicks[at] = first_click ? *first_click : (bg_move){0};
    list->loaded.count++;
    return BG_OK;
}

static bg_status read_text(bg_board_list *list, bg_source *source, bg_error *error)
{
    BG_TRY(bg_source_as_text(source, error));
    source->line = 1;
    bg_source content = bg_source_ahead(source);
    bg_source_skip_space(&content);
    const bool is_rawvf = bg_is_rawvf(&content);
    if (!is_rawvf && (!bg_is_classroom(&content) || bg_starts_with_grid_size(&content)))
        return bg_read_grids(list, source, error);
    bg_source_skip_space(source);
    return (is_rawvf ? bg_read_rawvf : bg_read_classroom)(list, source, error);
}

static bg_status refuse_foreign(bg_source *source, const unsigned char *bytes, size_t count,
                                bg_error *error)
{
    const char *replay = bg_replay_kind(bytes, count), *other = bg_foreign_kind(source);
    if (!replay && !other)
        return BG_OK;
    return BG_FAIL(error, BG_ERROR_UNSUPPORTED, "this is %s, which bitgrid does not read; %s",
                   other ? other : replay,
                   other ? "give the boards as text, MBF or .npy"
                         : "convert it to RAWVF, or save its board as MBF");
}

/* MBF has no magic number, and is recognised by its length. So this reads more than the longest
 * MBF, and gives the bytes back to the source in case they are text. */
static bg_status read_mbf_or_text(bg_board_list *list, bg_source *source, bg_error *error)
{
    enum { MORE_THAN_ANY_MBF = 2 * BG_SOURCE_WINDOW };
    unsigned char *bytes = malloc(MORE_THAN_ANY_MBF);
    if (!bytes)
        return BG_FAIL_MEMORY(error);
    const size_t count = bg_source_read(source, bytes, MORE_THAN_ANY_MBF);
    bg_source_give_back(source, bytes, count);
    bg_status status =
        bg_is_whole_mbf(bytes, count) ? BG_OK : refuse_foreign(source, bytes, count, error);
    if (status == BG_OK)
        status = bg_is_mbf(bytes, count) ? bg_read_mbf(list, bytes, count, error)
                                         : read_text(list, source, error);
    free(bytes);
    return status;
}

static bg_status load_file(bg_board_list *list, const char *path, bg_error *error)
{
    const size_t before = list->loaded.count;
    bg_source *source;
    BG_TRY(bg_source_open(path, NULL, 0, list->runtime, &source, error));
    source->line = 0;
    bg_status status = bg_is_npy(source) ? bg_read_npy_boards(list, source, error)
                                         : read_mbf_or_text(list, source, error);
    if (status == BG_OK && list->loaded.count == before)
        status = BG_FAIL(error, BG_ERROR_INPUT, "there is no board in it");
    if (status == BG_OK && list->loaded.count < list->wanted) {
        source->line = 0;
        status =
            BG_FAIL(error, BG_ERROR_ARGUMENT, "there is no game %" PRIu64 "; the last is game %zu",
                    list->wanted, list->loaded.count);
    }
    if (status == BG_OK)
        bg_source_verify(source);
    else
        bg_error_locate(error, source->name, source->line);
    return bg_source_finish(source, status, error);
}

static void link_games(bg_board_list *list)
{
    const uint64_t *words = list->words;
    for (size_t i = 0; i < list->loaded.count; i++) {
        bg_game *game = &list->games[i];
        game->field.mines = words;
        game->moves = &list->clicks[i];
        if (i + 1 == list->wanted)
            *game = (bg_game){game->field, list->moves.at, list->moves.count};
        words += bg_field_words(bg_shape_of(game->field.width, game->field.height));
    }
    list->loaded.games = list->games;
    if (list->wanted)
        list->loaded = (bg_loaded_boards){list->games + list->wanted - 1, 1};
}

/* `wanted` is 0 for all the boards. */
static bg_status load_files(const char *const *paths, size_t path_count, uint64_t wanted,
                            const bg_runtime *given_runtime, bg_loaded_boards **boards,
                            bg_error *error)
{
    bg_runtime runtime;
    BG_TRY(bg_runtime_resolve(&runtime, given_runtime, error));
    bg_board_list *list = calloc(1, sizeof *list);
    if (!list)
        return BG_FAIL_MEMORY(error);
    bg_status status = BG_OK;
    list->runtime = &runtime;
    list->wanted = wanted;
    for (size_t i = 0; i < path_count && status == BG_OK; i++)
        status = load_file(list, paths[i], error);
    list->runtime = NULL;
    if (status != BG_OK) {
        bg_loaded_boards_free(&list->loaded);
        return status;
    }
    link_games(list);
    *boards = &list->loaded;
    return BG_OK;
}

bg_status bg_mines_load_boards(const char *const *paths, size_t path_count,
                               const bg_runtime *runtime, bg_loaded_boards **boards,
                               bg_error *error)
{
    return load_files(paths, path_count, 0, runtime, boards, error);
}

bg_status bg_mines_load_game(const char *path, uint64_t number, const bg_runtime *runtime,
                             bg_loaded_boards **boards, bg_error *error)
{
    if (number == 0)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "games count from 1, so board 0 is game 1");
    return load_files(&path, 1, number, runtime, boards, error);
}

void bg_loaded_boards_free(bg_loaded_boards *boards)
{
    bg_board_list *list = (bg_board_list *)boards;
    if (!list)
        return;
    free(list->games);
    free(list->clicks);
    free(list->moves.at);
    free(list->words);
    free(list);
}
