#include "python/glue/collector.h"

#include "base/machine.h"
#include "base/numbers.h"
#include "base/runtime.h"

#include <stdlib.h>
#include <string.h>

/* Asking how much memory is left reads system files, so it is done once in so many bytes. */
enum { UNCHECKED_BYTES = 1 << 26 };

bg_status bg_collector_create(bg_collector **collector, bg_error *error)
{
    *collector = calloc(1, sizeof **collector);
    return *collector ? BG_OK : BG_FAIL_MEMORY(error);
}

void bg_collector_free(bg_collector *collector)
{
    if (!collector)
        return;
    bg_packer *const parts[] = {&collector->rows,        &collector->summaries, &collector->points,
                                &collector->generations, &collector->estimates, &collector->games,
                                &collector->mines,       &collector->moves,     &collector->texts};
    for (size_t i = 0; i < BG_COUNT_OF(parts); i++)
        bg_packer_free(parts[i]);
    free(collector);
}

bg_status bg_check_array(const bg_runtime *runtime, uint64_t bytes, bg_error *error)
{
    return bg_check_memory(runtime, bytes, "the result", error);
}

/* The columns that Python makes of the rows need room too. */
static bool has_room(const bg_packer *part, size_t count)
{
    enum { COPIES = 3 };
    const size_t length = part->length + count;
    return length / UNCHECKED_BYTES == part->length / UNCHECKED_BYTES ||
           length <= bg_available_memory() / COPIES;
}

static bool keep(bg_collector *self, bg_packer *part, const void *bytes, size_t count)
{
    self->is_full |= !has_room(part, count);
    if (!self->is_full)
        bg_pack_raw(part, bytes, count);
    self->is_full |= part->failed;
    return !self->is_full;
}

static bool keep_text(bg_collector *self, const char *text)
{
    return keep(self, &self->texts, text ? text : "", text ? strlen(text) + 1 : 1);
}

static bool keep_point(bg_collector *self, const bg_sweep_point *point)
{
    return keep(self, &self->points, point, sizeof *point) && keep_text(self, point->rule) &&
           keep_text(self, point->pattern);
}

bool bg_collect_bytes(void *context, const void *bytes, size_t count)
{
    bg_collector *self = context;
    return keep(self, &self->rows, bytes, count);
}

bool bg_collect_run(void *context, const bg_sweep_run *run)
{
    return bg_collect_bytes(context, run, sizeof *run);
}

bool bg_collect_summary(void *context, const bg_sweep_summary *summary)
{
    bg_collector *self = context;
    return keep(self, &self->summaries, summary, sizeof *summary) &&
           keep_point(self, summary->point);
}

bool bg_collect_layout(void *context, const bg_measurement_layout *layout)
{
    bg_collector *self = context;
    for (size_t i = 0; i < layout->measure_count; i++)
        keep_text(self, layout->measures[i]);
    return keep(self, &self->generations, layout->generations,
                layout->generation_count * sizeof *layout->generations);
}

bool bg_collect_measurement(void *context, const bg_measurement *measurement)
{
    bg_collector *self = context;
    const size_t count = measurement->layout->generation_count * measurement->layout->measure_count;
    return bg_collect_bytes(self, measurement, sizeof *measurement) &&
           keep_point(self, measurement->point) &&
           keep(self, &self->estimates, measurement->estimates, count * sizeof(bg_estimate));
}

bool bg_collect_identity(void *context, const bg_identify_row *row)
{
    return bg_collect_bytes(context, row->identity, sizeof *row->identity) &&
           keep_text(context, row->pattern) && keep_text(context, row->identity->apgcode);
}

bool bg_collect_game(void *context, uint64_t board, const bg_game *game)
{
    (void)board;
    bg_collector *self = context;
    const size_t words = game->field.height * bg_divide_up(game->field.width, 64);
    return keep(self, &self->games, game, sizeof *game) &&
           keep(self, &self->mines, game->field.mines, words * sizeof(uint64_t)) &&
           keep(self, &self->moves, game->moves, game->move_count * sizeof(bg_move));
}

bool bg_collect_loaded(void *context, const bg_loaded_boards *boards)
{
    for (size_t i = 0; i < boards->count; i++)
        if (!bg_collect_game(context, i, &boards->games[i]))
            return false;
    return true;
}

bool bg_collect_measures(void *context, uint64_t board, const bg_board_measures *measures)
{
    (void)board;
    return bg_collect_bytes(context, measures, sizeof *measures);
}

bool bg_collect_played(void *context, uint64_t board, const bg_played_game *played)
{
    return bg_collect_bytes(context, played, sizeof *played) &&
           (!played->game || bg_collect_game(context, board, played->game));
}

bool bg_collect_mines_point(void *context, const bg_mines_point *point)
{
    return bg_collect_bytes(context, point, sizeof *point);
}

bool bg_collect_outcomes(void *context, uint64_t first, const bg_outcome *outcomes, size_t count)
{
    (void)first;
    return bg_collect_bytes(context, outcomes, count * sizeof *outcomes);
}
