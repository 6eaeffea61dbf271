#include "census/identify/batch_results.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

#define RLE_SIGNS "$.!"

/* Among equal lifespans the earlier pattern stays ahead, and entries come in that order. */
static bg_status add_lifespan(bg_identify_totals *totals, bg_pattern_lifespan entry,
                              bg_error *error)
{
    bg_pattern_lifespan *longest = totals->longest;
    size_t at = totals->longest_count;
    while (at > 0 && longest[at - 1].lifespan < entry.lifespan)
        at--;
    if (at == BG_IDENTIFY_LONGEST)
        return BG_OK;
    const size_t bytes = strlen(entry.pattern) + 1;
    char *copy = malloc(bytes);
    if (!copy)
        return BG_FAIL_MEMORY(error);
    entry.pattern = memcpy(copy, entry.pattern, bytes);
    if (totals->longest_count == BG_IDENTIFY_LONGEST)
        free((char *)longest[--totals->longest_count].pattern);
    memmove(longest + at + 1, longest + at, (totals->longest_count++ - at) * sizeof *longest);
    longest[at] = entry;
    return BG_OK;
}

bg_status bg_identify_totals_add(bg_identify_totals *totals, const char *pattern,
                                 const bg_identity *found, const bg_packer *codes, bg_error *error)
{
    const uint64_t index = totals->patterns++;
    totals->kinds[found->kind]++;
    BG_TRY(bg_count_objects(&totals->objects, codes, index, error));
    if (found->kind != BG_KIND_SETTLES && found->kind != BG_KIND_DIES)
        return BG_OK;
    return add_lifespan(
        totals, (bg_pattern_lifespan){index, pattern, found->lifespan, found->final_population},
        error);
}

void bg_identify_totals_pack(const bg_identify_totals *totals, bg_packer *bytes)
{
    for (size_t kind = 0; kind < BG_KINDS; kind++)
        bg_pack_number(bytes, totals->kinds[kind]);
    bg_pack_number(bytes, totals->longest_count);
    for (size_t i = 0; i < totals->longest_count; i++) {
        bg_pack_number(bytes, totals->longest[i].index);
        bg_pack_text(bytes, totals->longest[i].pattern);
        bg_pack_number(bytes, totals->longest[i].lifespan);
        bg_pack_number(bytes, totals->longest[i].final_population);
    }
    bg_pack_objects(&totals->objects, bytes);
}

bg_status bg_identify_totals_merge(bg_identify_totals *totals, bg_unpacker *bytes, bg_error *error)
{
    const uint64_t first = totals->patterns;
    for (size_t kind = 0; kind < BG_KINDS; kind++) {
        const uint64_t count = bg_unpack_number(bytes);
        totals->kinds[kind] += count;
        totals->patterns += count;
    }
    for (uint64_t left = bg_unpack_number(bytes); left > 0 && !bytes->failed; left--) {
        bg_pattern_lifespan entry = {.index = first + bg_unpack_number(bytes)};
        entry.pattern = bg_unpack_word(bytes, RLE_SIGNS);
        entry.lifespan = bg_unpack_number(bytes);
        entry.final_population = bg_unpack_number(bytes);
        BG_TRY(add_lifespan(totals, entry, error));
    }
    return bg_merge_objects(&totals->objects, first, bytes, error);
}

void bg_identify_totals_clear(bg_identify_totals *totals)
{
    while (totals->longest_count > 0)
        free((char *)totals->longest[--totals->longest_count].pattern);
    memset(totals->kinds, 0, sizeof totals->kinds);
    totals->patterns = 0;
    bg_dictionary_clear(&totals->objects);
}

void bg_identify_totals_free(bg_identify_totals *totals)
{
    bg_identify_totals_clear(totals);
    bg_dictionary_free(&totals->objects);
}

void bg_pack_identify_row(bg_packer *bytes, const char *pattern, const bg_identity *found,
                          const bg_packer *codes)
{
    const uint64_t numbers[] = {found->kind,         found->growth,          found->period,
                                (uint64_t)found->dx, (uint64_t)found->dy,    found->lifespan,
                                found->board_period, found->final_population};
    bg_pack_text(bytes, pattern);
    bg_pack_text(bytes, found->apgcode ? found->apgcode : "");
    for (size_t i = 0; i < BG_COUNT_OF(numbers); i++)
        bg_pack_number(bytes, numbers[i]);
    bg_pack_nested(bytes, codes);
}

static uint64_t unpack_up_to(bg_unpacker *bytes, uint64_t most)
{
    const uint64_t number = bg_unpack_number(bytes);
    bytes->failed |= number > most;
    return bg_min(number, most);
}

static bg_status unpack_codes(bg_unpacker *bytes, bg_stored_row *row, bg_error *error)
{
    bg_unpacker codes = bg_unpack_bytes(bytes);
    bg_dictionary_clear(&row->objects);
    while (bg_bytes_left(&codes) > 0 && !codes.failed) {
        const char *code = bg_unpack_word(&codes, "_");
        codes.failed |= !*code;
        BG_TRY(bg_count_object(&row->objects, code, 0, error));
    }
    bytes->failed |= codes.failed;
    row->found.object_count = row->objects.count;
    row->found.objects = bg_rank_objects(&row->objects);
    return BG_OK;
}

bg_status bg_unpack_identify_row(bg_unpacker *bytes, bg_stored_row *row, bg_error *error)
{
    bg_identity *found = &row->found;
    row->pattern = bg_unpack_word(bytes, RLE_SIGNS);
    const char *code = bg_unpack_word(bytes, "_");
    found->apgcode = *code ? code : NULL;
    found->kind = (bg_kind)unpack_up_to(bytes, BG_KIND_GROWS);
    found->growth = (bg_growth)unpack_up_to(bytes, BG_GROWTH_EXPLOSIVE);
    found->period = bg_unpack_number(bytes);
    found->dx = (int64_t)bg_unpack_number(bytes);
    found->dy = (int64_t)bg_unpack_number(bytes);
    found->lifespan = bg_unpack_number(bytes);
    found->board_period = bg_unpack_number(bytes);
    found->final_population = bg_unpack_number(bytes);
    return unpack_codes(bytes, row, error);
}
