#include "support/tile_checks.h"

#include "engine/tiles/mesh.h"
#include "support/model_spans.h"
#include "support/rules.h"

#include <stdio.h>

static bg_status add_span(void *mesh, const bg_plane_span *span, bg_error *error)
{
    return bg_mesh_add(mesh, span, error);
}

static bool run_both(bg_mesh *mesh, model *cells, rng *random)
{
    bool same = true;
    send_model(cells, (bg_sink){add_span, mesh});
    for (int i = 0; i < 3 && same; i++) {
        const uint64_t generations = rng_between(random, 1, 12);
        for (uint64_t done = 0; done < generations; done += 2)
            same &= bg_mesh_round(mesh, false, generations - done > 1 ? 2 : 1, NULL) == BG_OK;
        model_step(cells, generations);
        model seen = model_create(cells->area.width, cells->area.height, cells->rule, false);
        same = same && bg_mesh_send(mesh, &cells->area, model_sink(&seen), NULL) == BG_OK &&
               models_equal(cells, &seen);
        model_free(&seen);
    }
    return same;
}

static bool check_case(const bg_kernel *kernel, rng *random)
{
    const bg_runtime runtime = {.threads = 1, .max_memory = 1 << 30};
    model_rule rule = any_range_1_rule(random);
    rule.births &= ~1U;
    rule.table[0] &= ~UINT64_C(1);
    const bool wraps = rng_next(random) % 2;
    const uint64_t width = rng_between(random, 1, 150), height = rng_between(random, 1, 150);
    const bg_topology topology = {wraps ? BG_TORUS : BG_PLANE, .width = width, .height = height};
    const bg_rule ours = rule_from_model(rule);
    model cells = model_create(width, height, rule, wraps);
    model_scatter(&cells, random, (unsigned)rng_between(random, 2, 60));
    bg_mesh mesh;
    const bool same = bg_mesh_init(&mesh, &topology, &ours, kernel, &runtime, NULL) == BG_OK &&
                      age_stepper(mesh.steppers.by_parity, random) &&
                      run_both(&mesh, &cells, random);
    if (!same)
        fprintf(stderr, "tiles differ: %s:%s\n", model_name_rule(rule).text,
                bg_topology_format(&topology).text);
    bg_mesh_free(&mesh);
    model_free(&cells);
    return same;
}

bool kernel_steps_tiles_like_model(const bg_kernel *kernel)
{
    rng random = {28};
    for (int i = 0; i < 80; i++)
        if (!check_case(kernel, &random))
            return false;
    return true;
}
