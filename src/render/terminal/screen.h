/* The whole terminal, through curses: a picture, a line of status and a line of help. */
#ifndef BG_RENDER_TERMINAL_SCREEN_H
#define BG_RENDER_TERMINAL_SCREEN_H

#include "render/terminal/glyphs.h"

/* Any other key is its character. */
enum {
    PRESSED_NOTHING = -1,
    PRESSED_LEFT = -2,
    PRESSED_RIGHT = -3,
    PRESSED_UP = -4,
    PRESSED_DOWN = -5,
    SCREEN_CHANGED = -6, /* resized, or back from the shell */
    SCREEN_GONE = -7,
};

/* Fails if there is no terminal fit for it, or this build has no curses. */
bg_status check_screen(bg_error *error);

/* There is one screen. Keys come from the terminal even if standard input is something else. */
bg_status open_screen(bg_error *error);
void close_screen(void);

bool screen_has_unicode(void);
bool screen_has_colours(void);

/* The room for the picture, at least 1 each way. */
void measure_screen(uint64_t *columns, uint64_t *rows);

/* Nothing shows until show_screen. The lines are cut to fit, with '?' for what is not printable. */
void put_picture(const glyph *glyphs, uint64_t columns, uint64_t rows);
void show_screen(const char *status, const char *help);

/* Waits for at most `seconds`. */
int next_key(double seconds);
bool key_is_waiting(void);

#endif
