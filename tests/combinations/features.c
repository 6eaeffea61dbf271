#include "combinations/features.h"

#include <string.h>

static features from_to(feature first, feature last)
{
    return WITH(last + 1) - WITH(first);
}

/* One of a group that exclude each other: any that is wanted, or else one by chance. */
static features draw_one(rng *random, features wanted, feature first, feature last,
                         unsigned percent)
{
    if (wanted & from_to(first, last))
        return WITH(__builtin_ctzll(wanted & from_to(first, last)));
    return rng_next(random) % 100 < percent ? WITH(rng_between(random, first, last)) : 0;
}

features draw_features(rng *random, features wanted)
{
    const features engines = from_to(DENSE, HASH), formats = from_to(TO_FULL_FORMAT, TO_GIF);
    const feature last_command = wanted & engines ? RUN : wanted & formats ? CONVERT : CENSUS;
    features set = draw_one(random, wanted, RUN, last_command, 100);
    set |= draw_one(random, wanted, RANGE_1, RANGE_1, wanted & WITH(LONG_RANGE) ? 0 : 75);
    set |= set & WITH(RANGE_1) ? 0 : WITH(LONG_RANGE);
    set |= draw_one(random, wanted, PLANE, TWISTED, 100);
    if (set & WITH(RUN))
        set |= draw_one(random, wanted, DENSE, HASH, 75);
    if (set & (WITH(RUN) | WITH(CONVERT)))
        set |= draw_one(random, wanted, TO_FULL_FORMAT, TO_GIF, 100);
    static const feature options[] = {B0, DYING_STATES, NOISE, CHECKPOINT, SHARD};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        set |= draw_one(random, wanted, options[i], options[i], 40);
    set |= wanted & WITH(MPI);
    return has_all(set, wanted) ? set : 0;
}

bool mentions_any(const char *message, features set)
{
    const features boards = from_to(PLANE, TWISTED);
    const struct {
        features subject;
        const char *word;
    } words[] = {
        {WITH(RANGE_1), "range 1"},
        {WITH(LONG_RANGE), "range"},
        {WITH(LONG_RANGE), "Larger than Life"},
        {WITH(B0), "B0"},
        {WITH(DYING_STATES), "states"},
        {boards, "board"},
        {boards, "plane"},
        {boards, "suffix"},
        {from_to(DENSE, HASH), "engine"},
        {WITH(NOISE), "noise"},
        {WITH(NOISE), "synchrony"},
        {WITH(CHECKPOINT), "--checkpoint"},
        {WITH(SHARD), "--shard"},
        {WITH(SHARD), "--output"},
        {WITH(MPI), "bitgrid-mpi"},
    };
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (set & words[i].subject && strstr(message, words[i].word))
            return true;
    return false;
}
