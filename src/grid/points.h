/* Live cells as a list, for patterns that are sparse or small. */
#ifndef BG_GRID_POINTS_H
#define BG_GRID_POINTS_H

#include "grid/span.h"

/* Starts as all zeros; free `at` at the end. Lists are sorted by y and then x, unless said
 * otherwise.
 */
typedef struct bg_points {
    bg_point *at;
    size_t count, capacity;
} bg_points;

/* Part of a list, borrowed. */
typedef struct bg_figure {
    const bg_point *at;
    size_t count;
} bg_figure;

static inline bg_figure bg_figure_of(const bg_points *points)
{
    return (bg_figure){points->at, points->count};
}

static inline bool bg_point_precedes(bg_point a, bg_point b)
{
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

/* Adds the figure, moved by `shift`, to the end. */
bg_status bg_points_add(bg_points *points, bg_figure figure, bg_point shift, bg_error *error);

/* Also drops repeats. */
void bg_points_sort(bg_points *points);

bg_sink bg_points_sink(bg_points *points);
bg_status bg_figure_send(bg_figure figure, bg_sink sink, bg_error *error);

/* The figure may be in any order. */
bg_rect bg_figure_box(bg_figure figure);

/* Whether `b` is `a` moved, and by how much. */
bool bg_figures_match(bg_figure a, bg_figure b, bg_point *shift);
bool bg_figures_equal(bg_figure a, bg_figure b);

/* The place of a point in the figure, or SIZE_MAX. */
size_t bg_figure_find(bg_figure figure, bg_point point);

#endif
