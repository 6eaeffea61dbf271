#include "spec/player.h"

typedef struct player {
    slip_set slips;
    int side;
    /* With a spare row and column, for a program that looks past the edge. */
    bool mines[LONGEST_SIDE + 1][LONGEST_SIDE + 1], open[LONGEST_SIDE + 1][LONGEST_SIDE + 1];
    int to_open, opened; /* of the cells that count towards a win */
    bool lost, is_out_of_step;
} player;

static bool has(const player *self, int which)
{
    return self->slips >> which & 1;
}

static bool counts_towards_win(const player *self, cell at)
{
    return !self->mines[at.row][at.column] && at.row < self->side - has(self, WIN_SKIPS_LAST_ROW) &&
           at.column < self->side - has(self, WIN_SKIPS_LAST_COLUMN) &&
           !(has(self, WIN_SKIPS_FIRST) && (at.row == 0 || at.column == 0));
}

static bool has_cleared(const player *self)
{
    return has(self, TESTS_COUNT_FOR_EQUALITY) ? self->opened == self->to_open
                                               : self->opened >= self->to_open;
}

static void start_game(player *self, const mines_game *game)
{
    self->side = game->side;
    self->lost &= has(self, KEEPS_LOSS);
    self->to_open = has(self, KEEPS_CLOSED_COUNT) ? self->to_open - self->opened : 0;
    self->opened = has(self, KEEPS_OPEN_COUNT) ? self->opened : 0;
    for (cell at = {0, 0}; at.row < game->side; at.row++) {
        for (at.column = 0; at.column < game->side; at.column++) {
            bool *mine = &self->mines[at.row][at.column], *open = &self->open[at.row][at.column];
            *mine = game->mines[at.row][at.column] || (*mine && has(self, KEEPS_MINES));
            *open &= has(self, KEEPS_OPEN_CELLS);
            self->to_open += !*open && counts_towards_win(self, at);
        }
    }
}

/* `place` is one of the 3x3 around `from`. False if the program takes it to be off the board. With
 * `wraps`, index -1 is the last row or column. */
static bool find_neighbour(const player *self, cell from, int place, bool wraps, cell *found)
{
    const int side = self->side;
    int row = from.row + place / 3 - 1, column = from.column + place % 3 - 1;
    if (has(self, ROWS_RUN_ON) && (column < 0 || column == side)) {
        row += column < 0 ? -1 : 1;
        column = (column + side) % side;
    }
    if (wraps) {
        row += row < 0 ? side : 0;
        column += column < 0 ? side : 0;
    }
    const int first = has(self, RING_SKIPS_FIRST);
    const int end = side - has(self, RING_SKIPS_LAST) + has(self, SEES_OLD_BOARD);
    *found = (cell){(uint8_t)row, (uint8_t)column};
    return place != 4 && row >= first && row < end && column >= first && column < end;
}

static bool opens_ring(const player *self, cell at)
{
    const int last = self->side - 1;
    if (has(self, NO_RING_AT_EDGE) && (at.row % last == 0 || at.column % last == 0))
        return false;
    cell next;
    for (int place = 0; place < 9; place++)
        if (!has(self, UNSEEN_NEIGHBOURS + place) &&
            find_neighbour(self, at, place, has(self, COUNT_WRAPS), &next) &&
            self->mines[next.row][next.column])
            return has(self, ALWAYS_OPENS_RING);
    return true;
}

/* Returns whether the cell was closed. */
static bool open_cell(player *self, cell at, bool counts_again)
{
    const bool was_closed = !self->open[at.row][at.column];
    self->open[at.row][at.column] = true;
    self->opened += (was_closed || counts_again) && counts_towards_win(self, at);
    return was_closed;
}

static void open_ring(player *self, cell at)
{
    if (!opens_ring(self, at))
        return;
    cell next;
    for (int place = 0; place < 9; place++)
        if (!has(self, UNOPENED_NEIGHBOURS + place) &&
            find_neighbour(self, at, place, has(self, RING_WRAPS), &next) &&
            !self->mines[next.row][next.column] &&
            open_cell(self, next, has(self, COUNTS_RING_AGAIN)) && has(self, FLOODS))
            open_ring(self, next);
}

static void play_move(player *self, cell at)
{
    if (has(self, SWAPS_COORDINATES))
        at = (cell){at.column, at.row};
    if (has(self, COUNTS_FROM_ONE)) {
        if (at.row == 0 || at.column == 0)
            return;
        at = (cell){(uint8_t)(at.row - 1), (uint8_t)(at.column - 1)};
    }
    self->lost &= !has(self, FORGETS_LOSS);
    if (self->mines[at.row][at.column] ||
        (has(self, OPEN_CELL_LOSES) && self->open[at.row][at.column]))
        self->lost = true;
    else if (open_cell(self, at, has(self, COUNTS_MOVE_AGAIN)) || has(self, EXPANDS_OPEN_CELL))
        open_ring(self, at);
}

static void play_moves(player *self, const mines_game *game)
{
    const bool plays_on = has(self, FORGETS_LOSS) || has(self, WIN_BEATS_LOSS);
    self->is_out_of_step |= has(self, ALWAYS_READS_MOVE) && game->move_count == 0;
    for (int i = 0; i < game->move_count - has(self, DROPS_LAST_MOVE); i++) {
        const cell at = game->moves[i];
        const bool has_won = i > 0 && !self->lost && has_cleared(self);
        self->is_out_of_step |= (has(self, UNREAD_AFTER_LOSS) && self->lost) ||
                                (has(self, UNREAD_AFTER_WIN) && has_won);
        if ((self->lost && !plays_on) || (has_won && has(self, STOPS_AT_WIN)))
            return;
        if (has(self, UNREAD_AFTER_OPEN_CELL) && self->open[at.row][at.column]) {
            self->is_out_of_step |= i + 1 < game->move_count;
            return;
        }
        play_move(self, at);
    }
}

static bg_verdict give_verdict(const player *self, const mines_game *game)
{
    const bool cleared = has_cleared(self) && (game->move_count > 0 || !has(self, WIN_NEEDS_MOVE));
    if (self->lost)
        return cleared && has(self, WIN_BEATS_LOSS) ? BG_WON : BG_LOST;
    return cleared || has(self, WINS_IF_ALIVE) ? BG_WON : BG_UNFINISHED;
}

static bool overruns(const player *self, const mines_game *game)
{
    return (has(self, HOLDS_SIDE_10) && game->side > 10) ||
           (has(self, HOLDS_SIDE_50) && game->side > 50) ||
           (has(self, HOLDS_SIDE_99) && game->side > 99) ||
           (has(self, HOLDS_100_MOVES) && game->move_count > 100) ||
           (has(self, HOLDS_1000_MOVES) && game->move_count > 1000);
}

prediction predict(slip_set slips, const mines_game *games, int count)
{
    player self = {.slips = slips};
    prediction result = {.answers.count = has(&self, PLAYS_ONE_GAME) ? 1 : count};
    for (int i = 0; i < result.answers.count; i++) {
        result.derails |= self.is_out_of_step || overruns(&self, &games[i]);
        start_game(&self, &games[i]);
        play_moves(&self, &games[i]);
        result.answers.verdicts[i] = give_verdict(&self, &games[i]);
    }
    return result;
}

bool is_exposed(slip_set slips, const mines_game *games, int count)
{
    const prediction right = predict(0, games, count), wrong = predict(slips, games, count);
    return wrong.derails || !same_answers(&right.answers, &wrong.answers);
}

/* With no empty cell, a game is won before it begins: that is part of the question whether a win
 * comes with a move or is decided at the end. */
bool is_beyond_dispute(slip_set readings, const mines_game *games, int count)
{
    for (slip_set taken = readings; taken; taken = (taken - 1) & readings)
        if (is_exposed(taken, games, count))
            return false;
    player self = {0};
    for (int i = 0; i < count && (readings & SLIP(STOPS_AT_WIN)); i++) {
        start_game(&self, &games[i]);
        if (self.to_open == 0)
            return false;
    }
    return true;
}

void play_closed_cells(mines_game *game, const cell *cells, int count)
{
    player self = {0};
    start_game(&self, game);
    play_moves(&self, game);
    for (const cell *at = cells; at < cells + count && game->move_count < MOST_MOVES; at++) {
        if (self.mines[at->row][at->column] || self.open[at->row][at->column])
            continue;
        game->moves[game->move_count++] = *at;
        play_move(&self, *at);
    }
}
