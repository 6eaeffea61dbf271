/* The random fill, one cell at a time. It takes only Philox from the library, and published
 * answers check that. */
#ifndef TESTS_SUPPORT_FILL_MODEL_H
#define TESTS_SUPPORT_FILL_MODEL_H

#include "base/philox.h"
#include "support/model.h"

/* Bit p of a cell's number is the inverse of the cell's bit in plane p. A block holds two planes.
 */
static inline uint32_t model_cell_number(uint64_t seed, uint64_t column, uint64_t row)
{
    uint32_t number = 0;
    for (uint32_t pair = 0; pair < 8; pair++) {
        const bg_philox_block counter = {{(uint32_t)(column / 64), (uint32_t)row, pair, 0}};
        const bg_philox_block drawn = bg_philox(seed, counter);
        for (uint32_t i = 0; i < 2; i++) {
            const uint32_t half = drawn.x[2 * (size_t)i + column % 64 / 32];
            number |= (~half >> column % 32 & 1) << (2 * pair + i);
        }
    }
    return number;
}

/* Fills the centred `width` by `height` cells, each with the chance threshold / 2^16. */
static inline void model_fill(model *board, uint64_t width, uint64_t height, uint64_t seed,
                              uint32_t threshold)
{
    const uint64_t left = board->area.width / 2 - width / 2;
    const uint64_t top = board->area.height / 2 - height / 2;
    for (uint64_t y = 0; y < height; y++)
        for (uint64_t x = 0; x < width; x++)
            *model_cell(board, left + x, top + y) = model_cell_number(seed, x, y) < threshold;
}

#endif
