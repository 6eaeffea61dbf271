/* One pattern in a world: its identity, and the further facts that a batch has no time for. */
#include "base/runtime.h"
#include "census/identify/identifier.h"
#include "census/objects/object_table.h"
#include "census/objects/properties.h"

typedef struct identity {
    bg_identity found; /* first, so that the caller's pointer leads to the rest */
    bg_packer code;
    bg_object_table objects;
    bg_rule_range range;
} identity;

/* The identifier's answer points into its own memory. */
static bg_status keep_answer(identity *answer, const bg_identifier *identifier, bg_error *error)
{
    bg_identity *found = &answer->found;
    *found = identifier->found;
    if (found->apgcode) {
        bg_pack_text(&answer->code, found->apgcode);
        found->apgcode = (const char *)answer->code.bytes;
    }
    if (answer->code.failed)
        return BG_FAIL_MEMORY(error);
    BG_TRY(bg_count_objects(&answer->objects, &identifier->codes, 0, error));
    found->object_count = answer->objects.count;
    found->objects = bg_rank_objects(&answer->objects);
    return BG_OK;
}

static bg_status find_properties(identity *answer, bg_scratch_plane *plane, bg_figure cells,
                                 bg_error *error)
{
    bg_identity *found = &answer->found;
    const bg_motion motion = {.period = found->period, .shift = {found->dx, found->dy}};
    BG_TRY(bg_find_rule_range(plane, cells, &motion, &answer->range, error));
    if (answer->range.min_rule.text[0]) {
        found->min_rule = answer->range.min_rule.text;
        found->max_rule = answer->range.max_rule.text;
    }
    if (found->kind != BG_KIND_STILL_LIFE)
        return BG_OK;
    bg_still_life_class which;
    BG_TRY(bg_classify_still_life(plane, cells, &which, error));
    found->still_life = bg_still_life_class_name(which);
    return BG_OK;
}

static bg_status identify_cells(identity *answer, bg_identifier *identifier, bg_figure cells,
                                uint64_t limit, bg_error *error)
{
    const bg_identify_limits limits = {limit,
                                       identifier->runtime->max_memory / BG_BYTES_FOR_A_CELL};
    BG_TRY(bg_identify_figure(identifier, cells, limits, error));
    if (identifier->has_too_many_cells)
        return BG_FAIL_MEMORY_LIMIT(error, "the pattern has outgrown the memory allowed");
    BG_TRY(keep_answer(answer, identifier, error));
    if (!bg_is_periodic_kind(answer->found.kind) || bg_range_of(&identifier->setup.rule) > 1)
        return BG_OK;
    return find_properties(answer, &identifier->ash.catalogue.plane, cells, error);
}

static bg_status identify_on_plane(identity *answer, bg_identifier *identifier, bg_world *world,
                                   uint64_t limit, bg_error *error)
{
    bg_points cells = {0};
    bg_status status = bg_list_world(world, &cells, error);
    if (status == BG_OK)
        status = identify_cells(answer, identifier, bg_figure_of(&cells), limit, error);
    bg_points_free(&cells);
    return status;
}

/* Without B0 or chance, the generation that a world has reached changes nothing that follows. */
static bg_status copy_as_new(bg_world *world, bg_world **copy, bg_error *error)
{
    BG_TRY(bg_world_copy(world, copy, error));
    (*copy)->generation = 0;
    return BG_OK;
}

static bg_status identify_on_board(identity *answer, bg_identifier *identifier, bg_world *world,
                                   uint64_t limit, bg_error *error)
{
    bg_world *copy;
    BG_TRY(copy_as_new(world, &copy, error));
    const bg_status status = bg_identify_board(identifier, copy, limit, error);
    bg_world_free(copy);
    return status == BG_OK ? keep_answer(answer, identifier, error) : status;
}

static bg_status follow_population(bg_identity *found, bg_world *world, uint64_t limit,
                                   bg_error *error)
{
    BG_TRY(bg_world_step(world, limit / 2, error));
    const uint64_t before = found->halfway_population = bg_world_population(world);
    BG_TRY(bg_world_step(world, limit - limit / 2, error));
    const uint64_t after = found->limit_population = bg_world_population(world);
    found->trend = after > bg_add_saturating(before, before / 10) ? "rising"
                   : after < before - before / 10                 ? "falling"
                                                                  : "steady";
    return BG_OK;
}

/* The search for an end goes past the limit, and takes ships off the plane. So the populations come
 * from a plain run of their own, for which the world chooses its fastest engine. */
static bg_status find_trend(bg_identity *found, bg_world *world, uint64_t limit, bg_error *error)
{
    bg_world *copy;
    BG_TRY(copy_as_new(world, &copy, error));
    const bg_status status = follow_population(found, copy, limit, error);
    bg_world_free(copy);
    return status;
}

static bg_status identify(identity *answer, bg_world *world, uint64_t limit, bg_error *error)
{
    bg_identifier identifier;
    bg_status status =
        bg_identifier_init(&identifier, &world->setup, bg_world_runtime(world), error);
    if (status == BG_OK)
        status = bg_is_unbounded(&world->setup.topology)
                     ? identify_on_plane(answer, &identifier, world, limit, error)
                     : identify_on_board(answer, &identifier, world, limit, error);
    bg_identifier_free(&identifier);
    BG_TRY(status);
    return answer->found.kind == BG_KIND_UNSETTLED ? find_trend(&answer->found, world, limit, error)
                                                   : BG_OK;
}

bg_status bg_identify(bg_world *world, uint64_t limit, bg_identity **result, bg_error *error)
{
    BG_TRY(bg_check_identifiable(&world->setup, error));
    identity *answer = calloc(1, sizeof *answer);
    if (!answer)
        return BG_FAIL_MEMORY(error);
    answer->objects = BG_EMPTY_OBJECT_TABLE;
    const bg_status status = identify(answer, world, limit, error);
    if (status == BG_OK)
        *result = &answer->found;
    else
        bg_identity_free(&answer->found);
    return status;
}

void bg_identity_free(bg_identity *found)
{
    identity *answer = (identity *)found;
    if (!answer)
        return;
    bg_packer_free(&answer->code);
    bg_dictionary_free(&answer->objects);
    free(answer);
}
