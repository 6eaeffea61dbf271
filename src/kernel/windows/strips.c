/* Stepping planes in strips. Nothing in a round branches on the cells. */
#include "kernel/windows/window.h"

INLINE size_t slot_of(bg_strip_window place, size_t v)
{
    return (size_t)place.strip * BG_STRIP_ROWS + bg_strip_slot(WORDS, 4 * (size_t)place.quad + v);
}

INLINE window gather_strips(const uint32_t *rows, bg_strip_window place)
{
    window seen;
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++) {
        const uint32_t *own = rows + slot_of(place, v);
        seen.at[v] = load(own) | shift_halves_down(load(own - BG_STRIP_ROWS), BG_TILE_SIDE) |
                     shift_halves_up(load(own + BG_STRIP_ROWS), BG_TILE_SIDE);
    }
    return seen;
}

/* A bit for each of the window's eight quads that has a cell in `columns`. */
INLINE uint64_t quads_with(const window *cells, uint32_t columns)
{
    vector found = {0};
#if defined(USE_AVX2) || defined(USE_AVX512)
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++)
        found |= cells->at[v];
    return nonzero_eighths(found & broadcast_half(columns));
#else
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++)
        found |= nonzero_halves(cells->at[v] & broadcast_half(columns)) & spaced_bits(VECTORS) << v;
    uint32_t rows = or_halves(found);
    rows |= rows >> 1;
    rows = (rows | rows >> 2) & 0x11111111;
    rows = (rows | rows >> 3) & 0x03030303;
    rows = (rows | rows >> 6) & 0x000F000F;
    return (rows | rows >> 12) & 0xFF;
#endif
}

/* The window that starts at the first marked unit of a word. */
INLINE bg_strip_window first_window(size_t word, uint64_t marks)
{
    return (bg_strip_window){
        (uint16_t)(word / BG_STRIP_MARKS),
        (uint16_t)(word % BG_STRIP_MARKS * BG_SECTION_QUADS + bg_lowest_bit(marks) - 1)};
}

/* Takes the marks that one window covers from pending word `i`. If any are left, the word goes to
 * the end of the list again. */
INLINE bg_strip_window place_window(bg_strip_planes *planes, size_t i)
{
    const uint16_t word = planes->pending[i];
    const uint64_t marks = planes->marks[word];
    const uint64_t left = marks & ~(bg_low_bits(BG_WINDOW_UNITS) << bg_lowest_bit(marks));
    planes->marked[word] |= marks;
    planes->marks[word] = left;
    planes->pending[planes->pending_count] = word;
    planes->pending_count += left != 0;
    return planes->windows[i] = first_window(word, marks);
}

/* Windows of two sections may overlap. The second then finds nothing left to change. */
INLINE void keep_window(bg_strip_planes *planes, bg_strip_window place, window next)
{
    window changed;
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++) {
        uint32_t *own = planes->rows + slot_of(place, v);
        const vector before = load(own);
        changed.at[v] = (next.at[v] ^ before) &
                        rows_mask(v, BG_TILE_MARGIN, LAST_ROW - BG_TILE_MARGIN, BG_TILE_COLUMNS);
        store(own, before ^ changed.at[v]);
    }
    const size_t word = (size_t)place.strip * BG_STRIP_MARKS + place.quad / BG_SECTION_QUADS;
    const uint64_t quads[] = {quads_with(&changed, BG_WEST_COLUMNS),
                              quads_with(&changed, UINT32_MAX),
                              quads_with(&changed, BG_EAST_COLUMNS)};
    UNROLLED
    for (size_t i = 0; i < 3; i++)
        bg_add_marks(planes, word + i * BG_STRIP_MARKS - BG_STRIP_MARKS,
                     (quads[i] | quads[i] << 1) << place.quad % BG_SECTION_QUADS);
}

/* Every window is read before any is written. */
INLINE void run_round(circuit logic, bg_strip_planes *planes, uint64_t *windows)
{
    framed_window *first = planes->cells[0], *second = planes->cells[1];
    for (size_t i = 0; i < planes->pending_count; i++) {
        const window seen = gather_strips(planes->rows, place_window(planes, i));
        if (logic.kind == FROM_STEPPER)
            frame(&second[i], seen);
        else
            put_window(&first[i], step_window(logic, seen));
    }
    const size_t count = planes->pending_count;
    planes->pending_count = 0;
    *windows += count;
    if (logic.kind == FROM_STEPPER) {
        step_framed(logic, second, first, count);
        for (size_t i = 0; i < count; i++)
            add_frame(&first[i]);
        step_framed(logic, first, second, count);
    }
    for (size_t i = 0; i < count; i++)
        keep_window(planes, planes->windows[i],
                    logic.kind == FROM_STEPPER ? unframe(&second[i])
                                               : step_window(logic, unframe(&first[i])));
}

uint64_t KERNEL(step_strips)(const bg_stepper *stepper, bg_strip_planes *given, size_t rounds)
{
    bg_strip_planes planes = *given; /* A copy stays in registers. */
    uint64_t windows = 0;
    for (; rounds > 0 && planes.pending_count > 0; rounds--) {
        WITH_CIRCUIT(stepper, run_round, &planes, &windows)
    }
    given->pending_count = planes.pending_count;
    return windows;
}

INLINE uint32_t columns_of(const uint32_t *rows, bg_strip_window quad)
{
    return rows[slot_of(quad, 0)] | rows[slot_of(quad, 1)] | rows[slot_of(quad, 2)] |
           rows[slot_of(quad, 3)];
}

/* A cell that changes marks both of its units, so quad b of a section can have cells only if its
 * bit b has been set. The bits of those that turn out empty are cleared. */
INLINE bg_occupied_quad *list_in_word(const bg_strip_planes *planes, size_t word,
                                      bg_occupied_quad *end)
{
    const uint64_t marks = planes->marks[word], busy = marks & marks >> 1;
    const bg_strip_window first = first_window(word, 2);
    uint64_t occupied = 0;
    for (uint64_t left = planes->marked[word] | marks; left; left &= left - 1) {
        const unsigned bit = bg_lowest_bit(left);
        const uint16_t quad = (uint16_t)(first.quad + bit);
        const uint32_t columns = columns_of(planes->rows, (bg_strip_window){first.strip, quad});
        *end = (bg_occupied_quad){first.strip, quad, columns, busy >> bit & 1,
                                  (uint8_t)bg_count_bits(columns)};
        end += columns != 0;
        occupied |= (uint64_t)(columns != 0) << bit;
    }
    planes->marked[word] = occupied;
    return end;
}

size_t KERNEL(list_quads)(const bg_strip_planes *planes, size_t plane, bg_occupied_quad *quads)
{
    enum { PLANE_WORDS = BG_PLANE_STRIPS * BG_STRIP_MARKS };
    const size_t first = plane * PLANE_WORDS;
    bg_occupied_quad *end = quads;
    for (size_t part = first; part < first + PLANE_WORDS; part += 32) {
        uint32_t words = 0;
        UNROLLED
        for (size_t i = 0; i < 32; i += WORDS)
            words |= nonzero_words(load(planes->marked + part + i) | load(planes->marks + part + i))
                     << i;
        for (; words; words &= words - 1)
            end = list_in_word(planes, part + bg_lowest_bit(words), end);
    }
    return (size_t)(end - quads);
}
