/* The gnuplot script of one figure: its file format, its size, its title and the places of its
 * panels. Lengths are in units of 1/144 inch, so that a layout is the same in PNG, SVG and PDF. */
#ifndef BG_RENDER_PLOTS_CANVAS_H
#define BG_RENDER_PLOTS_CANVAS_H

#include "base/error.h"

#include <stdbool.h>
#include <stdio.h>

/* The room that ordinary text takes, on average, and that the title takes at the top. */
enum { LETTER_WIDTH = 10, LINE_HEIGHT = 22, TITLE_HEIGHT = 44 };

typedef struct canvas {
    FILE *script;
    double width, height;
    bool is_svg;
} canvas;

/* Measured from the top-left corner of the canvas. */
typedef struct canvas_area {
    double left, top, width, height;
} canvas_area;

/* Fails unless the path is a .png, .svg or .pdf that can be written, and gnuplot can draw it. The
 * message names the option that gave the path. */
bg_status check_figure(const char *option, const char *path, bg_error *error);

/* Starts the script for the format that `path` names. Unless this fails, finish the canvas. */
bg_status open_canvas(canvas *page, const char *path, double width, double height, bg_error *error);

/* Forgets the settings of the last panel, and puts the axes of the next around `area`. */
void begin_panel(const canvas *page, canvas_area area);

/* Adds the figure's title to the current panel, in letters small enough for it to fit. */
void write_figure_title(const canvas *page, const char *title);

/* The same for lines of small print at the foot, each of which takes LINE_HEIGHT. */
void write_figure_notes(const canvas *page, const char *const *notes, size_t count);

/* Writes `text` as a gnuplot string in which nothing is expanded, between two pieces of script. */
void write_quoted(FILE *script, const char *before, const char *text, const char *after);

/* Runs the script and saves the figure. With a NULL path, only checks that the script runs. */
bg_status finish_canvas(canvas *page, const char *path, bg_error *error);

#endif
