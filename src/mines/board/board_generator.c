#include "mines/board/board_generator.h"

#include "base/memory.h"
#include "mines/board/repair.h"
#include "mines/board/rng.h"

#include <inttypes.h>
#include <string.h>

bg_status bg_board_generator_init(bg_board_generator *generator, const bg_board_set *set,
                                  const bg_runtime *runtime, bg_error *error)
{
    *generator = (bg_board_generator){.set = set, .pacer = {runtime, .task = "generating"}};
    BG_TRY(bg_kernel_find(runtime->isa, &generator->kernel, error));
    bg_simulator_init(&generator->simulator, generator->kernel, runtime);
    generator->flat_mines =
        bg_allocate_aligned(bg_words_for(set->largest_cells) + 1, sizeof(uint64_t));
    generator->mines = bg_allocate_aligned(set->largest_words, sizeof(uint64_t));
    return generator->flat_mines && generator->mines ? BG_OK : BG_FAIL_MEMORY(error);
}

void bg_board_generator_free(bg_board_generator *generator)
{
    free(generator->flat_mines);
    free(generator->mines);
    bg_simulator_free(&generator->simulator);
}

/* Chooses `mines` of the first `cells` cells by Floyd's method, which makes every choice equally
 * likely with one draw for each mine. For each of the last `mines` cells in turn, it draws a cell
 * from 0 up to that one. The drawn cell gets a mine; if it has one already, the last cell gets it
 * instead. Several draws come from each random word (see rng.h).
 *
 * The mines go into `bytes`, a byte for each cell, or if that is NULL into the bits of `flat`. */
static inline __attribute__((always_inline)) bg_status
draw_mines(bg_rng *given, uint64_t cells, uint64_t mines, uint8_t *restrict bytes,
           uint64_t *restrict flat, bg_pacer *pacer, bg_error *error)
{
    enum { STEPS_FOR_A_WORD = 16 };
    const uint64_t draws_in_a_word = bg_draws_in_a_word(cells);
    bg_rng rng = *given;
    for (uint64_t last = cells - mines; last < cells;) {
        const uint64_t end = bg_min(cells, last + draws_in_a_word);
        uint64_t product = 1;
        for (uint64_t i = last; i < end; i++)
            product *= i + 1;
        for (uint64_t word = bg_rng_digits(&rng, product); last < end; last++) {
            const uint64_t cell = bg_take_digit(&word, last + 1);
            if (bytes) {
                bytes[last] = bytes[cell];
                bytes[cell] = 1;
            } else {
                flat[last / 64] |= (uint64_t)bg_get_bit(flat, cell) << last % 64;
                bg_set_bit(flat, cell);
            }
        }
        if (!bytes)
            BG_TRY(bg_pace(pacer, STEPS_FOR_A_WORD, error));
    }
    *given = rng;
    return BG_OK;
}

/* On a small board, successive draws often change the same word, and each would have to wait for
 * the one before. So there the mines are drawn as bytes, and packed into bits afterwards. */
static bg_status scatter(bg_rng *rng, uint64_t cells, uint64_t mines, uint64_t *flat,
                         bg_pacer *pacer, bg_error *error)
{
    enum { SMALL_BOARD = 4096 };
    if (cells > SMALL_BOARD)
        return draw_mines(rng, cells, mines, NULL, flat, pacer, error);
    uint64_t eights[SMALL_BOARD / 8];
    memset(eights, 0, bg_words_for(cells) * 64);
    BG_TRY(draw_mines(rng, cells, mines, (uint8_t *)eights, NULL, pacer, error));
    for (size_t i = 0; i < bg_words_for(cells); i++)
        for (size_t part = 0; part < 8; part++)
            flat[i] |= bg_bytes_to_bits(bg_little_endian(eights[8 * i + part])) << 8 * part;
    return BG_OK;
}

/* Keeps the cells of the start free of mines. With n such cells, the mines were scattered over all
 * but the last n of the board. Each free cell that is not among those last n now swaps with one of
 * them that need not be free. The pairs are always the same, so the layouts stay equally likely. */
static void clear_start(const bg_board_set *set, uint64_t *flat)
{
    const uint64_t scattered = set->largest_cells - set->free_count;
    uint64_t stand_in = set->largest_cells - 1;
    for (size_t i = 0, last = set->free_count; i < last && set->free_cells[i] < scattered; i++) {
        for (; set->free_cells[last - 1] == stand_in; last--)
            stand_in--;
        const uint64_t cell = set->free_cells[i], mine = bg_get_bit(flat, cell);
        flat[cell / 64] ^= mine << cell % 64;
        flat[stand_in / 64] |= mine << stand_in % 64;
        stand_in--;
    }
}

/* Cuts the flat bits from `start` up to `end` into rows that each start a new word. Returns the
 * word after the last. */
static uint64_t *cut_rows(const uint64_t *flat, uint64_t start, uint64_t end, uint64_t width,
                          uint64_t *out)
{
    for (; start < end; start += width) {
        for (uint64_t x = 0; x < width; x += 64) {
            const uint64_t *at = flat + (start + x) / 64, shift = (start + x) % 64;
            *out++ = (at[0] >> shift | at[1] << 1 << (63 - shift)) & bg_low_bits(width - x);
        }
    }
    return out;
}

/* From the mines as they were scattered to those of the field. */
static bg_status lay_out(bg_board_generator *generator, bg_error *error)
{
    enum { ROWS_IN_A_BAND = 256 };
    const bg_board_set *set = generator->set;
    const uint64_t cells = set->largest_cells, width = set->boards.width,
                   band = ROWS_IN_A_BAND * width;
    uint64_t *flat = generator->flat_mines, *out = generator->mines, start = 0;
    bg_pacer *pacer = &generator->pacer;
    clear_start(set, flat);
    for (; start + band < cells; start += band) {
        out = cut_rows(flat, start, start + band, width, out);
        BG_TRY(bg_pace(pacer, band / 16, error));
    }
    cut_rows(flat, start, cells, width, out);
    return BG_OK;
}

static bg_status generate_random(bg_board_generator *generator, bg_rng *rng, bg_error *error)
{
    const bg_board_set *set = generator->set;
    uint64_t *flat = generator->flat_mines;
    BG_TRY(bg_clear_paced(&generator->pacer, flat,
                          (bg_words_for(set->largest_cells) + 1) * sizeof *flat, error));
    BG_TRY(scatter(rng, set->largest_cells - set->free_count, set->boards.mines, flat,
                   &generator->pacer, error));
    return lay_out(generator, error);
}

/* Small boards can be scattered many at a time. Returns whether this one was, and then puts it into
 * `flat_mines`. */
static bool take_from_batch(bg_board_generator *generator, uint64_t board)
{
    const bg_board_set *set = generator->set;
    bg_scatter *batch = &generator->batch;
    if (!generator->draws_ahead || set->largest_cells > BG_MOST_SCATTERED_CELLS ||
        set->boards.mines == 0)
        return false;
    if (batch->cells == 0 || board - batch->first_board >= BG_SCATTERED_BOARDS) {
        *batch = (bg_scatter){set->boards.seed, board, set->largest_cells - set->free_count,
                              set->boards.mines};
        generator->rejected = generator->kernel->scatter_mines(batch, *generator->batch_mines);
    }
    const size_t place = board - batch->first_board;
    for (size_t i = 0, words = bg_words_for(batch->cells); i <= bg_words_for(set->largest_cells);
         i++)
        generator->flat_mines[i] = i < words ? generator->batch_mines[place][i] : 0;
    return !(generator->rejected >> place & 1);
}

static const char *advice_for(const bg_board_set *set)
{
    return set->boards.start == BG_START_OPENING ? "use fewer mines"
                                                 : "use fewer mines, or start with an opening";
}

/* Draws whole boards until the solver can finish one without a guess. Every such board is then
 * equally likely, which would not be so if a failed board were repaired. */
static bg_status generate_without_guess(bg_board_generator *generator, bg_rng *rng, uint64_t board,
                                        bg_error *error)
{
    const uint64_t tries = BG_NO_GUESS_CELLS / generator->set->largest_cells;
    for (uint64_t i = 0; i < tries; i++) {
        bg_game_record record;
        BG_TRY(generate_random(generator, rng, error));
        BG_TRY(bg_play_game(&generator->simulator, &generator->field, generator->first_click,
                            BG_STRATEGY_LOGIC, &record, error));
        if (record.won)
            return BG_OK;
    }
    return BG_FAIL_BECAUSE(error, BG_ERROR_LIMIT, BG_REASON_NEEDS_REPAIR,
                           "board %" PRIu64 ": none of %" PRIu64
                           " tries could be finished without a guess; %s",
                           board, tries, advice_for(generator->set));
}

static bg_status generate_repaired(bg_board_generator *generator, bg_rng *rng, uint64_t board,
                                   bg_error *error)
{
    bool is_repaired;
    BG_TRY(generate_random(generator, rng, error));
    BG_TRY(bg_repair_board(&generator->simulator, generator->set, rng, generator->mines,
                           &is_repaired, error));
    if (!is_repaired)
        return BG_FAIL(error, BG_ERROR_LIMIT,
                       "board %" PRIu64 ": it still needs a guess after all repairs; %s", board,
                       advice_for(generator->set));
    return BG_OK;
}

bg_status bg_generate_board(bg_board_generator *generator, uint64_t board, bg_error *error)
{
    const bg_boards *boards = &generator->set->boards;
    if (boards->games) {
        const bg_game *game = &boards->games[board];
        generator->field = (bg_minefield){game->field.width, game->field.height, generator->mines};
        generator->first_click = bg_first_click(boards, game);
        generator->is_first_click_safe =
            boards->start != BG_START_ANY && !bg_has_mine(&game->field, generator->first_click);
        bg_copy_mines(&game->field, generator->mines);
        return BG_OK;
    }
    bg_rng rng = bg_rng_for_board(boards->seed, board, BG_STREAM_MINES);
    generator->field = (bg_minefield){boards->width, boards->height, generator->mines};
    generator->first_click = boards->first_click;
    generator->is_first_click_safe = boards->start != BG_START_ANY || boards->no_guess;
    if (boards->repair)
        return generate_repaired(generator, &rng, board, error);
    if (boards->no_guess)
        return generate_without_guess(generator, &rng, board, error);
    return take_from_batch(generator, board) ? lay_out(generator, error)
                                             : generate_random(generator, &rng, error);
}
