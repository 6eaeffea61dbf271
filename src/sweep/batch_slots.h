/* Keeps a batch busy. Boards need different numbers of generations, so each place in the batch is a
 * slot that takes the next board as soon as its own is done. All slots share one clock, which
 * counts the batch's generations, and a slot can ask for attention at a time on that clock. */
#ifndef BG_SWEEP_BATCH_SLOTS_H
#define BG_SWEEP_BATCH_SLOTS_H

#include "engine/batch/batch.h"
#include "sweep/fate.h"

typedef struct bg_slot {
    bg_batch_place place;
    size_t board;        /* its number among the starts */
    uint64_t start, due; /* on the clock: when it was loaded, and when it next needs attention */
    uint64_t mark;       /* an age of the board that the caller wants to remember, or BG_NEVER */
} bg_slot;

#define BG_NEVER UINT64_MAX

typedef struct bg_batch_slots {
    const bg_starts *starts;
    const bg_runtime *runtime;
    bg_batch batch;
    uint64_t clock, next_due, next_report;
    uint64_t *third_state, *two_before; /* the second takes turns with the batch's two states */
    bg_board_mask taken;
    /* After a step: the boards that are as they were two generations before, and those that are
     * as they are in the reference. */
    bg_board_mask as_two_before, as_reference;
    size_t present;  /* how many are taken */
    uint64_t *words; /* one board, row-major */
    bg_slot *slots;
    uint8_t slot_in_lane[64]; /* for a top lane, which of its word's boards it belongs to */
} bg_batch_slots;

/* Free the slots even if this fails. */
bg_status bg_batch_slots_init(bg_batch_slots *batched, const bg_starts *starts,
                              const bg_runtime *runtime, bg_error *error);
void bg_batch_slots_free(bg_batch_slots *batched);

/* Puts the slot's board, as it starts, in its place in `batch`: the slots' own batch, or another of
 * the same shape. */
void bg_load_slot(bg_batch_slots *batched, const bg_slot *slot, bg_batch *batch);

void bg_fill_slot(bg_batch_slots *batched, bg_slot *slot, size_t board);
void bg_empty_slot(bg_batch_slots *batched, bg_slot *slot);

static inline void bg_set_due(bg_batch_slots *batched, bg_slot *slot, uint64_t due)
{
    slot->due = due;
    batched->next_due = bg_min(batched->next_due, due);
}

static inline uint64_t bg_top_lane(const bg_batch_slots *batched, const bg_slot *slot)
{
    return UINT64_C(1) << (slot->place.lane + batched->batch.shape.lanes - 1);
}

/* The slot whose top lane is the lowest bit of `lanes`, in one word of a bg_board_mask. */
static inline bg_slot *bg_slot_in(bg_batch_slots *batched, size_t word, uint64_t lanes)
{
    const size_t first =
        (size_t)batched->slot_in_lane[bg_lowest_bit(lanes)] * batched->batch.kernel->words;
    return &batched->slots[first + word];
}

/* The slot's live cells in `state`; or with `other`, those in which the two differ. */
static inline uint64_t bg_count_slot(const bg_batch_slots *batched, const bg_slot *slot,
                                     const uint64_t *state, const uint64_t *other)
{
    return batched->batch.kernel->count_differing(&batched->batch.shape, slot->place, state, other);
}

/* Advances the batch and its clock, and compares it with the state `reference`. Fails if the
 * runtime says to stop. */
bg_status bg_batch_slots_advance(bg_batch_slots *batched, const uint64_t *reference,
                                 bg_error *error);

#endif
