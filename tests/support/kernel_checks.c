#include "support/kernel_checks.h"

#include "engine/dense/bands.h"
#include "support/awkward.h"
#include "support/fill_model.h"
#include "support/model_spans.h"
#include "support/rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bg_status status)
{
    if (status != BG_OK)
        abort();
}

static bg_board *create_board(const model *like, const bg_dense_plan *plan)
{
    static const bg_runtime runtime = {.struct_size = sizeof runtime};
    const bg_rule rule = rule_from_model(like->rule);
    const bg_dense_shape shape = {like->area, .wraps_x = like->wraps_x, .wraps_y = like->wraps_y,
                                  .extra_planes = bg_extra_planes_of(&rule)};
    bg_dense *dense = NULL;
    require(bg_dense_create(&shape, &rule, plan, &runtime, &dense, NULL));
    if (!age_stepper(plan->folding_kernel ? &dense->folded_stepper : &dense->stepper,
                     &(rng){model_digest(like)}))
        abort();
    return bg_dense_board(dense);
}

static void print_case(const model *cells, const bg_dense_plan *plan, uint64_t generations)
{
    fprintf(stderr,
            "%s differs from the model: %" PRIu64 "x%" PRIu64 ", %s, wraps %d,%d, %zu bands, "
            "depth %zu, stride %zu, streams %d, interleave %zu, %" PRIu64
            " generations at a time\n",
            bg_isa_name(plan->kernel->isa), cells->area.width, cells->area.height,
            model_name_rule(cells->rule).text, cells->wraps_x, cells->wraps_y, plan->bands,
            plan->depth, plan->stride, plan->streams, plan->interleave, generations);
}

/* Steps twice, since the second call finds the rings turned. Frees the model. */
static bool steps_alike(model *cells, const bg_dense_plan *plan, uint64_t generations)
{
    bg_board *board = create_board(cells, plan);
    send_model(cells, bg_board_sink(board));
    bool same = board_equals_model(board, cells);
    for (int call = 0; same && call < 2; call++) {
        step_board(board, generations);
        model_step(cells, generations);
        same = board_equals_model(board, cells);
    }
    if (!same)
        print_case(cells, plan, generations);
    board->methods->destroy(board);
    model_free(cells);
    return same;
}

/* A row is an even number of vectors on every kernel, so that each cell has a partner. */
static model every_block(model_rule rule, uint64_t block_width, uint64_t offset)
{
    enum { PITCH = 4, ACROSS = 1000, WIDTH = 4096, HEIGHT = 5 * PITCH + 2 };
    model cells = model_create(WIDTH, HEIGHT, rule, false);
    for (uint64_t block = 0; block < 4096; block++)
        for (uint64_t bit = 0; bit < 12; bit++)
            *model_cell(&cells, offset + block % ACROSS * PITCH + bit % block_width,
                        offset + block / ACROSS * PITCH + bit / block_width) = block >> bit & 1;
    return cells;
}

/* Cells are decided in pairs, so the blocks lie both ways up, at both parities. */
bool kernel_decides_every_block(const bg_kernel *kernel)
{
    const bg_dense_plan plan = {.kernel = kernel, .bands = 1, .depth = 1, .stride = 2};
    for (size_t rule = 0; rule < MODEL_NAMED_RULES; rule++) {
        for (uint64_t layout = 0; layout < 4; layout++) {
            model cells = every_block(model_named_rules[rule], 3 + layout / 2, layout % 2);
            if (!steps_alike(&cells, &plan, 1))
                return false;
        }
    }
    return true;
}

static bg_dense_plan random_plan(const bg_kernel *kernel, rng *random, uint64_t height)
{
    static const size_t strides[] = {2, 2, 4, 6, 16, 128};
    bg_dense_plan plan = {.kernel = kernel};
    plan.bands = rng_between(random, 1, height < 5 ? height : 5);
    plan.depth = rng_between(random, 1, height / plan.bands);
    plan.stride = RNG_PICK(random, strides);
    plan.streams = rng_next(random) & 1;
    return plan;
}

static bool random_case_agrees(const bg_kernel *kernel, rng *random, uint64_t width,
                               uint64_t height)
{
    model cells = model_create(width, height, any_range_1_rule(random), false);
    cells.wraps_x = rng_next(random) & 1;
    cells.wraps_y = rng_next(random) & 1;
    model_scatter(&cells, random, (unsigned)rng_between(random, 20, 70));
    bg_dense_plan plan = random_plan(kernel, random, height);
    plan.panels = rng_next(random) % 3 ? 0 : rng_between(random, 1, 4);
    const uint64_t generations[] = {1, plan.depth - 1, plan.depth, plan.depth + 1,
                                    2 * plan.depth + 1};
    return steps_alike(&cells, &plan, RNG_PICK(random, generations));
}

bool kernel_steps_like_model(const bg_kernel *kernel)
{
    static const uint64_t heights[] = {1, 2, 3, 4, 5, 6, 7, 10, 13, 16, 25, 41};
    rng random = {kernel->words};
    for (int i = 0; i < 400; i++) {
        const uint64_t width = awkward_length(&random);
        if (!random_case_agrees(kernel, &random, width, RNG_PICK(&random, heights)))
            return false;
    }
    return true;
}

/* Any that this machine has and that is no wider, or the kernel itself. */
static const bg_kernel *narrower_kernel(const bg_kernel *kernel, rng *random)
{
    const bg_kernel *found;
    const bg_isa isa = (bg_isa)rng_between(random, BG_ISA_SCALAR, BG_ISA_NEON);
    return bg_kernel_find(isa, &found, NULL) == BG_OK && found->words < kernel->words ? found
                                                                                      : kernel;
}

bool kernel_steps_folded_like_model(const bg_kernel *kernel)
{
    static const uint64_t sides[] = {1,  2,  3,  8,   15,  16,  17,  32,
                                     47, 64, 65, 128, 200, 256, 512, 1025};
    rng random = {kernel->words + 1};
    bool same = true;
    for (int i = 0; same && i < 200; i++) {
        const uint64_t width = RNG_PICK(&random, sides);
        uint64_t height = RNG_PICK(&random, sides);
        while (width * height > 9000)
            height /= 2;
        model cells =
            model_create(width, height, i % 2 ? any_range_1_rule(&random) : MODEL_LIFE, false);
        cells.wraps_x = rng_next(&random) & 1;
        cells.wraps_y = rng_next(&random) & 1;
        model_scatter(&cells, &random, 40);
        bg_dense_plan plan = random_plan(narrower_kernel(kernel, &random), &random, height);
        plan.bands = i % 3 ? 1 : plan.bands;
        plan.depth = bg_min(plan.depth, 5);
        plan.folding_kernel = kernel;
        plan.fold_from = 2;
        plan.interleave = (size_t)1 << rng_between(&random, 0, 5);
        same = steps_alike(&cells, &plan, rng_between(&random, 4, 7));
    }
    return same;
}

bool kernel_steps_long_rows_like_model(const bg_kernel *kernel)
{
    static const uint64_t vectors[] = {63, 64, 65, 131};
    rng random = {kernel->words};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
        const uint64_t full = vectors[i] * 64 * kernel->words;
        for (uint64_t width = full - 1; width <= full + 1; width++)
            if (!random_case_agrees(kernel, &random, width, 4))
                return false;
    }
    return true;
}

static bool fills_alike(const bg_kernel *kernel, rng *random, uint64_t width, uint32_t threshold)
{
    const uint64_t height = rng_between(random, 1, 6), seed = rng_next(random);
    model cells = model_create(width, height, MODEL_LIFE, true);
    model_fill(&cells, width, height, seed, threshold);
    const bg_dense_plan plan = random_plan(kernel, random, height);
    bg_board *board = create_board(&cells, &plan);
    require(board->methods->fill(board, &(bg_fill){{seed, threshold}, cells.area}, NULL));
    const bool same = board_equals_model(board, &cells);
    if (!same) {
        fprintf(stderr, "filling with seed %" PRIu64 ", threshold %" PRIu32 ":\n", seed, threshold);
        print_case(&cells, &plan, 0);
    }
    board->methods->destroy(board);
    model_free(&cells);
    return same;
}

bool kernel_fills_like_model(const bg_kernel *kernel)
{
    enum { ALWAYS = 1 << 16, WIDER_THAN_A_BLOCK = 33000 };
    rng random = {kernel->words};
    /* The lowest set bit decides how many planes are drawn. */
    for (unsigned lowest = 0; lowest < 16; lowest++) {
        const uint32_t threshold = (uint32_t)((rng_next(&random) | 1) << lowest) % ALWAYS;
        if (!fills_alike(kernel, &random, awkward_length(&random), threshold))
            return false;
    }
    return fills_alike(kernel, &random, 70, 0) && fills_alike(kernel, &random, 70, ALWAYS) &&
           fills_alike(kernel, &random, WIDER_THAN_A_BLOCK, 24249);
}

static unsigned bit_at(const uint64_t *words, size_t index)
{
    return words[index / 64] >> index % 64 & 1;
}

bool kernel_counts_like_model(const bg_kernel *kernel)
{
    enum { WORDS = 3 * BG_WIDEST_VECTOR, CELLS = 64 * WORDS };
    rng random = {kernel->words};
    uint64_t padded[3][WORDS + 2], planes[4 * WORDS], bits = 0;
    for (size_t i = 0; i < 3 * (WORDS + 2); i++) {
        const uint64_t sparse = rng_next(&random);
        padded[i % 3][i / 3] = i / 3 % 2 ? sparse : sparse | rng_next(&random);
    }
    const uint64_t *const rows[3] = {padded[0] + 1, padded[1] + 1, padded[2] + 1};
    kernel->count_neighbours(rows, WORDS, planes);
    for (size_t x = 0; x < CELLS; x++) {
        unsigned expected = 0, counted = 0;
        for (size_t i = 0; i < 9; i++)
            expected += i != 4 && bit_at(padded[i / 3], 63 + x + i % 3);
        for (size_t plane = 0; plane < 4; plane++)
            counted |= bit_at(&planes[x / 64 * 4 + plane], x % 64) << plane;
        bits += bit_at(rows[0], x);
        if (counted != expected ||
            (x % 64 == 63 && kernel->count_bits(rows[0], x / 64 + 1) != bits)) {
            fprintf(stderr, "%s miscounts at cell %zu\n", bg_isa_name(kernel->isa), x);
            return false;
        }
    }
    return true;
}

static bool reads_letters_alike(const bg_kernel *kernel, rng *random, uint64_t width)
{
    enum { HEIGHT = 4, STRIDE = 4, MOST_BYTES = HEIGHT * (2 * 64 * STRIDE + 2) + 64 };
    uint64_t expected[HEIGHT * STRIDE] = {0}, mines[HEIGHT * STRIDE] = {0};
    unsigned char text[MOST_BYTES], *end = text;
    memset(text, 'b', sizeof text); /* so that reading on past the board shows */
    const uint64_t blanks_in_four = rng_between(random, 0, 4),
                   line_ends = rng_between(random, 1, 2);
    for (size_t row = 0; row < HEIGHT; row++) {
        for (uint64_t x = 0; x < width; x++) {
            const uint64_t letter = rng_between(random, 0, 3);
            expected[row * STRIDE + x / 64] |= letter % 2 << x % 64;
            *end++ = (unsigned char)"xbXB"[letter];
            if (rng_between(random, 0, 3) < blanks_in_four)
                *end++ = x % 3 ? ' ' : '\t';
        }
        for (uint64_t i = 0; i < (row == 0 ? line_ends : 1); i++)
            *end++ = '\n';
    }
    bg_letter_rows rows = {mines, STRIDE, width, 0, HEIGHT, 0};
    return kernel->read_letters(&rows, text, end + 64) == end && rows.rows_left == 0 &&
           rows.line == HEIGHT + line_ends - 1 && memcmp(mines, expected, sizeof mines) == 0;
}

bool kernel_reads_letters(const bg_kernel *kernel)
{
    rng random = {kernel->words};
    for (uint64_t width = 1; width <= 256; width++) {
        if (!reads_letters_alike(kernel, &random, width)) {
            fprintf(stderr, "%s misreads rows of %" PRIu64 "\n", bg_isa_name(kernel->isa), width);
            return false;
        }
    }
    return true;
}
