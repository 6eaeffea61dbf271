/* Events of any probability, 64 cells to a draw.
 *
 * Each cell has a 64-bit uniform number, and has an event if that is below the threshold. The
 * numbers are drawn as bit planes from the top down, and a cell is decided by the first bit in
 * which it differs from the threshold. So each plane decides half of the cells that are left, and
 * eight planes finish most words. The few others are gathered, and go on together. */
#include "kernel/random/philox.h"
#include "kernel/vector/entries.h"

enum { LIST_WORDS = 256, PAIRS_FOR_ALL = 4 };

/* The words that are still being drawn. The first three are read up to a whole group. */
typedef struct word_list {
    alignas(64) uint64_t places[LIST_WORDS], undecided[LIST_WORDS], events[LIST_WORDS];
    uint16_t numbers[LIST_WORDS];
    size_t count;
} word_list;

/* `bits` has the threshold's bits for this pair of planes at its top. */
static void compare_pair(word_list *list, const round_keys *keys, uint32_t pair, uint32_t stream,
                         uint64_t bits)
{
    const vector threshold[2] = {broadcast(-(bits >> 63)), broadcast(-(bits >> 62 & 1))};
    for (size_t first = 0; first < list->count; first += GROUP_WORDS) {
        vector drawn[GROUP][2];
        draw_planes(keys, list->places + first, pair, stream, drawn);
        UNROLLED
        for (size_t i = 0; i < GROUP; i++) {
            const size_t at = first + i * WORDS;
            vector undecided = load(list->undecided + at), events = load(list->events + at);
            compare_plane(drawn[i][0], threshold[0], &undecided, &events);
            compare_plane(drawn[i][1], threshold[1], &undecided, &events);
            store(list->undecided + at, undecided);
            store(list->events + at, events);
        }
    }
}

/* Drops the words that are finished, and returns whether any are left. Until `is_shortened`, a
 * word's number is its place in the list. */
INLINE bool shorten(word_list *list, bool is_shortened)
{
    uint16_t kept[LIST_WORDS];
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        kept[count] = (uint16_t)i;
        count += list->undecided[i] != 0;
    }
    for (size_t i = 0; i < count; i++) {
        list->places[i] = list->places[kept[i]];
        list->undecided[i] = list->undecided[kept[i]];
        list->events[i] = list->events[kept[i]];
        list->numbers[i] = is_shortened ? list->numbers[kept[i]] : kept[i];
    }
    list->count = count;
    return count > 0;
}

/* Replaces up to LIST_WORDS places by their events. */
static void draw_list(const round_keys *keys, bg_event_odds odds, uint64_t *words, size_t count)
{
    word_list list;
    const size_t padded = bg_divide_up(count, GROUP_WORDS) * GROUP_WORDS;
    memset(list.places + padded - GROUP_WORDS, 0, GROUP_WORDS * sizeof *words);
    memcpy(list.places, words, count * sizeof *words);
    memset(list.undecided, 0xFF, padded * sizeof *words);
    memset(list.events, 0, padded * sizeof *words);
    list.count = count;
    /* Once the rest of the threshold is 0, no further cell can be below it. */
    uint64_t bits = odds.threshold;
    uint32_t pair = 0;
    for (; bits != 0 && pair < PAIRS_FOR_ALL; pair++, bits <<= 2)
        compare_pair(&list, keys, pair, odds.stream, bits);
    memcpy(words, list.events, count * sizeof *words);
    for (; bits != 0 && shorten(&list, pair > PAIRS_FOR_ALL); pair++, bits <<= 2) {
        compare_pair(&list, keys, pair, odds.stream, bits);
        for (size_t i = 0; i < list.count; i++)
            words[list.numbers[i]] = list.events[i];
    }
}

void KERNEL(draw_events)(bg_event_odds odds, bg_word_block block, uint64_t *words)
{
    const size_t total = block.rows * block.words;
    if (odds.threshold == 0 || odds.threshold == UINT64_MAX) {
        memset(words, odds.threshold ? 0xFF : 0, total * sizeof *words);
        return;
    }
    round_keys keys;
    expand_seed(odds.seed, &keys);
    list_places(block, words);
    for (size_t done = 0; done < total; done += LIST_WORDS)
        draw_list(&keys, odds, words + done, bg_min(LIST_WORDS, total - done));
}
