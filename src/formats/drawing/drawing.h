/* Rows drawn with a character for each cell, as plaintext and Life 1.05 have them. */
#ifndef BG_FORMATS_DRAWING_DRAWING_H
#define BG_FORMATS_DRAWING_DRAWING_H

#include "formats/drawing/marks.h"
#include "formats/format.h"

/* What the marks of a drawing mean. */
typedef struct bg_legend {
    bg_mark dead;
    bg_mark live;      /* BG_BLANK until the first mark that is not dead has come */
    bool has_synonyms; /* whether O, o and * may be mixed */
    unsigned char codes[256];
} bg_legend;

/* If `live` cannot be a live mark, as a blank cannot, the legend learns that mark from the rows. */
bg_legend bg_make_legend(bg_mark dead, bg_mark live, bool has_synonyms);

/* Whether a line has cells in the usual marks, and nothing else but blanks. */
bool bg_is_drawn_row(const char *line);

/* Reads dead and live cells up to a blank or the end of the line. They go into row `y` from *x on,
 * and *x is moved past them. Fails at a third mark. */
bg_status bg_read_drawn_cells(bg_reading *reading, bg_legend *legend, int64_t *x, int64_t y,
                              bg_error *error);

/* Takes the blanks at the end of a row and the line end. Fails at anything else. */
bg_status bg_end_drawn_row(bg_source *source, bg_error *error);

/* Warns if the comment at the source, which starts with #, could be a row in the legend's marks. A
 * line of nothing but # could be one only `among_rows`; elsewhere it is a rule across the page. */
void bg_warn_if_hash_row(bg_reading *reading, const bg_legend *legend, bool among_rows);

#endif
