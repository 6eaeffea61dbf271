/* The odds in a caller's position: settles the cells that are plainly certain, turns what is left
 * of the numbers into clues for the layout counter, and explains the fault if no layout fits. */
#include "base/memory.h"
#include "base/runtime.h"
#include "mines/board/field.h"
#include "mines/solver/certain_cells.h"

#include <bitgrid/mines.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>

/* Each limit is some seconds of work. */
enum { MOST_EDGES = 1 << 25, MOST_COUNTS = 1 << 30, EXTENDED_COST = 4 };

/* The memory that is needed before the counter checks its own. */
enum { BYTES_FOR_A_CELL = 5, BYTES_FOR_A_NUMBER = 6, BYTES_FOR_A_CLUE = 1024 };

typedef struct odds_work {
    const bg_position *position;
    bg_runtime runtime;
    bg_pacer pacer;
    uint8_t *cells; /* the position's, with the settled ones marked */
    uint64_t settled_mines;
    bg_clue *clues;
    size_t capacity;
    bg_effort effort;
    bg_puzzle puzzle;
    bg_counter counter;
} odds_work;

static bg_status blame_number(const bg_position *position, uint32_t place, const char *fault,
                              bg_error *error)
{
    return BG_FAIL(error, BG_ERROR_INPUT, "no layout fits: the %d at row %u, column %u %s",
                   position->cells[place], place / position->width, place % position->width, fault);
}

static bg_status blame_neighbourhood(const bg_position *position, uint32_t place, bg_error *error)
{
    return blame_number(position, place, "and the numbers near it contradict each other", error);
}

static bg_status blame_total(const odds_work *work, bg_error *error)
{
    const bg_counter *counter = &work->counter;
    return BG_FAIL(error, BG_ERROR_INPUT,
                   "no layout fits a total of %" PRIu64 " mines: the numbers need from %" PRIu64
                   " to %" PRIu64 ", and %u more hidden cells are away from them",
                   work->position->mines, work->settled_mines + counter->fewest_seen,
                   work->settled_mines + counter->most_seen, counter->boxes[0].size);
}

static bg_status check_cells(odds_work *work, bg_error *error)
{
    for (uint32_t place = 0; place < work->puzzle.places; place++) {
        if (work->position->cells[place] > BG_HIDDEN)
            return BG_FAIL(error, BG_ERROR_ARGUMENT,
                           "cells[%u] is neither a number from 0 to 8 nor hidden", place);
        BG_TRY(bg_pace(&work->pacer, 1, error));
    }
    return BG_OK;
}

/* Checks each number by itself, and that there is the memory to settle the position. */
static bg_status check_numbers(odds_work *work, bg_error *error)
{
    const bg_position *position = work->position;
    uint64_t bytes = BYTES_FOR_A_CELL * work->puzzle.places;
    for (uint32_t place = 0; place < work->puzzle.places; place++) {
        BG_TRY(bg_pace(&work->pacer, 4, error));
        if (position->cells[place] == BG_HIDDEN)
            continue;
        const bg_clue clue = bg_clue_at(position, place);
        if (clue.mines > clue.count)
            return blame_number(position, place, "has too few hidden neighbours", error);
        bytes += clue.count > 0 ? BYTES_FOR_A_NUMBER : 0;
    }
    return bg_check_memory(&work->runtime, bytes, "the position", error);
}

static bg_status gather_clues(odds_work *work, bg_error *error)
{
    bg_position settled = *work->position;
    bg_puzzle *puzzle = &work->puzzle;
    settled.cells = work->cells;
    for (uint32_t place = 0; place < puzzle->places; place++) {
        BG_TRY(bg_pace(&work->pacer, 4, error));
        puzzle->hidden += work->cells[place] == BG_HIDDEN;
        work->settled_mines += work->cells[place] == BG_CERTAIN_MINE;
        if (work->cells[place] >= BG_HIDDEN)
            continue;
        const bg_clue clue = bg_clue_at(&settled, place);
        if (clue.count == 0)
            continue;
        BG_TRY(bg_check_memory(&work->runtime,
                               BYTES_FOR_A_CELL * puzzle->places +
                                   BYTES_FOR_A_CLUE * puzzle->clue_count,
                               "the position", error));
        if (!BG_RESERVE(work->clues, work->capacity, puzzle->clue_count + 1))
            return BG_FAIL_MEMORY(error);
        work->clues[puzzle->clue_count++] = clue;
    }
    puzzle->clues = work->clues;
    return BG_OK;
}

static bg_status count_layouts(odds_work *work, bg_error *error)
{
    const bg_position *position = work->position;
    bg_puzzle *puzzle = &work->puzzle;
    const uint64_t counts =
        MOST_COUNTS / (puzzle->hidden > BG_MOST_CELLS_FOR_DOUBLES ? (uint64_t)EXTENDED_COST : 1);
    work->effort = (bg_effort){MOST_EDGES, counts, 2 * counts, .is_thorough = true,
                               .bytes_held = puzzle->places + work->capacity * sizeof(bg_clue)};
    /* With too few mines it is counted all the same, to say how many the numbers need. */
    puzzle->mines = position->mines - bg_min(work->settled_mines, position->mines);
    BG_TRY(bg_count_layouts(&work->counter, puzzle, error));
    if (work->clues && work->counter.faulty_clue != SIZE_MAX)
        return blame_neighbourhood(position, work->clues[work->counter.faulty_clue].place, error);
    if (work->counter.layouts.mantissa == 0 || work->settled_mines > position->mines)
        return blame_total(work, error);
    return BG_OK;
}

/* Callers take 0 and 1 for certainties, so rounding must give neither. */
static double odds_of_box(const bg_box *box)
{
    return box->is_safe || box->is_mine ? box->odds : fmin(fmax(box->odds, DBL_MIN), 1 - 1e-15);
}

static bg_status write_odds(odds_work *work, double *odds, bg_move *best, bg_error *error)
{
    /* Equal odds can differ in their last bits, having been summed in different orders. */
    const double clearly = 1 - 1e-12;
    const uint32_t width = work->position->width;
    double least = INFINITY;
    for (uint32_t place = 0; place < work->puzzle.places; place++) {
        const uint8_t cell = work->cells[place];
        odds[place] = cell < BG_HIDDEN    ? NAN
                      : cell == BG_HIDDEN ? odds_of_box(bg_box_at(&work->counter, place))
                                          : cell == BG_CERTAIN_MINE;
        if (odds[place] < least * clearly) {
            least = odds[place];
            *best = (bg_move){place / width, place % width};
        }
        BG_TRY(bg_pace(&work->pacer, 1, error));
    }
    return BG_OK;
}

static bg_status find_odds(odds_work *work, double *odds, bg_move *best, bg_error *error)
{
    uint32_t faulty_place;
    BG_TRY(check_cells(work, error));
    BG_TRY(check_numbers(work, error));
    work->cells = bg_allocate_aligned(work->puzzle.places, 1);
    if (!work->cells)
        return BG_FAIL_MEMORY(error);
    BG_TRY(bg_find_certain_cells(work->position, &work->pacer, work->cells, &faulty_place, error));
    if (faulty_place != UINT32_MAX)
        return blame_neighbourhood(work->position, faulty_place, error);
    BG_TRY(gather_clues(work, error));
    BG_TRY(count_layouts(work, error));
    return write_odds(work, odds, best, error);
}

bg_status bg_mines_odds(const bg_position *position, const bg_runtime *runtime, double *odds,
                        bg_move *best, bg_error *error)
{
    odds_work work = {.position = position, .pacer = {&work.runtime, .task = "counting"}};
    BG_TRY(bg_runtime_resolve(&work.runtime, runtime, error));
    if (!bg_is_field_size(position->width, position->height))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "a side must be from 1 to %d",
                       BG_LONGEST_MINEFIELD_SIDE);
    work.puzzle = (bg_puzzle){.places = (size_t)position->width * position->height,
                              .pitch = position->width,
                              .effort = &work.effort,
                              .pacer = &work.pacer};
    const bg_status status = find_odds(&work, odds, best, error);
    free(work.cells);
    free(work.clues);
    bg_counter_free(&work.counter);
    return status;
}
