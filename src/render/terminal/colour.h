/* Colour on a terminal. */
#ifndef BG_RENDER_TERMINAL_COLOUR_H
#define BG_RENDER_TERMINAL_COLOUR_H

#include <stdbool.h>

/* Whether standard output is a terminal that shows colours, to a user who has not set NO_COLOR. */
bool wants_colour(void);

/* Each of these is an escape sequence. They set both text and background, so that they read on a
 * light terminal as on a dark one. */
const char *colour_of_risk(double chance);
#define COLOUR_OF_BEST "\033[1;38;5;231;48;5;21m"
#define COLOUR_OFF "\033[0m"

#endif
