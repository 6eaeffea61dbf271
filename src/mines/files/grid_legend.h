/* Decides what the marks of a text grid mean, before any of it is taken.
 *
 * As in a drawing of a pattern there are two symbols, and the emptier one is no mine. A grid may
 * also show the numbers of its empty cells. And x is the empty cell of the classroom format, so it
 * is a mine only if something else is empty. */
#ifndef BG_MINES_FILES_GRID_LEGEND_H
#define BG_MINES_FILES_GRID_LEGEND_H

#include "formats/drawing/marks.h"

typedef struct bg_grid_legend {
    bg_mark empty; /* BG_BLANK if blanks are cells; otherwise they are only spacing */
    bg_mark mine;  /* BG_BLANK until one has come */
    bool has_numbers;
} bg_grid_legend;

/* Surveys the grid at the source, which is at the start of a line, up to `most_rows` or an empty
 * line. A line of blanks ends it too, unless it could be a row of empty cells. */
bg_survey bg_survey_grid(bg_source ahead, bool is_whole, uint64_t most_rows);

/* Fails if the grid has two readings. */
bg_status bg_choose_grid_legend(const bg_survey *grid, bg_grid_legend *legend, bg_error *error);

/* Fails at a mark that is neither a mine nor empty. */
bg_status bg_read_grid_mark(bg_grid_legend *legend, bg_mark mark, bool *is_mine, bg_error *error);

#endif
