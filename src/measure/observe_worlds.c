/* Each board runs as a world, and its twin as another. For a sample their cells are copied to
 * row-major words, where they are counted. */
#include "measure/observe_worlds.h"

#include "base/memory.h"
#include "engine/draws.h"
#include "grid/canvas.h"

typedef struct observer {
    const bg_observation *work;
    const bg_runtime *runtime;
    const bg_kernel *kernel;
    bg_world *world, *twin;
    uint64_t *now, *before, *twin_now;
    uint64_t copied; /* the generation that `now` holds */
} observer;

void bg_flip_centre(const bg_batch_shape *shape, uint64_t *words)
{
    const size_t x = shape->width / 2, y = shape->height / 2;
    bg_flip_cells((bg_state_code){1 + shape->extra_planes, bg_board_words(shape), 1},
                  &(uint64_t){UINT64_C(1) << x % 64},
                  words + y * bg_words_for(shape->width) + x / 64, 1);
}

static bg_status make_world(const observer *self, const bg_setup *setup, bg_world **world,
                            bg_error *error)
{
    const bg_batch_shape *shape = &self->work->starts.shape;
    const bg_canvas cells = {bg_centred(shape->width, shape->height), self->now,
                             bg_words_for(shape->width), shape->extra_planes};
    BG_TRY(bg_world_make(setup, self->runtime, world, error));
    return bg_canvas_send(&cells, bg_world_sink(*world), error);
}

static bg_status make_worlds(observer *self, size_t board, bg_error *error)
{
    enum { BUSY_CELLS_FOR_A_LIVE_ONE = 16 };
    const bg_starts *starts = &self->work->starts;
    const bg_batch_shape *shape = &starts->shape;
    bg_setup setup = {
        .rule = *starts->load(starts->context, board, self->now),
        .topology = {shape->wraps ? BG_TORUS : BG_PLANE, .width = shape->width,
                     .height = shape->height},
        .chance = self->work->chance_of(starts->context, board),
    };
    setup.busy_cells =
        BUSY_CELLS_FOR_A_LIVE_ONE * self->kernel->count_bits(self->now, bg_board_words(shape));
    self->copied = UINT64_MAX;
    BG_TRY(make_world(self, &setup, &self->world, error));
    if (!(self->work->wanted & BG_TALLY_DAMAGED))
        return BG_OK;
    bg_flip_centre(shape, self->now);
    return make_world(self, &setup, &self->twin, error);
}

static bg_status step_and_copy(const observer *self, bg_world *world, uint64_t generation,
                               uint64_t *words, bg_error *error)
{
    const bg_batch_shape *shape = &self->work->starts.shape;
    bg_canvas canvas = {bg_centred(shape->width, shape->height), NULL, bg_words_for(shape->width),
                        shape->extra_planes};
    canvas.words = words;
    BG_TRY(bg_world_step(world, generation - world->generation, error));
    bg_canvas_clear(&canvas);
    return world->board->methods->send(world->board, &canvas.area, bg_canvas_sink(&canvas), error);
}

/* Brings the copies that the sample needs to its generation. */
static bg_status prepare_sample(observer *self, uint64_t generation, bg_error *error)
{
    if (self->work->wanted & BG_TALLY_CHANGED && generation > 0) {
        if (self->copied != generation - 1)
            BG_TRY(step_and_copy(self, self->world, generation - 1, self->now, error));
        uint64_t *spare = self->before;
        self->before = self->now;
        self->now = spare;
    }
    self->copied = generation;
    BG_TRY(step_and_copy(self, self->world, generation, self->now, error));
    return self->twin ? step_and_copy(self, self->twin, generation, self->twin_now, error) : BG_OK;
}

static bg_status observe_board(observer *self, size_t board, bg_error *error)
{
    const bg_observation *work = self->work;
    BG_TRY(make_worlds(self, board, error));
    BG_ASSUME(self->world);
    for (uint64_t sample = 0; sample < work->sample_count; sample++) {
        const uint64_t generation = bg_sampled_generation(work, sample);
        BG_TRY(prepare_sample(self, generation, error));
        const bg_tally_input input = {self->now, generation ? self->before : self->now,
                                      self->twin_now, .wanted = work->wanted};
        const bg_rect box =
            work->wanted & BG_TALLY_BOX ? bg_world_bounds(self->world) : (bg_rect){0};
        bg_tally tally = {.box_width = box.width, .box_height = box.height};
        self->kernel->tally_board(&work->starts.shape, &input, &tally);
        work->take(work->starts.context, board, sample, &tally);
    }
    if (work->starts.on_fate)
        work->starts.on_fate(work->starts.context, board);
    return BG_OK;
}

bg_status bg_observe_worlds(const bg_observation *work, const bg_runtime *runtime, bg_error *error)
{
    const bg_batch_shape *shape = &work->starts.shape;
    const size_t words = bg_board_words(shape) * (1 + shape->extra_planes);
    const size_t changes = !!(work->wanted & BG_TALLY_CHANGED);
    const size_t twins = !!(work->wanted & BG_TALLY_DAMAGED);
    observer self = {work, .runtime = runtime};
    BG_TRY(bg_kernel_find(runtime->isa, &self.kernel, error));
    uint64_t *memory = bg_allocate_aligned(words * (1 + changes + twins), sizeof *memory);
    if (!memory)
        return BG_FAIL_MEMORY(error);
    self.now = memory;
    self.before = memory + changes * words;
    self.twin_now = self.before + twins * words;
    bg_status status = BG_OK;
    for (size_t board = 0; status == BG_OK && board < work->starts.count; board++) {
        self.world = self.twin = NULL;
        status = observe_board(&self, board, error);
        bg_world_free(self.world);
        bg_world_free(self.twin);
    }
    free(memory);
    return status;
}
