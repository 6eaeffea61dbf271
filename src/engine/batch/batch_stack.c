#include "engine/batch/batch_stack.h"

#include "grid/bits.h"

#include <string.h>

typedef struct joined_rows {
    bg_row_shape shape;
    size_t words;             /* in one with its halos */
    uint64_t *words_in_order; /* the row-major form */
    uint64_t *scratch;
    size_t width, board_cells; /* of a board */
    size_t boards, boards_in_word;
} joined_rows;

/* The batch's work rows are free between steps, except the first. */
static joined_rows join_rows(const bg_batch *batch, size_t boards)
{
    const bg_batch_shape *shape = &batch->shape;
    const size_t vectors = bg_batch_row_vectors(shape),
                 words = (vectors + 2) * batch->kernel->words;
    return (joined_rows){{64 * batch->kernel->words * vectors, vectors, false, 0},
                         words,
                         batch->work + words,
                         batch->work + 2 * words,
                         shape->width,
                         shape->width * shape->height,
                         boards,
                         64 / shape->lanes};
}

static inline void or_bits(uint64_t *to, uint64_t to_bit, const uint64_t *from, uint64_t from_bit,
                           uint64_t count)
{
    if (count + to_bit % 64 > 64)
        bg_or_bits(to, to_bit, from, from_bit, count);
    else
        to[to_bit / 64] |= bg_get_bits(from, from_bit, count) << to_bit % 64;
}

/* Between row `y` of each board of a plane and the joined row, whichever of them is clear. */
static inline void copy_row(const joined_rows *joined, uint64_t *plane, size_t y, bool is_putting)
{
    const size_t width = joined->width, board_cells = joined->board_cells;
    uint64_t *part = joined->words_in_order;
    for (size_t board = 0, at = y * width; board < joined->boards; part += joined->shape.vectors) {
        const size_t count = bg_min(joined->boards_in_word, joined->boards - board);
        for (size_t i = 0; i < count; i++, at += board_cells)
            if (is_putting)
                or_bits(part, i * width, plane, at, width);
            else
                or_bits(plane, at, part, i * width, width);
        board += count;
    }
}

void bg_batch_put_stack(bg_batch *batch, bg_bit_planes stack, size_t boards)
{
    const joined_rows joined = join_rows(batch, boards);
    uint64_t *row = batch->now;
    memset(row, 0, bg_batch_state_words(batch->kernel, &batch->shape) * sizeof *row);
    for (unsigned plane = 0; plane <= stack.extra_planes; plane++) {
        for (size_t y = 0; y < batch->shape.height; y++, row += joined.words) {
            memset(joined.words_in_order, 0, joined.words * sizeof *row);
            copy_row(&joined, stack.words + plane * stack.stride, y, true);
            batch->kernel->pack_row(&joined.shape, joined.words_in_order, row, joined.scratch);
        }
    }
}

void bg_batch_take_stack(bg_batch *batch, bg_bit_planes stack, size_t boards)
{
    const joined_rows joined = join_rows(batch, boards);
    const uint64_t *row = batch->now;
    for (unsigned plane = 0; plane <= stack.extra_planes; plane++) {
        uint64_t *words = stack.words + plane * stack.stride;
        memset(words, 0, bg_words_for(boards * joined.board_cells) * sizeof *words);
        for (size_t y = 0; y < batch->shape.height; y++, row += joined.words) {
            batch->kernel->unpack_row(&joined.shape, row, joined.words_in_order, joined.scratch);
            copy_row(&joined, words, y, false);
        }
    }
}
