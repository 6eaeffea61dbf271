/* Running the program on a pseudo-terminal, and reading its screen as a user would. */
#ifndef TESTS_SUPPORT_TERMINAL_H
#define TESTS_SUPPORT_TERMINAL_H

#include "support/files.h"

typedef struct terminal terminal;

/* Runs sh as run_shell does, with TERM=screen-256color in a UTF-8 locale. Begin the command with
 * `exec` if it is to get signals. */
terminal *open_terminal(unsigned columns, unsigned rows, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void type_keys(terminal *tty, const char *keys);
void resize_terminal(terminal *tty, unsigned columns, unsigned rows);
void signal_terminal(terminal *tty, int number);
void hang_up(terminal *tty);

/* Waits until the screen holds `part`. Its lines have no blanks at their ends, and a line break
 * stands before the first as well as after each. */
void await_screen(terminal *tty, const char *part);

/* Waits for the end, and gives the status as a shell would. */
int await_exit(terminal *tty);

/* Every byte that has been read from the program. */
const char *terminal_bytes(const terminal *tty);

/* The modes are as they were, the cursor shows and the alternate screen has been left. */
void expect_terminal_restored(const terminal *tty);

#endif
