/* The results of a batch, or of any stretch of one, and their stored forms, which
 * docs/long-jobs.md describes.
 *
 * A stretch of a box does not know how many patterns come before it. So it counts its own from 0,
 * and is merged in order, when that is known. */
#ifndef BG_CENSUS_IDENTIFY_BATCH_RESULTS_H
#define BG_CENSUS_IDENTIFY_BATCH_RESULTS_H

#include "census/objects/object_table.h"

enum { BG_KINDS = BG_KIND_GROWS + 1 };

/* Starts as BG_EMPTY_IDENTIFY_TOTALS. */
typedef struct bg_identify_totals {
    uint64_t patterns, kinds[BG_KINDS];
    bg_object_table objects;
    bg_pattern_lifespan longest[BG_IDENTIFY_LONGEST]; /* their texts are owned */
    size_t longest_count;
} bg_identify_totals;

#define BG_EMPTY_IDENTIFY_TOTALS ((bg_identify_totals){.objects = BG_EMPTY_OBJECT_TABLE})

/* Adds the next pattern. `codes` are its objects', each with its final zero. */
bg_status bg_identify_totals_add(bg_identify_totals *totals, const char *pattern,
                                 const bg_identity *found, const bg_packer *codes, bg_error *error);

void bg_identify_totals_pack(const bg_identify_totals *totals, bg_packer *bytes);

/* Adds the stretch that comes next. */
bg_status bg_identify_totals_merge(bg_identify_totals *totals, bg_unpacker *bytes, bg_error *error);

void bg_identify_totals_clear(bg_identify_totals *totals);
void bg_identify_totals_free(bg_identify_totals *totals);

void bg_pack_identify_row(bg_packer *bytes, const char *pattern, const bg_identity *found,
                          const bg_packer *codes);

/* A row that has been unpacked. Starts as BG_EMPTY_STORED_ROW, and is used again and again. */
typedef struct bg_stored_row {
    const char *pattern;
    bg_identity found;
    bg_object_table objects;
} bg_stored_row;

#define BG_EMPTY_STORED_ROW ((bg_stored_row){.objects = BG_EMPTY_OBJECT_TABLE})

/* The row points into the bytes. It means nothing if they have failed. */
bg_status bg_unpack_identify_row(bg_unpacker *bytes, bg_stored_row *row, bg_error *error);

#endif
