#include "world/counts.h"

#include "base/sized.h"
#include "grid/states.h"
#include "tree/measure.h"

#include <inttypes.h>
#include <stdio.h>

bg_full_count bg_make_full_count(bg_wide number)
{
    const uint64_t nineteen_digits = UINT64_C(10000000000000000000);
    bg_full_count count = {(uint64_t)number, (uint64_t)(number >> 64), ""};
    if (count.high)
        snprintf(count.text, sizeof count.text, "%" PRIu64 "%019" PRIu64,
                 (uint64_t)(number / nineteen_digits), (uint64_t)(number % nineteen_digits));
    else
        snprintf(count.text, sizeof count.text, "%" PRIu64, count.low);
    return count;
}

uint64_t bg_world_population(bg_world *world)
{
    uint64_t population = 0;
    world->board->methods->population(world->board, &population, NULL);
    return population;
}

bg_status bg_count_population(bg_world *world, bg_wide *population, bg_error *error)
{
    *population = bg_world_population(world);
    return *population == UINT64_MAX && world->board->tree
               ? bg_tree_sum(world->board->tree, (bg_summand){.kind = BG_CELLS}, population, error)
               : BG_OK;
}

/* From state 1 on. `counts` is clear. */
static bg_status count_states(bg_world *world, bg_wide counts[BG_MOST_STATES], bg_error *error)
{
    const unsigned states = bg_states_of(&world->setup.rule);
    const bg_rect area = bg_topology_area(&world->setup.topology);
    bg_board *board = world->board;
    if (states == 2)
        return bg_count_population(world, &counts[1], error);
    uint64_t listed[BG_MOST_STATES] = {0};
    if (!board->tree)
        BG_TRY(board->methods->send(board, &area, bg_state_counts_sink(listed), error));
    for (unsigned state = 1; state < states; state++) {
        counts[state] = listed[state];
        if (board->tree)
            BG_TRY(bg_tree_sum(board->tree, (bg_summand){BG_CELLS_IN_STATE, state}, &counts[state],
                               error));
    }
    return BG_OK;
}

bg_status bg_world_count_fully(bg_world *world, bg_full_count *counts, size_t length,
                               bg_error *error)
{
    bg_wide whole[BG_MOST_STATES] = {0};
    if (length < 1 || length > BG_MOST_STATES)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "there can be from 1 to 256 counts, not %zu",
                       length);
    BG_TRY(length > 1 ? count_states(world, whole, error)
                      : bg_count_population(world, whole, error));
    for (size_t state = 1; state < BG_MOST_STATES; state++)
        whole[0] += whole[state];
    for (size_t state = 0; state < length; state++)
        counts[state] = bg_make_full_count(whole[state]);
    return BG_OK;
}

bg_rect bg_world_bounds(bg_world *world)
{
    bg_rect box = {0};
    world->board->methods->bounds(world->board, &box, NULL);
    return box;
}

bg_status bg_can_list(bg_world *world, uint64_t most_leaves, bool *can, bg_error *error)
{
    bg_tree *tree = world->board->tree;
    bg_wide leaves = 0;
    if (tree && bg_tree_population(tree) > most_leaves)
        BG_TRY(bg_tree_sum(tree, (bg_summand){.kind = BG_LEAVES}, &leaves, error));
    *can = leaves <= most_leaves;
    return BG_OK;
}

/* Whoever asks for HashLife would rather have the answer at once. Whoever does not gets a digest
 * whenever the tile engine could have given one. */
static bool has_digest(bg_world *world)
{
    const uint64_t most = world->board->tree && world->setup.engine == BG_ENGINE_AUTO
                              ? bg_most_listed_leaves(&world->runtime)
                              : BG_QUICKLY_LISTED_LEAVES;
    bool can;
    return bg_can_list(world, most, &can, NULL) == BG_OK && can;
}

void bg_world_summarize(bg_world *world, bg_world_summary *summary)
{
    bg_board *board = world->board;
    bg_world_summary whole = {.population = bg_world_population(world),
                              .bounding_box = bg_world_bounds(world),
                              .lacks_digest = !has_digest(world)};
    if (!whole.lacks_digest)
        board->methods->digest(board, &whole.digest, NULL);
    bg_sized_write(summary, &whole, sizeof whole);
}
