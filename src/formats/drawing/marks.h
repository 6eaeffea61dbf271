/* The marks of a drawing, be it a pattern or a Minesweeper board.
 *
 * A drawing has two symbols, and the only question is which is dead. It is the one that looks
 * emptier: a dot, a dash, a zero or a hollow shape, and if the drawing has none of those, the
 * blank. That cannot be told from one row, so a reader surveys the lines ahead before it takes any.
 */
#ifndef BG_FORMATS_DRAWING_MARKS_H
#define BG_FORMATS_DRAWING_MARKS_H

#include "base/text.h"
#include "io/source.h"

/* One character. Its UTF-8 bytes are packed from the low end, so an ASCII character is itself. */
typedef uint32_t bg_mark;
enum { BG_BLANK = ' ' };

/* The source must not be at its end. */
bg_mark bg_take_mark(bg_source *source);

bool bg_is_mark_among(bg_mark mark, const char *marks);
bool bg_looks_empty(bg_mark mark);

/* False for what never means a live cell: separators, a question mark, the signs of RLE, the digits
 * of counts, and what cannot be seen. */
bool bg_can_be_live(bg_mark mark);

bg_phrase bg_describe_mark(bg_mark mark);

/* What some lines hold. It starts as all zeros. */
typedef struct bg_survey {
    bg_mark marks[16]; /* the first different ones, in the order in which they came */
    size_t kinds;
    bool has_ascii[128];
    uint64_t lines;
    uint64_t length, cells; /* of the first line, with and without its blanks */
    uint64_t columns;       /* a hash of where the first line has its marks */
    bool ragged;            /* whether the lines differ in length, blanks included */
    bool misaligned;        /* whether they differ in where they have marks */
    bool touching;          /* whether any two marks stand side by side */
    bool has_gaps;          /* whether blanks stand between any two */
    bool has_tabs;          /* whether a tab stands before any mark */
} bg_survey;

/* Takes a line, of which `indent` blanks are gone already, from a source that bg_source_ahead made.
 * `is_whole` says whether that source reaches the end of the file; if not, its last line is cut. */
void bg_survey_line(bg_survey *survey, bg_source *ahead, uint64_t indent, bool is_whole);

/* Whether the lines have any of these ASCII marks. */
bool bg_survey_has(const bg_survey *survey, const char *marks);

/* The emptiest of the marks, or BG_BLANK if none looks empty. */
bg_mark bg_dead_mark(const bg_survey *survey);

#endif
