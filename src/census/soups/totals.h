/* The counts of a census, or of any part of one. Parts add up in any order. */
#ifndef BG_CENSUS_SOUPS_TOTALS_H
#define BG_CENSUS_SOUPS_TOTALS_H

#include "census/objects/object_table.h"

#include <bitgrid/census.h>

/* Starts as BG_EMPTY_TOTALS. */
typedef struct bg_census_totals {
    uint64_t soups;
    bg_object_table objects;
    bg_soup_lifespan longest[BG_CENSUS_LONGEST];
    size_t longest_count;
    uint64_t unsettled[BG_CENSUS_UNSETTLED], unsettled_count;
} bg_census_totals;

#define BG_EMPTY_TOTALS ((bg_census_totals){.objects = BG_EMPTY_OBJECT_TABLE})

void bg_totals_add_unsettled(bg_census_totals *totals, uint64_t soup);
void bg_totals_add_lifespan(bg_census_totals *totals, bg_soup_lifespan entry);

/* A soup with a shorter lifespan than this cannot be among the longest. */
static inline uint64_t bg_lifespan_to_beat(const bg_census_totals *totals)
{
    return totals->longest_count == BG_CENSUS_LONGEST
               ? totals->longest[BG_CENSUS_LONGEST - 1].lifespan
               : 0;
}

/* To and from the stored form, which docs/long-jobs.md describes. Merging adds to the totals. */
void bg_totals_pack(const bg_census_totals *totals, bg_packer *bytes);
bg_status bg_totals_merge(bg_census_totals *totals, bg_unpacker *bytes, bg_error *error);

void bg_totals_clear(bg_census_totals *totals);

#endif
