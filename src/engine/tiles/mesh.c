/* Making, finding and freeing tiles.
 *
 * Tiles live in one array, and refer to their six neighbours by their places in it. A hash table
 * finds a tile by its position, which is needed only when tiles are made or cells are added. */
#include "engine/tiles/mesh.h"

#include "base/memory.h"
#include "base/runtime.h"
#include "base/text.h"

#include <string.h>

enum { FIRST_CAPACITY = 64, FIRST_SWEEP = 256, MARKS_OVERREAD = 64 };

static size_t home_slot(const bg_mesh *mesh, bg_point origin)
{
    const uint64_t mixed = (uint64_t)origin.x * UINT64_C(0x9E3779B97F4A7C15) ^
                           (uint64_t)origin.y * UINT64_C(0xD6E8FEB86659FD93);
    return (mixed ^ mixed >> 32) * UINT64_C(0xBF58476D1CE4E5B9) >> (64 - mesh->table_bits);
}

/* The slot that holds the tile, or the free one where it belongs. */
static uint32_t *find_slot(const bg_mesh *mesh, bg_point origin)
{
    for (size_t slot = home_slot(mesh, origin);;
         slot = (slot + 1) & bg_low_bits(mesh->table_bits)) {
        const bg_tile *tile = &mesh->tiles[mesh->table[slot]];
        if (mesh->table[slot] == 0 || (tile->x == origin.x && tile->y == origin.y))
            return &mesh->table[slot];
    }
}

uint32_t bg_mesh_find(const bg_mesh *mesh, bg_point origin)
{
    return *find_slot(mesh, origin);
}

static void fill_table(bg_mesh *mesh)
{
    memset(mesh->table, 0, sizeof *mesh->table << mesh->table_bits);
    for (uint32_t i = 1; i < mesh->count; i++)
        *find_slot(mesh, (bg_point){mesh->tiles[i].x, mesh->tiles[i].y}) = i;
}

static bool resize_tiles(bg_mesh *mesh, size_t capacity)
{
    bg_tile *tiles = bg_allocate_aligned(capacity, sizeof *tiles);
    if (!tiles)
        return false;
    if (mesh->tiles)
        memcpy(tiles, mesh->tiles, mesh->count * sizeof *tiles);
    free(mesh->tiles);
    mesh->tiles = tiles;
    return true;
}

static bg_window *ages_of(const bg_mesh *mesh, size_t index)
{
    return mesh->ages + bg_ages_place(index, 0, mesh->extra_planes);
}

static size_t ages_bytes(const bg_mesh *mesh, size_t tiles)
{
    return bg_ages_place(tiles, 0, mesh->extra_planes) * sizeof(bg_window);
}

static bool resize_ages(bg_mesh *mesh, size_t capacity)
{
    bg_window *ages = bg_allocate_aligned(capacity, ages_bytes(mesh, 1));
    if (!ages)
        return false;
    if (mesh->ages)
        memcpy(ages, mesh->ages, ages_bytes(mesh, mesh->count));
    free(mesh->ages);
    mesh->ages = ages;
    return true;
}

static void put_tile(bg_mesh *mesh, size_t index, bg_point origin, bool at_edge)
{
    mesh->tiles[index] = (bg_tile){.at_edge = at_edge, .x = origin.x, .y = origin.y};
    if (mesh->extra_planes)
        memset(ages_of(mesh, index), 0, ages_bytes(mesh, 1));
}

static void *carve(char **memory, size_t bytes, const void *old, size_t old_bytes)
{
    void *part = *memory;
    *memory += bytes;
    return old ? memcpy(part, old, old_bytes) : part;
}

static bool resize_lists(bg_mesh *mesh, size_t capacity)
{
    const unsigned table_bits = bg_highest_bit(2 * capacity - 1) + 1;
    const size_t table_bytes = sizeof(uint32_t) << table_bits, count = mesh->count;
    char *memory = calloc(
        table_bytes + capacity * (sizeof(void *) + 2 * sizeof(uint32_t) + 2) + MARKS_OVERREAD, 1);
    if (!memory)
        return false;
    void *old = mesh->list_memory;
    mesh->list_memory = memory;
    mesh->table = carve(&memory, table_bytes, NULL, 0);
    mesh->sorted = carve(&memory, capacity * sizeof(void *), NULL, 0);
    mesh->awake =
        carve(&memory, capacity * sizeof(uint32_t), mesh->awake, count * sizeof(uint32_t));
    mesh->stepped =
        carve(&memory, capacity * sizeof(uint32_t), mesh->stepped, count * sizeof(uint32_t));
    mesh->is_awake = carve(&memory, capacity, mesh->is_awake, count);
    mesh->changes = carve(&memory, capacity, mesh->changes, count);
    mesh->table_bits = table_bits;
    free(old);
    fill_table(mesh);
    return true;
}

/* The limit is halved until it is near the present capacity. So growth is by doubling, and ends on
 * the limit exactly: the last copy is of half the tiles, and it and the old ones still fit. */
static size_t next_capacity(bg_mesh *mesh)
{
    const size_t doubled = bg_max(2 * mesh->capacity, FIRST_CAPACITY);
    if (mesh->memory_limit == 0 &&
        doubled * bg_mesh_tile_bytes(mesh->extra_planes) <= BG_SMALL_BYTES)
        return doubled;
    if (mesh->memory_limit == 0)
        mesh->memory_limit = bg_memory_limit(mesh->runtime);
    size_t capacity =
        bg_min(mesh->memory_limit / bg_mesh_tile_bytes(mesh->extra_planes), INT32_MAX);
    while (capacity / 2 > bg_max(mesh->capacity, FIRST_CAPACITY))
        capacity /= 2;
    return capacity;
}

static bg_status grow(bg_mesh *mesh, bg_error *error)
{
    const size_t capacity = next_capacity(mesh);
    if (capacity <= mesh->capacity)
        return BG_FAIL_MEMORY_LIMIT(error, "the pattern needs more memory than the %s allowed",
                                    bg_describe_bytes(mesh->memory_limit).text);
    if (!resize_tiles(mesh, capacity) || (mesh->extra_planes && !resize_ages(mesh, capacity)) ||
        !resize_lists(mesh, capacity))
        return BG_FAIL_MEMORY(error);
    mesh->capacity = capacity;
    return BG_OK;
}

bg_status bg_mesh_init(bg_mesh *mesh, const bg_topology *topology, const bg_rule *rule,
                       const bg_kernel *kernel, const bg_runtime *runtime, bg_error *error)
{
    *mesh = (bg_mesh){.kernel = kernel,
                      .runtime = runtime,
                      .memory_limit = runtime->max_memory,
                      .topology = *topology,
                      .board = bg_topology_area(topology),
                      .most_generations = bg_folds_far(topology, rule) ? 2 : 1,
                      .extra_planes = bg_extra_planes_of(rule),
                      .sweep_at = FIRST_SWEEP,
                      .parallel = BG_ONE_THREAD};
    bg_stepper_pair_init(&mesh->steppers, rule, kernel, runtime);
    BG_TRY(grow(mesh, error));
    put_tile(mesh, 0, (bg_point){0}, false);
    mesh->is_awake[0] = 1; /* so that it is never listed */
    mesh->count = 1;
    return BG_OK;
}

void bg_mesh_free(bg_mesh *mesh)
{
    bg_stepper_pair_free(&mesh->steppers);
    free(mesh->tiles);
    free(mesh->ages);
    free(mesh->list_memory);
}

void bg_mesh_clear(bg_mesh *mesh)
{
    /* The table may have grown far larger than this use of it. Clearing a slot hides those after
     * it, so all are found first. */
    for (size_t i = 1; i < mesh->count; i++)
        mesh->stepped[i] =
            (uint32_t)(find_slot(mesh, (bg_point){mesh->tiles[i].x, mesh->tiles[i].y}) -
                       mesh->table);
    for (size_t i = 1; i < mesh->count; i++)
        mesh->table[mesh->stepped[i]] = 0;
    mesh->count = 1;
    mesh->awake_count = 0;
    mesh->sweep_at = FIRST_SWEEP;
}

bg_point bg_linked_origin(const bg_tile *tile, bg_link link)
{
    static const int8_t half_tiles[BG_LINKS][2] = {{0, 0},  {-2, 0}, {-1, -2}, {1, -2},
                                                   {-1, 2}, {1, 2},  {2, 0}};
    return (bg_point){tile->x + half_tiles[link][0] * (BG_TILE_SIDE / 2),
                      tile->y + half_tiles[link][1] * (BG_TILE_SIDE / 2)};
}

static void link_tile(bg_mesh *mesh, uint32_t index)
{
    bg_tile *tile = &mesh->tiles[index];
    tile->links[BG_SELF] = index;
    for (bg_link link = BG_WEST; link < BG_LINKS; link++) {
        const uint32_t other = bg_mesh_find(mesh, bg_linked_origin(tile, link));
        tile->links[link] = other;
        if (other)
            mesh->tiles[other].links[BG_LINKS - link] = index;
    }
}

bg_status bg_mesh_obtain(bg_mesh *mesh, bg_point origin, uint32_t *index, bg_error *error)
{
    if ((*index = bg_mesh_find(mesh, origin)))
        return BG_OK;
    const bg_rect own = {origin.x, origin.y, BG_TILE_SIDE, BG_TILE_SIDE};
    const bg_rect window = bg_expand(&own, BG_TILE_MARGIN), everywhere = bg_everywhere();
    const bool at_edge = !bg_contains(&mesh->board, &window);
    if (at_edge && !bg_contains(&everywhere, &window))
        return BG_FAIL_TOO_FAR(error);
    if (at_edge && bg_intersect(&mesh->board, &own).width == 0)
        return BG_OK;
    if (mesh->count == mesh->capacity)
        BG_TRY(grow(mesh, error));
    *index = (uint32_t)mesh->count++;
    put_tile(mesh, *index, origin, at_edge);
    mesh->is_awake[*index] = 0;
    *find_slot(mesh, origin) = *index;
    link_tile(mesh, *index);
    return BG_OK;
}

bool bg_tile_is_empty(const bg_mesh *mesh, const bg_tile *tile)
{
    bg_window spare;
    const bg_window *occupied = bg_tile_occupied(mesh, tile, &spare);
    uint32_t cells = 0;
    for (size_t i = 0; i < BG_TILE_WINDOW; i++)
        cells |= occupied->rows[i];
    return cells == 0;
}

static void renumber_links(bg_tile *tile, const uint32_t *numbers)
{
    for (bg_link link = BG_SELF; link < BG_LINKS; link++)
        tile->links[link] = numbers[tile->links[link]];
}

void bg_mesh_sweep(bg_mesh *mesh)
{
    uint32_t *numbers = mesh->stepped, kept = 1;
    numbers[0] = 0;
    for (size_t i = 1; i < mesh->count; i++) {
        const bool needed = mesh->is_awake[i] || !bg_tile_is_empty(mesh, &mesh->tiles[i]);
        numbers[i] = needed ? kept : 0;
        if (needed && kept != i) {
            mesh->tiles[kept] = mesh->tiles[i];
            mesh->is_awake[kept] = mesh->is_awake[i];
            if (mesh->extra_planes)
                memcpy(ages_of(mesh, kept), ages_of(mesh, i), ages_bytes(mesh, 1));
        }
        kept += needed;
    }
    mesh->sweep_at = kept + kept / 2 + FIRST_SWEEP;
    if (kept == mesh->count)
        return;
    mesh->count = kept;
    mesh->resets++;
    for (size_t i = 1; i < kept; i++)
        renumber_links(&mesh->tiles[i], numbers);
    for (size_t i = 0; i < mesh->awake_count; i++)
        mesh->awake[i] = numbers[mesh->awake[i]];
    fill_table(mesh);
}
