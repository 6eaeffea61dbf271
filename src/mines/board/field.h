/* Word-parallel operations on a board of any size, in the layout of bg_minefield. */
#ifndef BG_MINES_BOARD_FIELD_H
#define BG_MINES_BOARD_FIELD_H

#include "grid/bits.h"
#include "mines/board/pacer.h"

#include <bitgrid/judge.h>

typedef struct bg_field_shape {
    uint32_t width, height;
    size_t stride; /* the words in a row */
} bg_field_shape;

static inline bg_field_shape bg_shape_of(uint32_t width, uint32_t height)
{
    return (bg_field_shape){width, height, bg_words_for(width)};
}

static inline size_t bg_field_words(bg_field_shape shape)
{
    return shape.stride * shape.height;
}

static inline bool bg_is_field_size(uint64_t width, uint64_t height)
{
    return width - 1 < BG_LONGEST_MINEFIELD_SIDE && height - 1 < BG_LONGEST_MINEFIELD_SIDE;
}

/* For a size that a file gives. */
bg_status bg_check_field_size(uint64_t width, uint64_t height, bg_error *error);

static inline bool bg_has_mine(const bg_minefield *field, bg_move cell)
{
    return bg_get_bit(field->mines + cell.row * bg_words_for(field->width), cell.column);
}

/* Fails unless a caller's game has a valid size and all its moves are on the board. `index` is the
 * game's number, for the message. */
bg_status bg_check_game(const bg_game *game, size_t index, bg_error *error);

/* Copies the field's words, and clears the bits past its width in the copy. */
void bg_copy_mines(const bg_minefield *field, uint64_t *mines);

/* Sets in `untouched` the cells that are not set in `cells` and have no neighbour that is. Given
 * the mines, it finds the zeros. Both arrays have the board's size. */
bg_status bg_find_untouched(bg_field_shape shape, const uint64_t *cells, uint64_t *untouched,
                            bg_pacer *pacer, bg_error *error);

#endif
