/* Campo Minado as a student might write it. The argument names the mistakes to make, such as
 * "flood,swap". It shares no code with bitgrid's own model of them. Where a real program would
 * overrun an array, this one wraps the index, so that it goes wrong the same way on any machine. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char asked[200];
static char board[102 * 102], shown[102 * 102];
static int n, stride = 102, wrap_at = 102, opened, closed, lost;
static int rows[20000], columns[20000];

/* Each use remembers its answer, since the loops below ask millions of times. */
#define BUG(name)                                                                                  \
    __extension__({                                                                                \
        static int known = -1;                                                                     \
        known < 0 ? known = strstr(asked, "," name ",") != NULL : known;                           \
    })

static int is_opening; /* or else counting */

static int wraps(void)
{
    return BUG("python") || (is_opening ? BUG("python-open") : BUG("python-count"));
}

static int at(int r, int c)
{
    if (BUG("flat"))
        return r * n + c;
    if (wraps() || BUG("python-rows"))
        return (r < 0 ? r + n : r) * stride + (c < 0 ? c + n : c);
    return r % wrap_at * stride + c % wrap_at;
}

static int inside(int r, int c)
{
    if (BUG("python-rows"))
        return r < n && c >= 0 && c < n;
    if (BUG("flat"))
        return r * n + c >= 0 && r * n + c < n * n;
    if (wraps())
        return r < n && c < n;
    if (BUG("no-upper-bound"))
        return r >= 0 && c >= 0;
    if (BUG("above-zero"))
        return r > 0 && c > 0 && r < n && c < n;
    if (BUG("below-last"))
        return r >= 0 && c >= 0 && r < n - 1 && c < n - 1;
    return r >= 0 && c >= 0 && r < n && c < n;
}

/* "blind-K" and "shut-K" forget neighbour K, of 0 to 8, when counting and when opening. */
static int forgotten(const char *kind)
{
    const char *found = strstr(asked, kind);
    return found ? found[strlen(kind)] - '0' : -1;
}

static int is_neighbour(int r, int c, int dr, int dc)
{
    if (BUG("short-loops") && (dr == 1 || dc == 1))
        return 0;
    return (dr || dc) && !(BUG("cross") && dr && dc) && inside(r + dr, c + dc);
}

static int mines_around(int r, int c)
{
    const int blind = forgotten(",blind-");
    int count = 0;
    is_opening = 0;
    for (int dr = -1; dr <= 1; dr++)
        for (int dc = -1; dc <= 1; dc++)
            if (is_neighbour(r, c, dr, dc) && !(BUG("count-cross") && dr && dc) &&
                3 * dr + dc + 4 != blind)
                count += board[at(r + dr, c + dc)] == 'b';
    return count;
}

static void show(int r, int c)
{
    shown[at(r, c)] = 1;
    opened++;
    closed--;
}

static void expand(int r, int c)
{
    const int shut = forgotten(",shut-");
    if (BUG("no-ring") || (mines_around(r, c) > 0 && !BUG("always-ring")))
        return;
    if (BUG("inner-only") && (r == 0 || c == 0 || r == n - 1 || c == n - 1))
        return;
    is_opening = 1;
    for (int dr = -1; dr <= 1; dr++) {
        for (int dc = -1; dc <= 1; dc++) {
            if (!is_neighbour(r, c, dr, dc) || board[at(r + dr, c + dc)] == 'b' ||
                (BUG("open-cross") && dr && dc) || 3 * dr + dc + 4 == shut)
                continue;
            if (shown[at(r + dr, c + dc)] && !BUG("recount-ring"))
                continue;
            show(r + dr, c + dc);
            if (BUG("flood"))
                expand(r + dr, c + dc);
        }
    }
}

static int all_shown(int empty)
{
    if (BUG("at-least"))
        return opened >= empty;
    if (BUG("exactly"))
        return opened == empty;
    if (BUG("countdown"))
        return closed == 0;
    for (int r = BUG("win-from-1"); r < n - BUG("win-last-row"); r++)
        for (int c = BUG("win-from-1"); c < n - BUG("win-last-column"); c++)
            if (board[at(r, c)] != 'b' && !shown[at(r, c)])
                return 0;
    return 1;
}

static int read_number(int *number)
{
    return scanf("%d", number) == 1;
}

/* Returns the number of empty cells. */
static int read_board(void)
{
    int empty = 0;
    if (!read_number(&n) || n < 0 || n > 100)
        exit(0);
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) {
            char letter = 'x';
            if (scanf(" %c", &letter) != 1)
                break;
            if (letter == 'b' || !BUG("old-mines"))
                board[at(r, c)] = letter;
            if (!BUG("old-open"))
                shown[at(r, c)] = 0;
            empty += letter != 'b';
        }
    }
    opened = BUG("old-opened") ? opened : 0;
    closed = BUG("old-closed") ? closed + empty : empty;
    lost = BUG("old-loss") && lost;
    return empty;
}

static void play(int r, int c)
{
    if (r < 0 || c < 0 || r >= n || c >= n)
        return;
    if (BUG("last-decides"))
        lost = 0;
    if (board[at(r, c)] == 'b' || (BUG("open-loses") && shown[at(r, c)])) {
        lost = 1;
    } else if (!shown[at(r, c)]) {
        show(r, c);
        expand(r, c);
    } else {
        if (BUG("recount-move"))
            show(r, c);
        if (BUG("reexpand"))
            expand(r, c);
    }
}

/* Returns whether a move has won. */
static int play_moves(int empty)
{
    const int room = BUG("100-moves") ? 100 : BUG("1000-moves") ? 1000 : 0;
    int moves = 0, won = 0;
    read_number(&moves);
    if (BUG("do-while") && moves == 0)
        moves = 1;
    for (int i = 0; i < moves && i < 20000 && room; i++)
        if (!read_number(&rows[i % room]) || !read_number(&columns[i % room]))
            break;
    for (int i = 0; i < moves; i++) {
        int r = room ? rows[i % room] : 0, c = room ? columns[i % room] : 0;
        if (!room && !(read_number(&r) && read_number(&c)))
            break;
        if ((lost && !BUG("last-decides") && !BUG("win-first")) || (won && BUG("stop-at-win")) ||
            (BUG("skip-last") && i == moves - 1))
            continue;
        if (BUG("break-on-open") && inside(r, c) && shown[at(r, c)])
            break;
        play((BUG("swap") ? c : r) - BUG("from-1"), (BUG("swap") ? r : c) - BUG("from-1"));
        if (BUG("stop-at-win") || BUG("break-on-win"))
            won = !lost && all_shown(empty);
        if ((lost && BUG("break-on-loss")) || (won && BUG("break-on-win")))
            break;
    }
    return won;
}

int main(int argc, char **argv)
{
    int games = 0;
    snprintf(asked, sizeof asked, ",%s,", argc > 1 ? argv[1] : "");
    wrap_at = BUG("side-10") ? 10 : BUG("side-50") ? 50 : wrap_at;
    stride = BUG("side-99") ? 99 : stride;
    read_number(&games);
    for (int game = 0; game < (BUG("one-game") ? 1 : games); game++) {
        const int empty = read_board();
        const int won_by_move = play_moves(empty);
        const int won = BUG("win-by-move") ? won_by_move : all_shown(empty);
        if (lost && !(won && BUG("win-first")))
            puts("PERDEU");
        else
            puts(won || BUG("alive-wins") ? "GANHOU" : "FALTOU TERMINAR");
    }
    return 0;
}
