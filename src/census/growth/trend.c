/* The samples are taken by *octaves*, which are the generations from one power of two to the next.
 * If the population goes as a constant plus t^a, its mean rises 2^a times as much from one octave
 * to the next as it did the time before, however much ash lies around. */
#include "census/growth/trend.h"

#include "base/runtime.h"
#include "engine/engine.h"

#include <math.h>

enum { FIRST_OCTAVE = 2048, SAMPLES = 32, OCTAVES_COMPARED = 3 };

/* HashLife's work depends on its memory, so that is the same for everyone. */
enum { HASHLIFE_BYTES = 64 << 20 };

typedef struct octave {
    double mean, peak, trough;
    bool collapses; /* whether the population falls a quarter below an earlier peak */
} octave;

typedef struct follower {
    bg_board *board;
    const bg_runtime *runtime; /* the caller's */
    uint64_t most_work;
    octave octaves[OCTAVES_COMPARED]; /* the latest first */
    size_t octave_count;
} follower;

/* Stops short once the work runs out. */
static bg_status advance_to(follower *self, uint64_t generation, bg_error *error)
{
    bg_board *board = self->board;
    while (board->generation < generation && board->work < self->most_work) {
        uint64_t done;
        board->most_work = self->most_work - board->work;
        board->progress.done = board->generation;
        BG_TRY(board->methods->step(board, generation - board->generation, &done, error));
        board->generation += done;
    }
    return bg_check_memory(self->runtime, board->bytes, "following a pattern that grows", error);
}

static bg_status sample_octave(follower *self, uint64_t first, bool *is_whole, bg_error *error)
{
    octave seen = {.trough = INFINITY};
    double peak = self->octaves[0].peak;
    for (uint64_t i = 1; i <= SAMPLES; i++) {
        const uint64_t generation = first + first / SAMPLES * i;
        uint64_t cells;
        BG_TRY(advance_to(self, generation, error));
        *is_whole = self->board->generation == generation;
        if (!*is_whole)
            return BG_OK;
        BG_TRY(self->board->methods->population(self->board, &cells, error));
        peak = fmax(peak, (double)cells);
        seen = (octave){seen.mean + (double)cells / SAMPLES, fmax(seen.peak, (double)cells),
                        fmin(seen.trough, (double)cells),
                        seen.collapses || (double)cells < 0.75 * peak};
    }
    for (size_t i = OCTAVES_COMPARED - 1; i > 0; i--)
        self->octaves[i] = self->octaves[i - 1];
    self->octaves[0] = seen;
    self->octave_count++;
    return BG_OK;
}

/* Copies of a replicator cancel where they meet, so its population collapses again and again, each
 * time from a greater height. */
static bool replicates(const follower *self)
{
    const octave *seen = self->octaves;
    return seen[0].collapses && seen[1].collapses && seen[0].peak > 1.5 * seen[2].peak &&
           seen[0].mean > seen[1].mean && seen[1].mean > seen[2].mean;
}

static bg_growth judge(const follower *self)
{
    enum { LEAST_RISE = 16 };
    const octave *seen = self->octaves;
    const double earlier = seen[1].mean - seen[2].mean, later = seen[0].mean - seen[1].mean;
    if (self->octave_count < OCTAVES_COMPARED || seen[0].peak - seen[0].trough < later / 4)
        return BG_GROWTH_NONE;
    if (replicates(self))
        return BG_GROWTH_REPLICATOR;
    if (earlier < LEAST_RISE || later < 1.2 * earlier)
        return BG_GROWTH_NONE;
    return later < 2.4 * earlier   ? BG_GROWTH_LINEAR
           : later < 3.5 * earlier ? BG_GROWTH_EXPLOSIVE
                                   : BG_GROWTH_QUADRATIC;
}

/* A replicator whose period is a power of two looks the same in every octave, since the samples
 * fall just where its copies have cancelled. It has the most cells a generation before one of
 * those. */
static bg_status look_between_samples(follower *self, bg_growth *growth, bg_error *error)
{
    const octave *seen = self->octaves;
    if (seen[0].mean != seen[1].mean || seen[0].peak <= 2 * seen[0].trough)
        return BG_OK;
    uint64_t cells;
    BG_TRY(advance_to(self, 2 * self->board->generation - 1, error));
    BG_TRY(self->board->methods->population(self->board, &cells, error));
    *growth = (double)cells > 8 * seen[0].peak ? BG_GROWTH_REPLICATOR : BG_GROWTH_NONE;
    return BG_OK;
}

/* A long-lived soup can grow steadily for a while, so that counts only in an octave past the
 * horizon, or with more cells than any soup may have. One that spreads fast is no such soup, and
 * gets only a small part of the work: the least if it is plainly a replicator. */
static bg_status follow(follower *self, bg_trend_limits limits, bg_growth *growth, bg_error *error)
{
    enum { LAST_OCTAVE_LOG = 40 };
    bool is_whole = true, has_seen_enough = false;
    for (uint64_t first = FIRST_OCTAVE; is_whole && !has_seen_enough; first *= 2) {
        BG_TRY(sample_octave(self, first, &is_whole, error));
        has_seen_enough = (is_whole && (first >= limits.horizon || first >> LAST_OCTAVE_LOG)) ||
                          (limits.is_spreading && judge(self) &&
                           self->board->work > self->most_work / (replicates(self) ? 256 : 32));
    }
    if (has_seen_enough || self->octaves[0].peak > BG_SOUP_POPULATION)
        *growth = judge(self);
    return has_seen_enough && !*growth ? look_between_samples(self, growth, error) : BG_OK;
}

bg_status bg_find_trend(const bg_scratch_plane *plane, bg_figure start, bg_trend_limits limits,
                        bg_growth *growth, bg_error *error)
{
    bg_runtime own = *plane->mesh.runtime;
    own.max_memory = HASHLIFE_BYTES;
    follower self = {.runtime = plane->mesh.runtime, .most_work = limits.most_work};
    *growth = BG_GROWTH_NONE;
    BG_TRY(bg_hash_engine.create(&(bg_setup){.rule = plane->rule}, &own, &self.board, error));
    self.board->progress = (bg_progress){"identifying", "generations", 0, 0};
    bg_status status = bg_figure_send(start, bg_board_sink(self.board), error);
    status = bg_board_commit(self.board, status, error);
    if (status == BG_OK)
        status = follow(&self, limits, growth, error);
    self.board->methods->destroy(self.board);
    return status;
}
