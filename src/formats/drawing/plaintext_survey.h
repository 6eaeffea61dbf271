/* Decides whether a text is a drawing, and how it is drawn, before any of it is taken.
 *
 * Most marks leave no doubt. The exceptions are #, which also starts comments, and 0 and 1, which
 * also make matrices. */
#ifndef BG_FORMATS_DRAWING_PLAINTEXT_SURVEY_H
#define BG_FORMATS_DRAWING_PLAINTEXT_SURVEY_H

#include "formats/drawing/marks.h"

typedef struct bg_plaintext_survey {
    bg_survey rows;
    bg_survey first; /* the first row alone */
    bg_mark dead;
    /* Whether # can be the live mark, since the lines that do not start with it have no other. */
    bool has_hash_rows;
    bool has_hash_comments;
    bool has_other_words; /* whether any row is more than numbers such as 1, 0.0 or -1 */
} bg_plaintext_survey;

bg_plaintext_survey bg_survey_plaintext(bg_source *source);

bool bg_is_drawing(const bg_plaintext_survey *seen);

/* Whether the line at the source, which starts with #, is a row. It is if most of its marks are
 * cells, so that a row with a slip is reported, and does not vanish as a comment. */
bool bg_at_hash_row(bg_source *source, const bg_plaintext_survey *seen);

#endif
