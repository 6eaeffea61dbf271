#include "grid/fill.h"

enum { ALWAYS = 1 << 16, BLOCK_WORDS = 512 };

bg_status bg_density_threshold(double density, uint32_t *threshold, bg_error *error)
{
    if (!(density >= 0 && density <= 1))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "density %g is not between 0 and 1", density);
    const uint32_t rounded = ((uint32_t)(density * 2 * ALWAYS) + 1) / 2;
    if (rounded == 0 && density > 0)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "density %g would round to 0; densities are multiples of 1/65536", density);
    *threshold = rounded;
    return BG_OK;
}

static bg_status send_block(const bg_fill *fill, const bg_kernel *kernel, bg_word_block block,
                            bg_sink sink, bg_error *error)
{
    uint64_t words[BLOCK_WORDS];
    kernel->draw_cells(fill->cells, block, UINT64_MAX, words);
    const uint64_t width = bg_min(64 * block.words, fill->area.width - 64 * block.word);
    for (uint64_t r = 0; r < block.rows; r++)
        BG_TRY(bg_send_row(sink, fill->area.x + 64 * (int64_t)block.word,
                           fill->area.y + (int64_t)(block.row + r), words + r * block.words, width,
                           error));
    return BG_OK;
}

bg_status bg_fill_send(const bg_fill *fill, const bg_kernel *kernel, int64_t top, int64_t bottom,
                       bg_sink sink, bg_error *error)
{
    const uint64_t row_words = bg_words_for(fill->area.width);
    const uint64_t block_rows = bg_max(BLOCK_WORDS / row_words, 1);
    bottom = bg_min_signed(bottom, bg_bottom(&fill->area));
    for (int64_t y = bg_max_signed(top, fill->area.y); y < bottom; y += (int64_t)block_rows) {
        for (uint64_t word = 0; word < row_words; word += BLOCK_WORDS) {
            const bg_word_block block = {(uint64_t)(y - fill->area.y),
                                         bg_min(block_rows, (uint64_t)(bottom - y)), word,
                                         bg_min(BLOCK_WORDS, row_words - word)};
            BG_TRY(send_block(fill, kernel, block, sink, error));
        }
    }
    return BG_OK;
}
