#include "support/batch_checks.h"

#include "engine/batch/batch.h"
#include "support/model_spans.h"
#include "support/rules.h"

#include <stdio.h>
#include <stdlib.h>

enum { GENERATIONS = 3 };

/* `starts` is a snapshot of generation 0, and `expected` is where the model's boards are put. */
typedef struct trial {
    bg_batch batch, starts, expected;
    model (*history)[GENERATIONS + 1]; /* by place */
} trial;

static bg_batch_place place_at(const bg_batch *batch, size_t i)
{
    return bg_batch_place_of(&batch->shape, batch->kernel->words, i);
}

static void put_model(bg_batch *batch, size_t i, const model *cells)
{
    const size_t stride = model_stride(cells), spare = cells->area.width % 64;
    const size_t rows = cells->area.height * (1 + batch->shape.extra_planes);
    uint64_t *words = model_pack_planes(cells, batch->shape.extra_planes);
    for (size_t y = 1; spare && y <= rows; y++)
        words[y * stride - 1] |= UINT64_MAX << spare; /* to be ignored */
    const bg_rule rule = rule_from_model(cells->rule);
    bg_batch_put(batch, place_at(batch, i), words, &rule);
    free(words);
}

static void load_random_board(trial *test, size_t i, model_rule rule, rng *random)
{
    static const unsigned percents[] = {0, 5, 40, 40, 100};
    bg_batch *batch = &test->batch;
    const unsigned percent = RNG_PICK(random, percents);
    const uint64_t seed = rng_next(random);
    for (uint64_t age = 0; age <= GENERATIONS; age++) {
        model *cells = &test->history[i][age];
        *cells = model_create(batch->shape.width, batch->shape.height, rule, batch->shape.wraps);
        model_scatter(cells, &(rng){seed}, percent);
        model_step(cells, age);
    }
    put_model(batch, i, &test->history[i][0]);
    bg_board_mask lanes = {0};
    const bg_batch_place place = place_at(batch, i);
    lanes.words[place.word] = UINT64_MAX >> (64 - batch->shape.lanes) << place.lane;
    batch->kernel->copy_boards(&batch->shape, lanes.words, batch->now, test->starts.now);
}

static bool board_agrees(trial *test, size_t i, size_t age)
{
    const bg_batch *batch = &test->batch;
    const bg_batch_place place = place_at(batch, i);
    const model *past = test->history[i];
    const unsigned top = place.lane + batch->shape.lanes - 1;
    const uint64_t digest = model_digest(&past[age]);
    bg_board_mask asked = {0}, equal[2];
    asked.words[place.word] = UINT64_C(1) << top;
    put_model(&test->expected, i, &past[age - 1]);
    batch->kernel->match_batch(&batch->shape,
                               &(bg_batch_match){batch->now,
                                                 {test->starts.now, test->expected.now},
                                                 asked.words,
                                                 {equal[0].words, equal[1].words}});
    put_model(&test->expected, i, &past[age]);
    return batch->kernel->count_differing(&batch->shape, place, batch->now, test->expected.now) ==
               0 &&
           batch->kernel->count_differing(&batch->shape, place, batch->now, NULL) ==
               model_population(&past[age]) &&
           equal[0].words[place.word] == (uint64_t)(digest == model_digest(past)) << top &&
           equal[1].words[place.word] == (uint64_t)(digest == model_digest(&past[age - 1])) << top;
}

static bool run_both(trial *test, model_rule shared, bool mixed, rng *random)
{
    for (size_t i = 0; i < test->batch.capacity; i++)
        load_random_board(test, i, mixed ? model_random_rule(random) : shared, random);
    bool same = true;
    for (size_t age = 1; age <= GENERATIONS; age++) {
        bg_batch_advance(&test->batch);
        for (size_t i = 0; i < test->batch.capacity; i++)
            same &= board_agrees(test, i, age);
    }
    for (size_t i = 0; i < test->batch.capacity; i++)
        for (size_t age = 0; age <= GENERATIONS; age++)
            model_free(&test->history[i][age]);
    return same;
}

static bool check_shape(const bg_kernel *kernel, bg_batch_shape shape, bool is_life, rng *random)
{
    const model_rule shared = is_life ? MODEL_LIFE : any_range_1_rule(random);
    const bool mixed = !is_life && shared.states == 0 && rng_next(random) % 2;
    const bg_rule for_all = rule_from_model(shared), *rule = mixed ? NULL : &for_all;
    shape.extra_planes = bg_extra_planes_of(&for_all);
    trial test = {.history = calloc(64 * kernel->words, sizeof *test.history)};
    const bool same =
        test.history &&
        bg_batch_init(&test.batch, kernel, &shape, rule, &(bg_runtime){0}, NULL) == BG_OK &&
        bg_batch_init(&test.starts, kernel, &shape, rule, &(bg_runtime){0}, NULL) == BG_OK &&
        bg_batch_init(&test.expected, kernel, &shape, rule, &(bg_runtime){0}, NULL) == BG_OK &&
        age_stepper(&test.batch.stepper, random) && run_both(&test, shared, mixed, random);
    if (!same)
        fprintf(stderr, "batches differ: %zux%zu in %u lanes\n", shape.width, shape.height,
                shape.lanes);
    bg_batch_free(&test.batch);
    bg_batch_free(&test.starts);
    bg_batch_free(&test.expected);
    free(test.history);
    return same;
}

bool kernel_steps_batches_like_model(const bg_kernel *kernel)
{
    rng random = {29};
    for (unsigned lanes = 1; lanes <= 64; lanes++) {
        const size_t width = lanes * rng_between(&random, 1, lanes % 8 == 2 ? 70 : 5);
        const size_t height = rng_between(&random, 1, 10);
        const bg_batch_shape shape = {width, height, lanes, rng_next(&random) % 2, 0};
        if (!check_shape(kernel, shape, lanes % 3 == 1, &random))
            return false;
    }
    return true;
}
