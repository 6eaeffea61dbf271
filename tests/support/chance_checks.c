#include "support/chance_checks.h"

#include "engine/batch/batch_chance.h"
#include "support/chance_model.h"
#include "support/model_spans.h"
#include "support/rules.h"

#include <inttypes.h>
#include <stdio.h>

static bool block_agrees(const bg_kernel *kernel, bg_event_odds odds, bg_word_block block)
{
    uint64_t words[9 * 70];
    kernel->draw_events(odds, block, words);
    for (uint64_t i = 0; i < 64 * block.rows * block.words; i++) {
        const uint64_t column = 64 * block.word + i % (64 * block.words);
        if (bg_get_bit(words, i) != model_has_event(odds.seed, odds.stream, odds.threshold, column,
                                                    block.row + i / 64 / block.words)) {
            fprintf(stderr, "events differ for the threshold %" PRIx64 "\n", odds.threshold);
            return false;
        }
    }
    return true;
}

/* Thresholds of every length, since the drawing ends at the last set bit. */
bool kernel_draws_events_like_model(const bg_kernel *kernel)
{
    rng random = {31};
    for (unsigned bits = 0; bits <= 65; bits += bits < 12 || bits > 62 ? 1 : 3) {
        const uint64_t number = rng_next(&random) >> rng_between(&random, 0, 2) * 5;
        const uint64_t threshold = bits == 0    ? 0
                                   : bits == 65 ? UINT64_MAX
                                                : (number >> (64 - bits) | 1) << (64 - bits);
        const bg_word_block block = {rng_next(&random) >> 34, rng_between(&random, 1, 9),
                                     rng_next(&random) >> 40, rng_between(&random, 1, 70)};
        if (!block_agrees(kernel, (bg_event_odds){rng_next(&random), threshold, 4 + bits % 2},
                          block))
            return false;
    }
    return true;
}

enum { BOARDS = 11, GENERATIONS = 3, EVERYTHING = 31 };

typedef struct trial {
    bg_batch batches[2];
    bg_batch_chance chance;
    size_t boards;
    model cells[BOARDS][3]; /* now, before, and the twin */
} trial;

static void require(bg_status status)
{
    if (status != BG_OK)
        abort();
}

static void put_model(bg_batch *batch, size_t i, const model *cells)
{
    const bg_rule rule = rule_from_model(cells->rule);
    uint64_t *words = model_pack_planes(cells, batch->shape.extra_planes);
    bg_batch_put(batch, bg_batch_place_of(&batch->shape, batch->kernel->words, i), words, &rule);
    free(words);
}

/* Leaves the models as they are to be at the end. */
static void load_board(trial *test, size_t i, model_rule rule, rng *random)
{
    static const unsigned percents[] = {0, 3, 40, 40, 100};
    const bg_batch_shape *shape = &test->batches->shape;
    const model_chance chance = model_random_chance(random);
    model *now = &test->cells[i][0], *before = now + 1, *twin = now + 2;
    *now = model_create(shape->width, shape->height, rule, shape->wraps);
    model_scatter(now, random, RNG_PICK(random, percents));
    *twin = model_twin(now);
    put_model(&test->batches[0], i, now);
    put_model(&test->batches[1], i, twin);
    bg_chance ours;
    require(bg_make_chance(chance.synchrony, chance.noise, chance.seed, &ours, NULL));
    bg_batch_chance_add(&test->chance, &ours);
    model_step_by_chance(twin, chance, 0, GENERATIONS);
    model_step_by_chance(now, chance, 0, GENERATIONS - 1);
    *before = model_copy(now);
    model_step_by_chance(now, chance, GENERATIONS - 1, 1);
}

static bool row_major_tally_agrees(const bg_batch *like, const model cells[3],
                                   const bg_tally *expected)
{
    uint64_t *words[3];
    for (size_t i = 0; i < 3; i++)
        words[i] = model_pack_planes(&cells[i], like->shape.extra_planes);
    bg_tally seen;
    like->kernel->tally_board(
        &like->shape, &(bg_tally_input){words[0], words[1], words[2], .wanted = EVERYTHING}, &seen);
    for (size_t i = 0; i < 3; i++)
        free(words[i]);
    return tallies_equal(expected, &seen, EVERYTHING & ~BG_TALLY_BOX);
}

static bool tallies_agree(trial *test)
{
    const bg_batch *batch = test->batches;
    bg_tally seen[BOARDS];
    /* The twin's older state is free, and large enough. */
    const bg_tally_input input = {batch->now, batch->before, batch[1].now, EVERYTHING,
                                  batch[1].before};
    batch->kernel->tally_batch(&batch->shape, &input, test->boards, seen);
    bool same = true;
    for (size_t i = 0; i < test->boards; i++) {
        model *cells = test->cells[i];
        const bg_tally expected = model_tally(&cells[0], &cells[1], &cells[2]);
        same = same && tallies_equal(&expected, &seen[i], EVERYTHING) &&
               row_major_tally_agrees(batch, cells, &expected);
        for (size_t n = 0; n < 3; n++)
            model_free(&cells[n]);
    }
    return same;
}

static bool check_shape(const bg_kernel *kernel, bg_batch_shape shape, rng *random)
{
    const model_rule rule = any_range_1_rule(random);
    const bg_rule ours = rule_from_model(rule);
    shape.extra_planes = bg_extra_planes_of(&ours);
    trial test = {.boards = bg_min(BOARDS, bg_batch_capacity(kernel, &shape))};
    for (size_t i = 0; i < 2; i++)
        require(bg_batch_init(&test.batches[i], kernel, &shape, &ours, &(bg_runtime){0}, NULL));
    require(bg_batch_chance_init(&test.chance, test.batches, NULL));
    bg_batch_chance_clear(&test.chance);
    for (size_t i = 0; i < test.boards; i++)
        load_board(&test, i, rule, random);
    for (uint64_t generation = 0; generation < GENERATIONS; generation++) {
        bg_batch_advance(&test.batches[0]);
        bg_batch_advance(&test.batches[1]);
        bg_apply_batch_chance(&test.chance, generation, test.batches, 2);
    }
    const bool same = tallies_agree(&test);
    if (!same)
        fprintf(stderr, "%zux%zu in %u lanes\n", shape.width, shape.height, shape.lanes);
    bg_batch_chance_free(&test.chance);
    bg_batch_free(&test.batches[0]);
    bg_batch_free(&test.batches[1]);
    return same;
}

bool kernel_tallies_like_model(const bg_kernel *kernel)
{
    rng random = {37 + kernel->words};
    for (unsigned lanes = 1; lanes <= 64; lanes++) {
        const size_t width = lanes * rng_between(&random, 1, lanes < 9 ? 20 : 3);
        const size_t height = rng_between(&random, 1, lanes < 9 ? 30 : 7);
        if (!check_shape(kernel, (bg_batch_shape){width, height, lanes, rng_next(&random) % 2, 0},
                         &random))
            return false;
    }
    return true;
}
