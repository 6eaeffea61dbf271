/* Rules and topologies: one that is accepted has a canonical name that means the same, and both
 * engines agree on it. */
#include "fuzz/harness.h"

#include "base/error.h"
#include "base/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ending {
    char name[128];
    uint64_t digest;
} ending;

/* The cells start in the board's corner, where the topology matters. */
static bg_status step_a_corner(bg_world *world, ending *end, bg_error *error)
{
    static const uint64_t rows[] = {0xB, 0x6, 0xD, 0x3};
    bg_world_info info = {.struct_size = sizeof info};
    bg_world_summary summary = {.struct_size = sizeof summary};
    bg_world_describe(world, &info);
    snprintf(end->name, sizeof end->name, "%s%s%s", info.rule, *info.topology ? ":" : "",
             info.topology);
    const bg_rect corner = {-(int64_t)(info.width / 2), -(int64_t)(info.height / 2),
                            info.width ? bg_min(info.width, 4) : 4,
                            info.height ? bg_min(info.height, 4) : 4};
    BG_TRY(bg_world_add_cells(world, &corner, rows, 1, error));
    BG_TRY(bg_world_step(world, 3, error));
    bg_world_summarize(world, &summary);
    end->digest = summary.digest;
    return BG_OK;
}

static bg_status run(const char *rule, bg_engine engine, ending *end)
{
    const bg_world_options options = {
        .struct_size = sizeof options, .rule = rule, .engine = engine};
    bg_runtime runtime = *hasty_runtime();
    runtime.max_memory = 1 << 19;
    bg_world *world;
    bg_error error;
    BG_TRY(explained(bg_world_create(&options, &runtime, &world, &error), &error));
    const bg_status status = explained(step_a_corner(world, end, &error), &error);
    bg_world_free(world);
    return status;
}

bg_status fuzz_rule(fuzz_input input)
{
    char *text = strndup(input.count ? (const char *)input.bytes : "", input.count);
    REQUIRE(text);
    ending first, again;
    const bg_status status = run(text, BG_ENGINE_AUTO, &first);
    free(text);
    BG_TRY(status);
    REQUIRE(run(first.name, BG_ENGINE_AUTO, &again) == BG_OK);
    REQUIRE(strcmp(again.name, first.name) == 0 && again.digest == first.digest);
    for (bg_engine engine = BG_ENGINE_DENSE; engine <= BG_ENGINE_TILES; engine++)
        REQUIRE(run(first.name, engine, &again) != BG_OK || again.digest == first.digest);
    return BG_OK;
}
