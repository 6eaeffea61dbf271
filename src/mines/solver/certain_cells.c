/* One rule settles the cells. If a number needs as many more mines than another as it has cells
 * that the other does not see, then those cells are all mines, and the cells that only the other
 * sees are safe. For example, a 2 that sees a b c and a 1 that sees b c d make a a mine and d safe.
 * With no cells and no mines for one of the two, that is also the rule for a single number.
 *
 * Each number is examined once, and again whenever a cell next to it is settled. That is done first
 * for single numbers only, which settle most cells and leave few pairs to compare. The cells around
 * a number are a mask of an 8x8 window, in which it stands at row 3 and column 3. */
#include "mines/solver/certain_cells.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

/* WAITING is added to an open cell's number while its place is on the stack. */
enum { WAITING = 0x80, CENTRE = 3 };

typedef struct settler {
    bg_position position;
    uint8_t *cells;
    uint32_t *stack;
    size_t count, capacity;
    bool compares_pairs;
} settler;

typedef struct window_clue {
    uint64_t cells;
    int mines;
} window_clue;

/* A cell off the board is like a safe one that shows no number. */
static uint8_t cell_at(const bg_position *position, uint32_t row, uint32_t column)
{
    return row < position->height && column < position->width
               ? position->cells[row * position->width + column] & (WAITING - 1)
               : BG_CERTAIN_SAFE;
}

/* The clue at bit `at` of the window whose first cell is `corner`. */
static window_clue read_window(const bg_position *position, bg_move corner, uint32_t at)
{
    const uint32_t row = corner.row + at / 8, column = corner.column + at % 8;
    window_clue clue = {0, cell_at(position, row, column)};
#pragma GCC unroll 9
    for (uint32_t i = 0; i < 9; i++) {
        const uint8_t cell = cell_at(position, row + i / 3 - 1, column + i % 3 - 1);
        clue.cells |= (uint64_t)(cell == BG_HIDDEN) << (i / 3 * 8 + i % 3);
        clue.mines -= cell == BG_CERTAIN_MINE;
    }
    clue.cells <<= at - 9;
    return clue;
}

static bg_move corner_for(const bg_position *position, uint32_t place)
{
    return (bg_move){place / position->width - CENTRE, place % position->width - CENTRE};
}

static uint32_t place_of(const bg_position *position, bg_move corner, uint32_t bit)
{
    return (corner.row + bit / 8) * position->width + corner.column + bit % 8;
}

bg_clue bg_clue_at(const bg_position *position, uint32_t place)
{
    const bg_move corner = corner_for(position, place);
    const window_clue seen = read_window(position, corner, 9 * CENTRE);
    bg_clue clue = {.place = place, .mines = (int8_t)seen.mines};
    for (uint64_t left = seen.cells; left; left &= left - 1)
        clue.cells[clue.count++] = place_of(position, corner, bg_lowest_bit(left));
    return clue;
}

/* Marks the cells, and stacks the numbers around them. The stack must have room. */
static void mark(settler *work, bg_move corner, uint64_t cells, uint8_t value)
{
    const bg_position *position = &work->position;
    for (; cells; cells &= cells - 1) {
        const uint32_t bit = bg_lowest_bit(cells);
        work->cells[place_of(position, corner, bit)] = value;
        for (uint32_t i = 0; i < 9; i++) {
            const uint32_t row = corner.row + bit / 8 + i / 3 - 1,
                           column = corner.column + bit % 8 + i % 3 - 1,
                           place = row * position->width + column;
            if (row < position->height && column < position->width &&
                work->cells[place] < BG_HIDDEN) {
                work->cells[place] |= WAITING;
                work->stack[work->count++] = place;
            }
        }
    }
}

/* Applies the rule both ways round, and returns whether it settled anything. */
static bool compare(settler *work, bg_move corner, window_clue one, window_clue other)
{
    const uint64_t only_one = one.cells & ~other.cells, only_other = other.cells & ~one.cells;
    const bool is_one_full = one.mines - other.mines == (int)bg_count_bits(only_one);
    if (!is_one_full && other.mines - one.mines != (int)bg_count_bits(only_other))
        return false;
    mark(work, corner, is_one_full ? only_one : only_other, BG_CERTAIN_MINE);
    mark(work, corner, is_one_full ? only_other : only_one, BG_CERTAIN_SAFE);
    return (only_one | only_other) != 0;
}

/* Settles what the number shows, alone or with each other number within two cells. Returns false if
 * it cannot be met. Whatever is settled may change the number's own clue, so that is read again. */
static bool examine(settler *work, uint32_t place)
{
    const bg_position *position = &work->position;
    const bg_move corner = corner_for(position, place);
    window_clue own = read_window(position, corner, 9 * CENTRE);
    if (own.mines < 0 || own.mines > (int)bg_count_bits(own.cells))
        return false;
    if (own.cells == 0 || compare(work, corner, own, (window_clue){0}))
        return true;
    for (uint32_t i = 0; work->compares_pairs && i < 25; i++) {
        const uint32_t bit = 9 + i / 5 * 8 + i % 5;
        if (cell_at(position, corner.row + bit / 8, corner.column + bit % 8) >= BG_HIDDEN)
            continue;
        const window_clue other = read_window(position, corner, bit);
        if (own.cells & other.cells && compare(work, corner, own, other))
            own = read_window(position, corner, 9 * CENTRE);
    }
    return true;
}

static bg_status examine_all(settler *work, bg_pacer *pacer, uint32_t *faulty_place,
                             bg_error *error)
{
    enum { MOST_STACKED = 9 * 9, STEPS_FOR_A_NUMBER = 64 };
    const uint32_t places = work->position.width * work->position.height;
    for (uint32_t next = 0; next < places || work->count > 0;) {
        const uint32_t place = work->count > 0 ? work->stack[--work->count] : next++;
        work->cells[place] &= WAITING - 1;
        const bool is_open = work->cells[place] < BG_HIDDEN;
        BG_TRY(bg_pace(pacer, is_open ? STEPS_FOR_A_NUMBER : 1, error));
        if (!BG_RESERVE(work->stack, work->capacity, work->count + MOST_STACKED))
            return BG_FAIL_MEMORY(error);
        if (is_open && !examine(work, place)) {
            *faulty_place = place;
            break;
        }
    }
    return BG_OK;
}

bg_status bg_find_certain_cells(const bg_position *position, bg_pacer *pacer, uint8_t *cells,
                                uint32_t *faulty_place, bg_error *error)
{
    settler work = {*position, cells, .count = 0};
    work.position.cells = cells;
    for (size_t row = 0; row < position->height; row++) {
        memcpy(cells + row * position->width, position->cells + row * position->width,
               position->width);
        BG_TRY(bg_pace(pacer, position->width, error));
    }
    *faulty_place = UINT32_MAX;
    bg_status status = examine_all(&work, pacer, faulty_place, error);
    work.compares_pairs = true;
    if (status == BG_OK && *faulty_place == UINT32_MAX)
        status = examine_all(&work, pacer, faulty_place, error);
    free(work.stack);
    return status;
}
