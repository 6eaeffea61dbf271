/* The features that a case combines, as a set of bits. */
#ifndef TESTS_COMBINATIONS_FEATURES_H
#define TESTS_COMBINATIONS_FEATURES_H

#include "support/rng.h"

#include <stdbool.h>

typedef uint64_t features;

typedef enum feature {
    RUN,
    CONVERT,
    SWEEP,
    EXHAUSTIVE,
    MEASURE,
    IDENTIFY,
    EACH,
    BOX,
    CENSUS,
    RANGE_1,
    LONG_RANGE,
    B0,
    DYING_STATES,
    PLANE,
    TUBE,
    TORUS,
    SHIFTED,
    TWISTED,
    DENSE,
    TILES,
    RANGE,
    HASH,
    TO_FULL_FORMAT,
    TO_TWO_STATES,
    TO_MCELL,
    TO_PNG,
    TO_GIF,
    NOISE,
    CHECKPOINT,
    SHARD,
    MPI,
    FEATURE_COUNT
} feature;

#define WITH(one) ((features)1 << (one))

static inline bool has_all(features set, features wanted)
{
    return (set & wanted) == wanted;
}

/* A command, a range and a board, and perhaps others. It has all that are `wanted`, or is 0 if no
 * command line could. Only `run` is given an engine, and only it and `convert` a format. */
features draw_features(rng *random, features wanted);

/* Whether the message speaks of any of the features, commands aside. */
bool mentions_any(const char *message, features set);

#endif
