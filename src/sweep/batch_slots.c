#include "sweep/batch_slots.h"

#include "base/memory.h"
#include "base/runtime.h"

bg_status bg_batch_slots_init(bg_batch_slots *batched, const bg_starts *starts,
                              const bg_runtime *runtime, bg_error *error)
{
    const bg_batch_shape *shape = &starts->shape;
    const bg_kernel *kernel;
    *batched = (bg_batch_slots){.starts = starts, .runtime = runtime, .next_due = BG_NEVER};
    BG_TRY(bg_kernel_find(runtime->isa, &kernel, error));
    BG_TRY(bg_batch_init(&batched->batch, kernel, shape, starts->rule, runtime, error));
    batched->words = bg_allocate_aligned(
        bg_words_for(shape->width) * shape->height * (1 + shape->extra_planes), sizeof(uint64_t));
    batched->slots = bg_allocate_aligned(batched->batch.capacity, sizeof(bg_slot));
    batched->two_before = batched->third_state =
        bg_allocate_zeroed(bg_batch_state_words(kernel, shape), sizeof(uint64_t));
    if (!batched->words || !batched->slots || !batched->third_state)
        return BG_FAIL_MEMORY(error);
    for (size_t i = 0; i < batched->batch.capacity; i++) {
        const bg_batch_place place = bg_batch_place_of(shape, kernel->words, i);
        batched->slots[i] = (bg_slot){place, .due = BG_NEVER};
        batched->slot_in_lane[place.lane + shape->lanes - 1] = (uint8_t)(i / kernel->words);
    }
    return BG_OK;
}

void bg_batch_slots_free(bg_batch_slots *batched)
{
    bg_batch_free(&batched->batch);
    free(batched->third_state);
    free(batched->words);
    free(batched->slots);
}

void bg_load_slot(bg_batch_slots *batched, const bg_slot *slot, bg_batch *batch)
{
    const bg_starts *starts = batched->starts;
    const bg_rule *rule = starts->load(starts->context, slot->board, batched->words);
    bg_batch_put(batch, slot->place, batched->words, rule);
}

void bg_fill_slot(bg_batch_slots *batched, bg_slot *slot, size_t board)
{
    *slot = (bg_slot){slot->place, board, batched->clock, BG_NEVER, BG_NEVER};
    batched->taken.words[slot->place.word] |= bg_top_lane(batched, slot);
    batched->present++;
    bg_load_slot(batched, slot, &batched->batch);
}

void bg_empty_slot(bg_batch_slots *batched, bg_slot *slot)
{
    slot->due = BG_NEVER;
    batched->taken.words[slot->place.word] &= ~bg_top_lane(batched, slot);
    batched->present--;
}

bg_status bg_batch_slots_advance(bg_batch_slots *batched, const uint64_t *reference,
                                 bg_error *error)
{
    enum { WORDS_BETWEEN_REPORTS = 1 << 22 };
    bg_batch *batch = &batched->batch;
    uint64_t *two_before = batch->before;
    batch->before = batched->two_before; /* to be overwritten instead */
    batched->two_before = two_before;
    bg_batch_advance(batch);
    batch->kernel->match_batch(&batch->shape, &(bg_batch_match){batch->now,
                                                                {two_before, reference},
                                                                batched->taken.words,
                                                                {batched->as_two_before.words,
                                                                 batched->as_reference.words}});
    if (++batched->clock < batched->next_report)
        return BG_OK;
    batched->next_report =
        batched->clock + WORDS_BETWEEN_REPORTS /
                             (bg_batch_state_words(batch->kernel, &batch->shape) + 256) /
                             bg_stepper_slowness(&batch->stepper);
    return bg_report(batched->runtime, (bg_progress){"stepping", "generations", batched->clock, 0},
                     error);
}
