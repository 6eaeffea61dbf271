/* The tiles of a board: where they are, which are awake, and stepping them.
 *
 * A tile sleeps while its window is as it was two generations before, so still lifes and blinkers
 * cost nothing. A place without a tile is empty and asleep. */
#ifndef BG_ENGINE_TILES_MESH_H
#define BG_ENGINE_TILES_MESH_H

#include "base/parallel.h"
#include "grid/points.h"
#include "kernel/stepper.h"
#include "rule/topology.h"

typedef struct bg_mesh {
    const bg_kernel *kernel;
    const bg_runtime *runtime;
    uint64_t memory_limit; /* the runtime's; 0 while that is the default, and the mesh is small */
    bg_stepper_pair steppers;
    unsigned most_generations; /* in a round: 2, or 1 if the edges allow no more */
    bg_topology topology;
    bg_rect board;

    /* Tile 0 stands for every missing one, and is counted here. */
    bg_tile *tiles;
    bg_window *ages; /* their further planes (kernel/tile.h), or NULL with two states */
    unsigned extra_planes;
    size_t count, capacity;
    size_t sweep_at; /* the count at which the empty ones are next freed */
    unsigned now;    /* which of a tile's two states is the present */

    uint32_t *awake, *stepped;
    size_t awake_count;
    uint8_t *is_awake, *changes;
    /* Set when cells have changed otherwise than by a whole round: then every tile must wake. */
    bool disturbed;

    uint32_t *table; /* finds tiles by position; open addressing */
    unsigned table_bits;
    bg_tile **sorted;
    void *list_memory;

    uint64_t visits; /* of a tile by a round, so far */
    uint64_t resets; /* how often all tiles have been woken, or the empty ones freed */
    bg_parallel parallel;
    size_t most_useful_threads; /* in any round so far */
} bg_mesh;

/* A tile and its share of the lists and the table. */
static inline size_t bg_mesh_tile_bytes(unsigned extra_planes)
{
    return sizeof(bg_tile) + 48 + bg_ages_place(1, 0, extra_planes) * sizeof(bg_window);
}

/* Borrows `runtime`. With B0, the mesh holds the cells that differ from the background. Free it
 * even if this fails. */
bg_status bg_mesh_init(bg_mesh *mesh, const bg_topology *topology, const bg_rule *rule,
                       const bg_kernel *kernel, const bg_runtime *runtime, bg_error *error);
void bg_mesh_free(bg_mesh *mesh);

/* Frees every tile, but keeps the memory. */
void bg_mesh_clear(bg_mesh *mesh);

/* The top-left cell of the tile that owns (x, y). */
static inline bg_point bg_tile_origin(int64_t x, int64_t y)
{
    const int64_t row = bg_divide_down(y, BG_TILE_SIDE), indent = (row & 1) * (BG_TILE_SIDE / 2);
    return (bg_point){bg_divide_down(x - indent, BG_TILE_SIDE) * BG_TILE_SIDE + indent,
                      row * BG_TILE_SIDE};
}

/* One plane of one of the tile's two states. */
static inline bg_window *bg_tile_plane(const bg_mesh *mesh, const bg_tile *tile, unsigned state,
                                       unsigned plane)
{
    if (plane == 0)
        return (bg_window *)&tile->cells[state];
    const size_t index = (size_t)(tile - mesh->tiles);
    return &mesh->ages[bg_ages_place(index, state, mesh->extra_planes) + plane - 1];
}

/* One plane of the tile's present cells in row `y` of the board, with its own leftmost in bit
 * BG_TILE_MARGIN. */
static inline uint32_t *bg_tile_plane_row(const bg_mesh *mesh, const bg_tile *tile, unsigned plane,
                                          int64_t y)
{
    const size_t row = (size_t)(y - tile->y) + BG_TILE_MARGIN;
    return &bg_tile_plane(mesh, tile, mesh->now, plane)
                ->rows[bg_window_slot(mesh->kernel->words, row)];
}

static inline uint32_t *bg_tile_row(const bg_mesh *mesh, const bg_tile *tile, int64_t y)
{
    return bg_tile_plane_row(mesh, tile, 0, y);
}

/* In one of the tile's two states, the cells that are not 0. They may be put together in `spare`.
 */
static inline const bg_window *bg_state_occupied(const bg_mesh *mesh, const bg_tile *tile,
                                                 unsigned state, bg_window *spare)
{
    if (mesh->extra_planes == 0)
        return &tile->cells[state];
    *spare = tile->cells[state];
    for (unsigned plane = 1; plane <= mesh->extra_planes; plane++)
        for (size_t i = 0; i < BG_COUNT_OF(spare->words); i++)
            spare->words[i] |= bg_tile_plane(mesh, tile, state, plane)->words[i];
    return spare;
}

static inline const bg_window *bg_tile_occupied(const bg_mesh *mesh, const bg_tile *tile,
                                                bg_window *spare)
{
    return bg_state_occupied(mesh, tile, mesh->now, spare);
}

bool bg_tile_is_empty(const bg_mesh *mesh, const bg_tile *tile);

/* The tile at an origin, or 0. */
uint32_t bg_mesh_find(const bg_mesh *mesh, bg_point origin);

/* The same, but makes the tile if it is missing and would be on the board. Tiles may move. */
bg_status bg_mesh_obtain(bg_mesh *mesh, bg_point origin, uint32_t *index, bg_error *error);

bg_point bg_linked_origin(const bg_tile *tile, bg_link link);

/* Accepts 0. */
static inline void bg_mesh_wake(bg_mesh *mesh, uint32_t index)
{
    mesh->awake[mesh->awake_count] = index;
    mesh->awake_count += !mesh->is_awake[index];
    mesh->is_awake[index] = 1;
}

/* Frees the tiles that are empty and asleep, and renumbers the rest. */
void bg_mesh_sweep(bg_mesh *mesh);

/* As a board's `add`, `erase` and `send`. */
bg_status bg_mesh_add(bg_mesh *mesh, const bg_plane_span *span, bg_error *error);
void bg_mesh_erase(bg_mesh *mesh, const bg_plane_span *span);
bg_status bg_mesh_send(bg_mesh *mesh, const bg_rect *area, bg_sink sink, bg_error *error);

/* Both add cells to a list, in order: all of them, or those of a tile and its neighbours. */
bg_status bg_mesh_list(bg_mesh *mesh, bg_points *cells, bg_error *error);
bg_status bg_mesh_list_around(const bg_mesh *mesh, const bg_tile *tile, bg_points *cells,
                              bg_error *error);

/* Flips cells between their states and 0. Their tiles must exist, and none is woken: flip them
 * back, or kill a figure that is far from all other cells and then wake the tiles around it. */
void bg_mesh_toggle(bg_mesh *mesh, bg_figure figure);
void bg_mesh_wake_around(bg_mesh *mesh, bg_figure figure);

/* The largest heading.x * x + heading.y * y of any cell, or INT64_MIN. Each is -1, 0 or 1. */
int64_t bg_mesh_reach(const bg_mesh *mesh, bg_point heading);

static inline uint64_t bg_state_population(const bg_mesh *mesh, const bg_tile *tile, unsigned state)
{
    bg_window spare;
    return mesh->kernel->count_bits(bg_state_occupied(mesh, tile, state, &spare)->words,
                                    BG_TILE_WINDOW / 2);
}

static inline uint64_t bg_tile_population(const bg_mesh *mesh, const bg_tile *tile)
{
    return bg_state_population(mesh, tile, mesh->now);
}

uint64_t bg_mesh_population(const bg_mesh *mesh);

/* Counts the cells only if there are enough tiles to hold so many. */
static inline bool bg_mesh_exceeds(const bg_mesh *mesh, uint64_t cells)
{
    return mesh->count > cells / BG_TILE_SIDE / BG_TILE_SIDE && bg_mesh_population(mesh) > cells;
}

/* The bounding box of all the live cells, and that of some cells laid out as a tile's. */
bg_rect bg_mesh_bounds(const bg_mesh *mesh);
bg_rect bg_window_bounds(const bg_mesh *mesh, const bg_tile *tile, const bg_window *cells);

/* Advances by one generation, or up to `most_generations`. `is_odd` is the parity of the present
 * one, on which a B0 rule depends. A failure changes no cell. */
bg_status bg_mesh_round(bg_mesh *mesh, bool is_odd, unsigned generations, bg_error *error);

/* What a round begins with: wakes the tiles of a disturbed mesh, and sweeps if that is due. */
bg_status bg_mesh_prepare(bg_mesh *mesh, bg_error *error);

/* Writes the next generation of the tiles that are awake into their other state. They stay awake,
 * and the present stays as it is. */
void bg_mesh_look_ahead(bg_mesh *mesh, bool is_odd);

/* Whether the board now repeats every two generations. */
static inline bool bg_mesh_sleeps(const bg_mesh *mesh)
{
    return mesh->awake_count == 0 && !mesh->disturbed;
}

#endif
