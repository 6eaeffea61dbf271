#include "mpi/band.h"

#include "base/memory.h"
#include "base/runtime.h"
#include "formats/snapshot/snapshot.h"
#include "mpi/ranks.h"

static uint64_t ranks_with_rows(const bg_rect *whole)
{
    return bg_clamp(whole->height / PIECES, 1, (uint64_t)ranks.size);
}

bg_rect band_area(const bg_rect *whole, int rank)
{
    const uint64_t holders = ranks_with_rows(whole);
    const uint64_t top = bg_min((uint64_t)rank, holders) * whole->height / holders;
    const uint64_t bottom = bg_min((uint64_t)rank + 1, holders) * whole->height / holders;
    return (bg_rect){whole->x, whole->y + (int64_t)top, whole->width, bottom - top};
}

static bool has_rims(const band *rows)
{
    return rows->area.height > 0 && rows->area.height < rows->whole.height;
}

/* `way` is -1 for the rank above, and 1 for the one below. */
static int rank_beyond(const band *rows, int way)
{
    const int holders = (int)ranks_with_rows(&rows->whole), rank = ranks.rank + way;
    const bool is_off = rank < 0 || rank == holders;
    return is_off && rows->setup.topology.surface != BG_TORUS ? MPI_PROC_NULL
                                                              : (rank + holders) % holders;
}

static bg_dense_shape shape_of(const band *rows, bg_rect area)
{
    bg_dense_shape shape = bg_dense_shape_of(&rows->setup);
    shape.area = area;
    if (has_rims(rows)) {
        shape.wraps_y = false;
        shape.open_above = area.y > rows->area.y || rank_beyond(rows, -1) != MPI_PROC_NULL;
        shape.open_below =
            bg_bottom(&area) < bg_bottom(&rows->area) || rank_beyond(rows, 1) != MPI_PROC_NULL;
    }
    return shape;
}

static uint64_t block_words(const band *rows)
{
    return bg_min(bg_snapshot_block_rows(rows->whole.width), rows->whole.height) * rows->words + 1;
}

bg_status plan_band(band *rows, const bg_setup *setup, bg_error *error)
{
    enum { RIM_ROWS_PER_DEPTH = 2 * (1 + 2 + 2) }; /* its own, its spare ones, and its halos */
    rows->setup = *setup;
    rows->whole = bg_topology_area(&rows->setup.topology);
    rows->area = band_area(&rows->whole, ranks.rank);
    rows->plane_words = bg_words_for(rows->whole.width);
    rows->words = rows->plane_words * (1 + bg_extra_planes_of(&rows->setup.rule));
    if (rows->area.height == 0)
        return BG_OK;
    const bg_dense_shape shape = shape_of(rows, rows->area);
    bg_dense_plan *plan = &rows->plan;
    bg_runtime unlimited = rows->runtime;
    unlimited.max_memory = UINT64_MAX;
    BG_TRY(bg_dense_make_plan(&shape, &rows->setup.rule, &unlimited, plan, error));
    const uint64_t extra_words =
        block_words(rows) + has_rims(rows) * RIM_ROWS_PER_DEPTH * plan->depth * rows->words;
    return bg_check_memory(
        &rows->runtime,
        bg_add_saturating(bg_dense_bytes(&shape, plan), extra_words * sizeof(uint64_t)),
        "each rank's share of the board", error);
}

bg_status create_band(band *rows, size_t depth, bg_error *error)
{
    rows->depth = depth;
    if (rows->area.height == 0)
        return BG_OK;
    bg_dense_plan plan = rows->plan;
    const uint64_t rim = has_rims(rows) ? depth : 0;
    const uint64_t heights[PIECES] = {rim, rows->area.height - 2 * rim, rim};
    int64_t y = rows->area.y;
    plan.depth = depth;
    for (size_t i = 0; i < PIECES; y += (int64_t)heights[i++]) {
        rows->places[i] = (bg_rect){rows->area.x, y, rows->area.width, heights[i]};
        const bg_dense_shape shape = shape_of(rows, rows->places[i]);
        plan.bands = i == BODY ? rows->plan.bands : 1;
        if (heights[i] > 0)
            BG_TRY(bg_dense_create(&shape, &rows->setup.rule, &plan, &rows->runtime,
                                   &rows->pieces[i], error));
    }
    rows->halos = bg_allocate_zeroed(4 * rim * rows->words, sizeof(uint64_t));
    rows->block = bg_allocate_zeroed(block_words(rows), sizeof(uint64_t));
    return rows->halos && rows->block ? BG_OK : BG_FAIL_MEMORY(error);
}

void free_band(band *rows)
{
    for (size_t i = 0; i < PIECES; i++)
        if (rows->pieces[i])
            bg_dense_board(rows->pieces[i])->methods->destroy(bg_dense_board(rows->pieces[i]));
    free(rows->halos);
    free(rows->block);
    *rows = (band){0};
}

bg_plane_span row_span(const band *rows, int64_t y, const uint64_t *words)
{
    return (bg_plane_span){
        rows->whole.x,    y, words, rows->plane_words, bg_extra_planes_of(&rows->setup.rule),
        rows->plane_words};
}

bg_dense *piece_at(const band *rows, int64_t y)
{
    for (size_t i = 0; i < PIECES; i++)
        if (y >= rows->places[i].y && y < bg_bottom(&rows->places[i]))
            return rows->pieces[i];
    return NULL;
}

void copy_to_block(const band *rows, int64_t top, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        bg_dense_read_row(piece_at(rows, top + i), top + i, rows->block + (size_t)i * rows->words);
}

static void advance(bg_dense *dense, uint64_t generations)
{
    bg_board *piece = bg_dense_board(dense);
    for (uint64_t done; generations > 0; generations -= done)
        piece->methods->step(piece, generations, &done, NULL);
}

/* One side of a band in one pass. */
typedef struct border {
    bg_dense *rim;
    int rank;                /* beyond it */
    int64_t inside, outside; /* the top rows of what is sent and of what is received */
    uint64_t *sent, *received;
} border;

static border find_border(const band *rows, bool is_lower, size_t depth)
{
    uint64_t *halos = rows->halos + is_lower * 2 * rows->depth * rows->words;
    const int64_t line = is_lower ? bg_bottom(&rows->area) : rows->area.y,
                  above = line - (int64_t)depth;
    return (border){rows->pieces[is_lower ? LOWER_RIM : UPPER_RIM],
                    rank_beyond(rows, is_lower ? 1 : -1),
                    is_lower ? above : line,
                    is_lower ? line : above,
                    halos,
                    halos + rows->depth * rows->words};
}

static void prepare_border(const band *rows, const border *side, size_t depth)
{
    for (size_t i = 0; side->rank != MPI_PROC_NULL && i < depth; i++)
        bg_dense_read_row(side->rim, side->inside + (int64_t)i, side->sent + i * rows->words);
    bg_dense_borrow(side->rim, rows->pieces[BODY], depth);
    bg_dense_borrow(rows->pieces[BODY], side->rim, depth);
}

typedef struct border_work {
    const band *rows;
    const border *sides;
    size_t depth;
} border_work;

static uint64_t step_border(void *context, size_t phase, size_t index)
{
    (void)phase;
    const border_work *work = context;
    const border *side = &work->sides[index];
    for (size_t i = 0; side->rank != MPI_PROC_NULL && i < work->depth; i++)
        bg_dense_write_row(side->rim, side->outside + (int64_t)i,
                           side->received + i * work->rows->words);
    advance(side->rim, work->depth);
    return 0;
}

static void run_pass(const band *rows, size_t depth)
{
    const border sides[] = {find_border(rows, false, depth), find_border(rows, true, depth)};
    const int words = (int)(depth * rows->words), tags[] = {TAG_UPWARDS, TAG_DOWNWARDS};
    MPI_Request requests[4];
    for (size_t i = 0; i < 2; i++) {
        MPI_Irecv(sides[i].received, words, MPI_UINT64_T, sides[i].rank, tags[1 - i],
                  MPI_COMM_WORLD, &requests[i]);
        prepare_border(rows, &sides[i], depth);
        MPI_Isend(sides[i].sent, words, MPI_UINT64_T, sides[i].rank, tags[i], MPI_COMM_WORLD,
                  &requests[2 + i]);
    }
    int done; /* MPI starts on a long message only when it is called. */
    MPI_Testall(4, requests, &done, MPI_STATUSES_IGNORE);
    advance(rows->pieces[BODY], depth);
    wait_for(requests, 4);
    border_work work = {rows, sides, depth};
    bg_parallel_run(bg_dense_parallel(rows->pieces[BODY]),
                    &(bg_loop){step_border, &work, .phases = 1, .count = 2});
}

void step_band(band *rows, uint64_t from, uint64_t generations)
{
    for (size_t i = 0; i < PIECES; i++)
        if (rows->pieces[i])
            bg_dense_board(rows->pieces[i])->generation = from;
    if (has_rims(rows))
        for (uint64_t done = 0; done < generations; done += rows->depth)
            run_pass(rows, bg_min(rows->depth, generations - done));
    else if (rows->pieces[BODY])
        advance(rows->pieces[BODY], generations);
}
