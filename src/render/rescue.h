/* The signals of a program that has the whole screen. One that ends it gives the terminal back,
 * whatever it was doing: a handler may not call curses, so it writes bytes prepared for it. */
#ifndef BG_RENDER_RESCUE_H
#define BG_RENDER_RESCUE_H

#include <stdbool.h>

/* Notes the modes of standard output, and takes over the signals. Call it before curses starts,
 * which then leaves them alone. */
void start_rescue(void);
void end_rescue(void);

/* Adds to what is written to leave the screen. It has the form that tputs wants. */
int add_rescue_byte(int byte);

/* Whether the terminal is in need of rescue: it is not while the shell has it. */
void arm_rescue(bool armed);

/* Since the last call. */
bool was_resized(void);

/* Whether Ctrl-Z has been pressed since the last call of `suspend`. */
bool wants_suspending(void);

/* Returns when the shell lets the program continue. */
void suspend(void);

#endif
