/* A pattern as a NumPy array of rows and columns. npy_array.h has the format itself. */
#include "base/runtime.h"
#include "base/text.h"
#include "formats/raster/npy_array.h"
#include "formats/raster/raster.h"
#include "grid/states.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct npy_grid {
    bg_npy_array array;
    uint64_t rows, columns;
} npy_grid;

/* Reads the header, and decides which shapes are patterns. A dimension of size 1 around the rows
 * and columns, as for a batch of one or a picture's only channel, changes no item's place. */
static bg_status read_size(bg_source *source, npy_grid *grid, bg_error *error)
{
    const bg_npy_array *array = &grid->array;
    BG_TRY(bg_read_npy_header(source, &grid->array, error));
    const uint64_t *shape = array->shape;
    size_t dimensions = array->dimensions;
    for (; dimensions > 2 && shape[0] == 1; dimensions--)
        shape++;
    while (dimensions > 2 && shape[dimensions - 1] == 1)
        dimensions--;
    if (dimensions != 2)
        return BG_FAIL(
            error, BG_ERROR_INPUT, "the array's shape is %s, but a board has two dimensions%s",
            array->shape_text, dimensions == 3 ? "; save one board of it, such as array[0]" : "");
    grid->rows = shape[0];
    grid->columns = shape[1];
    return BG_OK;
}

/* The items from [row, column] on go along a row or down a column, as the file has them. */
static uint64_t items_from(const npy_grid *grid, uint64_t row, uint64_t column)
{
    return bg_min(grid->array.fortran_order ? grid->rows - row : grid->columns - column, 64);
}

static bg_status fail_at_item(const bg_reading *reading, const npy_grid *grid, uint64_t row,
                              uint64_t column, const bg_npy_cells *cells, bg_error *error)
{
    const bool down = grid->array.fortran_order;
    const bool may_be_state = reading->states == 2 && bg_text_starts_with(cells->fault, "neither");
    return BG_FAIL_AT(reading->source, 0, error, "the value at [%" PRIu64 ", %" PRIu64 "] is %s%s",
                      row + (down ? cells->count : 0), column + (down ? 0 : cells->count),
                      cells->fault, may_be_state ? ", or give a rule with more states" : "");
}

/* Takes up to 64 items. */
static bg_status read_word(bg_reading *reading, npy_grid *grid, uint64_t row, uint64_t column,
                           uint64_t *word, bg_error *error)
{
    const bg_npy_cells cells =
        bg_read_npy_cells(reading->source, &grid->array, items_from(grid, row, column));
    *word = cells.word;
    return cells.fault ? fail_at_item(reading, grid, row, column, &cells, error) : BG_OK;
}

/* The same as states, which the rule must have. */
static bg_status read_states(bg_reading *reading, const npy_grid *grid, uint64_t row,
                             uint64_t column, uint8_t states[64], bg_error *error)
{
    const bg_npy_cells cells =
        bg_read_npy_states(reading->source, &grid->array, items_from(grid, row, column), states);
    for (uint64_t i = 0; i < cells.count; i++) {
        if (states[i] >= reading->states) {
            char fault[64];
            snprintf(fault, sizeof fault, "%u, but the rule has only the states 0 to %u", states[i],
                     reading->states - 1);
            return fail_at_item(reading, grid, row, column, &(bg_npy_cells){0, fault, i}, error);
        }
    }
    return cells.fault ? fail_at_item(reading, grid, row, column, &cells, error) : BG_OK;
}

static bg_status add_states(bg_reading *reading, const npy_grid *grid, uint64_t x, uint64_t y,
                            const uint8_t states[64], bg_error *error)
{
    const bg_status status =
        bg_send_states(bg_scalar_kernel(), bg_builder_sink(&reading->builder), (int64_t)x,
                       (int64_t)y, states, bg_min(grid->columns - x, 64), error);
    return bg_at_line(reading, 0, status, error);
}

static bg_status add_word(bg_reading *reading, uint64_t x, uint64_t y, uint64_t word,
                          bg_error *error)
{
    const bg_status status =
        bg_builder_word(&reading->builder, (int64_t)x, (int64_t)y, word, error);
    return bg_at_line(reading, 0, status, error);
}

static bg_status read_rows(bg_reading *reading, npy_grid *grid, bg_error *error)
{
    for (uint64_t y = 0; y < grid->rows; y++) {
        for (uint64_t x = 0, word; x < grid->columns; x += 64) {
            BG_TRY(read_word(reading, grid, y, x, &word, error));
            BG_TRY(add_word(reading, x, y, word, error));
        }
    }
    return BG_OK;
}

static bg_status read_state_rows(bg_reading *reading, npy_grid *grid, bg_error *error)
{
    uint8_t states[64];
    for (uint64_t y = 0; y < grid->rows; y++) {
        for (uint64_t x = 0; x < grid->columns; x += 64) {
            BG_TRY(read_states(reading, grid, y, x, states, error));
            BG_TRY(add_states(reading, grid, x, y, states, error));
        }
    }
    return BG_OK;
}

/* A file in Fortran order comes column by column, but the builder takes words of a row. So up to 64
 * columns are gathered in `strip`, which has a word for each row and is all zeros between calls. */
static bg_status read_strip(bg_reading *reading, npy_grid *grid, uint64_t left, uint64_t *strip,
                            bg_error *error)
{
    for (uint64_t x = left; x < bg_min(left + 64, grid->columns); x++) {
        for (uint64_t y = 0, word; y < grid->rows; y += 64) {
            BG_TRY(read_word(reading, grid, y, x, &word, error));
            for (; word; word &= word - 1)
                strip[y + bg_lowest_bit(word)] |= UINT64_C(1) << (x - left);
        }
    }
    for (uint64_t y = 0; y < grid->rows; y++) {
        BG_TRY(add_word(reading, left, y, strip[y], error));
        strip[y] = 0;
    }
    return BG_OK;
}

/* The same with 64 bytes for each row. */
static bg_status read_state_strip(bg_reading *reading, npy_grid *grid, uint64_t left,
                                  uint8_t *strip, bg_error *error)
{
    uint8_t states[64];
    for (uint64_t x = left; x < bg_min(left + 64, grid->columns); x++) {
        for (uint64_t y = 0; y < grid->rows; y += 64) {
            BG_TRY(read_states(reading, grid, y, x, states, error));
            for (uint64_t i = 0; i < items_from(grid, y, x); i++)
                strip[64 * (y + i) + x - left] = states[i];
        }
    }
    for (uint64_t y = 0; y < grid->rows; y++)
        BG_TRY(add_states(reading, grid, left, y, strip + 64 * y, error));
    return BG_OK;
}

static bg_status read_columns(bg_reading *reading, npy_grid *grid, bg_error *error)
{
    const size_t row_bytes = reading->states > 2 ? 64 : sizeof(uint64_t);
    const uint64_t bytes = bg_multiply_saturating(grid->rows, row_bytes);
    bg_status status = bg_check_memory(reading->runtime, bytes, "a strip of columns", error);
    BG_TRY(bg_at_line(reading, 0, status, error));
    /* calloc touches no page, so a header that lies about the size costs nothing. */
    void *strip = calloc(grid->rows, row_bytes);
    if (!strip)
        return BG_FAIL_MEMORY(error);
    for (uint64_t left = 0; left < grid->columns && status == BG_OK; left += 64)
        status = reading->states > 2 ? read_state_strip(reading, grid, left, strip, error)
                                     : read_strip(reading, grid, left, strip, error);
    free(strip);
    return status;
}

static bg_status read_npy(bg_reading *reading, bg_error *error)
{
    npy_grid grid = {0};
    BG_TRY(bg_at_line(reading, 0, read_size(reading->source, &grid, error), error));
    BG_TRY(bg_begin_raster(reading, grid.columns, grid.rows, 8 * grid.array.item_bytes, error));
    if (grid.rows > 0 && grid.columns > 0)
        BG_TRY((grid.array.fortran_order ? read_columns
                : reading->states > 2    ? read_state_rows
                                         : read_rows)(reading, &grid, error));
    return bg_end_raster(reading->source, error);
}

static bg_status write_npy(const bg_writing *writing, bg_error *error)
{
    const uint64_t shape[] = {writing->frame.height, writing->frame.width};
    if (writing->states > 2) {
        bg_write_npy_byte_header(writing->output, shape, BG_COUNT_OF(shape));
        return bg_write_state_raster(writing, error);
    }
    bg_write_npy_header(writing->output, shape, BG_COUNT_OF(shape));
    return bg_write_raster(writing, bg_write_npy_row, error);
}

const bg_format bg_npy_format = {
    .extension = "npy",
    .has_states = true,
    .is_binary = true,
    .recognises = bg_is_npy,
    .read = read_npy,
    .bits_per_cell = 8,
    .write = write_npy,
};
