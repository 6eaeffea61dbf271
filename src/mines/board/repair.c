/* The solver plays the board. Where it is stuck, the hidden mines around one of its numbers are
 * moved away, which makes those cells safe, and it plays on. Where mines wall off all that is left,
 * one of the wall's is moved. Such a pass reaches the end of the game, but the moves have changed
 * numbers that the solver had already used. So passes follow each other until one needs no move,
 * and that one is the proof.
 *
 * At first a mine may go to any empty cell, which keeps the density even. On a very dense board
 * that spoils more than it mends. So once the passes stop getting better, the mines go to cells
 * that are still closed, and gather in the parts that are played last. */
#include "mines/board/repair.h"

#include "mines/board/field.h"

typedef struct repair {
    bg_simulator *simulator;
    const bg_board_set *set;
    bg_rng *rng;
    uint64_t *mines;
    bg_minefield field;
    bg_clue cleared; /* the cells that are being cleared, which no mine may go to */
    bool gathers;    /* whether mines go to closed cells, while there are any */
    bool is_blocked; /* a mine had nowhere to go, which ends the pass */
    uint64_t moves;  /* in this pass */
} repair;

typedef bool cell_test(const repair *work, bg_move cell);

static uint32_t place_of(const repair *work, bg_move cell)
{
    return bg_place_of(&work->simulator->shape, cell);
}

static bool is_in_start(const bg_board_set *set, bg_move cell)
{
    const bg_move click = set->boards.first_click;
    const uint32_t reach = set->boards.start == BG_START_OPENING;
    return cell.row - click.row + reach <= 2 * reach &&
           cell.column - click.column + reach <= 2 * reach;
}

static bool has_room(const repair *work, bg_move cell)
{
    if (bg_has_mine(&work->field, cell) || is_in_start(work->set, cell))
        return false;
    for (size_t i = 0; i < work->cleared.count; i++)
        if (work->cleared.cells[i] == place_of(work, cell))
            return false;
    return true;
}

static bool is_closed_with_room(const repair *work, bg_move cell)
{
    return bg_get_bit(work->simulator->view.closed, place_of(work, cell)) && has_room(work, cell);
}

/* A mine between the open cells and the hidden ones. */
static bool is_wall(const repair *work, bg_move cell)
{
    const bg_view *view = &work->simulator->view;
    const uint64_t *hidden = work->simulator->player.deducer.hidden;
    return bg_has_mine(&work->field, cell) &&
           bg_cells_around(&view->shape, hidden, place_of(work, cell)).count > 0 &&
           bg_cells_around(&view->shape, view->open, place_of(work, cell)).count > 0;
}

/* Finds a random cell that passes the test, if there is one. If a few draws miss, such cells are
 * rare, and it takes the next one after the last draw. */
static bool find_cell(const repair *work, cell_test *passes, bg_move *cell)
{
    enum { DRAWS = 64 };
    const uint64_t width = work->field.width, cells = work->set->largest_cells;
    for (uint64_t tried = 0, at = 0; tried < DRAWS + cells; tried++) {
        at = tried < DRAWS ? bg_rng_below(work->rng, cells) : at + 1 < cells ? at + 1 : 0;
        *cell = (bg_move){(uint32_t)(at / width), (uint32_t)(at % width)};
        if (passes(work, *cell))
            return true;
    }
    return false;
}

static void flip(repair *work, bg_move cell)
{
    work->mines[cell.row * bg_words_for(work->field.width) + cell.column / 64] ^=
        UINT64_C(1) << cell.column % 64;
}

static void move_mine(repair *work, bg_move from)
{
    bg_move to;
    work->is_blocked = !(work->gathers && find_cell(work, is_closed_with_room, &to)) &&
                       !find_cell(work, has_room, &to);
    if (work->is_blocked)
        return;
    work->moves++;
    flip(work, from);
    flip(work, to);
    bg_flip_mine(work->simulator, from);
    bg_flip_mine(work->simulator, to);
}

static void clear_clue(repair *work, const bg_clue *clue)
{
    work->cleared = *clue;
    for (size_t i = 0; i < clue->count; i++) {
        const bg_move cell = bg_cell_at(&work->simulator->shape, clue->cells[i]);
        if (bg_has_mine(&work->field, cell))
            move_mine(work, cell);
    }
    work->cleared.count = 0;
}

/* Finding that the solver is stuck takes a count of the whole frontier, so a long one is mended in
 * several places at once. */
static void mend(repair *work)
{
    enum { CLUES_FOR_A_MEND = 24 };
    const bg_deducer *known = &work->simulator->player.deducer;
    bg_move wall;
    if (known->clue_count == 0 && find_cell(work, is_wall, &wall))
        move_mine(work, wall);
    for (size_t i = 0; i < known->clue_count; i += CLUES_FOR_A_MEND)
        clear_clue(work, &known->clues[bg_rng_below(work->rng, known->clue_count)]);
}

static bg_status run_pass(repair *work, bg_error *error)
{
    bg_game_record record;
    work->moves = 0;
    work->is_blocked = false;
    BG_TRY(bg_play_game(work->simulator, &work->field, work->set->boards.first_click,
                        BG_STRATEGY_LOGIC, &record, error));
    for (uint64_t mends = 0; !record.won && !work->is_blocked && mends < work->set->largest_cells;
         mends++) {
        mend(work);
        BG_TRY(bg_resume_view(&work->simulator->player, &record, error));
    }
    work->moves += !record.won; /* so that only a proof has none */
    return BG_OK;
}

/* Under BG_START_ANY the first click may have drawn a mine. */
static void clear_first_click(repair *work)
{
    const bg_move click = work->set->boards.first_click;
    bg_move to;
    if (bg_has_mine(&work->field, click) && find_cell(work, has_room, &to)) {
        flip(work, click);
        flip(work, to);
    }
}

bg_status bg_repair_board(bg_simulator *simulator, const bg_board_set *set, bg_rng *rng,
                          uint64_t *mines, bool *is_repaired, bg_error *error)
{
    enum { MOST_PASSES = 1000, PATIENCE = 12 };
    repair work = {simulator, set, rng, mines,
                   .field = {set->boards.width, set->boards.height, mines}};
    clear_first_click(&work);
    uint64_t fewest_moves = UINT64_MAX, setbacks = 0;
    for (unsigned pass = 0; pass < MOST_PASSES && fewest_moves > 0; pass++) {
        BG_TRY(run_pass(&work, error));
        setbacks += work.moves >= fewest_moves;
        fewest_moves = bg_min(fewest_moves, work.moves);
        work.gathers = setbacks > PATIENCE;
    }
    *is_repaired = fewest_moves == 0;
    return BG_OK;
}
