/* Plaintext (.cells): comments after ! or #, and a drawing in any two marks. */
#include "base/runtime.h"
#include "formats/drawing/drawing.h"
#include "formats/drawing/plaintext_survey.h"
#include "formats/raster/raster.h"

#include <inttypes.h>

static bool recognises(bg_source *source)
{
    if (bg_source_peek(source) == '!')
        return true;
    const bg_plaintext_survey seen = bg_survey_plaintext(source);
    return bg_is_drawing(&seen);
}

typedef struct drawing {
    bg_reading *reading;
    bg_plaintext_survey seen;
    bg_legend legend;
    /* Where blanks are not the dead cells, they may indent all rows alike, or part all cells. */
    uint64_t margin;
    bool is_spaced;
    bool has_name;
    uint64_t width, height;
} drawing;

static uint64_t take_blanks(bg_source *source)
{
    uint64_t count = 0;
    for (; bg_is_blank(bg_source_peek(source)); source->at++)
        count++;
    return count;
}

static bg_status read_comment(drawing *picture, bg_error *error)
{
    bg_reading *reading = picture->reading;
    char text[BG_LONGEST_TEXT_LINE];
    const uint64_t line = reading->source->line;
    if (bg_source_peek(reading->source) == '#')
        bg_warn_if_hash_row(reading, &picture->legend, picture->width > 0);
    bg_source_read_line(reading->source, text, sizeof text);
    const bool is_name = bg_scan_word(&(const char *){text + 1}, "Name:");
    if (is_name && picture->has_name && picture->width > 0)
        bg_warn(reading->runtime,
                "%s:%" PRIu64 ": a second pattern seems to start here, and is put below the first",
                reading->source->name, line);
    picture->has_name |= is_name;
    if (picture->width == 0) /* Empty lines among the first comments are not rows. */
        picture->height = 0;
    return text[0] == '#' ? bg_notes_add_hash_line(&reading->notes, text, error)
                          : bg_notes_add_labelled(&reading->notes, text + 1, error);
}

/* A first row of nothing but #, in a file that has comments after # too, is believed only if the
 * other rows are as long. */
static bg_status check_first_row(const drawing *picture, bg_error *error)
{
    const bg_plaintext_survey *seen = &picture->seen;
    const bg_source *source = picture->reading->source;
    if (seen->has_hash_comments && seen->first.kinds == 1 && seen->first.marks[0] == '#' &&
        (seen->rows.ragged || seen->rows.lines == 1))
        return BG_FAIL_AT(source, source->line, error,
                          "this line could be a comment or a row of live cells; start comments "
                          "with !");
    if (seen->dead == BG_BLANK && seen->rows.has_tabs && !bg_survey_has(&seen->rows, "Oo*"))
        return BG_FAIL_AT(source, source->line, error,
                          "a tab in this drawing could be dead cells or only spacing; write dots "
                          "for dead cells");
    return BG_OK;
}

static bg_status read_row(drawing *picture, uint64_t indent, bg_error *error)
{
    bg_source *source = picture->reading->source;
    const bool blanks_are_cells = picture->legend.dead == BG_BLANK;
    if (picture->width == 0) {
        BG_TRY(check_first_row(picture, error));
        picture->margin = indent;
    }
    if (!blanks_are_cells && indent != picture->margin)
        return BG_FAIL_AT(source, source->line, error,
                          "this row is indented differently from the first; write dots for dead "
                          "cells");
    int64_t x = blanks_are_cells ? (int64_t)indent : 0;
    for (uint64_t gap = 1; gap > 0; x += blanks_are_cells ? (int64_t)gap : 0) {
        const int64_t start = x;
        BG_TRY(bg_read_drawn_cells(picture->reading, &picture->legend, &x, (int64_t)picture->height,
                                   error));
        if (x > start)
            picture->width = bg_max(picture->width, (uint64_t)x);
        gap = blanks_are_cells || picture->is_spaced ? take_blanks(source) : 0;
    }
    return BG_OK;
}

static bg_status read_lines(drawing *picture, bg_error *error)
{
    bg_source *source = picture->reading->source;
    uint64_t indent = source->indent;
    for (int next; (next = bg_source_peek(source)) != BG_END; indent = take_blanks(source)) {
        if (next == '!' || (next == '#' && !bg_at_hash_row(source, &picture->seen))) {
            BG_TRY(read_comment(picture, error));
            continue;
        }
        if (next != '\n')
            BG_TRY(read_row(picture, indent, error));
        BG_TRY(bg_end_drawn_row(source, error));
        picture->height++;
    }
    return BG_OK;
}

static void choose_legend(drawing *picture)
{
    const bg_survey *rows = &picture->seen.rows;
    const bg_mark dead = picture->seen.dead;
    picture->is_spaced = rows->lines > 1 && !rows->misaligned && !rows->touching;
    /* In a full rectangle of o and *, one of the two is probably meant to be dead. */
    const bool shows_dead_cells =
        dead != BG_BLANK || rows->misaligned || (rows->touching && rows->has_gaps);
    picture->legend = bg_make_legend(dead, rows->marks[rows->marks[0] == dead],
                                     shows_dead_cells || rows->kinds < 2);
}

static bg_status read_plaintext(bg_reading *reading, bg_error *error)
{
    /* The empty lines that were skipped on the way to the first cell are rows. */
    drawing picture = {.reading = reading,
                       .seen = bg_survey_plaintext(reading->source),
                       .height = reading->source->line - 1};
    choose_legend(&picture);
    /* The size is known only at the end. Unless the place of the cells depends on it, the header is
     * handed over first, so that they need not be held in memory. */
    if (!reading->needs_size) {
        BG_TRY(reading->begin(reading, &(bg_pattern_header){0}, error));
        return read_lines(&picture, error);
    }
    BG_TRY(read_lines(&picture, error));
    const bg_pattern_header header = {.width = picture.width, .height = picture.height};
    return reading->begin(reading, &header, error);
}

/* Rows keep their last dots, since nothing else tells how wide a bounded board is. */
static void write_row(bg_output *output, const uint64_t *row, uint64_t width)
{
    bg_write_cell_bytes(output, row, width, '.', 'O');
    bg_output_text(output, "\n");
}

static bg_status write_plaintext(const bg_writing *writing, bg_error *error)
{
    bg_notes_write_labelled(writing->notes, "!", writing->output);
    return bg_write_raster(writing, write_row, error);
}

const bg_format bg_plaintext_format = {
    .extension = "cells",
    .recognises = recognises,
    .read = read_plaintext,
    .bits_per_cell = 8,
    .write = write_plaintext,
};
