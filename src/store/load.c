/* From a pattern file to a world. */
#include "base/sized.h"
#include "base/text.h"
#include "formats/format.h"
#include "grid/stash.h"
#include "store/golly.h"

#include <bitgrid/files.h>

#include <inttypes.h>

typedef struct loader {
    bg_reading reading; /* first, so that `begin` can find the rest */
    const bg_world_options *options;
    const bg_pattern *pattern;
    bg_stash early_cells;
    bg_world *world;
} loader;

/* What the options override need not be something that bitgrid can run. */
static bg_status parse_file_rule(const char *text, const char *override, bg_setup *setup,
                                 bg_error *error)
{
    const bg_status status = bg_rule_parse(text, &setup->rule, error);
    if (status != BG_OK && !override)
        return status;
    if (bg_rule_suffix(text) && !bg_rule_suffix(override))
        return bg_topology_parse(bg_rule_suffix(text), &setup->topology, error);
    return BG_OK;
}

static bg_status read_setup(const loader *load, const bg_heading *heading, bg_setup *setup,
                            bg_error *error)
{
    const bg_status status =
        heading->rule ? parse_file_rule(heading->rule, load->options->rule, setup, error) : BG_OK;
    if (status == BG_OK)
        return BG_OK;
    /* The fault is the file's, not the caller's. */
    const bg_status blamed = status == BG_ERROR_ARGUMENT ? BG_ERROR_INPUT : status;
    if (error)
        error->status = blamed;
    bg_error_locate(error, load->reading.source->name, heading->rule_line);
    return blamed;
}

/* As Golly does it: by the stated position, or else centred, or else at the board's corner. */
static bg_rect place_pattern(const bg_heading *heading, const bg_topology *board)
{
    if (heading->has_position || bg_is_unbounded(board))
        return (bg_rect){.x = heading->x, .y = heading->y};
    const bg_rect area = bg_topology_area(board);
    const bool fits = heading->width > 0 && heading->width <= area.width && heading->height > 0 &&
                      heading->height <= area.height;
    return fits ? bg_centred(heading->width, heading->height)
                : bg_centred(board->width, board->height);
}

static bg_status take_own_size(const bg_reading *reading, const bg_heading *heading,
                               bg_world_options *options, bg_error *error)
{
    if (heading->width == 0 || heading->height == 0 || heading->width > BG_LONGEST_SIDE ||
        heading->height > BG_LONGEST_SIDE)
        return BG_FAIL_AT(reading->source, 0, error,
                          "the pattern has no size that a board can have");
    options->width = heading->width;
    options->height = heading->height;
    return BG_OK;
}

static bg_status begin(bg_reading *reading, const bg_heading *heading, bg_error *error)
{
    loader *load = (loader *)reading;
    if (heading->generation > BG_LAST_GENERATION)
        return BG_FAIL_AT(reading->source, 0, error, "its generation is past the limit, 2^63 - 1");
    bg_setup setup = bg_default_setup();
    BG_TRY(read_setup(load, heading, &setup, error));
    reading->has_history = setup.rule.has_history;
    bg_world_options options = *load->options;
    const bool takes_own_size = load->pattern->own_size && !options.width && !options.height;
    if (takes_own_size)
        BG_TRY(take_own_size(reading, heading, &options, error));
    BG_TRY(bg_builder_flush(&reading->builder, error));
    BG_TRY(bg_setup_apply(&setup, &options, error));
    reading->has_history |= setup.rule.has_history;
    setup.busy_cells = bg_multiply_saturating(heading->width, heading->height);
    BG_TRY(bg_world_make(&setup, reading->runtime, &load->world, error));
    load->world->generation = heading->generation;
    const bg_rect corner = takes_own_size ? bg_topology_area(&setup.topology)
                                          : place_pattern(heading, &setup.topology);
    reading->builder = (bg_builder){
        .sink = bg_world_sink(load->world),
        .origin_x = corner.x,
        .origin_y = corner.y,
        .board = bg_topology_area(&setup.topology),
        .crops = load->pattern->crop != 0,
    };
    const bg_status status = bg_stash_replay(&load->early_cells, &reading->builder, error);
    if (status != BG_OK)
        bg_error_locate(error, reading->source->name, 0);
    return status;
}

static void warn_of_losses(const loader *load, const bg_format *format)
{
    const bg_reading *reading = &load->reading;
    const uint64_t dropped = reading->builder.dropped;
    if (dropped > 0)
        bg_warn(reading->runtime, "%s: dropped %s live cell%s off the board", reading->source->name,
                bg_describe_count(dropped).text, dropped == 1 ? "" : "s");
    if (reading->notes.overflowed)
        bg_warn(reading->runtime, "%s: kept only the first %s of comments", reading->source->name,
                bg_describe_bytes(BG_MOST_NOTE_BYTES).text);
    if (format->has_rule)
        bg_warn_if_golly_differs(load->world, reading->source->name);
}

static bg_status read_pattern(loader *load, bg_error *error)
{
    const bg_format *format;
    BG_TRY(bg_format_recognise(load->reading.source, &format, error));
    BG_TRY(format->read(&load->reading, error));
    BG_TRY(bg_builder_flush(&load->reading.builder, error));
    bg_source_verify(load->reading.source);
    if (!bg_source_failed(load->reading.source))
        warn_of_losses(load, format);
    return BG_OK;
}

bg_status bg_world_load(const bg_pattern *given_pattern, const bg_world_options *given_options,
                        const bg_runtime *given_runtime, bg_world **world, bg_error *error)
{
    bg_pattern pattern;
    bg_world_options options;
    bg_runtime runtime;
    BG_TRY(bg_sized_read(&pattern, sizeof pattern, given_pattern, error));
    BG_TRY(bg_sized_read(&options, sizeof options, given_options, error));
    BG_TRY(bg_runtime_resolve(&runtime, given_runtime, error));
    loader load = {.reading = {.runtime = &runtime, .begin = begin},
                   .options = &options,
                   .pattern = &pattern,
                   .early_cells = {.runtime = &runtime}};
    load.reading.builder =
        (bg_builder){.sink = bg_stash_sink(&load.early_cells), .board = bg_everywhere()};
    BG_TRY(bg_source_open(pattern.name, pattern.bytes, pattern.byte_count, &runtime,
                          &load.reading.source, error));
    const bg_status status =
        bg_source_finish(load.reading.source, read_pattern(&load, error), error);
    bg_stash_free(&load.early_cells);
    if (status != BG_OK) {
        bg_notes_free(&load.reading.notes);
        bg_world_free(load.world);
        return status;
    }
    load.world->notes = load.reading.notes;
    *world = load.world;
    return BG_OK;
}
