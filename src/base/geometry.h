/* Points and rectangles of cells. */
#ifndef BG_BASE_GEOMETRY_H
#define BG_BASE_GEOMETRY_H

#include "base/numbers.h"

#include <bitgrid/cells.h>

#include <stdbool.h>

/* No cell lies further from the origin, so sums and differences of coordinates cannot overflow. */
#define BG_FARTHEST (INT64_C(1) << 61)

/* How a step fails there. */
#define BG_FAIL_TOO_FAR(error)                                                                     \
    BG_FAIL(error, BG_ERROR_LIMIT,                                                                 \
            "the pattern has reached 2^61 cells from the origin, which is the limit")

typedef struct bg_point {
    int64_t x, y;
} bg_point;

static inline bg_rect bg_everywhere(void)
{
    return (bg_rect){-BG_FARTHEST, -BG_FARTHEST, 2 * BG_FARTHEST, 2 * BG_FARTHEST};
}

/* Placed as Golly places a bounded board. */
static inline bg_rect bg_centred(uint64_t width, uint64_t height)
{
    return (bg_rect){-(int64_t)(width / 2), -(int64_t)(height / 2), width, height};
}

/* One past the last column and row. */
static inline int64_t bg_right(const bg_rect *rect)
{
    return rect->x + (int64_t)rect->width;
}

static inline int64_t bg_bottom(const bg_rect *rect)
{
    return rect->y + (int64_t)rect->height;
}

static inline bool bg_is_empty(const bg_rect *rect)
{
    return rect->width == 0 || rect->height == 0;
}

static inline bg_rect bg_expand(const bg_rect *rect, uint64_t margin)
{
    return (bg_rect){rect->x - (int64_t)margin, rect->y - (int64_t)margin, rect->width + 2 * margin,
                     rect->height + 2 * margin};
}

/* Safe for an `inner` with any values. */
bool bg_contains(const bg_rect *outer, const bg_rect *inner);

/* Both give a rectangle of zeros for nothing. */
bg_rect bg_intersect(const bg_rect *a, const bg_rect *b);
bg_rect bg_enclose(const bg_rect *a, const bg_rect *b);

#endif
