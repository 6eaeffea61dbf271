/* Walks the cells of one rectangle that are not in another. */
#ifndef BG_GRID_RIM_H
#define BG_GRID_RIM_H

#include "grid/span.h"

typedef struct bg_rim {
    bg_rect outer, hole;
    bg_point at;
} bg_rim;

static inline bg_rim bg_rim_of(bg_rect outer, bg_rect hole)
{
    return (bg_rim){outer, hole, {outer.x - 1, outer.y}};
}

/* Moves `at` to the next cell, row by row. Returns false after the last. */
static inline bool bg_rim_next(bg_rim *rim)
{
    for (rim->at.x++; rim->at.y < bg_bottom(&rim->outer);
         rim->at = (bg_point){rim->outer.x, rim->at.y + 1}) {
        if ((uint64_t)(rim->at.y - rim->hole.y) < rim->hole.height &&
            (uint64_t)(rim->at.x - rim->hole.x) < rim->hole.width)
            rim->at.x = bg_right(&rim->hole);
        if (rim->at.x < bg_right(&rim->outer))
            return true;
    }
    return false;
}

#endif
