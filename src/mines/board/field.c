#include "mines/board/field.h"

#include <inttypes.h>
#include <string.h>

/* Does the words from `first` up to `end`, which are whole rows. Each word is first merged with
 * those above and below it, and then spread sideways in place. */
static void find_in_rows(bg_field_shape shape, const uint64_t *restrict cells,
                         uint64_t *restrict untouched, size_t first, size_t end)
{
    const size_t stride = shape.stride, below_end = bg_min(end, bg_field_words(shape) - stride);
    memcpy(untouched + first, cells + first, (end - first) * sizeof *cells);
    for (size_t i = bg_max(first, stride); i < end; i++)
        untouched[i] |= cells[i - stride];
    for (size_t i = first; i < below_end; i++)
        untouched[i] |= cells[i + stride];
    const uint64_t last_mask = bg_last_word_mask(shape.width);
    for (size_t start = first; start < end; start += stride) {
        uint64_t from_left = 0;
        for (size_t i = start; i + 1 < start + stride; i++) {
            const uint64_t word = untouched[i];
            untouched[i] = ~(word | word << 1 | word >> 1 | from_left | untouched[i + 1] << 63);
            from_left = word >> 63;
        }
        const uint64_t word = untouched[start + stride - 1];
        untouched[start + stride - 1] = ~(word | word << 1 | word >> 1 | from_left) & last_mask;
    }
}

bg_status bg_find_untouched(bg_field_shape shape, const uint64_t *cells, uint64_t *untouched,
                            bg_pacer *pacer, bg_error *error)
{
    enum { ROWS_IN_A_BAND = 64 };
    const size_t words = bg_field_words(shape), band = ROWS_IN_A_BAND * shape.stride;
    for (size_t first = 0; first < words; first += band) {
        const size_t end = bg_min(first + band, words);
        find_in_rows(shape, cells, untouched, first, end);
        BG_TRY(bg_pace(pacer, end - first, error));
    }
    return BG_OK;
}

void bg_copy_mines(const bg_minefield *field, uint64_t *mines)
{
    const bg_field_shape shape = bg_shape_of(field->width, field->height);
    memcpy(mines, field->mines, bg_field_words(shape) * sizeof *mines);
    for (size_t i = shape.stride - 1; i < bg_field_words(shape); i += shape.stride)
        mines[i] &= bg_last_word_mask(shape.width);
}

bg_status bg_check_field_size(uint64_t width, uint64_t height, bg_error *error)
{
    if (bg_is_field_size(width, height))
        return BG_OK;
    return BG_FAIL(error, BG_ERROR_INPUT,
                   "the board is %" PRIu64 "x%" PRIu64 ", but a side must be from 1 to %d", width,
                   height, BG_LONGEST_MINEFIELD_SIDE);
}

bg_status bg_check_game(const bg_game *game, size_t index, bg_error *error)
{
    const bg_minefield *field = &game->field;
    if (!bg_is_field_size(field->width, field->height))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "games[%zu] is %ux%u, but a side is from 1 to %d",
                       index, field->width, field->height, BG_LONGEST_MINEFIELD_SIDE);
    for (size_t m = 0; m < game->move_count; m++)
        if (game->moves[m].row >= field->height || game->moves[m].column >= field->width)
            return BG_FAIL(error, BG_ERROR_ARGUMENT, "games[%zu].moves[%zu] is off the board",
                           index, m);
    return BG_OK;
}
