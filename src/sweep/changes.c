#include "sweep/changes.h"

#include "base/memory.h"
#include "base/runtime.h"
#include "grid/canvas.h"
#include "grid/digest.h"
#include "world/copy.h"

#include <string.h>

/* The two latest generations, the rows that are being read, and the first generation. */
enum { KEPT_BOARDS = 4 };

static unsigned planes_of(const bg_changes *changes)
{
    return changes->lists[0].planes;
}

/* Of one generation, in which each plane follows the last row of the one before. */
static uint64_t words_of_bits(const bg_changes *changes)
{
    return changes->area.width / 64 * changes->area.height * planes_of(changes);
}

static bg_status read_rows(const bg_changes *changes, bg_world *world, uint64_t first,
                           uint64_t count, uint64_t *words, bg_error *error)
{
    bg_board *board = world->board;
    bg_canvas canvas = {changes->area, words, changes->area.width / 64, planes_of(changes) - 1};
    canvas.area.y += (int64_t)first;
    canvas.area.height = count;
    memset(words, 0, count * canvas.stride * planes_of(changes) * sizeof *words);
    return board->methods->send(board, &canvas.area, bg_canvas_sink(&canvas), error);
}

static uint64_t count_changed(const bg_changes *changes, size_t at, size_t plane_words)
{
    uint64_t differing = 0;
    for (unsigned plane = 0; plane < planes_of(changes); plane++, at += plane_words)
        differing |= changes->bits[0][at] ^ changes->bits[1][at];
    return bg_count_bits(differing);
}

/* Replaces the words of one plane of a row that differ from two generations ago. */
static void update_row(bg_changes *changes, uint64_t row, unsigned plane, const uint64_t *fresh)
{
    const size_t stride = changes->area.width / 64, plane_words = stride * changes->area.height;
    uint64_t *kept = changes->bits[changes->age % 2] + plane * plane_words + row * stride;
    if (memcmp(kept, fresh, stride * sizeof *kept) == 0)
        return;
    changes->differs[row] = true;
    for (size_t i = 0; i < stride; i++) {
        if (kept[i] == fresh[i])
            continue;
        const bg_point place = {changes->area.x + 64 * (int64_t)i, changes->area.y + (int64_t)row};
        changes->digests[changes->age % 2] += bg_digest_column(&fresh[i], 1, plane, place) -
                                              bg_digest_column(&kept[i], 1, plane, place);
        changes->changed_cells -= count_changed(changes, row * stride + i, plane_words);
        kept[i] = fresh[i];
        changes->changed_cells += count_changed(changes, row * stride + i, plane_words);
    }
}

static bg_status update_rows(bg_changes *changes, uint64_t first, uint64_t count, bg_error *error)
{
    BG_TRY(read_rows(changes, changes->world, first, count, changes->fresh, error));
    const uint64_t *fresh = changes->fresh;
    for (unsigned plane = 0; plane < planes_of(changes); plane++)
        for (uint64_t row = first; row < first + count; row++, fresh += changes->area.width / 64)
            update_row(changes, row, plane, fresh);
    return BG_OK;
}

static uint64_t find_flag(const bool *flags, uint64_t from, uint64_t count, bool value)
{
    const bool *found = memchr(flags + from, value, count - from);
    return found ? (uint64_t)(found - flags) : count;
}

/* Across a twisted or shifted edge, any row may be a neighbour of any other. Returns whether a row
 * differs. */
static bool mark_rows_in_range(bg_changes *changes)
{
    const bg_setup *setup = &changes->world->setup;
    const uint64_t height = changes->area.height, range = bg_range_of(&setup->rule);
    const bool marks_all = !bg_is_plain(&setup->topology) || 2 * range >= height;
    uint64_t row = find_flag(changes->differs, 0, height, true);
    const bool has_differences = row < height;
    memset(changes->may_differ, marks_all, height);
    for (; !marks_all && row < height; row = find_flag(changes->differs, row + 1, height, true)) {
        const uint64_t top = row >= range ? row - range : row + height - range;
        const uint64_t before_edge = bg_min(2 * range + 1, height - top);
        memset(changes->may_differ + top, true, before_edge);
        memset(changes->may_differ, true, 2 * range + 1 - before_edge);
    }
    memset(changes->differs, false, height);
    return has_differences;
}

/* Only a dense board goes straight to a row. The others search their cells for each request, so
 * they get one for all the rows. */
static bg_status note_rows(bg_changes *changes, bg_error *error)
{
    const uint64_t height = changes->area.height;
    const bool is_dense = changes->world->board->engine->steps_every_cell;
    for (uint64_t first, end = 0;
         (first = find_flag(changes->may_differ, end, height, true)) < height;) {
        end = is_dense ? find_flag(changes->may_differ, first, height, false) : height;
        while (!changes->may_differ[end - 1])
            end--;
        BG_TRY(update_rows(changes, first, end - first, error));
    }
    changes->digest = changes->digests[changes->age % 2];
    changes->known_period = mark_rows_in_range(changes) ? 0 : 2;
    return BG_OK;
}

static bg_status list_and_digest(void *context, const bg_plane_span *span, bg_error *error)
{
    bg_changes *changes = context;
    const bg_sink digest = bg_digest_sink(&changes->digest);
    const bg_sink list = bg_word_list_sink(&changes->lists[changes->age % 2]);
    BG_TRY(digest.take(digest.context, span, error));
    return list.take(list.context, span, error);
}

static bg_status read_list(bg_changes *changes, bg_error *error)
{
    bg_board *board = changes->world->board;
    const bg_rect area = bg_topology_area(&changes->world->setup.topology);
    changes->digest = 0;
    changes->lists[changes->age % 2].used = 0;
    return board->methods->send(board, &area, (bg_sink){list_and_digest, changes}, error);
}

bg_status bg_note_changes(bg_changes *changes, bg_error *error)
{
    changes->age++;
    changes->known_period = 0;
    BG_TRY(changes->bits[0] ? note_rows(changes, error) : read_list(changes, error));
    if (!changes->bits[0])
        changes->changed_cells = bg_count_differing_cells(&changes->lists[0], &changes->lists[1]);
    if (changes->changed_cells == 0)
        changes->known_period = 1;
    return BG_OK;
}

/* The first generation also stands in for the one before it. That is sound: a row whose
 * surroundings do not change in the first step does not change in the second. */
static bg_status begin_rows(bg_changes *changes, bg_error *error)
{
    const uint64_t words = words_of_bits(changes), height = changes->area.height;
    changes->bits[0] = bg_allocate_aligned(KEPT_BOARDS * words, sizeof(uint64_t));
    changes->may_differ = calloc(2 * height, sizeof(bool));
    if (!changes->bits[0] || !changes->may_differ)
        return BG_FAIL_MEMORY(error);
    changes->bits[1] = changes->bits[0] + words;
    changes->fresh = changes->bits[1] + words;
    changes->first_bits = changes->fresh + words;
    changes->differs = changes->may_differ + height;
    memset(changes->may_differ, true, height);
    BG_TRY(read_rows(changes, changes->world, 0, height, changes->bits[0], error));
    memcpy(changes->bits[1], changes->bits[0], words * sizeof(uint64_t));
    memcpy(changes->first_bits, changes->bits[0], words * sizeof(uint64_t));
    return BG_OK;
}

bg_status bg_follow_changes(bg_changes *changes, bg_world *world, bg_error *error)
{
    const bg_word_list empty = {.planes = 1 + bg_extra_planes_of(&world->setup.rule)};
    bg_rect area = bg_topology_area(&world->setup.topology);
    area.width = 64 * bg_words_for(area.width + (uint64_t)(area.x - bg_word_start(area.x)));
    area.x = bg_word_start(area.x);
    *changes = (bg_changes){.world = world, .lists = {empty, empty}, .area = area};
    /* Rows of bits are for a board that takes about as much memory itself. */
    const uint64_t bytes = words_of_bits(changes) * sizeof(uint64_t);
    const bool has_rows =
        (world->board->engine->steps_every_cell || bytes <= 2 * world->board->bytes) &&
        bytes <= bg_world_runtime(world)->max_memory / 8;
    if (has_rows)
        return begin_rows(changes, error);
    BG_TRY(bg_check_memory(bg_world_runtime(world), 2 * world->board->bytes, "settling this board",
                           error));
    BG_TRY(bg_world_copy(world, &changes->first_world, error));
    changes->first_world->generation = 0;
    return read_list(changes, error);
}

bg_status bg_copy_first_generation(const bg_changes *changes, bg_world **copy, bg_error *error)
{
    if (changes->first_world)
        return bg_world_copy(changes->first_world, copy, error);
    const bg_canvas first = {changes->area, changes->first_bits, changes->area.width / 64,
                             planes_of(changes) - 1};
    bg_world *made;
    BG_TRY(bg_world_make_alike(changes->world, &made, error));
    const bg_status status = bg_canvas_send(&first, bg_world_sink(made), error);
    if (status == BG_OK)
        *copy = made;
    else
        bg_world_free(made);
    return status;
}

bg_status bg_equals_latest(const bg_changes *changes, bg_world *other, bool *equal, bg_error *error)
{
    if (changes->first_world)
        return bg_worlds_equal(changes->world, other, equal, error);
    BG_TRY(read_rows(changes, other, 0, changes->area.height, changes->fresh, error));
    *equal = memcmp(changes->fresh, changes->bits[changes->age % 2],
                    words_of_bits(changes) * sizeof(uint64_t)) == 0;
    return BG_OK;
}

uint64_t bg_changes_bytes(const bg_changes *changes)
{
    if (!changes->first_world)
        return KEPT_BOARDS * words_of_bits(changes) * sizeof(uint64_t);
    return changes->first_world->board->bytes +
           (changes->lists[0].capacity + changes->lists[1].capacity) * sizeof(uint64_t);
}

void bg_changes_free(bg_changes *changes)
{
    free(changes->lists[0].entries);
    free(changes->lists[1].entries);
    bg_world_free(changes->first_world);
    free(changes->bits[0]);
    free(changes->may_differ);
}
