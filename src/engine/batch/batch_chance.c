#include "engine/batch/batch_chance.h"

#include "base/memory.h"
#include "grid/bits.h"

#include <string.h>

static size_t plane_words(const bg_batch_chance *chance)
{
    return bg_batch_state_words(chance->kernel, &chance->shape);
}

bg_status bg_batch_chance_init(bg_batch_chance *chance, const bg_batch *batch, bg_error *error)
{
    *chance = (bg_batch_chance){batch->kernel, .shape = batch->shape};
    chance->shape.extra_planes = 0;
    const size_t plane = plane_words(chance);
    const size_t board = batch->shape.height * bg_words_for(batch->shape.width);
    chance->draws = bg_allocate_aligned(batch->capacity, sizeof *chance->draws);
    chance->masks[0] = bg_allocate_aligned(2 * plane + board, sizeof(uint64_t));
    if (!chance->draws || !chance->masks[0])
        return BG_FAIL_MEMORY(error);
    chance->masks[1] = chance->masks[0] + plane;
    chance->words = chance->masks[1] + plane;
    return BG_OK;
}

void bg_batch_chance_free(bg_batch_chance *chance)
{
    free(chance->draws);
    free(chance->masks[0]);
}

void bg_batch_chance_clear(bg_batch_chance *chance)
{
    chance->boards = 0;
    chance->is_common[BG_STAY] = chance->is_common[BG_FLIP] = false;
    memset(chance->masks[0], 0, 2 * plane_words(chance) * sizeof(uint64_t));
}

void bg_batch_chance_add(bg_batch_chance *chance, const bg_chance *of_board)
{
    bg_draws_init(&chance->draws[chance->boards++], of_board, chance->shape.width, chance->kernel);
    chance->is_common[BG_STAY] |= of_board->stay != 0;
    chance->is_common[BG_FLIP] |= bg_has_common_flips(of_board);
}

static bg_batch_place place_of(const bg_batch_chance *chance, size_t board)
{
    return bg_batch_place_of(&chance->shape, chance->kernel->words, board);
}

static void draw_mask(const bg_batch_chance *chance, size_t board, bg_event event)
{
    const bg_batch_shape *shape = &chance->shape;
    bg_draw_events(&chance->draws[board], event,
                   (bg_word_block){0, shape->height, 0, bg_words_for(shape->width)}, chance->words);
    chance->kernel->put_board(shape, place_of(chance, board), chance->words, chance->masks[event]);
}

static bg_state_code code_of(const bg_batch_chance *chance, const bg_batch *batch)
{
    return (bg_state_code){1 + batch->shape.extra_planes, plane_words(chance), 1};
}

static void apply_masks(const bg_batch_chance *chance, bg_batch *batch)
{
    const bg_state_code code = code_of(chance, batch);
    const size_t words = code.plane_words;
    for (size_t plane = 0; chance->is_common[BG_STAY] && plane < code.planes; plane++)
        bg_keep_bits(chance->masks[BG_STAY], batch->before + plane * words,
                     batch->now + plane * words, words);
    if (chance->is_common[BG_FLIP])
        bg_flip_cells(code, chance->masks[BG_FLIP], batch->now, words);
}

static void flip_cell(const bg_batch_chance *chance, bg_batch *batch, bg_batch_place place,
                      uint32_t cell)
{
    const uint32_t width = (uint32_t)batch->shape.width, vectors = width / batch->shape.lanes;
    const uint64_t bit = UINT64_C(1) << (place.lane + cell % width / vectors);
    const size_t at = (size_t)(cell / width) * (vectors + 2) + 1 + cell % vectors;
    bg_flip_cells(code_of(chance, batch), &bit,
                  batch->now + at * chance->kernel->words + place.word, 1);
}

static void apply_rare_flips(const bg_batch_chance *chance, size_t board, bg_batch *batches,
                             size_t count)
{
    const uint64_t end = chance->shape.width * chance->shape.height;
    for (uint64_t cell = 0; bg_next_flip(&chance->draws[board], cell, end, &cell); cell++)
        for (size_t i = 0; i < count; i++)
            flip_cell(chance, &batches[i], place_of(chance, board), (uint32_t)cell);
}

void bg_apply_batch_chance(bg_batch_chance *chance, uint64_t generation, bg_batch *batches,
                           size_t count)
{
    for (size_t board = 0; board < chance->boards; board++) {
        const bg_chance *of_board = &chance->draws[board].chance;
        if (bg_has_chance(of_board))
            bg_draws_begin(&chance->draws[board], generation);
        if (of_board->stay)
            draw_mask(chance, board, BG_STAY);
        if (bg_has_common_flips(of_board))
            draw_mask(chance, board, BG_FLIP);
    }
    for (size_t i = 0; i < count; i++)
        apply_masks(chance, &batches[i]);
    for (size_t board = 0; board < chance->boards; board++)
        if (bg_has_rare_flips(&chance->draws[board].chance))
            apply_rare_flips(chance, board, batches, count);
}
