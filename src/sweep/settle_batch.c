/* Exact transients and periods for small boards.
 *
 * Each generation is compared with the one two before, which settles nearly every run of Life on
 * the spot. It is also compared with a snapshot that is retaken at growing intervals (Brent's
 * method), and that gives any longer period. Only those boards run again, as two copies a period
 * apart, which first agree at the transient. The last snapshot is taken at the limit: if the cycle
 * closed in time, that state is on it, and recurs within as many generations again. */
#include "base/memory.h"
#include "sweep/batch_slots.h"

typedef struct settling {
    bg_batch_slots batched;
    uint64_t limit;
    bg_fate *fates;
    size_t next_board;
    uint64_t *snapshots; /* for the first run */
    bg_batch followers;  /* for the second */
} settling;

/* Snapshots fall on common ticks of the clock, so that one copy serves many boards. */
static void plan_snapshot(settling *work, bg_slot *slot)
{
    enum { TICK = 32 };
    bg_batch_slots *batched = &work->batched;
    const uint64_t age = batched->clock - slot->start;
    const uint64_t wanted = (batched->clock + TICK + age / 2) / TICK * TICK;
    bg_set_due(batched, slot, bg_min(wanted, slot->start + work->limit));
}

static void fill_with_next(settling *work, bg_slot *slot)
{
    if (work->next_board < work->batched.starts->count) {
        work->fates[work->next_board] = (bg_fate){0};
        bg_fill_slot(&work->batched, slot, work->next_board++);
        plan_snapshot(work, slot);
    }
}

static void announce_fate(const settling *work, const bg_slot *slot)
{
    const bg_starts *starts = work->batched.starts;
    if (starts->on_fate)
        starts->on_fate(starts->context, slot->board);
}

/* A board with a longer period still needs the second run. */
static void replace(settling *work, bg_slot *slot)
{
    if (work->fates[slot->board].period <= 2)
        announce_fate(work, slot);
    bg_empty_slot(&work->batched, slot);
    fill_with_next(work, slot);
}

/* A new board is compared with what the slot's last one left, until it has a past of its own. */
static void note_match(settling *work, bg_slot *slot)
{
    const bg_batch_slots *batched = &work->batched;
    const bg_batch *batch = &batched->batch;
    const uint64_t age = batched->clock - slot->start;
    bg_fate *fate = &work->fates[slot->board];
    if (age >= 2 && batched->as_two_before.words[slot->place.word] & bg_top_lane(batched, slot)) {
        const uint64_t period = bg_count_slot(batched, slot, batch->now, batch->before) ? 2 : 1;
        if (age - 2 + period <= work->limit)
            *fate = (bg_fate){age - 2, period, bg_count_slot(batched, slot, batch->now, NULL)};
        replace(work, slot);
    } else if (slot->mark != BG_NEVER && age - slot->mark > 2) {
        fate->period = age - slot->mark;
        replace(work, slot);
    }
}

static void take_snapshots(settling *work)
{
    bg_batch_slots *batched = &work->batched;
    bg_batch *batch = &batched->batch;
    bg_board_mask lanes = {0};
    batched->next_due = BG_NEVER;
    for (bg_slot *slot = batched->slots; slot < batched->slots + batch->capacity; slot++) {
        const uint64_t age = batched->clock - slot->start;
        if (slot->due != batched->clock) {
            bg_set_due(batched, slot, slot->due);
        } else if (slot->mark == work->limit) {
            replace(work, slot);
        } else {
            slot->mark = age;
            lanes.words[slot->place.word] |= bg_low_bits(batch->shape.lanes) << slot->place.lane;
            if (age < work->limit) {
                plan_snapshot(work, slot);
            } else {
                work->fates[slot->board].population =
                    bg_count_slot(batched, slot, batch->now, NULL);
                bg_set_due(batched, slot, batched->clock + work->limit);
            }
        }
    }
    batch->kernel->copy_boards(&batch->shape, lanes.words, batch->now, work->snapshots);
}

static bg_status find_periods(settling *work, bg_error *error)
{
    bg_batch_slots *batched = &work->batched;
    const bg_batch *batch = &batched->batch;
    for (size_t i = 0; i < batch->capacity; i++)
        fill_with_next(work, &batched->slots[i]);
    while (batched->present > 0) {
        if (batched->clock == batched->next_due) {
            take_snapshots(work);
            continue;
        }
        BG_TRY(bg_batch_slots_advance(batched, work->snapshots, error));
        for (size_t w = 0; w < batch->kernel->words; w++) {
            uint64_t matches = batched->as_two_before.words[w] | batched->as_reference.words[w];
            for (; matches; matches &= matches - 1)
                note_match(work, bg_slot_in(batched, w, matches));
        }
    }
    return BG_OK;
}

/* The second run. The board in the slot leads, and is due when it is a period ahead: then a copy of
 * its start follows it in the other batch. */
static void fill_with_next_cycle(settling *work, bg_slot *slot)
{
    bg_batch_slots *batched = &work->batched;
    while (work->next_board < batched->starts->count && work->fates[work->next_board].period <= 2)
        work->next_board++;
    if (work->next_board < batched->starts->count) {
        bg_fill_slot(batched, slot, work->next_board++);
        bg_set_due(batched, slot, batched->clock + work->fates[slot->board].period);
    }
}

static void end_replay(settling *work, bg_slot *slot, bool closed)
{
    bg_batch_slots *batched = &work->batched;
    bg_fate *fate = &work->fates[slot->board];
    fate->transient = closed ? batched->clock - slot->start - fate->period : 0;
    fate->period = closed ? fate->period : 0;
    /* A cycle that was found only after the limit has its population at the limit already. */
    if (closed)
        fate->population = bg_count_slot(batched, slot, batched->batch.now, NULL);
    announce_fate(work, slot);
    bg_empty_slot(batched, slot);
    fill_with_next_cycle(work, slot);
}

static void start_followers(settling *work)
{
    bg_batch_slots *batched = &work->batched;
    batched->next_due = BG_NEVER;
    for (bg_slot *slot = batched->slots; slot < batched->slots + batched->batch.capacity; slot++) {
        if (slot->due != batched->clock) {
            bg_set_due(batched, slot, slot->due);
        } else if (slot->mark != BG_NEVER) {
            end_replay(work, slot, false);
        } else {
            slot->mark = batched->clock - slot->start;
            bg_load_slot(batched, slot, &work->followers);
            bg_set_due(batched, slot, slot->start + work->limit);
            if (bg_count_slot(batched, slot, batched->batch.now, work->followers.now) == 0)
                end_replay(work, slot, true);
        }
    }
}

static bg_status find_transients(settling *work, bg_error *error)
{
    bg_batch_slots *batched = &work->batched;
    const bg_batch *leaders = &batched->batch;
    for (size_t i = 0; i < leaders->capacity; i++)
        fill_with_next_cycle(work, &batched->slots[i]);
    while (batched->present > 0) {
        if (batched->clock == batched->next_due) {
            start_followers(work);
            continue;
        }
        bg_batch_advance(&work->followers);
        BG_TRY(bg_batch_slots_advance(batched, work->followers.now, error));
        for (size_t w = 0; w < leaders->kernel->words; w++) {
            uint64_t matches = batched->as_reference.words[w];
            for (; matches; matches &= matches - 1)
                if (bg_slot_in(batched, w, matches)->mark != BG_NEVER)
                    end_replay(work, bg_slot_in(batched, w, matches), true);
        }
    }
    return BG_OK;
}

/* One of the two runs, in batches of the shape that `starts` has. */
static bg_status run_batches(settling *work, const bg_starts *starts, const bg_runtime *runtime,
                             bg_status (*run)(settling *, bg_error *), bg_error *error)
{
    *work = (settling){.limit = work->limit, .fates = work->fates};
    bg_status status = bg_batch_slots_init(&work->batched, starts, runtime, error);
    if (status == BG_OK)
        status = bg_batch_init(&work->followers, work->batched.batch.kernel, &starts->shape,
                               starts->rule, runtime, error);
    work->snapshots = work->followers.now;
    if (status == BG_OK)
        status = run(work, error);
    bg_batch_slots_free(&work->batched);
    bg_batch_free(&work->followers);
    return status;
}

bg_status bg_settle_batch(const bg_starts *starts, uint64_t limit, const bg_runtime *runtime,
                          bg_fate *fates, bg_error *error)
{
    settling work = {.limit = limit, .fates = fates};
    BG_TRY(run_batches(&work, starts, runtime, find_periods, error));
    uint64_t cycles = 0;
    for (size_t i = 0; i < starts->count; i++)
        cycles += fates[i].period > 2;
    if (cycles == 0)
        return BG_OK;
    /* They are usually few, and so are better off in a batch that holds fewer. */
    bg_starts again = *starts;
    const unsigned lanes = bg_batch_lanes(work.batched.batch.kernel, starts->shape, cycles);
    again.shape.lanes = (unsigned)bg_max(lanes, starts->shape.lanes);
    return run_batches(&work, &again, runtime, find_transients, error);
}
