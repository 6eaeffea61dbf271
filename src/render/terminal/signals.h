/* Signal handling for a full-screen program. A signal that ends the program must first restore the
 * terminal, or the user's shell is left without echo or a cursor. A handler may not call curses, so
 * the escape sequences that leave the screen are collected beforehand, and it only writes them. */
#ifndef BG_RENDER_TERMINAL_SIGNALS_H
#define BG_RENDER_TERMINAL_SIGNALS_H

#include <stdbool.h>

/* Notes the modes of standard output, and takes over the signals. Call it before curses starts,
 * which then leaves them alone. */
void catch_terminal_signals(void);
void release_terminal_signals(void);

/* Adds to what is written to leave the screen. It has the form that tputs wants. */
int add_restoring_byte(int byte);

/* Says whether a fatal signal should restore the terminal. It should not while the program is
 * suspended, since the terminal is then the shell's. */
void set_restore_on_signal(bool restores);

/* Whether the window has changed size since the last call. */
bool was_resized(void);

/* Whether Ctrl-Z has been pressed since the last call of `suspend`. */
bool wants_suspending(void);

/* Returns when the shell lets the program continue. */
void suspend(void);

#endif
