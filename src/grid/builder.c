#include "grid/builder.h"

#include <inttypes.h>
#include <string.h>

bg_status bg_builder_flush(bg_builder *builder, bg_error *error)
{
    if (builder->pending.count == 0)
        return BG_OK;
    builder->pending.words = builder->words;
    const bg_status status = builder->sink.take(builder->sink.context, &builder->pending, error);
    memset(builder->words, 0, builder->pending.count * sizeof *builder->words);
    builder->pending.count = 0;
    return status;
}

static bg_status add_aligned(bg_builder *builder, int64_t x, int64_t y, uint64_t cells,
                             bg_error *error)
{
    enum { LONGEST_GAP = 8 };
    bg_span *pending = &builder->pending;
    uint64_t index = (uint64_t)(x - pending->x) / 64;
    if (pending->count == 0 || y != pending->y ||
        index >= bg_min(pending->count + LONGEST_GAP, BG_BUILDER_WORDS)) {
        BG_TRY(bg_builder_flush(builder, error));
        *pending = (bg_span){.x = x, .y = y};
        index = 0;
    }
    builder->words[index] |= cells;
    pending->count = bg_max(pending->count, index + 1);
    return BG_OK;
}

/* The live cells are on the board, and the coordinates are the board's. */
static bg_status add_word(bg_builder *builder, int64_t x, int64_t y, uint64_t cells,
                          bg_error *error)
{
    const uint64_t shift = (uint64_t)x % 64;
    const uint64_t low = cells << shift, high = cells >> 1 >> (63 - shift);
    if (low)
        BG_TRY(add_aligned(builder, bg_word_start(x), y, low, error));
    return high ? add_aligned(builder, bg_word_start(x) + 64, y, high, error) : BG_OK;
}

/* Moves a coordinate by the origin. Fails if it ends out of any board's reach. */
static bg_status locate(int64_t *coordinate, int64_t origin, uint64_t length, bg_error *error)
{
    if (__builtin_add_overflow(*coordinate, origin, coordinate) || *coordinate < -BG_FARTHEST ||
        *coordinate >= BG_FARTHEST || length > (uint64_t)(BG_FARTHEST - *coordinate))
        return BG_FAIL(error, BG_ERROR_LIMIT,
                       "a live cell is more than 2^61 cells from the origin, which is the limit");
    return BG_OK;
}

static bg_status drop(bg_builder *builder, int64_t x, int64_t y, uint64_t count, bg_error *error)
{
    builder->dropped = bg_add_saturating(builder->dropped, count);
    if (builder->crops)
        return BG_OK;
    return BG_FAIL(error, BG_ERROR_OUTSIDE,
                   "the live cell at (%" PRId64 ", %" PRId64 ") is off the board", x, y);
}

bg_status bg_builder_run(bg_builder *builder, int64_t x, int64_t y, uint64_t length,
                         bg_error *error)
{
    BG_TRY(locate(&x, builder->origin_x, length, error));
    BG_TRY(locate(&y, builder->origin_y, 1, error));
    const bg_rect run = {x, y, length, 1}, kept = bg_intersect(&run, &builder->board);
    if (kept.width < length)
        BG_TRY(drop(builder, kept.width && kept.x == x ? bg_right(&kept) : x, y,
                    length - kept.width, error));
    for (uint64_t done = 0; done < kept.width; done += 64)
        BG_TRY(add_word(builder, kept.x + (int64_t)done, y, bg_low_bits(kept.width - done), error));
    return BG_OK;
}

bg_status bg_builder_word(bg_builder *builder, int64_t x, int64_t y, uint64_t cells,
                          bg_error *error)
{
    if (cells == 0)
        return BG_OK;
    const uint64_t length = bg_highest_bit(cells) + 1;
    BG_TRY(locate(&x, builder->origin_x, length, error));
    BG_TRY(locate(&y, builder->origin_y, 1, error));
    const bg_rect word = {x, y, length, 1}, kept = bg_intersect(&word, &builder->board);
    const uint64_t outside =
        kept.width ? cells & ~(bg_low_bits(kept.width) << (kept.x - x)) : cells;
    if (outside)
        BG_TRY(drop(builder, x + bg_lowest_bit(outside), y, bg_count_bits(outside), error));
    return add_word(builder, x, y, cells ^ outside, error);
}
