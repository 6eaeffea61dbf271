/* Boards as a NumPy array: (rows, columns) for one, or (boards, rows, columns) for several.
 * formats/raster/npy_array.h has the format itself. */
#include "base/memory.h"
#include "base/runtime.h"
#include "formats/raster/npy_array.h"
#include "mines/files/board_files.h"

#include <inttypes.h>

typedef struct npy_boards {
    bg_source *source;
    bg_npy_array array;
    uint64_t count;
    bg_field_shape shape;
    /* In Fortran order only: a bit for each item, in the order of the file. */
    uint64_t *items;
    size_t capacity;
} npy_boards;

static bg_status read_shape(npy_boards *file, bg_error *error)
{
    const bg_npy_array *array = &file->array;
    BG_TRY(bg_read_npy_header(file->source, &file->array, error));
    if (array->dimensions != 2 && array->dimensions != 3)
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "the array's shape must be (rows, columns) or (boards, rows, columns)");
    const uint64_t height = array->shape[array->dimensions - 2],
                   width = array->shape[array->dimensions - 1];
    BG_TRY(bg_check_field_size(width, height, error));
    file->count = array->dimensions == 3 ? array->shape[0] : 1;
    file->shape = bg_shape_of((uint32_t)width, (uint32_t)height);
    return BG_OK;
}

static bg_status fail_at(uint64_t board, uint64_t row, uint64_t column, const char *fault,
                         bg_error *error)
{
    return BG_FAIL(error, BG_ERROR_INPUT,
                   "board %" PRIu64 ", row %" PRIu64 ", column %" PRIu64 " is %s", board, row,
                   column, fault);
}

/* In Fortran order the board's number changes fastest, so no board is complete before the end of
 * the file. The bits grow as they arrive, so that a header that lies about the size costs nothing.
 */
static bg_status read_all_items(npy_boards *file, const bg_runtime *runtime, bg_error *error)
{
    const uint64_t height = file->shape.height;
    const uint64_t total = bg_multiply_saturating(file->count, height * file->shape.width);
    for (uint64_t done = 0; done < total; done += 64) {
        BG_TRY(bg_check_memory(runtime, done / 8, "an array in Fortran order", error));
        if (!BG_RESERVE(file->items, file->capacity, done / 64 + 1))
            return BG_FAIL_MEMORY(error);
        const bg_npy_cells cells =
            bg_read_npy_cells(file->source, &file->array, bg_min(total - done, 64));
        if (cells.fault) {
            const uint64_t item = done + cells.count, cell = item / file->count;
            return fail_at(item % file->count, cell % height, cell / height, cells.fault, error);
        }
        file->items[done / 64] = cells.word;
    }
    return BG_OK;
}

static void gather_row(const npy_boards *file, uint64_t board, uint64_t row, uint64_t *mines)
{
    for (uint64_t column = 0; column < file->shape.width; column++) {
        const uint64_t item = (column * file->shape.height + row) * file->count + board;
        mines[column / 64] |= (uint64_t)bg_get_bit(file->items, item) << column % 64;
    }
}

static bg_status read_row(npy_boards *file, uint64_t board, uint64_t row, uint64_t *mines,
                          bg_error *error)
{
    for (uint64_t column = 0; column < file->shape.width; column += 64) {
        const bg_npy_cells cells =
            bg_read_npy_cells(file->source, &file->array, bg_min(file->shape.width - column, 64));
        if (cells.fault)
            return fail_at(board, row, column + cells.count, cells.fault, error);
        mines[column / 64] = cells.word;
    }
    return BG_OK;
}

static bg_status read_boards(bg_board_list *list, npy_boards *file, bg_error *error)
{
    if (file->array.fortran_order)
        BG_TRY(read_all_items(file, list->runtime, error));
    for (uint64_t board = 0; board < file->count; board++) {
        for (uint64_t row = 0, *mines; row < file->shape.height; row++) {
            BG_TRY(bg_list_words(list, file->shape.stride, &mines, error));
            if (file->items)
                gather_row(file, board, row, mines);
            else
                BG_TRY(read_row(file, board, row, mines, error));
        }
        BG_TRY(bg_list_board(list, file->shape, NULL, error));
    }
    return BG_OK;
}

bg_status bg_read_npy_boards(bg_board_list *list, bg_source *source, bg_error *error)
{
    npy_boards file = {.source = source};
    BG_TRY(read_shape(&file, error));
    const bg_status status = read_boards(list, &file, error);
    free(file.items);
    BG_TRY(status);
    /* As after a pattern, white space may follow. It makes no line that could be blamed. */
    bg_source_skip_space(source);
    source->line = 0;
    if (bg_source_peek(source) != BG_END)
        return BG_FAIL(error, BG_ERROR_INPUT, "there are more bytes than the array's shape holds");
    return BG_OK;
}
