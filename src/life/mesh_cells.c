/* Cells into and out of tiles. */
#include "grid/builder.h"
#include "life/mesh.h"

#include <stdlib.h>

bg_status bg_mesh_add(bg_mesh *mesh, const bg_span *span, bg_error *error)
{
    const int64_t end = span->x + 64 * (int64_t)span->count;
    mesh->disturbed = true;
    uint32_t index = 0;
    for (bg_point origin = bg_tile_origin(span->x, span->y); origin.x < end;
         origin.x += BG_TILE_SIDE) {
        const int64_t from = bg_max_signed(origin.x, span->x);
        const int64_t to = bg_min_signed(origin.x + BG_TILE_SIDE, end);
        const uint64_t cells =
            bg_get_bits(span->words, (uint64_t)(from - span->x), (uint64_t)(to - from));
        index = mesh->tiles[index].links[BG_EAST];
        if (cells == 0)
            continue;
        if (index == 0)
            BG_TRY(bg_mesh_obtain(mesh, origin, &index, error));
        *bg_tile_row(mesh, &mesh->tiles[index], span->y) |=
            (uint32_t)(cells << (from - origin.x + BG_TILE_MARGIN));
    }
    return BG_OK;
}

static int compare_places(const void *a, const void *b)
{
    const bg_tile *one = *(bg_tile *const *)a, *other = *(bg_tile *const *)b;
    if (one->y != other->y)
        return one->y < other->y ? -1 : 1;
    return (one->x > other->x) - (one->x < other->x);
}

static size_t sort_tiles(bg_mesh *mesh, const bg_rect *area)
{
    size_t count = 0;
    for (bg_tile *tile = mesh->tiles + 1; tile < mesh->tiles + mesh->count; tile++) {
        const bg_rect own = {tile->x, tile->y, BG_TILE_SIDE, BG_TILE_SIDE};
        if (bg_intersect(&own, area).width > 0 && !bg_tile_is_empty(mesh, tile))
            mesh->sorted[count++] = tile;
    }
    qsort(mesh->sorted, count, sizeof(bg_tile *), compare_places);
    return count;
}

static bg_status send_band(const bg_mesh *mesh, bg_tile *const *tiles, size_t count,
                           bg_builder *builder, bg_error *error)
{
    for (int64_t y = tiles[0]->y; y < tiles[0]->y + BG_TILE_SIDE; y++) {
        for (size_t i = 0; i < count; i++) {
            const uint32_t cells = *bg_tile_row(mesh, tiles[i], y) >> BG_TILE_MARGIN;
            BG_TRY(bg_builder_word(builder, tiles[i]->x, y, cells, error));
        }
    }
    return BG_OK;
}

bg_status bg_mesh_send(bg_mesh *mesh, const bg_rect *area, bg_sink sink, bg_error *error)
{
    bg_builder builder = {.sink = sink, .board = bg_everywhere()};
    const size_t count = sort_tiles(mesh, area);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && mesh->sorted[end]->y == mesh->sorted[first]->y)
            end++;
        BG_TRY(send_band(mesh, mesh->sorted + first, end - first, &builder, error));
    }
    return bg_builder_flush(&builder, error);
}

uint64_t bg_mesh_population(const bg_mesh *mesh)
{
    uint64_t population = 0;
    for (size_t i = 1; i < mesh->count; i++)
        population +=
            mesh->kernel->count_bits(mesh->tiles[i].cells[mesh->now].words, BG_TILE_WINDOW / 2);
    return population;
}
