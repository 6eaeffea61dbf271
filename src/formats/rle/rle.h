/* Run-length encoding, the usual format for patterns. After comments and a header come runs: b for
 * dead cells, o for live ones and $ for the end of a row, each with an optional count before it,
 * and ! at the end. A glider is bo$2bo$3o! */
#ifndef BG_FORMATS_RLE_RLE_H
#define BG_FORMATS_RLE_RLE_H

#include "formats/format.h"
#include "grid/points.h"

/* With more than two states, . is state 0 and A to X are 1 to 24. A letter from p to y before one
 * of those adds a multiple of 24. */
enum { BG_STATE_LETTERS = 24 };
#define BG_STATE_CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWX"

#define BG_PLAIN_RUNS "0123456789bo$"
#define BG_ANY_RUNS BG_PLAIN_RUNS BG_STATE_CAPITALS ".pqrstuvwxyz"

/* Reads the runs after the header, which gave `height` rows. */
bg_status bg_rle_read_cells(bg_reading *reading, uint64_t height, bg_error *error);

/* Where RLE starts in text that has other things before it: its line, and the bytes before it on
 * that line. */
typedef struct bg_rle_start {
    uint64_t line, column;
} bg_rle_start;

/* Looks ahead for a header or runs. The line is 0 if there are none, or if only comments stand
 * before them. */
bg_rle_start bg_find_pasted_rle(bg_source *source);

/* Whether the source is at "x =". The x alone is not enough, since in a row of cells it is a live
 * one. */
bool bg_at_rle_header(bg_source *source);

/* Where "x = 3, y =" or the like starts on a line, or NULL. */
const char *bg_find_rle_header(const char *line);

/* Returns the first word of `text` that is runs, or else the end of the text. */
const char *bg_find_rle_runs(const char *text);

/* Takes the blanks, quotation signs and code marks that mail and forums put before a line. */
void bg_skip_rle_margin(bg_source *source);

/* Whether a line that is being passed over could be cells. The second also warns if so. */
bool bg_could_be_cells(const char *text);
bool bg_warn_if_cells(const bg_reading *reading, uint64_t line, const char *text);

/* What differs between multi-state RLE and the cells of an MCell file. */
typedef struct bg_run_style {
    const char *line_start;
    char first_prefix; /* the letter that adds 24 */
    char end;          /* or 0 */
} bg_run_style;

/* Writes the cells of the box as runs of states. */
bg_status bg_write_state_runs(const bg_writing *writing, bg_run_style style, bg_error *error);

bg_status bg_rle_write(const bg_writing *writing, bg_error *error);

/* Replaces `line` by the figure's runs, from `corner` on, with a '!' and a final zero. */
void bg_write_rle_line(bg_figure figure, bg_point corner, bg_packer *line);

#endif
