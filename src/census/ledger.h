/* The counts of a census, or of any part of one. Parts add up in any order. */
#ifndef BG_CENSUS_LEDGER_H
#define BG_CENSUS_LEDGER_H

#include "base/bytes.h"
#include "base/dictionary.h"

#include <bitgrid/census.h>

/* Starts as BG_EMPTY_LEDGER. */
typedef struct bg_ledger {
    uint64_t soups;
    bg_dictionary objects; /* from a code, with its final zero, to a bg_object_count */
    bg_soup_lifespan longest[BG_CENSUS_LONGEST];
    size_t longest_count;
    uint64_t unsettled[BG_CENSUS_UNSETTLED], unsettled_count;
} bg_ledger;

#define BG_EMPTY_LEDGER ((bg_ledger){.objects.value_size = sizeof(bg_object_count)})

/* `codes` are one after another, each with its final zero. */
bg_status bg_ledger_add_objects(bg_ledger *ledger, const bg_packer *codes, uint64_t soup,
                                bg_error *error);
void bg_ledger_add_unsettled(bg_ledger *ledger, uint64_t soup);
void bg_ledger_add_lifespan(bg_ledger *ledger, bg_soup_lifespan entry);

/* A soup with a shorter life cannot be among the longest. */
static inline uint64_t bg_ledger_bar(const bg_ledger *ledger)
{
    return ledger->longest_count == BG_CENSUS_LONGEST
               ? ledger->longest[BG_CENSUS_LONGEST - 1].lifespan
               : 0;
}

void bg_ledger_pack(const bg_ledger *ledger, bg_packer *bytes);
bg_status bg_ledger_merge(bg_ledger *ledger, bg_unpacker *bytes, bg_error *error);

/* Sorts the objects, the commonest first and then by code. After this, the ledger can only be
 * freed. */
const bg_object_count *bg_ledger_rank(bg_ledger *ledger);

void bg_ledger_clear(bg_ledger *ledger);

#endif
