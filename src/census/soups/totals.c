#include "census/soups/totals.h"

#include "base/numbers.h"

static size_t listed_unsettled(const bg_census_totals *totals)
{
    return bg_min(totals->unsettled_count, BG_CENSUS_UNSETTLED);
}

void bg_totals_add_unsettled(bg_census_totals *totals, uint64_t soup)
{
    bg_keep_smallest(totals->unsettled, listed_unsettled(totals), BG_CENSUS_UNSETTLED, soup);
    totals->unsettled_count = bg_add_saturating(totals->unsettled_count, 1);
}

void bg_totals_add_lifespan(bg_census_totals *totals, bg_soup_lifespan entry)
{
    size_t at = totals->longest_count;
    totals->longest_count = bg_min(at + 1, BG_CENSUS_LONGEST);
    for (; at > 0; at--) {
        const bg_soup_lifespan above = totals->longest[at - 1];
        if (above.lifespan > entry.lifespan ||
            (above.lifespan == entry.lifespan && above.soup < entry.soup))
            break;
        if (at < BG_CENSUS_LONGEST)
            totals->longest[at] = above;
    }
    if (at < BG_CENSUS_LONGEST)
        totals->longest[at] = entry;
}

void bg_totals_pack(const bg_census_totals *totals, bg_packer *bytes)
{
    bg_pack_number(bytes, totals->soups);
    bg_pack_number(bytes, totals->unsettled_count);
    for (size_t i = 0; i < listed_unsettled(totals); i++)
        bg_pack_number(bytes, totals->unsettled[i]);
    bg_pack_number(bytes, totals->longest_count);
    for (size_t i = 0; i < totals->longest_count; i++) {
        bg_pack_number(bytes, totals->longest[i].soup);
        bg_pack_number(bytes, totals->longest[i].lifespan);
    }
    bg_pack_objects(&totals->objects, bytes);
}

bg_status bg_totals_merge(bg_census_totals *totals, bg_unpacker *bytes, bg_error *error)
{
    totals->soups += bg_unpack_number(bytes);
    const uint64_t unsettled = bg_unpack_number(bytes),
                   listed = bg_min(unsettled, BG_CENSUS_UNSETTLED);
    for (uint64_t i = 0; i < listed; i++)
        bg_totals_add_unsettled(totals, bg_unpack_number(bytes));
    totals->unsettled_count = bg_add_saturating(totals->unsettled_count, unsettled - listed);
    for (uint64_t left = bg_unpack_number(bytes); left > 0 && !bytes->failed; left--) {
        const uint64_t soup = bg_unpack_number(bytes);
        bg_totals_add_lifespan(totals, (bg_soup_lifespan){soup, bg_unpack_number(bytes)});
    }
    return bg_merge_objects(&totals->objects, 0, bytes, error);
}

void bg_totals_clear(bg_census_totals *totals)
{
    bg_dictionary_clear(&totals->objects);
    totals->soups = totals->unsettled_count = totals->longest_count = 0;
}
