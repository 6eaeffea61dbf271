/* The model on each of Golly's boards. Before each step it is copied into a frame that holds what
 * lies beyond its edges. */
#ifndef TESTS_SUPPORT_SURFACE_MODEL_H
#define TESTS_SUPPORT_SURFACE_MODEL_H

#include "support/model.h"

typedef struct surface {
    char letter;       /* that of the rule's suffix */
    int width, height; /* 0 for an infinite side */
    int shift_x, shift_y;
    bool mirrors_x, mirrors_y;
} surface;

/* A finite one, whose letter is one of `letters`. */
surface random_surface(rng *random, const char *letters, uint64_t shortest, uint64_t longest);

/* The rule's suffix, with its colon. */
const char *surface_suffix(const surface *shape);

/* Along an infinite side the model grows as it needs to, and holds the cells that differ from the
 * background. Under B0 that depends on the generation, which is `from` at the start. */
void model_step_on(const surface *shape, model *cells, uint64_t from, uint64_t generations);

#endif
