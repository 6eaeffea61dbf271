/* Minesweeper boards and positions from files. A path may be "-" for standard input, and a file may
 * be gzipped. Any thread may call these functions, and threads may share a result until it is
 * freed. Loading fails with BG_ERROR_IO if a file cannot be read, BG_ERROR_INPUT if it is
 * malformed, and BG_ERROR_MEMORY if the result needs more than the runtime allows. */
#ifndef BITGRID_MINE_FILES_H
#define BITGRID_MINE_FILES_H

#include <bitgrid/mines.h>

typedef struct bg_loaded_boards {
    const bg_game *games; /* each with its first move, if it has one, and no other */
    size_t count;
} bg_loaded_boards;

/* Loads every board of the files, in order. A file is recognised by its content: the classroom
 * format, text grids with blank lines between them, MBF, RAWVF or .npy. One without a board is a
 * fault. The caller frees the boards, and all that they point to, with bg_loaded_boards_free, which
 * accepts NULL. */
BG_API bg_status bg_mines_load_boards(const char *const *paths, size_t path_count,
                                      const bg_runtime *runtime, bg_loaded_boards **boards,
                                      bg_error *error);
BG_API void bg_loaded_boards_free(bg_loaded_boards *boards);

/* Loads a .mine file: WxHxM, then rows of 0 to 8, H and F. A flag is a hidden cell. The caller
 * frees the position, and its cells, with bg_position_free, which accepts NULL. */
BG_API bg_status bg_mines_load_position(const char *path, const bg_runtime *runtime,
                                        bg_position **position, bg_error *error);
BG_API void bg_position_free(bg_position *position);

#endif
