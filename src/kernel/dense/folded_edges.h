/* The edges of a folded band (kernel/fold.h), which must be set right after every generation.
 *
 * Both axes work as edges.h does. Along one, position p is in *line* p % lines, which is a column
 * of vectors or a row of them, and in *group* p / lines of that line's bits. The halo before the
 * first line is the last with each group moved up by one, and the reverse. If the positions do not
 * fill the groups, the one after the last is overwritten with what lies beyond the edge. */
#ifndef BG_KERNEL_DENSE_FOLDED_EDGES_H
#define BG_KERNEL_DENSE_FOLDED_EDGES_H

#include "kernel/vector/vector.h"

/* Bits that come from other words. */
typedef struct bit_move {
    vector sources, mask;
    unsigned shift;
} bit_move;

typedef struct axis {
    size_t lines;
    /* From a group to the next is `step` bits, for those that are `inside` one word, and else a
     * carry. */
    unsigned step;
    vector inside_up, inside_down;
    bit_move carry_up, carry_down;
    bool is_padded;
    size_t last_line, beyond_line;
    bit_move last_to_first, first_to_beyond;
    vector beyond;
} axis;

/* Where an axis's groups lie. Across, a group is `interleave` bits of one word in every part. Down,
 * it is a slab: one bit of each `interleave`, in every word of one part. */
typedef struct group_layout {
    size_t in_word, count; /* of the groups */
    unsigned step;
    uint64_t first_bits;
    size_t word_stride; /* from the words of a group to those of the next that has others */
} group_layout;

INLINE group_layout groups_across(bg_fold fold)
{
    const size_t in_word = 64 / fold.interleave;
    return (group_layout){in_word, in_word * fold.part_words, (unsigned)fold.interleave,
                          bg_low_bits(fold.interleave), 1};
}

INLINE group_layout groups_down(bg_fold fold)
{
    return (group_layout){fold.interleave, fold.interleave * (WORDS / fold.part_words), 1,
                          bg_bottom_lanes((unsigned)fold.interleave), fold.part_words};
}

/* Adds the move from one group to another, which is up or else down by `shift`. */
static inline void add_move(bit_move *move, const group_layout *groups, size_t from, size_t to)
{
    const size_t from_set = from / groups->in_word, to_set = to / groups->in_word,
                 sets = groups->count / groups->in_word;
    const size_t from_bit = from % groups->in_word * groups->step,
                 to_bit = to % groups->in_word * groups->step;
    uint64_t sources[WORDS], mask[WORDS];
    store(sources, move->sources);
    store(mask, move->mask);
    for (size_t w = 0; w < WORDS; w++) {
        if (w / groups->word_stride % sets != to_set)
            continue;
        sources[w] = word_source(w + (from_set - to_set) * groups->word_stride);
        mask[w] = groups->first_bits << to_bit;
    }
    *move = (bit_move){load(sources), load(mask),
                       (unsigned)(bg_max(from_bit, to_bit) - bg_min(from_bit, to_bit))};
}

static inline axis find_axis(group_layout groups, size_t lines, uint64_t positions, bool wraps)
{
    const uint64_t last_bits = groups.first_bits << (groups.in_word - 1) * groups.step;
    axis found = {.lines = lines,
                  .step = groups.step,
                  .inside_up = broadcast(~groups.first_bits),
                  .inside_down = broadcast(~last_bits),
                  .is_padded = positions < lines * groups.count,
                  .last_line = (positions - 1) % lines,
                  .beyond_line = positions % lines};
    for (size_t first = wraps && !found.is_padded ? 0 : groups.in_word; first < groups.count;
         first += groups.in_word) {
        const size_t before = (first + groups.count - 1) % groups.count;
        add_move(&found.carry_up, &groups, before, first);
        add_move(&found.carry_down, &groups, first, before);
    }
    if (found.is_padded) {
        add_move(&found.last_to_first, &groups, (positions - 1) / lines, 0);
        add_move(&found.first_to_beyond, &groups, 0, positions / lines);
        found.beyond = found.first_to_beyond.mask;
    }
    if (!wraps)
        found.last_to_first.mask = found.first_to_beyond.mask = broadcast(0);
    return found;
}

INLINE vector moved_down(const bit_move *move, vector bits)
{
    return pick_words(bits, move->sources) >> move->shift & move->mask;
}

INLINE vector moved_up(const bit_move *move, vector bits)
{
    return pick_words(bits, move->sources) << move->shift & move->mask;
}

/* One vector of each line that matters. */
typedef struct line_ends {
    vector *before, *first, *last, *after;
    vector *last_position, *beyond;
} line_ends;

INLINE void mend_ends(const axis *along, line_ends at, size_t i)
{
    vector wrapped = {0};
    if (along->is_padded) {
        wrapped = moved_down(&along->last_to_first, at.last_position[i]);
        at.beyond[i] =
            and_not(at.beyond[i], along->beyond) | moved_up(&along->first_to_beyond, at.first[i]);
    }
    const vector first = at.first[i], last = at.last[i];
    at.before[i] =
        (last << along->step & along->inside_up) | moved_down(&along->carry_up, last) | wrapped;
    at.after[i] = (first >> along->step & along->inside_down) | moved_up(&along->carry_down, first);
}

INLINE void mend_folded_row(const axis *across, vector *row)
{
    mend_ends(across,
              (line_ends){row, row + 1, row + across->lines, row + across->lines + 1,
                          row + 1 + across->last_line, row + 1 + across->beyond_line},
              0);
}

#endif
