/* The screen knows as much of its terminal type as curses uses for the viewer. */
#include "support/terminal.h"

#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_COLUMNS = 128, MOST_ROWS = 40, MOST_BYTES = 1 << 22, PATIENCE_SECONDS = 20 };

typedef char character[4];

struct terminal {
    int master;
    pid_t child;
    struct termios modes;
    int columns, rows, x, y;
    bool alternate, cursor_hidden;
    character cells[MOST_ROWS][MOST_COLUMNS];
    char text[1 + MOST_ROWS * (3 * MOST_COLUMNS + 1) + 1];
    size_t count, shown;
    char bytes[MOST_BYTES];
};

static void release_terminal(void *object)
{
    terminal *tty = object;
    if (tty->child > 0) {
        kill(tty->child, SIGKILL);
        waitpid(tty->child, NULL, 0);
    }
    if (tty->master >= 0)
        close(tty->master);
    free(tty);
}

_Noreturn static void become_shell(int device, const char *command, const char *search_path)
{
    setsid();
    ioctl(device, TIOCSCTTY, 0);
    for (int i = 0; i < 3; i++)
        dup2(device, i);
    /* A test run in the background inherits some signals ignored. */
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setenv("PATH", search_path, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("TERM", "screen-256color", 1);
    unsetenv("NO_COLOR");
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

terminal *open_terminal(unsigned columns, unsigned rows, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *command = text_of_list(format, values), *inherited = getenv("PATH");
    va_end(values);
    const char *search_path = text_of("%s:%s", PROGRAM_FOLDER, inherited ? inherited : "/bin");
    terminal *tty = keep(calloc(1, sizeof *tty), release_terminal);
    int device;
    tty->master = -1;
    assert_int_equal(openpty(&tty->master, &device, NULL, NULL, NULL), 0);
    resize_terminal(tty, columns, rows);
    tcgetattr(device, &tty->modes);
    tty->child = fork();
    if (tty->child == 0) {
        close(tty->master);
        become_shell(device, command, search_path);
    }
    close(device);
    assert_true(tty->child > 0);
    return tty;
}

void type_keys(terminal *tty, const char *keys)
{
    assert_int_equal(write(tty->master, keys, strlen(keys)), strlen(keys));
}

void resize_terminal(terminal *tty, unsigned columns, unsigned rows)
{
    assert_true(columns <= MOST_COLUMNS && rows <= MOST_ROWS);
    tty->columns = (int)columns;
    tty->rows = (int)rows;
    memset(tty->cells, 0, sizeof tty->cells);
    const struct winsize size = {.ws_row = (uint16_t)rows, .ws_col = (uint16_t)columns};
    assert_int_equal(ioctl(tty->master, TIOCSWINSZ, &size), 0);
}

void signal_terminal(terminal *tty, int number)
{
    assert_int_equal(kill(tty->child, number), 0);
}

void hang_up(terminal *tty)
{
    close(tty->master);
    tty->master = -1;
}

static int within(int value, int count)
{
    return value < 0 ? 0 : value >= count ? count - 1 : value;
}

static void erase(terminal *tty, int y, int from, int to)
{
    for (int x = from; x < to; x++)
        tty->cells[y][x][0] = '\0';
}

/* Moves the rest of the cursor's line to the right, or to the left if `by` is negative. */
static void shift_line(terminal *tty, int by)
{
    character old[MOST_COLUMNS];
    memcpy(old, tty->cells[tty->y], sizeof old);
    erase(tty, tty->y, tty->x, tty->columns);
    for (int x = tty->x; x < tty->columns; x++)
        if (x - by >= tty->x && x - by < tty->columns)
            memcpy(tty->cells[tty->y][x], old[x - by], sizeof(character));
}

static void obey_sequence(terminal *tty, const char *parameters, char final)
{
    char *rest;
    const int first = (int)strtol(parameters + (*parameters == '?'), &rest, 10);
    const int n = first ? first : 1, second = *rest == ';' ? (int)strtol(rest + 1, NULL, 10) : 1;
    if (strchr("hl", final) && first == 1049)
        tty->alternate = final == 'h';
    if (strchr("hl", final) && first == 25)
        tty->cursor_hidden = final == 'l';
    if (strchr("Hd", final))
        tty->y = n - 1;
    if (strchr("HG", final))
        tty->x = (final == 'H' ? second : n) - 1;
    tty->y = within(tty->y + n * ((final == 'B') - (final == 'A')), tty->rows);
    if (strchr("CD", final))
        tty->x = within(tty->x + (final == 'C' ? n : -n), tty->columns);
    if (strchr("JK", final))
        erase(tty, tty->y, first == 1 ? 0 : tty->x, first == 1 ? tty->x + 1 : tty->columns);
    for (int y = tty->y + 1; final == 'J' && y < tty->rows; y++)
        erase(tty, y, 0, tty->columns);
    if (strchr("@P", final))
        shift_line(tty, final == '@' ? n : -n);
}

/* These two return how many bytes they used: 0 if more must come first. */
static size_t show_escape(terminal *tty, const char *text)
{
    if (text[1] != '[') {
        const size_t length = text[1] == '(' || text[1] == ')' ? 3 : 2;
        tty->y = within(tty->y - (text[1] == 'M'), tty->rows);
        return strnlen(text, length) == length ? length : 0;
    }
    const size_t length = 2 + strspn(text + 2, "0123456789;?");
    if (text[length])
        obey_sequence(tty, text + 2, text[length]);
    return text[length] ? length + 1 : 0;
}

static size_t show_character(terminal *tty, const char *text)
{
    const unsigned char lead = (unsigned char)*text;
    const size_t length = lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
    if (strnlen(text, length) < length)
        return 0;
    if (lead == '\n' || (lead >= ' ' && tty->x >= tty->columns))
        tty->y = within(tty->y + 1, tty->rows);
    if (lead == '\r' || (lead >= ' ' && tty->x >= tty->columns))
        tty->x = 0;
    if (lead == '\b' || lead == '\t')
        tty->x = within(lead == '\b' ? tty->x - 1 : tty->x / 8 * 8 + 8, tty->columns);
    if (lead >= ' ')
        memcpy(memset(tty->cells[tty->y][tty->x++], 0, sizeof(character)), text, length);
    return length;
}

static const char *screen_text(terminal *tty)
{
    char *end = stpcpy(tty->text, "\n");
    for (int y = 0; y < tty->rows; y++) {
        for (int x = 0; x < tty->columns; x++)
            end = stpcpy(end, tty->cells[y][x][0] ? tty->cells[y][x] : " ");
        while (end[-1] == ' ')
            end--;
        end = stpcpy(end, "\n");
    }
    return tty->text;
}

/* Returns whether anything came. */
static bool read_more(terminal *tty, time_t start, const char *awaited)
{
    if (time(NULL) - start > PATIENCE_SECONDS)
        fail_test("waited in vain for\n%s\non the screen:%s", awaited, screen_text(tty));
    struct pollfd master = {.fd = tty->master, .events = POLLIN};
    const ssize_t count = poll(&master, 1, 5) > 0 ? read(tty->master, tty->bytes + tty->count,
                                                         MOST_BYTES - 1 - tty->count)
                                                  : 0;
    tty->count += count > 0 ? (size_t)count : 0;
    for (size_t used = 1; used > 0 && tty->shown < tty->count; tty->shown += used) {
        const char *text = tty->bytes + tty->shown;
        used = (*text == '\033' ? show_escape : show_character)(tty, text);
    }
    return count > 0;
}

void await_screen(terminal *tty, const char *part)
{
    for (const time_t start = time(NULL); !strstr(screen_text(tty), part);)
        read_more(tty, start, part);
}

int await_exit(terminal *tty)
{
    const time_t start = time(NULL);
    int status = 0;
    while (waitpid(tty->child, &status, WNOHANG) == 0)
        read_more(tty, start, "the end");
    tty->child = 0;
    while (read_more(tty, start, "the last output"))
        continue;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

const char *terminal_bytes(const terminal *tty)
{
    return tty->bytes;
}

void expect_terminal_restored(const terminal *tty)
{
    struct termios modes;
    assert_int_equal(tcgetattr(tty->master, &modes), 0);
    assert_int_equal(modes.c_lflag, tty->modes.c_lflag);
    assert_int_equal(modes.c_iflag, tty->modes.c_iflag);
    assert_int_equal(modes.c_oflag, tty->modes.c_oflag);
    assert_false(tty->alternate);
    assert_false(tty->cursor_hidden);
}
