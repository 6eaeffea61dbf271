#include "mines/solver/simulator.h"

#include "base/memory.h"
#include "mines/board/planes.h"

#include <string.h>

enum {
    MINES,
    OPEN,
    CLOSED,
    TRUE_NUMBERS,
    SHOWN_NUMBERS = TRUE_NUMBERS + 4,
    PLANES = SHOWN_NUMBERS + 4
};

void bg_simulator_init(bg_simulator *simulator, const bg_kernel *kernel, const bg_runtime *runtime)
{
    *simulator =
        (bg_simulator){.player = {.kernel = kernel, .pacer = {runtime, .task = "solving"}}};
}

void bg_simulator_free(bg_simulator *simulator)
{
    bg_player_free(&simulator->player);
    free(simulator->planes);
    free(simulator->moves.at);
}

static uint64_t *plane(const bg_simulator *simulator, size_t which)
{
    return simulator->planes + which * bg_plane_words(&simulator->shape);
}

static int compare_moves(const void *first, const void *second)
{
    const bg_move *one = first, *other = second;
    const int64_t rows = (int64_t)one->row - other->row;
    return (int)(rows ? rows : (int64_t)one->column - other->column);
}

/* The cells of one click are kept in the order of the board. */
static void keep_moves(bg_simulator *simulator, const uint64_t *cells, const uint32_t *words,
                       size_t count)
{
    bg_moves *moves = &simulator->moves;
    const bg_planes shape = simulator->shape;
    const size_t before = moves->count;
    for (size_t n = 0; n < (words ? count : shape.end); n++) {
        const size_t i = words ? words[n] : n;
        for (uint64_t word = cells[i]; word; word &= word - 1) {
            const bg_move move = bg_cell_at(&shape, (uint32_t)(64 * i + bg_lowest_bit(word)));
            simulator->lost_a_move |= bg_add_move(moves, move, NULL) != BG_OK;
        }
    }
    if (words && moves->count > before)
        qsort(moves->at + before, moves->count - before, sizeof *moves->at, compare_moves);
}

/* Opens `cells` in the words from `first` up to `end`. Returns 0 unless one is a mine. */
static inline uint64_t open_words(bg_simulator *simulator, const uint64_t *restrict cells,
                                  size_t first, size_t end)
{
    uint64_t *restrict open = plane(simulator, OPEN), *restrict closed = plane(simulator, CLOSED),
                       hit = 0;
    const uint64_t *restrict mines = plane(simulator, MINES);
    for (size_t i = first; i < end; i++) {
        hit |= cells[i] & mines[i];
        open[i] |= cells[i];
        closed[i] &= ~cells[i];
    }
    for (size_t bit = 0; bit < 4; bit++) {
        uint64_t *restrict shown = plane(simulator, SHOWN_NUMBERS + bit);
        const uint64_t *restrict numbers = plane(simulator, TRUE_NUMBERS + bit);
        for (size_t i = first; i < end; i++)
            shown[i] = numbers[i] & open[i];
    }
    return hit;
}

static bool click(void *context, const uint64_t *cells, const uint32_t *words, size_t count)
{
    bg_simulator *simulator = context;
    if (simulator->keeps_moves)
        keep_moves(simulator, cells, words, count);
    if (!words)
        return open_words(simulator, cells, simulator->shape.first, simulator->shape.end) == 0;
    uint64_t hit = 0;
    for (size_t n = 0; n < count; n++)
        hit |= open_words(simulator, cells, words[n], (size_t)words[n] + 1);
    return hit == 0;
}

static bg_status set_up_planes(bg_simulator *simulator, const bg_minefield *field, bg_error *error)
{
    simulator->shape = bg_planes_for(field->width, field->height);
    const size_t words = PLANES * bg_plane_words(&simulator->shape);
    if (!BG_RESERVE(simulator->planes, simulator->capacity, words))
        return BG_FAIL_MEMORY(error);
    memset(simulator->planes, 0, words * sizeof *simulator->planes);
    bg_lay_out_field(&simulator->shape, field, plane(simulator, MINES), plane(simulator, CLOSED));
    uint64_t *const numbers[4] = {
        plane(simulator, TRUE_NUMBERS), plane(simulator, TRUE_NUMBERS + 1),
        plane(simulator, TRUE_NUMBERS + 2), plane(simulator, TRUE_NUMBERS + 3)};
    simulator->player.kernel->number_cells(&simulator->shape, plane(simulator, MINES), numbers);
    simulator->moves.count = 0;
    return BG_OK;
}

bg_status bg_play_game(bg_simulator *simulator, const bg_minefield *field, bg_move first_click,
                       bg_strategy strategy, bg_game_record *record, bg_error *error)
{
    BG_TRY(set_up_planes(simulator, field, error));
    simulator->view = (bg_view){
        .shape = simulator->shape,
        .width = field->width,
        .height = field->height,
        .mines =
            simulator->player.kernel->count_bits(plane(simulator, MINES), simulator->shape.end),
        .open = plane(simulator, OPEN),
        .closed = plane(simulator, CLOSED),
        .numbers = {plane(simulator, SHOWN_NUMBERS), plane(simulator, SHOWN_NUMBERS + 1),
                    plane(simulator, SHOWN_NUMBERS + 2), plane(simulator, SHOWN_NUMBERS + 3)},
        .click = click,
        .context = simulator,
    };
    if (simulator->view.mines == (uint64_t)field->width * field->height) {
        *record = (bg_game_record){.won = true}; /* There is nothing to open. */
        return BG_OK;
    }
    BG_TRY(
        bg_solve_view(&simulator->player, &simulator->view, first_click, strategy, record, error));
    return simulator->lost_a_move ? BG_FAIL_MEMORY(error) : BG_OK;
}

/* Adds 1 to a cell's number, or subtracts it, as a carry or a borrow through the four planes. */
static void change_number(bg_simulator *simulator, size_t place, bool rises)
{
    const size_t i = place / 64;
    uint64_t carry = UINT64_C(1) << place % 64;
    for (size_t bit = 0; bit < 4; bit++) {
        const uint64_t digits = plane(simulator, TRUE_NUMBERS + bit)[i] ^= carry;
        plane(simulator, SHOWN_NUMBERS + bit)[i] = digits & plane(simulator, OPEN)[i];
        carry &= rises ? ~digits : digits;
    }
}

void bg_flip_mine(bg_simulator *simulator, bg_move cell)
{
    const uint32_t place = bg_place_of(&simulator->shape, cell);
    const size_t i = place / 64, row = 64 * simulator->shape.pitch;
    const uint64_t mask = UINT64_C(1) << place % 64;
    const bool is_mine = (plane(simulator, MINES)[i] ^= mask) & mask;
    plane(simulator, OPEN)[i] &= ~mask;
    plane(simulator, CLOSED)[i] |= mask;
    for (size_t bit = 0; bit < 4; bit++)
        plane(simulator, SHOWN_NUMBERS + bit)[i] &= ~mask;
    for (size_t n = 0; n < 9; n++)
        if (n != 4)
            change_number(simulator, place - row - 1 + n / 3 * row + n % 3, is_mine);
    bg_forget_cell(&simulator->player.deducer, place);
}
