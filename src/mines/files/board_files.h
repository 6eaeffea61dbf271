/* The readers of each format of boards, and the list that they fill. A reader's failure says only
 * what is wrong. It leaves the source on the line at fault, or on line 0 in a binary file, and the
 * caller adds the name and the line to the message. */
#ifndef BG_MINES_FILES_BOARD_FILES_H
#define BG_MINES_FILES_BOARD_FILES_H

#include "io/source.h"
#include "mines/board/game_bytes.h"

#include <bitgrid/mine_files.h>

/* The arrays move as they grow, so the games point into them only once the last file is read. */
typedef struct bg_board_list {
    bg_loaded_boards loaded; /* first, so that freeing can find the rest */
    const bg_runtime *runtime;
    bg_game *games;
    bg_move *clicks; /* one for each game */
    uint64_t *words;
    size_t word_count, game_capacity, click_capacity, word_capacity;
    /* If only one game is wanted: its number, from 1, and all its moves. */
    uint64_t wanted;
    bg_moves moves;
} bg_board_list;

/* Adds `count` zeroed words to the board that is being read. *words is valid until the next
 * call. */
bg_status bg_list_words(bg_board_list *list, size_t count, uint64_t **words, bg_error *error);

/* Adds a move to the wanted game. */
bg_status bg_list_move(bg_board_list *list, bg_move move, bg_error *error);

/* Ends the board whose words have been added. `first_click` may be NULL. */
bg_status bg_list_board(bg_board_list *list, bg_field_shape shape, const bg_move *first_click,
                        bg_error *error);

/* `bytes` is the whole file, or more of it than any MBF has. The second takes a damaged one too. */
bool bg_is_whole_mbf(const unsigned char *bytes, size_t count);
bool bg_is_mbf(const unsigned char *bytes, size_t count);
bg_status bg_read_mbf(bg_board_list *list, const unsigned char *bytes, size_t count,
                      bg_error *error);

bg_status bg_read_npy_boards(bg_board_list *list, bg_source *source, bg_error *error);

/* Such as "an AVF replay", or NULL. */
const char *bg_replay_kind(const unsigned char *bytes, size_t count);

/* These take a source of text that is at its first content. */
bool bg_is_classroom(bg_source *source);
bg_status bg_read_classroom(bg_board_list *list, bg_source *source, bg_error *error);
bool bg_is_rawvf(bg_source *source);
bg_status bg_read_rawvf(bg_board_list *list, bg_source *source, bg_error *error);
bool bg_starts_with_grid_size(bg_source *source);

/* These take one that is at the start of a line, since blanks may be cells. */
bg_status bg_read_grids(bg_board_list *list, bg_source *source, bg_error *error);

/* Reads rows up to a blank line, the end or `most_rows`, and lists them as a board. If shape->width
 * is 0 the first row sets it. */
bg_status bg_read_grid(bg_board_list *list, bg_source *source, uint64_t most_rows,
                       bg_field_shape *shape, bg_error *error);

/* The mines in the list's words from `first_word` on. */
uint64_t bg_count_listed_mines(const bg_board_list *list, size_t first_word);

#endif
