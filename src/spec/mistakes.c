#include "spec/mistakes.h"

#define THAT "a program that "
#define WRAPS THAT "takes index -1 for the last row or column, as Python does"
#define OTHER_READING " (the other reading of the exercise)"

/* Eight conditions that were copied and edited, and one of them wrongly. */
#define ONE_NEIGHBOUR(place, where)                                                                \
    {UNSEEN(place), 1, THAT "overlooks a mine " where " the move"},                                \
    {                                                                                              \
        UNOPENED(place), 1, THAT "does not open the neighbour " where " the move"                  \
    }

/* A wrong count shows in other games if it is compared by == than if by >=. */
#define WRONG_COUNT(name, games, likeness)                                                         \
    {SLIP(name), games, likeness},                                                                 \
    {                                                                                              \
        SLIP(name) | SLIP(TESTS_COUNT_FOR_EQUALITY), games, likeness                               \
    }

const mistake known_mistakes[MOST_MISTAKES] = {
    {SLIP(WIN_SKIPS_LAST_ROW) | SLIP(WIN_SKIPS_LAST_COLUMN), 1,
     THAT "skips the last row and column when it checks for a win"},
    {SLIP(FLOODS), 1, "a flood fill: it keeps opening, where the exercise opens only one ring"},
    {UNOPENED(ALL_AROUND), 1, THAT "never opens the neighbours of a move"},
    {SLIP(UNREAD_AFTER_LOSS), 3,
     THAT "stops reading the moves after a loss, and takes the rest for the next game"},
    {SLIP(SWAPS_COORDINATES), 1, THAT "swaps row and column"},
    {SLIP(KEEPS_OPEN_CELLS), 2, THAT "leaves cells open from one game to the next"},
    {SLIP(UNREAD_AFTER_WIN), 3,
     THAT "stops reading the moves after a win, and takes the rest for the next game"},
    {SLIP(COUNT_WRAPS) | SLIP(RING_WRAPS), 1, WRAPS},
    {SLIP(COUNT_WRAPS), 0, WRAPS ", when it counts mines"},
    {SLIP(RING_WRAPS), 0, WRAPS ", when it opens neighbours"},
    {SLIP(KEEPS_LOSS), 2, THAT "carries a loss over to the next games"},
    {SLIP(SEES_OLD_BOARD), 2, THAT "looks past the edge, at the mines of an earlier, larger board"},
    {SLIP(UNREAD_AFTER_OPEN_CELL), 3, THAT "stops reading the moves at one on an open cell"},
    {SLIP(ALWAYS_READS_MOVE), 3, THAT "reads a move even if the game has none"},
    {SLIP(ALWAYS_OPENS_RING), 1, THAT "opens the empty neighbours even next to a mine"},
    {SLIP(ROWS_RUN_ON), 1, THAT "runs off the end of a row into the next one"},
    {SLIP(RING_SKIPS_FIRST), 1, THAT "takes no cell of row 0 or column 0 for a neighbour"},
    {SLIP(RING_SKIPS_LAST), 1, THAT "takes no cell of the last row or column for a neighbour"},
    {SLIP(NO_RING_AT_EDGE), 1, THAT "opens no neighbours for a move at the edge"},
    {UNSEEN(CORNERS), 1, THAT "overlooks mines on the diagonals"},
    {UNOPENED(CORNERS), 1, THAT "does not open the diagonal neighbours"},
    {UNSEEN(CORNERS) | UNOPENED(CORNERS), 1, THAT "gives a cell four neighbours, not eight"},
    {UNSEEN(BELOW_OR_RIGHT) | UNOPENED(BELOW_OR_RIGHT), 1,
     THAT "ends its loops over the neighbours one short, with < for <="},
    {SLIP(COUNTS_FROM_ONE), 1, THAT "counts rows and columns from 1"},
    {SLIP(WIN_SKIPS_LAST_ROW), 1, THAT "skips the last row when it checks for a win"},
    {SLIP(WIN_SKIPS_LAST_COLUMN), 1, THAT "skips the last column when it checks for a win"},
    {SLIP(WIN_SKIPS_FIRST), 1, THAT "skips row 0 and column 0 when it checks for a win"},
    {SLIP(WIN_BEATS_LOSS), 1, THAT "plays on after a mine, and lets a cleared board win"},
    {SLIP(FORGETS_LOSS), 1, THAT "forgets a mine when a safe move follows"},
    {SLIP(WINS_IF_ALIVE), 1, THAT "calls every game won that is not lost"},
    {SLIP(OPEN_CELL_LOSES), 1, THAT "takes an open cell for a mine"},
    {SLIP(DROPS_LAST_MOVE), 1, THAT "does not play the last move"},
    WRONG_COUNT(COUNTS_MOVE_AGAIN, 1, THAT "counts an open cell again when a move is on it"),
    WRONG_COUNT(COUNTS_RING_AGAIN, 1, THAT "counts an open cell again when a ring covers it"),
    WRONG_COUNT(KEEPS_OPEN_COUNT, 2, THAT "does not reset its count of open cells between games"),
    {SLIP(KEEPS_CLOSED_COUNT), 2, THAT "does not reset its count of closed cells between games"},
    {SLIP(KEEPS_MINES), 2, THAT "keeps the mines of earlier games"},
    {SLIP(PLAYS_ONE_GAME), 2, THAT "answers only the first game"},
    ONE_NEIGHBOUR(0001, "above and left of"),
    ONE_NEIGHBOUR(0002, "above"),
    ONE_NEIGHBOUR(0004, "above and right of"),
    ONE_NEIGHBOUR(0010, "left of"),
    ONE_NEIGHBOUR(0040, "right of"),
    ONE_NEIGHBOUR(0100, "below and left of"),
    ONE_NEIGHBOUR(0200, "below"),
    ONE_NEIGHBOUR(0400, "below and right of"),
    {SLIP(HOLDS_SIDE_10), 0, THAT "has room only for small boards; a side may be 100"},
    {SLIP(HOLDS_SIDE_50), 0, THAT "has no room for wide boards; a row may be 199 characters"},
    {SLIP(HOLDS_SIDE_99), 0, THAT "has arrays just too short for a side of 100"},
    {SLIP(HOLDS_100_MOVES), 0, THAT "has no room for hundreds of moves"},
    {SLIP(HOLDS_1000_MOVES), 0, THAT "has no room for thousands of moves"},
    {SLIP(WIN_NEEDS_MOVE), 0, THAT "looks for a win only after a move, even with no empty cell"},
    {SLIP(STOPS_AT_WIN), 0, THAT "stops at the win, and so misses a later mine" OTHER_READING},
    {SLIP(EXPANDS_OPEN_CELL), 0, THAT "expands a cell that is already open" OTHER_READING},
};
