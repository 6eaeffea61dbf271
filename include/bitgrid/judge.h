/* Judging games of Minesweeper. Rows and columns count from 0 at the top left.
 *
 * A move on a mine loses, even after every empty cell is open, and later moves are not played. A
 * move on an open cell does nothing. Any other opens its cell and, if no mine is next to that,
 * more: see bg_reveal. A game that is not lost is won if every empty cell is open. */
#ifndef BITGRID_JUDGE_H
#define BITGRID_JUDGE_H

#include <bitgrid/runtime.h>

enum { BG_LONGEST_MINEFIELD_SIDE = 32768 };

/* Row r of `mines` starts at word r * ((width + 63) / 64), packed as in cells.h. Bits past the
 * width are ignored. */
typedef struct bg_minefield {
    uint32_t width, height;
    const uint64_t *mines;
} bg_minefield;

typedef struct bg_move {
    uint32_t row, column;
} bg_move;

typedef struct bg_game {
    bg_minefield field;
    const bg_move *moves;
    size_t move_count;
} bg_game;

typedef enum bg_reveal {
    BG_REVEAL_RING = 0, /* its eight neighbours, and no further */
    BG_REVEAL_FLOOD = 1 /* its neighbours, and so on through every cell with no mine next to it */
} bg_reveal;

typedef enum bg_verdict { BG_UNFINISHED = 0, BG_WON = 1, BG_LOST = 2 } bg_verdict;

typedef struct bg_outcome {
    bg_verdict verdict;
    uint64_t moves;               /* that were played, a losing one included */
    uint64_t revealed, remaining; /* empty cells that are open, and that are not */
} bg_outcome;

/* Writes an outcome for each game into the caller's array. Fails with BG_ERROR_ARGUMENT, before it
 * writes any, if `reveal` is unknown, a side is not from 1 to BG_LONGEST_MINEFIELD_SIDE or a move
 * is off its board; if it is cancelled or runs out of memory, some may have been written. Any
 * thread may call it, and calls may share the games, which are only read. */
BG_API bg_status bg_mines_judge(const bg_game *games, size_t count, bg_reveal reveal,
                                const bg_runtime *runtime, bg_outcome *outcomes, bg_error *error);

/* A game just after a move. All of it is borrowed for the length of the callback. */
typedef struct bg_turn {
    uint64_t game; /* from 1 */
    bg_minefield field;
    const uint64_t *open; /* laid out like the mines */
    bg_move move;
    bg_outcome before, after;
} bg_turn;

typedef struct bg_game_file {
    size_t struct_size;
    /* A path, or "-" for standard input. With `bytes`, only the name to use in messages. */
    const char *name;
    const void *bytes;
    size_t byte_count;
    bg_reveal reveal;
    /* Not 0: more than 10 games, or a board that is not a square with a side from 2 to 100, fails
     * with BG_ERROR_LIMIT. */
    uint32_t classroom;
    /* Given the outcomes in the order of the file, a few at a time, with the number of the first,
     * from 1. They are borrowed for the length of the callback. Returning false ends the call with
     * BG_CANCELLED. May be NULL. */
    bool (*on_outcomes)(void *context, uint64_t first, const bg_outcome *outcomes, size_t count);
    /* Called after each move that is played; then the games are judged one by one. May be NULL. */
    void (*on_turn)(void *context, const bg_turn *turn);
    /* Passed to both callbacks, which run on the thread that called the library. */
    void *context;
} bg_game_file;

/* Judges games in text, in memory that does not grow with their number: the count of games; then
 * for each its side (or WxH), a line for each row with b for a mine and x for an empty cell, the
 * count of moves, and a row and a column for each. Fails with BG_ERROR_IO if the file cannot be
 * read, BG_ERROR_INPUT if it is malformed and BG_ERROR_MEMORY if a board does not fit; the games
 * before a fault are reported first. Any thread may call it. */
BG_API bg_status bg_mines_judge_file(const bg_game_file *file, const bg_runtime *runtime,
                                     bg_error *error);

#endif
