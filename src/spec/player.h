/* A beginner's solution of Campo Minado, with a switch for each slip that it might contain.
 *
 * With no switch on it follows the rules. It serves to aim games at a mistake and to recognise one
 * by its verdicts. The expected output of a test never comes from here, but from the library. */
#ifndef BG_SPEC_PLAYER_H
#define BG_SPEC_PLAYER_H

#include "spec/games.h"

/* mistakes.c says in words what each one does. */
typedef enum slip {
    /* Nine bits each, for the 3x3 cells around a move, row by row. */
    UNSEEN_NEIGHBOURS = 0,
    UNOPENED_NEIGHBOURS = 9,
    /* The other readings of the exercise. */
    STOPS_AT_WIN = 18,
    EXPANDS_OPEN_CELL,
    /* Opening. */
    FLOODS,
    ALWAYS_OPENS_RING,
    NO_RING_AT_EDGE,
    /* Coordinates. */
    COUNT_WRAPS,
    RING_WRAPS,
    ROWS_RUN_ON,
    RING_SKIPS_FIRST,
    RING_SKIPS_LAST,
    SWAPS_COORDINATES,
    COUNTS_FROM_ONE,
    /* The verdict. */
    WIN_SKIPS_LAST_ROW,
    WIN_SKIPS_LAST_COLUMN,
    WIN_SKIPS_FIRST,
    WIN_NEEDS_MOVE,
    WIN_BEATS_LOSS,
    WINS_IF_ALIVE,
    FORGETS_LOSS,
    OPEN_CELL_LOSES,
    DROPS_LAST_MOVE,
    COUNTS_MOVE_AGAIN,
    COUNTS_RING_AGAIN,
    TESTS_COUNT_FOR_EQUALITY, /* which is harmless until the count is wrong */
    /* What is left over from the game before. */
    KEEPS_OPEN_CELLS,
    KEEPS_MINES,
    KEEPS_LOSS,
    KEEPS_OPEN_COUNT,
    KEEPS_CLOSED_COUNT,
    SEES_OLD_BOARD,
    PLAYS_ONE_GAME,
    /* These derail a program: it loses its place in the input... */
    UNREAD_AFTER_LOSS,
    UNREAD_AFTER_WIN,
    UNREAD_AFTER_OPEN_CELL,
    ALWAYS_READS_MOVE,
    /* ...or overruns an array. */
    HOLDS_SIDE_10,
    HOLDS_SIDE_50,
    HOLDS_SIDE_99,
    HOLDS_100_MOVES,
    HOLDS_1000_MOVES
} slip;

typedef uint64_t slip_set;
#define SLIP(name) ((slip_set)1 << (name))
#define READINGS (SLIP(STOPS_AT_WIN) | SLIP(EXPANDS_OPEN_CELL))
#define OVERRUNS (~(SLIP(HOLDS_SIDE_10) - 1))
#define DERAILMENTS (~(SLIP(UNREAD_AFTER_LOSS) - 1))

/* Sets of the 3x3 cells around a move. An octal digit is a row, the lowest the top one. */
enum { CORNERS = 0505, BELOW_OR_RIGHT = 0744, ALL_AROUND = 0757 };
#define UNSEEN(places) ((slip_set)(places) << UNSEEN_NEIGHBOURS)
#define UNOPENED(places) ((slip_set)(places) << UNOPENED_NEIGHBOURS)

typedef struct prediction {
    /* What a derailed program does depends on its language and on luck, so `answers` are then those
     * that it would have given otherwise. */
    bool derails;
    answers answers;
} prediction;

prediction predict(slip_set slips, const mines_game *games, int count);

/* Whether a program with these slips gets any of the games wrong. */
bool is_exposed(slip_set slips, const mines_game *games, int count);

/* Whether the verdicts stand however a program settles the `readings` of the exercise. */
bool is_beyond_dispute(slip_set readings, const mines_game *games, int count);

/* Adds a move on each of `cells` in turn that is empty and still closed. */
void play_closed_cells(mines_game *game, const cell *cells, int count);

#endif
