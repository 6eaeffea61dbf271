#include "formats/raster/raster.h"

#include "base/memory.h"
#include "base/runtime.h"
#include "base/text.h"
#include "grid/states.h"

#include <inttypes.h>
#include <string.h>

bg_status bg_begin_raster(bg_reading *reading, uint64_t width, uint64_t height,
                          uint64_t bits_per_cell, bg_error *error)
{
    bg_source *source = reading->source;
    if (width > BG_FARTHEST || height > BG_FARTHEST)
        return BG_FAIL_AT(source, source->is_text ? source->line : 0, error,
                          "the header gives a side of more than 2^61 cells, which is the limit");
    const uint64_t row_bytes = bg_divide_up(bg_multiply_saturating(width, bits_per_cell), 8);
    bg_limit_inflation(reading, bg_multiply_saturating(width, height),
                       bg_multiply_saturating(row_bytes, height));
    return reading->begin(reading, &(bg_pattern_header){.width = width, .height = height}, error);
}

bg_status bg_end_raster(bg_source *source, bg_error *error)
{
    bg_source_skip_space(source);
    if (bg_source_peek(source) == BG_END)
        return BG_OK;
    return BG_FAIL_AT(source, source->is_text ? source->line : 0, error,
                      "more follows the last cell; the header's size is wrong, or the file holds "
                      "several grids");
}

static uint64_t raster_bytes(const bg_format *format, const bg_rect *frame)
{
    const uint64_t row_bits = bg_multiply_saturating(frame->width, format->bits_per_cell);
    return bg_multiply_saturating(bg_divide_up(row_bits, 8), frame->height);
}

uint64_t bg_least_raster_population(const bg_format *format, const bg_rect *frame)
{
    enum { ALWAYS_FAIR_BYTES = 1 << 30, FAIR_BYTES_PER_LIVE_CELL = 1 << 10 };
    const uint64_t bytes = raster_bytes(format, frame);
    return bytes <= ALWAYS_FAIR_BYTES ? 0 : bytes / FAIR_BYTES_PER_LIVE_CELL;
}

bg_status bg_check_raster(const bg_format *format, const bg_rect *frame, uint64_t population,
                          const bg_runtime *runtime, bg_error *error)
{
    if (population < bg_least_raster_population(format, frame))
        return BG_FAIL(
            error, BG_ERROR_LIMIT,
            "this format spells out all %" PRIu64 "x%" PRIu64 " cells, which would take at "
            "least %s for %s live ones; save as .rle, .lif or .mc",
            frame->width, frame->height, bg_describe_bytes(raster_bytes(format, frame)).text,
            bg_describe_count(population).text);
    const uint64_t row_words = format->bits_per_cell ? bg_words_for(frame->width) : 0;
    return bg_check_memory(runtime, row_words * sizeof(uint64_t), "one row", error);
}

typedef struct raster {
    const bg_writing *writing;
    bg_row_writer *write_row;
    uint64_t *row;
    size_t row_words;
    int64_t y;
} raster;

static bg_status write_rows_above(raster *out, int64_t y, bg_error *error)
{
    enum { ROWS_BETWEEN_REPORTS = 256 };
    const bg_writing *writing = out->writing;
    const bg_rect *frame = &writing->frame;
    for (; out->y < y; out->y++) {
        const bg_progress progress = {"saving", "rows", (uint64_t)(out->y - frame->y),
                                      frame->height};
        if (progress.done % ROWS_BETWEEN_REPORTS == 0)
            BG_TRY(bg_report(writing->runtime, progress, error));
        out->write_row(writing->output, out->row, frame->width);
        BG_TRY(bg_output_status(writing->output, error));
        memset(out->row, 0, out->row_words * sizeof *out->row);
    }
    return BG_OK;
}

static bg_status paint_span(void *context, const bg_plane_span *span, bg_error *error)
{
    raster *out = context;
    BG_TRY(write_rows_above(out, span->y, error));
    bg_span_paint(span, out->row, out->writing->frame.x, out->writing->frame.width);
    return BG_OK;
}

static bg_status paint_states(void *context, const bg_plane_span *span, bg_error *error)
{
    raster *out = context;
    BG_TRY(write_rows_above(out, span->y, error));
    bg_span_paint_states(bg_scalar_kernel(), span, (uint8_t *)out->row, out->writing->frame.x,
                         out->writing->frame.width);
    return BG_OK;
}

static void write_state_row(bg_output *output, const uint64_t *row, uint64_t width)
{
    bg_output_write(output, row, width);
}

/* `paint` puts spans into a row of so many words, and `write_row` writes that. */
static bg_status write_rows(const bg_writing *writing, bg_sink paint, size_t words,
                            bg_row_writer *write_row, bg_error *error)
{
    raster out = {writing, write_row, bg_allocate_zeroed(words, sizeof *out.row), words,
                  writing->frame.y};
    if (!out.row)
        return BG_FAIL_MEMORY(error);
    paint.context = &out;
    bg_status status = writing->send(writing, paint, error);
    if (status == BG_OK)
        status = write_rows_above(&out, bg_bottom(&writing->frame), error);
    free(out.row);
    return status;
}

bg_status bg_write_raster(const bg_writing *writing, bg_row_writer *write_row, bg_error *error)
{
    return write_rows(writing, (bg_sink){.take = paint_span}, bg_words_for(writing->frame.width),
                      write_row, error);
}

bg_status bg_write_state_raster(const bg_writing *writing, bg_error *error)
{
    const uint64_t width = writing->frame.width;
    BG_TRY(bg_check_memory(writing->runtime, width, "one row", error));
    return write_rows(writing, (bg_sink){.take = paint_states},
                      bg_divide_up(width, sizeof(uint64_t)), write_state_row, error);
}

/* A byte of 0 or 1 for each of eight bits, the lowest first. */
static uint64_t spread_bits(uint64_t bits)
{
    const uint64_t ones = UINT64_C(0x0101010101010101), own_bit = UINT64_C(0x8040201008040201);
    return ((bits * ones & own_bit) + 0x7F * ones) >> 7 & ones;
}

void bg_write_cell_bytes(bg_output *output, const uint64_t *row, uint64_t width, unsigned char dead,
                         unsigned char live)
{
    const uint64_t all_dead = dead * spread_bits(0xFF), change = dead ^ live;
    for (uint64_t x = 0; x < width; x += 64) {
        uint64_t bytes[8];
        for (unsigned i = 0; i < 8; i++)
            bytes[i] =
                bg_little_endian(all_dead ^ change * spread_bits(row[x / 64] >> 8 * i & 0xFF));
        bg_output_write(output, bytes, bg_min(width - x, 64));
    }
}
