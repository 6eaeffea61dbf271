/* What a camera sees, as characters. */
#ifndef BG_RENDER_TERMINAL_GLYPHS_H
#define BG_RENDER_TERMINAL_GLYPHS_H

#include "render/terminal/camera.h"

#include <wchar.h>

/* Braille has 2x4 dots to a character and the others 1x2. Half-blocks are used in its place
 * whenever the camera is near enough for them to show every cell. */
typedef enum glyph_set { GLYPHS_BRAILLE, GLYPHS_BLOCKS, GLYPHS_ASCII } glyph_set;

typedef struct glyph {
    wchar_t character;
    /* Its colour and that behind it, as density levels; 0 is the terminal's own. Dots that stand
     * for several cells have their mean density, and a dying cell's level falls as it ages. */
    uint8_t level, background_level;
} glyph;

typedef struct glyph_request {
    camera cam;
    glyph_set set;
    bool has_colours;
    uint64_t sampled_rows; /* as in bg_picture_options */
    const bg_runtime *runtime;
} glyph_request;

/* The picture that has a pixel for each dot of the characters on the screen. */
picture_layout layout_of_glyphs(const camera *cam, glyph_set set);

/* Fills in the camera's rows of `glyphs`, with a line around a bounded board. A dot is lit unless
 * all its cells are dead. Where neither colour nor shape can tell a dying cell from a live one,
 * it is left out. */
bg_status draw_glyphs(bg_world *world, const glyph_request *request, glyph *glyphs,
                      bg_error *error);

#endif
