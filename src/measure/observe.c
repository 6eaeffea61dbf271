/* Small boards all run equally long, so a batch of them is loaded, run and counted in step. Their
 * twins are a second batch. */
#include "base/memory.h"
#include "base/runtime.h"
#include "engine/batch/batch_chance.h"
#include "measure/observe_worlds.h"

typedef struct observer {
    const bg_observation *work;
    const bg_runtime *runtime;
    bg_batch batches[2];
    size_t batch_count;
    bg_batch_chance chance;
    bool has_chance;
    size_t first, boards; /* those in the batch */
    uint64_t generation;
    uint64_t unreported; /* work since the runtime was last asked whether to go on */
    uint64_t *words;     /* one board, row-major */
    uint64_t *scratch;
    bg_tally *tallies;
} observer;

static void load_boards(observer *self)
{
    const bg_starts *starts = &self->work->starts;
    const bg_batch *batch = self->batches;
    self->generation = 0;
    self->has_chance = false;
    bg_batch_chance_clear(&self->chance);
    for (size_t i = 0; i < self->boards; i++) {
        const bg_batch_place place = bg_batch_place_of(&batch->shape, batch->kernel->words, i);
        const bg_rule *rule = starts->load(starts->context, self->first + i, self->words);
        const bg_chance chance = self->work->chance_of(starts->context, self->first + i);
        bg_batch_put(&self->batches[0], place, self->words, rule);
        if (self->batch_count == 2) {
            bg_flip_centre(&batch->shape, self->words);
            bg_batch_put(&self->batches[1], place, self->words, rule);
        }
        bg_batch_chance_add(&self->chance, &chance);
        self->has_chance |= bg_has_chance(&chance);
    }
}

static bg_status advance(observer *self, bg_error *error)
{
    enum { VECTORS_BETWEEN_REPORTS = 1 << 17 };
    for (bg_batch *batch = self->batches; batch < self->batches + self->batch_count; batch++)
        bg_batch_advance(batch);
    if (self->has_chance)
        bg_apply_batch_chance(&self->chance, self->generation, self->batches, self->batch_count);
    self->generation++;
    self->unreported += self->batches->vectors + self->boards;
    if (self->unreported < VECTORS_BETWEEN_REPORTS)
        return BG_OK;
    self->unreported = 0;
    return bg_report(self->runtime, (bg_progress){"stepping", "generations", self->generation, 0},
                     error);
}

static void take_samples(const observer *self, uint64_t sample)
{
    const bg_observation *work = self->work;
    const bg_batch *batch = self->batches;
    const bg_tally_input input = {batch->now, self->generation ? batch->before : batch->now,
                                  self->batches[1].now, work->wanted, self->scratch};
    batch->kernel->tally_batch(&batch->shape, &input, self->boards, self->tallies);
    for (size_t i = 0; i < self->boards; i++)
        work->take(work->starts.context, self->first + i, sample, &self->tallies[i]);
}

static bg_status observe_batch(observer *self, bg_error *error)
{
    const bg_observation *work = self->work;
    load_boards(self);
    for (uint64_t sample = 0; sample < work->sample_count; sample++) {
        while (self->generation < bg_sampled_generation(work, sample))
            BG_TRY(advance(self, error));
        take_samples(self, sample);
    }
    for (size_t i = 0; work->starts.on_fate && i < self->boards; i++)
        work->starts.on_fate(work->starts.context, self->first + i);
    return BG_OK;
}

static bg_status observe_batches(observer *self, const bg_kernel *kernel,
                                 const bg_batch_shape *shape, bg_error *error)
{
    const bg_starts *starts = &self->work->starts;
    for (size_t i = 0; i < self->batch_count; i++)
        BG_TRY(bg_batch_init(&self->batches[i], kernel, shape, starts->rule, self->runtime, error));
    BG_TRY(bg_batch_chance_init(&self->chance, self->batches, error));
    const size_t capacity = self->batches->capacity;
    self->words =
        bg_allocate_aligned(bg_board_words(shape) * (1 + shape->extra_planes), sizeof(uint64_t));
    self->scratch =
        bg_allocate_aligned((shape->height + shape->width) * kernel->words, sizeof(uint64_t));
    self->tallies = bg_allocate_zeroed(capacity, sizeof *self->tallies);
    if (!self->words || !self->scratch || !self->tallies)
        return BG_FAIL_MEMORY(error);
    for (; self->first < starts->count; self->first += capacity) {
        self->boards = bg_min(capacity, starts->count - self->first);
        BG_TRY(observe_batch(self, error));
    }
    return BG_OK;
}

static unsigned choose_lanes(const bg_observation *work, const bg_kernel *kernel)
{
    const bg_starts *starts = &work->starts;
    if (starts->rule && bg_range_of(starts->rule) > 1)
        return 0;
    const double generations = (double)bg_sampled_generation(work, work->sample_count - 1) + 1;
    double masks = 0;
    for (size_t i = 0; i < starts->count; i++) {
        const bg_chance chance = work->chance_of(starts->context, i);
        masks += (chance.stay != 0) + bg_has_common_flips(&chance);
    }
    const bg_lockstep_work each = {starts->count, 1 / generations + masks / (double)starts->count,
                                   (double)work->sample_count / generations, 0};
    return bg_lockstep_lanes(kernel, starts->shape, &each);
}

bg_status bg_observe(const bg_observation *work, const bg_runtime *runtime, bg_error *error)
{
    const bg_kernel *kernel;
    bg_batch_shape shape = work->starts.shape;
    BG_TRY(bg_kernel_find(runtime->isa, &kernel, error));
    shape.lanes = choose_lanes(work, kernel);
    if (shape.lanes == 0)
        return bg_observe_worlds(work, runtime, error);
    observer self = {work, runtime, .batch_count = work->wanted & BG_TALLY_DAMAGED ? 2 : 1};
    const bg_status status = observe_batches(&self, kernel, &shape, error);
    for (size_t i = 0; i < self.batch_count; i++)
        bg_batch_free(&self.batches[i]);
    bg_batch_chance_free(&self.chance);
    free(self.words);
    free(self.scratch);
    free(self.tallies);
    return status;
}

/* A world and a row-major copy, the same for a twin, and a copy of the generation before. A world
 * with a long range has a plane more. A batch takes a few megabytes at most. */
uint64_t bg_observation_bytes(const bg_batch_shape *shape, unsigned wanted)
{
    const uint64_t boards = (wanted & BG_TALLY_DAMAGED ? 4U : 2U) + !!(wanted & BG_TALLY_CHANGED);
    return bg_multiply_saturating(bg_board_words(shape),
                                  boards * (1 + shape->extra_planes) * sizeof(uint64_t));
}
