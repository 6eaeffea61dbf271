/* The hash engine's board: a tree, and the choice of how far to jump. */
#include "base/memory.h"
#include "base/runtime.h"
#include "engine/engine.h"
#include "engine/hash/hashlife.h"
#include "tree/edits.h"
#include "tree/measure.h"
#include "tree/walk.h"

/* One long jump is the least work, but has nothing to show, or to save, until it ends. So a jump is
 * given up after this much, which is a second or two, for the part of it that has been done. */
enum { LONG_JUMP = 1 << 23 };

#define LONGEST_JUMP (UINT64_C(1) << 62)

typedef struct hash_board {
    bg_board board;
    bg_hashlife life;
    bg_tree_edits edits;
    int64_t edited_band;
    uint64_t stride; /* while jumps are long, the length that the next is to have; else 0 */
} hash_board;

static hash_board *hash_of(bg_board *board)
{
    return (hash_board *)board;
}

static bg_status apply_edits(bg_hashlife *life, const void *edits, bg_error *error)
{
    return bg_apply_edits(edits, &life->tree, error);
}

static bg_status commit(bg_board *board, bg_error *error)
{
    hash_board *self = hash_of(board);
    const bg_status status = bg_with_collections(&self->life, apply_edits, &self->edits, error);
    bg_drop_edits(&self->edits);
    board->bytes = self->life.tree.bytes;
    return status;
}

/* Edits go into the tree between one band of squares and the next, when no square is half done;
 * unless a single band has too many. */
static bg_status edit(bg_board *board, const bg_plane_span *span, bool erases, bg_error *error)
{
    enum { MANY_BYTES = 1 << 20 };
    hash_board *self = hash_of(board);
    const int64_t band = bg_divide_down(span->y - BG_ROOT_CENTRE_Y, BG_SQUARE_SIDE);
    const uint64_t bytes = bg_edit_bytes(&self->edits);
    if (bytes > self->life.most_bytes / 16 || (bytes > MANY_BYTES && band != self->edited_band))
        BG_TRY(commit(board, error));
    self->edited_band = band;
    return bg_note_edit(&self->edits, &self->life.tree, span, erases, error);
}

static bg_status add_span(bg_board *board, const bg_plane_span *span, bg_error *error)
{
    return edit(board, span, false, error);
}

static bg_status erase_span(bg_board *board, const bg_plane_span *span, bg_error *error)
{
    return edit(board, span, true, error);
}

/* No two leaves of a random fill are alike, unless it is nearly empty or full. */
static bg_status fill_board(bg_board *board, const bg_fill *fill, bg_error *error)
{
    const bg_tree *tree = board->tree;
    const uint64_t rare = bg_min(fill->cells.threshold, 65536 - fill->cells.threshold);
    const uint64_t leaves = rare < 256 ? 0 : fill->area.width / BG_LEAF_SIDE;
    BG_TRY(bg_check_memory(board->runtime,
                           bg_multiply_saturating(leaves * tree->levels[BG_LEAF_LEVEL].leaf_bytes,
                                                  fill->area.height / BG_LEAF_SIDE),
                           "the fill", error));
    BG_TRY(bg_fill_by_spans(board, fill, error));
    return commit(board, error);
}

/* A rule that alternates has its futures kept for even generations. */
static bg_status jump(hash_board *self, uint64_t *length, uint64_t most_work, bg_error *error)
{
    const bool is_odd = self->board.generation % 2;
    if (self->life.steppers.alternates && *length > 1)
        *length = is_odd ? 1 : *length - *length % 2;
    self->life.most_work = bg_add_saturating(self->life.work, most_work);
    return bg_hashlife_jump(&self->life, *length, is_odd, error);
}

/* A jump that runs out of memory or off the plane is tried again shorter, so that the board gets to
 * the last generation that it can. */
static bg_status jump_as_far_as_possible(hash_board *self, uint64_t *length, bg_error *error)
{
    enum { LEAF_JUMP = BG_SQUARE_SIDE / 4 };
    const uint64_t most_work = self->board.most_work ? self->board.most_work : LONG_JUMP;
    bg_status status =
        jump(self, length, self->stride ? UINT64_MAX : bg_min(most_work, LONG_JUMP), error);
    if (status == BG_SUSPENDED) {
        *length = bg_min(*length, bg_max(self->life.reached, LEAF_JUMP));
        status = jump(self, length, UINT64_MAX, error);
    }
    while (*length > 1 && (status == BG_ERROR_MEMORY || status == BG_ERROR_LIMIT)) {
        *length = UINT64_C(1) << bg_highest_bit(bg_clamp(self->life.reached, 1, *length - 1));
        status = jump(self, length, UINT64_MAX, error);
    }
    return status;
}

static bg_status step_board(bg_board *board, uint64_t most, uint64_t *done, bg_error *error)
{
    hash_board *self = hash_of(board);
    bg_hashlife *life = &self->life;
    uint64_t length = bg_min(most, self->stride ? self->stride : LONGEST_JUMP);
    life->progress = board->progress;
    const bg_status status = jump_as_far_as_possible(self, &length, error);
    const uint64_t work = life->work - board->work, power = UINT64_C(1) << bg_highest_bit(length);
    self->stride = work < LONG_JUMP / 8   ? 0
                   : work < LONG_JUMP     ? bg_min(2 * power, LONGEST_JUMP)
                   : work < 4 * LONG_JUMP ? power
                                          : bg_max(power / 2, 1);
    *done = status == BG_OK ? length : 0;
    board->bytes = life->tree.bytes;
    board->work = life->work;
    return status;
}

static bg_status count_board(bg_board *board, uint64_t *population, bg_error *error)
{
    (void)error;
    *population = bg_tree_population(board->tree);
    return BG_OK;
}

static bg_status bound_board(bg_board *board, bg_rect *box, bg_error *error)
{
    (void)error;
    *box = bg_tree_bounds(board->tree);
    return BG_OK;
}

static bg_status digest_board(bg_board *board, uint64_t *digest, bg_error *error)
{
    (void)error;
    *digest = bg_tree_digest(board->tree);
    return BG_OK;
}

static bg_status send_board(bg_board *board, const bg_rect *area, bg_sink sink, bg_error *error)
{
    return bg_tree_send(board->tree, area, sink, error);
}

static void destroy_board(bg_board *board)
{
    bg_drop_edits(&hash_of(board)->edits);
    bg_hashlife_free(&hash_of(board)->life);
    free(board);
}

static const bg_board_methods hash_methods = {
    .destroy = destroy_board,
    .add = add_span,
    .fill = fill_board,
    .erase = erase_span,
    .commit = commit,
    .step = step_board,
    .population = count_board,
    .bounds = bound_board,
    .digest = digest_board,
    .send = send_board,
};

static bg_status create(const bg_setup *setup, const bg_runtime *runtime, bg_board **board,
                        bg_error *error)
{
    const bg_kernel *kernel;
    BG_TRY(bg_kernel_find(runtime->isa, &kernel, error));
    hash_board *self = bg_allocate_zeroed(1, sizeof *self);
    if (!self)
        return BG_FAIL_MEMORY(error);
    self->board = (bg_board){&hash_methods, &bg_hash_engine,          runtime,
                             kernel,        .tree = &self->life.tree, .threads = 1};
    const bg_status status = bg_hashlife_init(&self->life, &setup->rule, kernel, runtime, error);
    if (status == BG_OK)
        *board = &self->board;
    else
        destroy_board(&self->board);
    return status;
}

const bg_engine_type bg_hash_engine = {
    .number = BG_ENGINE_HASH,
    .name = "hash",
    .title = "the hash engine",
    .runs_infinite = true,
    .needs_plane = true,
    .estimate = bg_estimate_nothing,
    .create = create,
};
