/* Stepping HashLife's squares of 64x64 cells; see kernel/square.h.
 *
 * A row is a word, and the rows are in the lane layout, turned on its side: with K vectors to a
 * square, row y is word y / K of vector y % K. So the cells above and below are in the vectors on
 * either side. The outermost cells come out wrong, and the error moves inwards by one cell in each
 * generation, which is why only the centre is kept. */
#include "kernel/life/decay.h"
#include "kernel/vector/zip.h"
#include "kernel/windows/window.h"

enum { SQUARE_VECTORS = BG_SQUARE_SIDE / WORDS, MIDDLE = SQUARE_VECTORS / 2 };

typedef struct square {
    vector at[SQUARE_VECTORS];
} square;

/* Each round of zips turns the binary digits of the rows' places by one. */
INLINE square gather_square(const bg_square *from, unsigned plane)
{
    square rows, turned;
    UNROLLED
    for (size_t v = 0; v < SQUARE_VECTORS; v += 2) {
        const bg_leaf *const *pair = from->quarters + 2 * (v / MIDDLE);
        const size_t y = v % MIDDLE * WORDS;
        const vector_pair joined =
            zip_halves(load(pair[0][plane].rows + y), load(pair[1][plane].rows + y));
        rows.at[v] = joined.first;
        rows.at[v + 1] = joined.second;
    }
    UNROLLED
    for (size_t words = 1; words < WORDS; words *= 2, rows = turned) {
        UNROLLED
        for (size_t v = 0; v < MIDDLE; v++) {
            const vector_pair zipped = zip_words(rows.at[v], rows.at[MIDDLE + v]);
            turned.at[2 * v] = zipped.first;
            turned.at[2 * v + 1] = zipped.second;
        }
    }
    return rows;
}

INLINE void keep_centre(square rows, bg_leaf *centre)
{
    enum { MARGIN = BG_LEAF_SIDE / 2 };
    square turned;
    UNROLLED
    for (size_t words = 1; words < WORDS; words *= 2, rows = turned) {
        UNROLLED
        for (size_t v = 0; v < MIDDLE; v++) {
            const vector_pair apart = unzip_words(rows.at[2 * v], rows.at[2 * v + 1]);
            turned.at[v] = apart.first;
            turned.at[MIDDLE + v] = apart.second;
        }
    }
    UNROLLED
    for (size_t y = 0; y < BG_LEAF_SIDE; y += HALVES) {
        const vector *two = rows.at + (MARGIN + y) / WORDS;
        store(centre->rows + y, even_halves(two[0] >> MARGIN, two[1] >> MARGIN));
    }
}

INLINE two_bits reduce_row(circuit logic, vector cells)
{
    return reduce_line(logic, cells << 1, cells >> 1, cells);
}

/* Steps `count` vectors in place, given the lines of the vectors before and after them. */
INLINE void step_vectors(circuit logic, two_bits before, vector *cells, size_t count, two_bits end)
{
    two_bits one = reduce_row(logic, cells[0]);
    UNROLLED
    for (size_t v = 0; v < count; v += 2) {
        const two_bits two = reduce_row(logic, cells[v + 1]);
        const two_bits after = v + 2 < count ? reduce_row(logic, cells[v + 2]) : end;
        const cell_pair next =
            next_states(logic, before, one, two, after, (cell_pair){cells[v], cells[v + 1]});
        cells[v] = next.first;
        cells[v + 1] = next.second;
        before = two;
        one = after;
    }
}

static void step_life(const bg_square *from, unsigned generations, bg_leaf *centre)
{
    const circuit life = {.kind = LIFE};
    square cells = gather_square(from, 0);
    for (unsigned g = 0; g < generations; g++) {
        const two_bits first = reduce_row(life, cells.at[0]);
        const two_bits last = reduce_row(life, cells.at[SQUARE_VECTORS - 1]);
        step_vectors(life, (two_bits){WORDS_UP(last.ones), WORDS_UP(last.twos)}, cells.at,
                     SQUARE_VECTORS, (two_bits){WORDS_DOWN(first.ones), WORDS_DOWN(first.twos)});
    }
    keep_centre(cells, centre);
}

/* For any other rule, a square is cut into the windows that a stepper has code for. */
enum { WINDOWS = SQUARE_VECTORS / VECTORS, GROUP = 4 };

typedef struct group {
    framed_window planes[1 + BG_MOST_EXTRA_PLANES][GROUP][WINDOWS], next[GROUP][WINDOWS];
    size_t count;
} group;

static void split_square(const bg_square *from, unsigned plane, framed_window *windows)
{
    const square cells = gather_square(from, plane);
    UNROLLED
    for (size_t v = 0; v < SQUARE_VECTORS; v++)
        windows[v / VECTORS].at[v % VECTORS] = cells.at[v];
}

static void join_windows(const framed_window *windows, bg_leaf *centre)
{
    square cells;
    UNROLLED
    for (size_t v = 0; v < SQUARE_VECTORS; v++)
        cells.at[v] = windows[v / VECTORS].at[v % VECTORS];
    keep_centre(cells, centre);
}

INLINE void frame_windows(framed_window *windows)
{
    windows[0].above = WORDS_UP(windows[WINDOWS - 1].at[VECTORS - 1]);
    UNROLLED
    for (size_t w = 1; w < WINDOWS; w++) {
        windows[w].above = windows[w - 1].at[VECTORS - 1];
        windows[w - 1].below = windows[w].at[0];
    }
    windows[WINDOWS - 1].below = WORDS_DOWN(windows[0].at[0]);
}

INLINE void apply_rule(circuit logic, group *some)
{
    for (size_t i = 0; i < some->count; i++)
        frame_windows(some->planes[0][i]);
    if (logic.kind == FROM_STEPPER)
        step_framed(logic, some->planes[0][0], some->next[0], some->count * WINDOWS);
    for (size_t i = 0; logic.kind != FROM_STEPPER && i < some->count * WINDOWS; i++) {
        const framed_window *now = &some->planes[0][i / WINDOWS][i % WINDOWS];
        window cells = unframe(now);
        step_vectors(logic, reduce_row(logic, now->above), cells.at, VECTORS,
                     reduce_row(logic, now->below));
        put_window(&some->next[i / WINDOWS][i % WINDOWS], cells);
    }
}

static void advance(const bg_stepper *stepper, group *some)
{
    const unsigned states = bg_states_of(&stepper->rule);
    WITH_CIRCUIT(stepper, apply_rule, some)
    for (size_t i = 0; i < some->count; i++) {
        for (size_t w = 0; w < WINDOWS; w++) {
            const planes cells = {some->planes[0][i][w].at,
                                  sizeof some->planes[0] / sizeof(vector)};
            const vector *next = some->next[i][w].at;
            for (size_t v = 0; v < VECTORS; v++)
                cells.at[v] =
                    states == 2 ? next[v] : decay_vector(states, cells, next[v], cells, v);
        }
    }
}

static void step_group(const bg_square_step *step, const bg_square *squares, size_t count,
                       bg_leaf *centres)
{
    group some;
    some.count = count;
    for (size_t i = 0; i < count; i++)
        for (unsigned plane = 0; plane <= step->extra_planes; plane++)
            split_square(&squares[i], plane, some.planes[plane][i]);
    for (unsigned g = 0; g < step->generations; g++)
        advance(step->steppers[g % 2], &some);
    for (size_t i = 0; i < count; i++)
        for (unsigned plane = 0; plane <= step->extra_planes; plane++)
            join_windows(some.planes[plane][i], centres++);
}

void KERNEL(step_squares)(const bg_square_step *step, const bg_square *squares, size_t count,
                          bg_leaf *centres)
{
    enum { AHEAD = 4 };
    const bool is_life = step->steppers[0]->method == BG_BY_LIFE_CIRCUIT &&
                         step->steppers[1]->method == BG_BY_LIFE_CIRCUIT;
    for (size_t i = 0; i < count; i++) {
        for (size_t q = 0; i + AHEAD < count && q < 4; q++) {
            __builtin_prefetch(squares[i + AHEAD].quarters[q]->rows);
            __builtin_prefetch(squares[i + AHEAD].quarters[q]->rows + BG_LEAF_SIDE / 2);
        }
        if (is_life)
            step_life(&squares[i], step->generations, &centres[i]);
        else if (i % GROUP == 0)
            step_group(step, squares + i, bg_min(GROUP, count - i),
                       centres + i * (1 + step->extra_planes));
    }
}
