/* Sorting the cells of a figure into groups. */
#ifndef BG_CENSUS_CLUSTERS_H
#define BG_CENSUS_CLUSTERS_H

#include "grid/points.h"

/* Cells further apart than this have no neighbour in common. */
enum { BG_INFLUENCE = 2, BG_WIDEST_GAP = 32 };

/* Starts as all zeros, and is used again and again. */
typedef struct bg_clusters {
    /* A forest over the figure's cells, in which each points to an earlier one of its group. */
    size_t *leaders, *ends;
    size_t leader_capacity, end_capacity;
    /* The groups one after another, in the order of their first cells. */
    bg_points cells;
    size_t count;
} bg_clusters;

static inline size_t bg_leader_of(size_t *leaders, size_t cell)
{
    while (leaders[cell] != cell)
        cell = leaders[cell] = leaders[leaders[cell]];
    return cell;
}

static inline void bg_join(size_t *leaders, size_t one, size_t other)
{
    one = bg_leader_of(leaders, one);
    other = bg_leader_of(leaders, other);
    leaders[bg_max(one, other)] = bg_min(one, other);
}

/* Makes each of `count` cells a group of its own, for the caller to join. */
bg_status bg_clusters_begin(bg_clusters *clusters, size_t count, bg_error *error);

/* Then lists the groups. */
bg_status bg_clusters_collect(bg_clusters *clusters, bg_figure figure, bg_error *error);

/* Both at once, joining cells that are no more than `gap` apart in x and y. */
bg_status bg_clusters_find(bg_clusters *clusters, bg_figure figure, int64_t gap, bg_error *error);

static inline bg_figure bg_cluster_at(const bg_clusters *clusters, size_t i)
{
    const size_t start = i ? clusters->ends[i - 1] : 0;
    return (bg_figure){clusters->cells.at + start, clusters->ends[i] - start};
}

void bg_clusters_free(bg_clusters *clusters);

#endif
