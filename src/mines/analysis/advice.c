/* The move that the best strategy plays in a caller's position. The exact odds tell which cells are
 * certain. If none is safe, the position is laid out as the player would have it, with the certain
 * mines taken out, and the player's guesser chooses. */
#include "base/memory.h"
#include "grid/bits.h"
#include "mines/analysis/strategies.h"
#include "mines/board/planes.h"
#include "mines/guess/guess.h"

enum { HIDDEN, OPEN, MINES, PLANES };

typedef struct adviser {
    const bg_position *position;
    bg_pacer pacer;
    uint64_t *planes;
    bg_clue *clues;
    size_t clue_capacity;
    bg_counter counter;
    bg_guesser *guesser;
    bg_stuck_position stuck;
} adviser;

static uint64_t *plane(const adviser *work, size_t which)
{
    return work->planes + which * bg_plane_words(&work->stuck.shape);
}

static uint32_t place_of_index(const adviser *work, uint32_t index)
{
    const uint32_t width = work->position->width;
    return bg_place_of(&work->stuck.shape, (bg_move){index / width, index % width});
}

static bg_status lay_out_planes(adviser *work, const double *odds, bg_error *error)
{
    const bg_position *position = work->position;
    bg_stuck_position *stuck = &work->stuck;
    stuck->shape = bg_planes_for(position->width, position->height);
    const size_t words = bg_plane_words(&stuck->shape);
    if (!(work->planes = bg_allocate_zeroed(PLANES * words, sizeof *work->planes)))
        return BG_FAIL_MEMORY(error);
    stuck->hidden = plane(work, HIDDEN);
    stuck->open = plane(work, OPEN);
    stuck->odds = &work->counter;
    stuck->puzzle = (bg_puzzle){.places = 64 * words,
                                .pitch = 64 * stuck->shape.pitch,
                                .mines = position->mines,
                                .effort = &bg_player_effort,
                                .pacer = &work->pacer};
    for (uint32_t i = 0; i < position->width * position->height; i++) {
        const size_t kind = position->cells[i] != BG_HIDDEN ? OPEN : odds[i] == 1 ? MINES : HIDDEN;
        bg_set_bit(plane(work, kind), place_of_index(work, i));
        stuck->puzzle.hidden += kind == HIDDEN;
        stuck->puzzle.mines -= kind == MINES;
    }
    return BG_OK;
}

static bg_status list_clues(adviser *work, bg_error *error)
{
    const bg_position *position = work->position;
    const bg_planes *shape = &work->stuck.shape;
    bg_puzzle *puzzle = &work->stuck.puzzle;
    for (uint32_t i = 0; i < position->width * position->height; i++) {
        bg_clue clue = bg_cells_around(shape, plane(work, HIDDEN), place_of_index(work, i));
        if (position->cells[i] == BG_HIDDEN || clue.count == 0)
            continue;
        if (!BG_RESERVE(work->clues, work->clue_capacity, puzzle->clue_count + 1))
            return BG_FAIL_MEMORY(error);
        const bg_clue known = bg_cells_around(shape, plane(work, MINES), clue.place);
        clue.mines = (int8_t)(position->cells[i] - known.count);
        work->clues[puzzle->clue_count++] = clue;
    }
    puzzle->clues = work->clues;
    return BG_OK;
}

/* Leaves the advice as it is if the position is too hard for a quick count. The player would then
 * guess roughly, and the exact odds give a better move than that. */
static bg_status ask_guesser(adviser *work, const double *odds, bg_advice *advice, bg_error *error)
{
    bool is_counted;
    uint32_t place;
    BG_TRY(lay_out_planes(work, odds, error));
    BG_TRY(list_clues(work, error));
    BG_TRY(bg_try_counting(&work->counter, &work->stuck.puzzle, &is_counted, error));
    if (!is_counted)
        return BG_OK;
    BG_TRY(bg_guess(&work->guesser, &work->stuck, BG_STRATEGY_BEST, &place, error));
    *advice =
        (bg_advice){bg_cell_at(&work->stuck.shape, place), bg_reason_for_guess(work->guesser)};
    return BG_OK;
}

static bg_status choose_guess(const bg_position *position, const bg_runtime *given,
                              const double *odds, bg_advice *advice, bg_error *error)
{
    bg_runtime runtime;
    BG_TRY(bg_runtime_resolve(&runtime, given, error));
    BG_TRY(bg_check_memory(&runtime, bg_playing_bytes((uint64_t)position->width * position->height),
                           "the search for a move", error));
    adviser work = {position, .pacer = {&runtime, .task = "advising"}};
    const bg_status status = ask_guesser(&work, odds, advice, error);
    free(work.planes);
    free(work.clues);
    bg_counter_free(&work.counter);
    bg_guesser_free(work.guesser);
    return status;
}

bg_status bg_mines_advise(const bg_position *position, const bg_runtime *runtime, double *odds,
                          bg_move *best, bg_advice *advice, bg_error *error)
{
    BG_TRY(bg_mines_odds(position, runtime, odds, best, error));
    const size_t cells = (size_t)position->width * position->height;
    const double risk = memchr(position->cells, BG_HIDDEN, cells)
                            ? odds[(size_t)best->row * position->width + best->column]
                            : 1;
    bg_advice found = {.reason = BG_ADVICE_FINISHED};
    if (risk < 1)
        found = (bg_advice){*best, risk == 0 ? BG_ADVICE_SAFE : BG_ADVICE_SAFEST};
    if (found.reason == BG_ADVICE_SAFEST && cells <= BG_MOST_SOLVED_CELLS)
        BG_TRY(choose_guess(position, runtime, odds, &found, error));
    *advice = found;
    return BG_OK;
}
