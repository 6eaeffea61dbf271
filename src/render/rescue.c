#include "render/rescue.h"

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
    atomic_bool armed, suspending, resized;
} rescue;

static void note(int number)
{
    *(number == SIGTSTP ? &rescue.suspending : &rescue.resized) = true;
}

/* A viewer has no work to save, so it need not wait for a slow step to end. The signals that ask
 * to stop give the status that they give in any other command; the rest take their course. */
static void leave(int number)
{
    if (rescue.armed) {
        const ssize_t written = write(STDOUT_FILENO, rescue.bytes, rescue.count);
        (void)written;
        tcsetattr(STDOUT_FILENO, TCSANOW, &rescue.modes);
    }
    if (number == SIGINT || number == SIGTERM || number == SIGHUP)
        _exit(128 + number);
    signal(number, SIG_DFL);
    raise(number);
}

void start_rescue(void)
{
    tcgetattr(STDOUT_FILENO, &rescue.modes);
    rescue.count = 0;
    for (size_t i = 0; i < BG_COUNT_OF(caught); i++) {
        const bool fatal = caught[i] != SIGTSTP && caught[i] != SIGWINCH;
        const struct sigaction action = {.sa_handler = fatal ? leave : note,
                                         .sa_flags = SA_RESTART};
        sigaction(caught[i], NULL, &rescue.before[i]);
        if (rescue.before[i].sa_handler != SIG_IGN)
            sigaction(caught[i], &action, NULL);
    }
}

void end_rescue(void)
{
    for (size_t i = 0; i < BG_COUNT_OF(caught); i++)
        sigaction(caught[i], &rescue.before[i], NULL);
}

int add_rescue_byte(int byte)
{
    if (rescue.count < sizeof rescue.bytes)
        rescue.bytes[rescue.count++] = (char)byte;
    return byte;
}

void arm_rescue(bool armed)
{
    rescue.armed = armed;
}

bool was_resized(void)
{
    return atomic_exchange(&rescue.resized, false);
}

bool wants_suspending(void)
{
    return rescue.suspending;
}

void suspend(void)
{
    const struct sigaction stop = {.sa_handler = SIG_DFL};
    struct sigaction ours;
    rescue.suspending = false;
    sigaction(SIGTSTP, &stop, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}
