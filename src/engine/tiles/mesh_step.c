/* A round of the tile engine: every tile that is awake advances by two generations, and then the
 * tiles that can see one of the changes are woken for the next round.
 *
 * A tile whose window is as it was two generations ago would only compute what it already holds, so
 * it is safe to leave it asleep. That holds for rounds of two generations alone: after a single
 * one, or after cells have been added, every tile that sees a live cell is woken. */
#include "base/threads.h"
#include "engine/tiles/mesh_edges.h"

#include <string.h>

static bg_status wake_links(bg_mesh *mesh, uint32_t index, unsigned links, bg_error *error)
{
    for (; links; links &= links - 1) {
        const bg_link link = (bg_link)bg_lowest_bit(links);
        uint32_t other = mesh->tiles[index].links[link];
        if (other == 0)
            BG_TRY(
                bg_mesh_obtain(mesh, bg_linked_origin(&mesh->tiles[index], link), &other, error));
        bg_mesh_wake(mesh, other);
    }
    return BG_OK;
}

static unsigned links_seeing(const bg_mesh *mesh, const bg_window *cells)
{
    const size_t words = mesh->kernel->words;
    uint32_t all = 0, top = 0, bottom = 0;
    for (size_t i = 0; i < BG_TILE_WINDOW; i++)
        all |= cells->rows[i];
    for (size_t i = 0; i < BG_TILE_MARGIN; i++) {
        top |= cells->rows[bg_window_slot(words, BG_TILE_MARGIN + i)];
        bottom |= cells->rows[bg_window_slot(words, BG_TILE_SIDE + i)];
    }
    return bg_links_seeing(all, top, bottom);
}

/* Wakes every tile that sees a live cell. The others are empty, and stay so. */
static bg_status wake_all(bg_mesh *mesh, bg_error *error)
{
    mesh->resets++;
    mesh->awake_count = 0;
    memset(mesh->is_awake + 1, 0, mesh->count - 1);
    for (uint32_t i = 1, count = (uint32_t)mesh->count; i < count; i++) {
        bg_window spare;
        const bg_window cells = *bg_tile_occupied(mesh, &mesh->tiles[i], &spare);
        const unsigned links = links_seeing(mesh, &cells);
        for (unsigned plane = 0; links == 0 && plane <= mesh->extra_planes; plane++)
            *bg_tile_plane(mesh, &mesh->tiles[i], 1 - mesh->now, plane) = cells;
        BG_TRY(wake_links(mesh, i, links, error));
        if (mesh->tiles[i].at_edge)
            BG_TRY(bg_wake_across_edges(mesh, i, &cells, error));
    }
    mesh->disturbed = false;
    return BG_OK;
}

/* A tile at an edge is stepped twice, which is cheaper than a test in the kernel's loop. */
static void step_part(const bg_mesh *mesh, const bg_tile_round *round, size_t first, size_t count)
{
    const uint32_t *list = mesh->stepped + first;
    uint8_t *changes = mesh->changes + first;
    mesh->kernel->step_tiles(round, list, count, changes);
    for (size_t i = 0; !bg_is_unbounded(&mesh->topology) && i < count; i++)
        if (mesh->tiles[list[i]].at_edge)
            changes[i] = (uint8_t)bg_step_edge_tile(mesh, round, &mesh->tiles[list[i]]);
}

enum { TILES_IN_A_TASK = 128 };

typedef struct round_work {
    const bg_mesh *mesh;
    const bg_tile_round *round;
    size_t count;
} round_work;

static uint64_t step_task(void *context, size_t phase, size_t index)
{
    (void)phase;
    const round_work *work = context;
    const size_t first = index * TILES_IN_A_TASK;
    step_part(work->mesh, work->round, first, bg_min(TILES_IN_A_TASK, work->count - first));
    return 0;
}

static void step_all(bg_mesh *mesh, const bg_tile_round *round, size_t count)
{
    enum { WORTH_A_THREAD = 512, LONG_ROUND = 1 << 18 };
    const size_t useful = count / WORTH_A_THREAD;
    if (useful < 2) {
        step_part(mesh, round, 0, count);
        return;
    }
    if (useful > mesh->most_useful_threads) {
        mesh->most_useful_threads = useful;
        bg_parallel_grow(&mesh->parallel, bg_plan_threads(mesh->runtime->threads, useful));
    }
    round_work work = {mesh, round, count};
    bg_parallel_run(&mesh->parallel, &(bg_loop){step_task, &work, .phases = 1,
                                                .count = bg_divide_up(count, TILES_IN_A_TASK),
                                                .is_long = count > LONG_ROUND});
}

static bg_status wake_around(bg_mesh *mesh, uint32_t index, unsigned links, bg_error *error)
{
    BG_TRY(wake_links(mesh, index, links, error));
    const bg_tile *tile = &mesh->tiles[index];
    if (!tile->at_edge)
        return BG_OK;
    bg_window changed = {0};
    for (unsigned plane = 0; plane <= mesh->extra_planes; plane++) {
        const bg_window *one = bg_tile_plane(mesh, tile, 0, plane),
                        *other = bg_tile_plane(mesh, tile, 1, plane);
        for (size_t r = 0; r < BG_TILE_WINDOW; r++)
            changed.rows[r] |= one->rows[r] ^ other->rows[r];
    }
    return bg_wake_across_edges(mesh, index, &changed, error);
}

/* Whether the kernel marks the tiles to be woken. Otherwise they are listed one by one, since there
 * are too few to repay a scan of all the marks. */
static bool uses_marks(const bg_mesh *mesh)
{
    enum { MOST_MARKS_FOR_A_TILE = 512 };
    return mesh->count / MOST_MARKS_FOR_A_TILE <= mesh->awake_count;
}

/* With marks, the only changes left are those at an edge of the board or beside a missing tile. */
static bg_status wake_changed(bg_mesh *mesh, size_t count, bool has_marks, bg_error *error)
{
    bg_status status = BG_OK;
    for (size_t first = 0; first < count; first += sizeof(uint64_t)) {
        uint64_t any;
        memcpy(&any, mesh->changes + first, sizeof any);
        for (size_t i = first; any && i < bg_min(first + sizeof any, count); i++)
            if (mesh->changes[i] && status == BG_OK)
                status = wake_around(mesh, mesh->stepped[i], mesh->changes[i], error);
    }
    if (has_marks)
        mesh->awake_count = mesh->kernel->list_marked(mesh->is_awake, mesh->count, mesh->awake);
    return status;
}

/* Moves the list of those that are awake to `stepped`, and returns its length. */
static size_t take_awake(bg_mesh *mesh)
{
    uint32_t *list = mesh->awake;
    uint8_t *restrict is_awake = mesh->is_awake;
    const size_t count = mesh->awake_count;
    if (uses_marks(mesh))
        memset(is_awake + 1, 0, mesh->count - 1);
    else
        for (size_t i = 0; i < count; i++)
            is_awake[list[i]] = 0;
    mesh->awake = mesh->stepped;
    mesh->stepped = list;
    mesh->awake_count = 0;
    return count;
}

bg_status bg_mesh_prepare(bg_mesh *mesh, bg_error *error)
{
    if (mesh->disturbed && wake_all(mesh, NULL) != BG_OK) {
        bg_mesh_sweep(mesh);
        BG_TRY(wake_all(mesh, error));
    }
    if (mesh->count >= mesh->sweep_at)
        bg_mesh_sweep(mesh);
    return BG_OK;
}

/* The first `count` tiles of `stepped`. */
static void step_listed(bg_mesh *mesh, bool is_odd, unsigned generations, size_t count,
                        bool has_marks)
{
    bg_tile_round round = {mesh->tiles,        mesh->now,
                           generations,        .ages = mesh->ages,
                           mesh->extra_planes, has_marks ? mesh->is_awake : NULL};
    const size_t vectors = count * (BG_TILE_WINDOW / 2) >> bg_lowest_bit(mesh->kernel->words);
    bg_prepare_pair(&mesh->steppers, is_odd, vectors, round.steppers);
    step_all(mesh, &round, count);
    mesh->visits += count;
}

void bg_mesh_look_ahead(bg_mesh *mesh, bool is_odd)
{
    memcpy(mesh->stepped, mesh->awake, mesh->awake_count * sizeof *mesh->awake);
    step_listed(mesh, is_odd, 1, mesh->awake_count, false);
}

bg_status bg_mesh_round(bg_mesh *mesh, bool is_odd, unsigned generations, bg_error *error)
{
    /* Sleep holds only over two generations. */
    mesh->disturbed |= generations == 1;
    BG_TRY(bg_mesh_prepare(mesh, error));
    const bool has_marks = generations == 2 && uses_marks(mesh);
    const size_t count = take_awake(mesh);
    step_listed(mesh, is_odd, generations, count, has_marks);
    mesh->now = 1 - mesh->now;
    /* The cells are right even if this fails; the next round tries again, and says why. */
    mesh->disturbed = generations == 1 || wake_changed(mesh, count, has_marks, NULL) != BG_OK;
    return BG_OK;
}
