#include "render/terminal/signals.h"

#include "base/numbers.h"

#include <signal.h>
#include <stdatomic.h>
#include <termios.h>
#include <unistd.h>

static const int caught[] = {SIGTSTP, SIGWINCH, SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1,
                             SIGUSR2, SIGXCPU,  SIGABRT, SIGSEGV, SIGBUS, SIGFPE,  SIGILL};

/* There is one terminal, so there is one of these. */
static struct {
    struct sigaction before[BG_COUNT_OF(caught)];
    struct termios modes;
    char bytes[256];
    size_t count;
    atomic_bool restores, suspending, resized;
} terminal;

static void note_signal(int number)
{
    *(number == SIGTSTP ? &terminal.suspending : &terminal.resized) = true;
}

/* A viewer has no work to save, so it need not wait for a slow step to end. SIGINT, SIGTERM and
 * SIGHUP give the same exit status as in any other command; the rest have their default effect. */
static void restore_and_exit(int number)
{
    if (terminal.restores) {
        const ssize_t written = write(STDOUT_FILENO, terminal.bytes, terminal.count);
        (void)written;
        tcsetattr(STDOUT_FILENO, TCSANOW, &terminal.modes);
    }
    if (number == SIGINT || number == SIGTERM || number == SIGHUP)
        _exit(128 + number);
    signal(number, SIG_DFL);
    raise(number);
}

void catch_terminal_signals(void)
{
    tcgetattr(STDOUT_FILENO, &terminal.modes);
    terminal.count = 0;
    for (size_t i = 0; i < BG_COUNT_OF(caught); i++) {
        const bool fatal = caught[i] != SIGTSTP && caught[i] != SIGWINCH;
        const struct sigaction action = {.sa_handler = fatal ? restore_and_exit : note_signal,
                                         .sa_flags = SA_RESTART};
        sigaction(caught[i], NULL, &terminal.before[i]);
        if (terminal.before[i].sa_handler != SIG_IGN)
            sigaction(caught[i], &action, NULL);
    }
}

void release_terminal_signals(void)
{
    for (size_t i = 0; i < BG_COUNT_OF(caught); i++)
        sigaction(caught[i], &terminal.before[i], NULL);
}

int add_restoring_byte(int byte)
{
    if (terminal.count < sizeof terminal.bytes)
        terminal.bytes[terminal.count++] = (char)byte;
    return byte;
}

void set_restore_on_signal(bool restores)
{
    terminal.restores = restores;
}

bool was_resized(void)
{
    return atomic_exchange(&terminal.resized, false);
}

bool wants_suspending(void)
{
    return terminal.suspending;
}

void suspend(void)
{
    const struct sigaction stop = {.sa_handler = SIG_DFL};
    struct sigaction ours;
    terminal.suspending = false;
    sigaction(SIGTSTP, &stop, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}
