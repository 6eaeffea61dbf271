/* A short run shows whether a pattern is a still life, an oscillator or a spaceship. Otherwise it
 * is run until it settles, as a soup is. Beyond range 1 there is no splitting into objects, and
 * only the pattern as a whole is followed (recurrence.c). A finite board is run to its cycle, and
 * its objects are named where they lie (board_ash.c). */
#include "census/identify/identifier.h"

#include "base/runtime.h"
#include "census/identify/board_ash.h"
#include "census/identify/recurrence.h"
#include "census/soups/soup.h"

#include <bitgrid/settle.h>

#include <string.h>

bg_status bg_check_identifiable(const bg_setup *setup, bg_error *error)
{
    const bg_topology *board = &setup->topology;
    BG_TRY(bg_check_settling_rule(&setup->rule, error));
    if (bg_is_unbounded(board))
        return BG_OK;
    if (!bg_is_finite(board) || board->surface > BG_TORUS)
        return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                       "the pattern is on the board :%s, but objects are identified only on the "
                       "unbounded plane, a finite torus or a finite plane; bitgrid run steps it on "
                       "that board",
                       bg_topology_format(board).text);
    if (bg_range_of(&setup->rule) > 1)
        return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                       "the pattern is on the board :%s, but beyond range 1 objects are identified "
                       "only on the unbounded plane; bitgrid run steps it on that board",
                       bg_topology_format(board).text);
    return BG_OK;
}

bg_status bg_identifier_init(bg_identifier *self, const bg_setup *setup, const bg_runtime *runtime,
                             bg_error *error)
{
    *self = (bg_identifier){.runtime = runtime, .setup = *setup};
    return bg_range_of(&setup->rule) > 1 ? BG_OK
                                         : bg_ash_init(&self->ash, &setup->rule, runtime, error);
}

void bg_identifier_free(bg_identifier *self)
{
    bg_ash_free(&self->ash);
    bg_packer_free(&self->codes);
    bg_packer_free(&self->code);
}

bg_status bg_list_world(bg_world *world, bg_points *cells, bg_error *error)
{
    const bg_rect area = bg_topology_area(&world->setup.topology);
    BG_TRY(bg_check_memory(bg_world_runtime(world),
                           bg_multiply_saturating(bg_world_population(world), BG_BYTES_FOR_A_CELL),
                           "the pattern", error));
    cells->count = 0;
    return world->board->methods->send(world->board, &area, bg_points_sink(cells), error);
}

static void forget_last(bg_identifier *self)
{
    self->found = (bg_identity){0};
    self->has_too_many_cells = false;
    self->codes.length = 0;
}

static void set_motion(bg_identity *found, const bg_motion *motion)
{
    found->period = motion->period;
    found->dx = motion->shift.x;
    found->dy = motion->shift.y;
}

static void set_periodic(bg_identity *found, const bg_motion *motion, const bg_packer *code)
{
    found->kind = bg_is_ship(motion)   ? BG_KIND_SPACESHIP
                  : motion->period > 1 ? BG_KIND_OSCILLATOR
                                       : BG_KIND_STILL_LIFE;
    found->apgcode = code ? (const char *)code->bytes : NULL;
    set_motion(found, motion);
}

static void set_settled(bg_identity *found, uint64_t lifespan, uint64_t population)
{
    found->kind = population ? BG_KIND_SETTLES : BG_KIND_DIES;
    found->lifespan = lifespan;
    found->final_population = population;
}

static bg_status keep_codes(bg_identifier *self, const bg_packer *codes, bg_error *error)
{
    bg_pack_raw(&self->codes, codes->bytes, codes->length);
    return self->codes.failed ? BG_FAIL_MEMORY(error) : BG_OK;
}

static bool is_answered(const bg_identifier *self)
{
    return self->found.kind != BG_KIND_UNSETTLED;
}

/* Answers if the pattern as a whole repeats within the limits. */
static bg_status try_periodic(bg_identifier *self, bg_figure start, bg_motion_limits limits,
                              bg_error *error)
{
    bg_scratch_plane *plane = &self->ash.catalogue.plane;
    bg_motion motion;
    if (start.count == 0 || is_answered(self))
        return BG_OK;
    BG_TRY(bg_find_motion(plane, start, limits, &motion, error));
    if (motion.period == 0)
        return BG_OK;
    BG_TRY(bg_find_apgcode(plane, start, &motion, &self->code, error));
    set_periodic(&self->found, &motion, &self->code);
    return BG_OK;
}

static bg_status try_short_periods(bg_identifier *self, bg_figure start, bg_error *error)
{
    enum { SHORT_PERIOD = 512 };
    return try_periodic(self, start, (bg_motion_limits){SHORT_PERIOD, false}, error);
}

/* A pattern that is its own ash may repeat as a whole. Its period is long only if no ship flies
 * away from something that stays. */
static bg_status try_own_ash(bg_identifier *self, bg_figure start, uint64_t limit, bg_error *error)
{
    const bg_ash *ash = &self->ash;
    const uint64_t longest = bg_max(ash->settled_by + ash->cycle, ash->has_own_periods ? limit : 0);
    BG_TRY(try_short_periods(self, start, error));
    if (ash->escaped.count > 0 && ash->remaining.count > 0)
        return BG_OK;
    return try_periodic(self, start, (bg_motion_limits){longest, true}, error);
}

static bg_status describe_ash(bg_identifier *self, bg_figure start, uint64_t limit, bg_error *error)
{
    uint64_t lifespan, population;
    BG_TRY(bg_find_lifespan(&self->ash, start, &lifespan, &population, error));
    if (lifespan == 0)
        BG_TRY(try_own_ash(self, start, limit, error));
    if (lifespan > limit || is_answered(self))
        return BG_OK;
    BG_TRY(bg_name_ash(&self->ash, error));
    set_settled(&self->found, lifespan, population);
    return keep_codes(self, &self->ash.codes, error);
}

static bg_status describe_growth(bg_identifier *self, bg_error *error)
{
    const bg_growth_found *growth = &self->ash.growth;
    self->found = (bg_identity){.kind = BG_KIND_GROWS,
                                .growth = growth->kind,
                                .period = growth->period,
                                .apgcode = growth->name};
    return keep_codes(self, &self->ash.codes, error);
}

/* The proof that a pattern has settled comes some time after it has. */
static uint64_t generations_for(uint64_t lifespan)
{
    enum { TIME_FOR_PROOF = 16384 };
    return bg_add_saturating(lifespan, bg_max(lifespan / 16, TIME_FOR_PROOF));
}

/* Looking for a period costs more than settling a small pattern, which seldom has one. A large
 * spaceship, though, would be found only late in the run. The order changes no answer. */
static bg_status identify_by_ash(bg_identifier *self, bg_figure start, bg_identify_limits limits,
                                 bg_error *error)
{
    enum { FEW_CELLS = 256 };
    bg_ash *ash = &self->ash;
    const bg_ash_limits run = {generations_for(limits.lifespan), limits.population};
    if (start.count > FEW_CELLS)
        BG_TRY(try_short_periods(self, start, error));
    if (is_answered(self))
        return BG_OK;
    ash->plane.progress_total = run.generations;
    BG_TRY(bg_run_until_settled(ash, start, run, error));
    if (ash->cycle)
        return describe_ash(self, start, limits.lifespan, error);
    if (start.count <= FEW_CELLS)
        BG_TRY(try_short_periods(self, start, error));
    if (is_answered(self))
        return BG_OK;
    if (ash->growth.kind != BG_GROWTH_NONE)
        return describe_growth(self, error);
    self->has_too_many_cells = ash->plane.generation < limits.lifespan;
    return BG_OK;
}

static bg_status identify_as_a_whole(bg_identifier *self, bg_figure start,
                                     bg_identify_limits limits, bg_error *error)
{
    const bg_recurrence_limits run = {limits.lifespan, generations_for(limits.lifespan),
                                      limits.population};
    bg_recurrence end;
    self->code.length = 0;
    BG_TRY(
        bg_find_recurrence(&self->setup.rule, self->runtime, start, run, &end, &self->code, error));
    self->has_too_many_cells = !end.is_found && end.generation < limits.lifespan;
    if (!end.is_found)
        return BG_OK;
    if (end.generation == 0 && end.population > 0) {
        set_periodic(&self->found, &end.motion, &self->code);
        return BG_OK;
    }
    set_settled(&self->found, end.generation, end.population);
    set_motion(&self->found, &end.motion);
    return keep_codes(self, &self->code, error);
}

bg_status bg_identify_figure(bg_identifier *self, bg_figure start, bg_identify_limits limits,
                             bg_error *error)
{
    forget_last(self);
    return bg_range_of(&self->setup.rule) > 1 ? identify_as_a_whole(self, start, limits, error)
                                              : identify_by_ash(self, start, limits, error);
}

bg_status bg_split_periodic(bg_identifier *self, bg_figure start, bg_error *error)
{
    bg_motion motion;
    if (!bg_is_periodic_kind(self->found.kind) || self->found.board_period > 0)
        return BG_OK;
    if (bg_range_of(&self->setup.rule) > 1)
        return keep_codes(self, &self->code, error);
    return bg_look_up(&self->ash.catalogue, start, (bg_motion_limits){self->found.period, true},
                      &motion, &self->codes, error);
}

static bg_status describe_board(bg_identifier *self, bg_figure ash, const bg_settling *cycle,
                                bg_error *error)
{
    const bg_motion whole = {.period = cycle->period};
    bg_motion ship;
    BG_TRY(bg_name_board_ash(&self->ash.catalogue, &self->setup.topology, ash, cycle->period,
                             &self->codes, &ship, error));
    set_settled(&self->found, cycle->transient, ash.count);
    self->found.board_period = cycle->period;
    if (ash.count == 0)
        return BG_OK;
    self->found.period = cycle->period;
    const bool is_one = strlen((const char *)self->codes.bytes) + 1 == self->codes.length;
    if (cycle->transient == 0)
        set_periodic(&self->found, is_one && ship.period ? &ship : &whole,
                     is_one ? &self->codes : NULL);
    return BG_OK;
}

bg_status bg_identify_board(bg_identifier *self, bg_world *world, uint64_t limit, bg_error *error)
{
    bg_settling cycle = {.struct_size = sizeof cycle};
    forget_last(self);
    BG_TRY(bg_world_settle(world, generations_for(limit), &cycle, error));
    if (cycle.period == 0 || cycle.transient > limit)
        return BG_OK;
    bg_points ash = {0};
    bg_status status = bg_list_world(world, &ash, error);
    if (status == BG_OK)
        status = describe_board(self, bg_figure_of(&ash), &cycle, error);
    bg_points_free(&ash);
    return status;
}
