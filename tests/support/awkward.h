/* Sizes at which packed rows go wrong. */
#ifndef TESTS_SUPPORT_AWKWARD_H
#define TESTS_SUPPORT_AWKWARD_H

#include "support/rng.h"

/* Tiny, or within two cells of a whole number of words or vectors, or anything. */
static inline uint64_t awkward_length(rng *random)
{
    static const uint64_t multiples[] = {64, 128, 192, 256, 384, 512, 768, 1024, 1536};
    const uint64_t kind = rng_between(random, 0, 5);
    if (kind == 0)
        return rng_between(random, 1, 3);
    if (kind == 1)
        return rng_between(random, 4, 1600);
    const uint64_t multiple = RNG_PICK(random, multiples);
    return rng_between(random, multiple - 2, multiple + 2);
}

#endif
