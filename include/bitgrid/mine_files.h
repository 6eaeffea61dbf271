/* Minesweeper boards, games and positions in files. Any thread may call these functions.
 *
 * In loading, a path may be "-" for standard input, and a file may be gzipped. Threads may share
 * what was loaded until it is freed. Loading fails with BG_ERROR_IO if a file cannot be read,
 * BG_ERROR_INPUT if it is malformed, and BG_ERROR_MEMORY if the result needs more than the runtime
 * allows. */
#ifndef BITGRID_MINE_FILES_H
#define BITGRID_MINE_FILES_H

#include <bitgrid/mines.h>

typedef struct bg_loaded_boards {
    const bg_game *games; /* from bg_mines_load_boards, with only their first moves */
    size_t count;
} bg_loaded_boards;

/* Loads every board of the files, in order. A file is recognised by its content: the classroom
 * format, text grids with blank lines between them, MBF, RAWVF or .npy. One without a board is a
 * fault. The caller frees the boards, and all that they point to, with bg_loaded_boards_free, which
 * accepts NULL. */
BG_API bg_status bg_mines_load_boards(const char *const *paths, size_t path_count,
                                      const bg_runtime *runtime, bg_loaded_boards **boards,
                                      bg_error *error);

/* Loads one game of such a file with all its moves, as the only one of *boards. Games count from 1,
 * as the judge counts them, and those after it may not be read. Fails with BG_ERROR_ARGUMENT if the
 * file has no such game. The caller frees *boards in the same way. */
BG_API bg_status bg_mines_load_game(const char *path, uint64_t number, const bg_runtime *runtime,
                                    bg_loaded_boards **boards, bg_error *error);
BG_API void bg_loaded_boards_free(bg_loaded_boards *boards);

/* Loads a .mine file: WxHxM, then rows of 0 to 8 and of H, F, ? or . for hidden cells. The caller
 * frees the position, and its cells, with bg_position_free, which accepts NULL. */
BG_API bg_status bg_mines_load_position(const char *path, const bg_runtime *runtime,
                                        bg_position **position, bg_error *error);

/* The same for a position with so many mines, which then needs no first line. If it has one all the
 * same, that must agree. */
BG_API bg_status bg_mines_load_position_rows(const char *path, uint64_t mines,
                                             const bg_runtime *runtime, bg_position **position,
                                             bg_error *error);
BG_API void bg_position_free(bg_position *position);

typedef enum bg_game_format {
    /* Text that holds boards of any sizes with their moves, as bg_mines_judge_file reads it. */
    BG_GAME_FORMAT_CLASSROOM = 0,
    /* The mines of one board, whose sides are at most BG_LONGEST_MBF_SIDE. */
    BG_GAME_FORMAT_MBF = 1,
    /* The mines of boards that all have one size, as an array of bool. Its shape is (rows, columns)
     * for one board, and (boards, rows, columns) for more. */
    BG_GAME_FORMAT_NPY = 2
} bg_game_format;

enum { BG_LONGEST_MBF_SIDE = 255 };

/* The format that a path's extension names, with ".gz" after it or without: ".mbf", ".npy", or the
 * classroom format for any other. */
BG_API bg_game_format bg_game_format_of(const char *path);

/* Writes games one after another, in memory that does not grow with their number. A file appears
 * whole, when the writer is finished, or not at all; until then any old file of that name is left
 * as it is. A pipe or a device is written directly, and may be left with a part. */
typedef struct bg_game_writer bg_game_writer;

/* Makes a writer for exactly `count` games, since the formats state that number first. `path` may
 * be "-" for standard output (past stdio's buffer), and one that ends in ".gz" is compressed.
 * Nothing is written before the first game. `runtime` may be NULL, and is copied. The caller frees
 * the writer with bg_game_writer_free. Fails with BG_ERROR_ARGUMENT for an unknown format, a count
 * of 0, or a count above 1 for MBF; and with BG_ERROR_IO if the path cannot be written. */
BG_API bg_status bg_game_writer_open(const char *path, bg_game_format format, uint64_t count,
                                     const bg_runtime *runtime, bg_game_writer **writer,
                                     bg_error *error);

/* Writes the next game, without its moves unless the format holds them. Fails with
 * BG_ERROR_ARGUMENT, and can go on with another game, if a side is not from 1 to
 * BG_LONGEST_MINEFIELD_SIDE, a move is off the board, the format cannot hold the board, or there
 * are `count` games already. Fails with BG_ERROR_IO if writing does, which may show only some games
 * later; from then on the writer can write nothing more, and cannot be finished.
 *
 * A game of about a million cells or more reports its progress, and may fail with BG_CANCELLED.
 * After that the writer takes no more games, and can only be finished as partial. */
BG_API bg_status bg_game_writer_add(bg_game_writer *writer, const bg_game *game, bg_error *error);

/* Puts the file in its place, after which the writer can only be freed. Fails with
 * BG_ERROR_ARGUMENT, and can go on, if there are fewer than `count` games; and with BG_ERROR_IO if
 * writing fails, and then the file never appears. */
BG_API bg_status bg_game_writer_finish(bg_game_writer *writer, bg_error *error);

/* The same for work that was interrupted: keeps the games so far, however few, in a file whose name
 * has ".partial" added. It is a sound file of just those games, or empty if there are none. But
 * a compressed file, a pipe or a device cannot be gone back over: it still states the full count,
 * and ends with the start of any game that was cancelled. Unless `renamed` is NULL, success sets
 * *renamed to true for a file, and to false for a pipe or a device, which has no name to change. */
BG_API bg_status bg_game_writer_finish_partial(bg_game_writer *writer, bool *renamed,
                                               bg_error *error);

/* Drops the file if it was not finished. Accepts NULL. */
BG_API void bg_game_writer_free(bg_game_writer *writer);

#endif
