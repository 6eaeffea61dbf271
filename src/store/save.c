/* From a world to a pattern file. */
#include "base/target.h"
#include "formats/format.h"
#include "store/golly.h"

#include <bitgrid/files.h>

#include <stdio.h>

typedef struct saver {
    bg_writing writing; /* first, so that `send_cells` can find the rest */
    bg_world *world;
} saver;

/* Passes spans on, and reports progress now and then. */
typedef struct relay {
    const saver *save;
    bg_sink sink;
    size_t unreported_words;
} relay;

static bg_status relay_span(void *context, const bg_span *span, bg_error *error)
{
    enum { WORDS_BETWEEN_REPORTS = 1 << 12 };
    relay *through = context;
    through->unreported_words += span->count;
    if (through->unreported_words >= WORDS_BETWEEN_REPORTS) {
        const bg_rect *box = &through->save->writing.box;
        const bg_progress progress = {"saving", "rows", (uint64_t)(span->y - box->y), box->height};
        through->unreported_words = 0;
        BG_TRY(bg_report(&through->save->world->runtime, progress, error));
    }
    return through->sink.take(through->sink.context, span, error);
}

static bg_status send_cells(const bg_writing *writing, bg_sink sink, bg_error *error)
{
    relay through = {.save = (const saver *)writing, .sink = sink};
    bg_board *board = through.save->world->board;
    return board->methods->send(board, &writing->box, (bg_sink){relay_span, &through}, error);
}

bg_status bg_world_save(bg_world *world, const char *path, const char *format_name, bg_error *error)
{
    const bg_format *format;
    bool gzip;
    bg_output *output;
    BG_TRY(bg_format_choose(path, format_name, &format, &gzip, error));
    BG_TRY(bg_output_open(path, gzip, &output, error));
    char rule[sizeof world->rule_name + sizeof world->topology_name];
    snprintf(rule, sizeof rule, "%s%s%s", world->rule_name.text,
             world->topology_name.text[0] ? ":" : "", world->topology_name.text);
    const saver save = {
        .writing = {.output = output,
                    .rule = rule,
                    .generation = world->generation,
                    .notes = &world->notes,
                    .box = world->board->methods->tally(world->board).box,
                    .send = send_cells},
        .world = world,
    };
    BG_TRY(bg_output_finish(output, format->write(&save.writing, error), error));
    if (format->has_rule)
        bg_warn_if_golly_differs(world, path);
    return BG_OK;
}

bg_status bg_check_save(const char *path, const char *format_name, bg_error *error)
{
    const bg_format *format;
    bool gzip;
    BG_TRY(bg_format_choose(path, format_name, &format, &gzip, error));
    return bg_target_check(path, error);
}
