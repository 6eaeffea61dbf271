#include "render/terminal/screen.h"

#if BITGRID_HAS_VIEW

#include "render/terminal/colour.h"
#include "render/terminal/signals.h"

#include <langinfo.h>
#include <locale.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wctype.h>

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>
/* term.h makes a macro of each capability's name. */
#undef columns

enum { TEXT_LINES = 2 };

/* From sparse to dense, as in pictures, but none so light or dark as a terminal's background. */
static const short many_colours[] = {27, 33, 38, 37, 36, 35, 70, 106, 142, 178, 214, 208};
static const short few_colours[] = {COLOR_BLUE, COLOR_CYAN, COLOR_GREEN, COLOR_YELLOW};

static struct {
    SCREEN *curses;
    FILE *keys;
    int colours; /* how many of those are in use; 0 without colour */
} screen;

static FILE *open_keys(void)
{
    return isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
}

static void close_keys(FILE *keys)
{
    if (keys && keys != stdin)
        fclose(keys);
}

static bg_status fail_without_terminal(bg_error *error)
{
    return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                   "view needs a terminal; bitgrid run -o saves a .png or a .gif instead");
}

bg_status check_screen(bg_error *error)
{
    FILE *keys = isatty(STDOUT_FILENO) ? open_keys() : NULL;
    if (!keys)
        return fail_without_terminal(error);
    close_keys(keys);
    int found;
    const bool known = setupterm(NULL, STDOUT_FILENO, &found) == OK;
    const bool fit = known && cursor_address;
    if (known)
        del_curterm(cur_term);
    const char *name = getenv("TERM");
    return fit ? BG_OK
               : BG_FAIL(
                     error, BG_ERROR_UNSUPPORTED,
                     "view cannot draw on a terminal of type '%.60s'; set TERM, such as to xterm",
                     name ? name : "");
}

/* Colours are numbered from 1 here, and 0 is the terminal's own. */
static int pair_of(int text, int background)
{
    return text + (screen.colours + 1) * background;
}

static void start_colours(void)
{
    screen.colours = 0;
    if (!wants_colour() || !has_colors() || start_color() != OK || use_default_colors() != OK)
        return;
    /* The numbers in many_colours are those of xterm's 256. A terminal that has more would take
     * them as red, green and blue values. */
    const bool many = COLORS == 256;
    const short *colours = many ? many_colours : few_colours;
    const int count = many ? BG_COUNT_OF(many_colours) : BG_COUNT_OF(few_colours);
    if (COLOR_PAIRS < (count + 1) * (count + 1))
        return;
    screen.colours = count;
    for (int background = 0; background <= count; background++)
        for (int text = background == 0; text <= count; text++)
            init_pair((short)pair_of(text, background), (short)(text ? colours[text - 1] : -1),
                      (short)(background ? colours[background - 1] : -1));
}

static void prepare_restoring(void)
{
    const char *const leaving[] = {exit_attribute_mode, orig_pair, cursor_normal, keypad_local,
                                   exit_ca_mode ? exit_ca_mode : "\r\n"};
    for (size_t i = 0; i < BG_COUNT_OF(leaving); i++)
        if (leaving[i])
            tputs(leaving[i], 1, add_restoring_byte);
    set_restore_on_signal(true);
}

bg_status open_screen(bg_error *error)
{
    setlocale(LC_CTYPE, "");
    /* An exported LINES or COLUMNS would outlast a resize. */
    use_env(FALSE);
    use_tioctl(TRUE);
    catch_terminal_signals();
    screen.keys = open_keys();
    screen.curses = screen.keys ? newterm(NULL, stdout, screen.keys) : NULL;
    if (!screen.curses) {
        close_keys(screen.keys);
        release_terminal_signals();
        return fail_without_terminal(error);
    }
    prepare_restoring();
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(50);
    typeahead(-1);
    curs_set(0);
    start_colours();
    return BG_OK;
}

void close_screen(void)
{
    endwin();
    set_restore_on_signal(false);
    delscreen(screen.curses);
    close_keys(screen.keys);
    release_terminal_signals();
}

bool screen_has_unicode(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

bool screen_has_colours(void)
{
    return screen.colours > 0;
}

void measure_screen(uint64_t *columns, uint64_t *rows)
{
    *columns = (uint64_t)bg_max_signed(COLS, 1);
    *rows = (uint64_t)bg_max_signed(LINES - TEXT_LINES, 1);
}

static void put_character(int row, int column, wchar_t character, attr_t look, int pair)
{
    cchar_t cell;
    setcchar(&cell, (const wchar_t[]){character, 0}, look, (short)pair, NULL);
    mvadd_wch(row, column, &cell);
}

static int colour_of(uint8_t level)
{
    return level && screen.colours ? 1 + level * screen.colours / BG_DENSITY_LEVELS : 0;
}

void put_picture(const glyph *glyphs, uint64_t columns, uint64_t rows)
{
    for (uint64_t i = 0; i < columns * rows; i++)
        put_character((int)(i / columns), (int)(i % columns), glyphs[i].character, A_NORMAL,
                      pair_of(colour_of(glyphs[i].level), colour_of(glyphs[i].background_level)));
}

static void put_line(int row, const char *text, attr_t look)
{
    for (int column = 0, width; column < COLS; column += width) {
        wchar_t character = L' ';
        const int bytes = *text ? mbtowc(&character, text, strlen(text)) : 0;
        text += bytes < 0 ? 1 : bytes;
        if (bytes < 0 || !iswprint((wint_t)character) || wcwidth(character) < 1)
            character = L'?';
        if (column + wcwidth(character) > COLS)
            character = L' ';
        width = wcwidth(character);
        put_character(row, column, character, look, 0);
    }
}

void show_screen(const char *status, const char *help)
{
    put_line(LINES >= TEXT_LINES ? LINES - TEXT_LINES : 0, status, A_REVERSE);
    if (LINES >= TEXT_LINES)
        put_line(LINES - 1, help, A_NORMAL);
    refresh();
}

/* If the shell continues the program in the background, reset_prog_mode stops it again, before it
 * can draw over the shell. */
static void suspend_to_shell(void)
{
    endwin();
    set_restore_on_signal(false);
    suspend();
    reset_prog_mode();
    set_restore_on_signal(true);
}

/* What the terminal kept of the old picture is unknown, so all of it is drawn again. */
static int clear_and_resize(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    clear();
    return SCREEN_CHANGED;
}

static int poll_keys(double seconds)
{
    struct pollfd keys = {.fd = fileno(screen.keys), .events = POLLIN};
    return poll(&keys, 1, (int)ceil(1000 * fmax(seconds, 0))) > 0 ? keys.revents : 0;
}

static int translate_key(int key)
{
    switch (key) {
    case KEY_LEFT:
        return PRESSED_LEFT;
    case KEY_RIGHT:
        return PRESSED_RIGHT;
    case KEY_UP:
        return PRESSED_UP;
    case KEY_DOWN:
        return PRESSED_DOWN;
    case 'L' - '@':
    case KEY_RESIZE:
        return clear_and_resize();
    default:
        return key == ERR ? PRESSED_NOTHING : key;
    }
}

/* Both getch and poll are needed: curses may have buffered keys that poll cannot see, and only poll
 * tells a terminal that has hung up from one that is silent. */
int next_key(double seconds)
{
    if (wants_suspending()) {
        suspend_to_shell();
        return clear_and_resize();
    }
    if (was_resized())
        return clear_and_resize();
    const int key = getch();
    if (key != ERR)
        return translate_key(key);
    return poll_keys(seconds) & (POLLHUP | POLLERR | POLLNVAL) ? SCREEN_GONE
                                                               : translate_key(getch());
}

bool key_is_waiting(void)
{
    return wants_suspending() || poll_keys(0) != 0;
}

#else

#include "render/left_out.h"

bg_status check_screen(bg_error *error)
{
    return fail_left_out("terminal viewer", "ncursesw", "BITGRID_VIEW", error);
}

#endif
