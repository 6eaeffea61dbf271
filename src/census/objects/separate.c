/* Splitting a cluster into objects.
 *
 * A cell belongs with its live neighbours, in the rule's own neighbourhood, and with the cells that
 * it was born from. Following that through a whole period gives islands, whose live cells see only
 * their own island and so behave as they would alone. Islands can still need each other: an empty
 * cell between them may stay empty only because it sees them together, where one alone would give
 * birth. That is a conflict. If two parts share the cell, they must be joined. If more do there is
 * a choice, and a branch-and-bound search looks for the fewest joins that leave no conflict.
 *
 * A dying cell is nobody's neighbour, and keeps its owner. But it prevents a birth in its place, so
 * there too a part that alone would give birth has a conflict, unless the dying cell is its own. */
#include "census/objects/separate.h"

#include "base/memory.h"
#include "census/objects/block_walk.h"

#include <string.h>

enum { AROUND = BG_BLOCK_CELLS, MOST_TRIES = 2000 };

/* The owners of a cell's live neighbours, and of the cell itself if it is dying. An owner is a cell
 * of the first phase that a later cell belongs with. */
typedef struct neighbourhood {
    size_t owners[AROUND];
    uint16_t places[AROUND]; /* each neighbour's bit in the cell's block */
    size_t count;
} neighbourhood;

typedef struct separation {
    const bg_rule *rule;
    unsigned neighbour_mask;
    size_t cells, *parents;
    /* The present phase, and the owner of each of its cells. */
    bg_points phase;
    size_t *owners, *next_owners;
    size_t owner_capacity, next_capacity;
    neighbourhood *shared; /* of the cells that are not born between different parts */
    size_t shared_count, shared_capacity;
    size_t *best, fewest_joins, tries;
} separation;

/* Lists the parts around the cell, and returns how many there are if one of them alone would give
 * birth there; or else 0. */
static size_t find_conflict(const separation *work, size_t *parents, const neighbourhood *cell,
                            size_t parts[AROUND])
{
    unsigned blocks[AROUND] = {0};
    size_t count = 0;
    for (size_t i = 0; i < cell->count; i++) {
        size_t at = 0;
        parts[count] = bg_root_of(parents, cell->owners[i]);
        while (parts[at] != parts[count])
            at++;
        count += at == count;
        blocks[at] |= cell->places[i];
    }
    for (size_t i = 0; i < count; i++)
        if (!(blocks[i] >> BG_CENTRE & 1) && bg_rule_next(work->rule, blocks[i]))
            return count;
    return 0;
}

static neighbourhood find_neighbours(const separation *work, const bg_block_walk *walk)
{
    const unsigned places = (walk->live & work->neighbour_mask) | (walk->dying & 1U << BG_CENTRE);
    neighbourhood found = {0};
    for (unsigned rest = places; rest; rest &= rest - 1) {
        const unsigned place = bg_lowest_bit(rest);
        found.places[found.count] = (uint16_t)(1U << place);
        found.owners[found.count++] = work->owners[bg_cell_in_block(walk, place)];
    }
    return found;
}

static bg_status keep_if_shared(separation *work, const neighbourhood *cell, bg_error *error)
{
    bool is_shared = false;
    for (size_t i = 1; i < cell->count; i++)
        is_shared |= bg_root_of(work->parents, cell->owners[i]) !=
                     bg_root_of(work->parents, cell->owners[0]);
    if (!is_shared)
        return BG_OK;
    if (!BG_RESERVE(work->shared, work->shared_capacity, work->shared_count + 1))
        return BG_FAIL_MEMORY(error);
    work->shared[work->shared_count++] = *cell;
    return BG_OK;
}

/* Gives each cell of the next phase an owner, and joins that with the owners of its neighbours. */
static bg_status follow_generation(separation *work, bg_figure next, bg_error *error)
{
    if (!BG_RESERVE(work->next_owners, work->next_capacity, next.count))
        return BG_FAIL_MEMORY(error);
    size_t born = 0;
    for (bg_block_walk walk = {.figure = bg_figure_of(&work->phase)}; bg_next_block(&walk);) {
        const neighbourhood cell = find_neighbours(work, &walk);
        const bool is_dying = walk.dying >> BG_CENTRE & 1, is_alive = walk.live >> BG_CENTRE & 1;
        size_t owner =
            is_alive || is_dying ? work->owners[bg_cell_in_block(&walk, BG_CENTRE)] : SIZE_MAX;
        if (born < next.count && !bg_point_precedes(walk.centre, next.at[born]))
            owner = work->next_owners[born++] = owner == SIZE_MAX ? cell.owners[0] : owner;
        const bool needs_neighbours = owner != SIZE_MAX && !is_dying;
        if (!needs_neighbours)
            BG_TRY(keep_if_shared(work, &cell, error));
        for (size_t n = 0; needs_neighbours && n < cell.count; n++)
            bg_join(work->parents, owner, cell.owners[n]);
    }
    if (!BG_RESERVE(work->owners, work->owner_capacity, next.count))
        return BG_FAIL_MEMORY(error);
    memcpy(work->owners, work->next_owners, next.count * sizeof *work->owners);
    work->phase.count = 0;
    return bg_points_add(&work->phase, next, (bg_point){0}, error);
}

/* Makes the joins that leave no choice, and returns how many. Then *choices is the number of parts
 * around a cell that still has a conflict, and `parts` lists them; or it is 0. */
static size_t make_forced_joins(const separation *work, size_t *parents, size_t parts[AROUND],
                                size_t *choices)
{
    size_t joins = 0;
    for (size_t before = SIZE_MAX; joins != before;) {
        before = joins;
        *choices = 0;
        for (size_t i = 0; i < work->shared_count; i++) {
            size_t found[AROUND];
            const size_t count = find_conflict(work, parents, &work->shared[i], found);
            if (count == 2) {
                bg_join(parents, found[0], found[1]);
                joins++;
            } else if (count > 2 && *choices == 0) {
                memcpy(parts, found, sizeof found);
                *choices = count;
            }
        }
    }
    return joins;
}

/* Tries each pair of the parts around a conflict. When the tries run out it joins the first pair
 * each time, which gives valid objects, but perhaps fewer than there could be. */
static bg_status search(separation *work, size_t *parents, size_t joins, bg_error *error)
{
    size_t parts[AROUND], choices;
    joins += make_forced_joins(work, parents, parts, &choices);
    while (choices > 0 && work->tries == 0 && joins < work->fewest_joins) {
        bg_join(parents, parts[0], parts[1]);
        joins += 1 + make_forced_joins(work, parents, parts, &choices);
    }
    if (joins + (choices > 0) >= work->fewest_joins)
        return BG_OK;
    if (choices == 0) {
        work->fewest_joins = joins;
        memcpy(work->best, parents, work->cells * sizeof *parents);
        return BG_OK;
    }
    work->tries--;
    size_t *trial = malloc(work->cells * sizeof *trial);
    bg_status status = trial ? BG_OK : BG_FAIL_MEMORY(error);
    for (size_t pair = 0; status == BG_OK && pair < choices * choices; pair++) {
        if (pair / choices >= pair % choices)
            continue;
        memcpy(trial, parents, work->cells * sizeof *parents);
        bg_join(trial, parts[pair / choices], parts[pair % choices]);
        status = search(work, trial, joins + 1, error);
    }
    free(trial);
    return status;
}

static bg_status separate(separation *work, bg_scratch_plane *plane, bg_figure figure,
                          uint64_t period, bg_error *error)
{
    work->best = malloc(figure.count * sizeof *work->best);
    if (!work->best || !BG_RESERVE(work->owners, work->owner_capacity, figure.count))
        return BG_FAIL_MEMORY(error);
    memcpy(work->owners, work->parents, figure.count * sizeof *work->owners);
    BG_TRY(bg_points_add(&work->phase, figure, (bg_point){0}, error));
    BG_TRY(bg_scratch_load(plane, figure, error));
    for (uint64_t age = 0; age < period; age++) {
        BG_TRY(bg_scratch_read_after(plane, 1, error));
        BG_TRY(follow_generation(work, bg_figure_of(&plane->cells), error));
    }
    for (size_t i = 0; i < figure.count; i++)
        bg_join(work->parents, i, work->owners[i]);
    work->tries = bg_min(MOST_TRIES, MOST_TRIES * UINT64_C(100) / figure.count);
    BG_TRY(search(work, work->parents, 0, error));
    memcpy(work->parents, work->best, figure.count * sizeof *work->best);
    return BG_OK;
}

bg_status bg_separate(bg_scratch_plane *plane, bg_figure figure, const bg_motion *motion,
                      bg_clusters *parts, bg_error *error)
{
    BG_TRY(bg_clusters_begin(parts, figure.count, error));
    separation work = {&plane->rule, bg_neighbour_mask(plane->lattice.neighbourhood), figure.count,
                       parts->parents, .fewest_joins = SIZE_MAX};
    const bg_status status = separate(&work, plane, figure, motion->period, error);
    bg_points_free(&work.phase);
    free(work.owners);
    free(work.next_owners);
    free(work.shared);
    free(work.best);
    return status == BG_OK ? bg_clusters_collect(parts, figure, error) : status;
}
