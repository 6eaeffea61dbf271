/* The solver's main loop, which always uses the cheapest method that makes progress. Deductions
 * from single numbers run until they find nothing. Then the layouts are counted, which finds every
 * cell that is certain. Only if there is none does it guess. */
#include "mines/solver/player.h"

#include "grid/bits.h"
#include "mines/guess/guess.h"

const bg_effort bg_player_effort = {.edges = 1 << 20, .counts = 1 << 21, .products = 1 << 24};

typedef struct game {
    bg_player *player;
    bg_strategy strategy;
    bg_game_record *record;
    bool is_over;
} game;

static bg_puzzle puzzle_of(bg_player *player)
{
    const bg_deducer *known = &player->deducer;
    const bg_planes *shape = &known->view->shape;
    return (bg_puzzle){known->clues,      known->clue_count,   64 * bg_plane_words(shape),
                       64 * shape->pitch, known->hidden_count, known->hidden_mines,
                       &bg_player_effort, &player->pacer};
}

static void click_safe(game *play)
{
    play->is_over = !bg_click_safe(&play->player->deducer);
}

static unsigned mark_if_certain(bg_deducer *known, uint32_t place, const bg_box *box)
{
    if (box->is_safe)
        bg_mark_safe(known, place);
    else if (box->is_mine)
        bg_flag(known, place);
    return box->is_safe * (unsigned)BG_FOUND_SAFE | box->is_mine * (unsigned)BG_FOUND_MINE;
}

/* Marks the cells that the counter has found to be safe, and flags those that are certainly mines.
 * Returns BG_FOUND_SAFE and BG_FOUND_MINE, as a round does. */
static unsigned mark_certain(bg_deducer *known, const bg_counter *counter)
{
    const bg_box *elsewhere = &counter->boxes[0];
    unsigned found = 0;
    for (size_t i = 0; i < counter->seen_count; i++)
        found |= mark_if_certain(known, counter->seen[i], bg_box_at(counter, counter->seen[i]));
    if (elsewhere->size == 0 || !(elsewhere->is_safe || elsewhere->is_mine))
        return found;
    for (uint32_t place = 0; place < 64 * known->view->shape.end; place++)
        if (bg_get_bit(known->hidden, place) && counter->box_of[place] == 0)
            found |= mark_if_certain(known, place, elsewhere);
    return found;
}

static bg_status guess(game *play, const bg_puzzle *puzzle, bool is_counted, bg_error *error)
{
    bg_player *player = play->player;
    const bg_view *view = player->deducer.view;
    const bg_stuck_position stuck = {view->shape, player->deducer.hidden, *puzzle,
                                     is_counted ? &player->counter : NULL, view->open};
    uint32_t place;
    BG_TRY(bg_guess(&player->guesser, &stuck, play->strategy, &place, error));
    play->record->guesses++;
    bg_mark_safe(&player->deducer, place);
    click_safe(play);
    return BG_OK;
}

/* Takes one step when single numbers tell nothing more: ends the game if only mines are left, or
 * else counts the layouts and acts on what is certain, or else guesses. */
static bg_status count_and_click(game *play, bg_error *error)
{
    bg_player *player = play->player;
    BG_TRY(bg_list_clues(&player->deducer, error));
    const bg_puzzle puzzle = puzzle_of(player);
    play->is_over = play->record->won = puzzle.hidden == puzzle.mines;
    if (play->is_over)
        return BG_OK;
    bool is_counted;
    BG_TRY(bg_try_counting(&player->counter, &puzzle, &is_counted, error));
    const unsigned found = is_counted ? mark_certain(&player->deducer, &player->counter) : 0;
    if (found & BG_FOUND_SAFE)
        click_safe(play);
    if (found)
        return BG_OK;
    play->is_over = play->strategy == BG_STRATEGY_LOGIC;
    return play->is_over ? BG_OK : guess(play, &puzzle, is_counted, error);
}

static bg_status play_on(game *play, bg_error *error)
{
    *play->record = (bg_game_record){0};
    while (!play->is_over) {
        unsigned found;
        BG_TRY(bg_deduce(&play->player->deducer, &play->player->pacer, &found, error));
        if (found & BG_FOUND_SAFE)
            click_safe(play);
        else if (!found)
            BG_TRY(count_and_click(play, error));
    }
    return BG_OK;
}

bg_status bg_solve_view(bg_player *player, const bg_view *view, bg_move first_click,
                        bg_strategy strategy, bg_game_record *record, bg_error *error)
{
    game play = {player, strategy, record, false};
    BG_TRY(bg_deducer_start(&player->deducer, view, player->kernel, error));
    bg_mark_safe(&player->deducer, bg_place_of(&view->shape, first_click));
    click_safe(&play);
    return play_on(&play, error);
}

bg_status bg_resume_view(bg_player *player, bg_game_record *record, bg_error *error)
{
    return play_on(&(game){player, BG_STRATEGY_LOGIC, record, false}, error);
}

void bg_player_free(bg_player *player)
{
    bg_deducer_free(&player->deducer);
    bg_counter_free(&player->counter);
    bg_guesser_free(player->guesser);
}
