/* Making rules, and the questions that they answer. */
#include "rule/rule.h"

#include "base/philox.h"
#include "rule/long_range.h"

#include <string.h>

/* Field by field, since the unused text is long, and a sweep may make very many rules. */
static void make_rule(bg_rule *rule, const bg_table *table, bg_counts counts, bg_spelling spelling,
                      uint8_t symmetries)
{
    rule->table = *table;
    rule->counts = counts;
    rule->states = 2;
    rule->range = 1;
    rule->family = (uint8_t)spelling.family;
    rule->neighbourhood = (uint8_t)spelling.neighbourhood;
    rule->symmetries = symmetries;
    rule->long_range.text[0] = '\0';
}

size_t bg_rule_size(const bg_rule *rule)
{
    return offsetof(bg_rule, long_range) + strlen(rule->long_range.text) + 1;
}

void bg_make_rule_from_counts(bg_rule *rule, bg_counts counts)
{
    counts &= BG_ALL_COUNTS;
    const bg_table table = bg_table_of_counts(counts, BG_MOORE);
    make_rule(rule, &table, counts, (bg_spelling){BG_TOTALISTIC, BG_MOORE}, UINT8_MAX);
}

bg_rule bg_rule_from_counts(bg_counts counts)
{
    bg_rule rule;
    bg_make_rule_from_counts(&rule, counts);
    return rule;
}

bg_rule bg_life(void)
{
    return bg_rule_from_counts(BG_LIFE_COUNTS);
}

/* Reads the counts off one block for each, and returns whether they give the whole table. */
static bool find_counts(const bg_table *table, bg_neighbourhood neighbourhood, bg_counts *counts)
{
    const unsigned all = bg_neighbour_mask(neighbourhood);
    *counts = 0;
    for (unsigned block = all, n = bg_count_neighbours_in(neighbourhood) + 1; n-- > 0;
         block &= block - 1)
        *counts |=
            BG_COUNTS(bg_table_has(table, block), bg_table_has(table, block | 1U << BG_CENTRE))
            << n;
    const bg_table counted = bg_table_of_counts(*counts, neighbourhood);
    return bg_tables_equal(&counted, table);
}

static uint8_t find_symmetries(const bg_table *table)
{
    unsigned symmetries = 1;
    for (bg_orientation orientation = 1; orientation < BG_ORIENTATIONS; orientation++) {
        unsigned block = 0;
        while (block < BG_BLOCKS && bg_table_has(table, block) ==
                                        bg_table_has(table, bg_orient_block(block, orientation)))
            block++;
        symmetries |= (unsigned)(block == BG_BLOCKS) << orientation;
    }
    return (uint8_t)symmetries;
}

void bg_make_rule_from_table(bg_rule *rule, const bg_table *table, bg_neighbourhood neighbourhood,
                             bg_family family)
{
    bg_counts counts;
    if (find_counts(table, BG_MOORE, &counts)) {
        make_rule(rule, table, counts, (bg_spelling){BG_TOTALISTIC, BG_MOORE}, UINT8_MAX);
        return;
    }
    const bool is_counted = find_counts(table, neighbourhood, &counts);
    const bool is_isotropic = family == BG_ISOTROPIC && neighbourhood == BG_MOORE;
    make_rule(rule, table, is_counted ? counts : 0,
              (bg_spelling){is_counted ? BG_TOTALISTIC : family, neighbourhood},
              is_isotropic ? UINT8_MAX : find_symmetries(table));
}

bg_rule bg_rule_from_table(const bg_table *table, bg_neighbourhood neighbourhood, bg_family family)
{
    bg_rule rule;
    bg_make_rule_from_table(&rule, table, neighbourhood, family);
    return rule;
}

bg_rule bg_rule_for_golly(const bg_rule *rule)
{
    bg_rule spelt = *rule;
    if (rule->family == BG_ISOTROPIC && rule->neighbourhood == BG_HEXAGONAL)
        spelt.family = BG_MAP;
    if (rule->family == BG_LARGER_THAN_LIFE)
        bg_prefer_long_form(&spelt);
    return spelt;
}

bg_neighbourhood bg_grid_of(const bg_rule *rule)
{
    const bool counts_eight = rule->family == BG_TOTALISTIC && rule->neighbourhood == BG_MOORE;
    return counts_eight || rule->range > 1 ? BG_MOORE : bg_smallest_neighbourhood(&rule->table);
}

bg_rule bg_rule_for_catagolue(const bg_rule *rule)
{
    const bg_rule respelt = bg_rule_from_table(
        &rule->table, bg_grid_of(rule) == BG_HEXAGONAL ? BG_HEXAGONAL : BG_MOORE, BG_ISOTROPIC);
    return bg_rule_with_states(&respelt, rule->states);
}

/* A Life-like rule is its counts. Another two-state rule of range 1 is a larger number, which says
 * how it is spelt, and then its table. The rest are the next number, and then their text. */
enum { FIRST_SPELLING = BG_ALL_COUNTS + 1, AS_TEXT = FIRST_SPELLING + 3 * (BG_HEXAGONAL + 1) };

static bool is_table(const bg_rule *rule)
{
    return rule->states == 2 && rule->range == 1;
}

void bg_rule_pack(const bg_rule *rule, bg_packer *packer)
{
    if (bg_is_life_like(rule)) {
        bg_pack_number(packer, rule->counts);
    } else if (is_table(rule)) {
        bg_pack_number(packer, FIRST_SPELLING + 3 * (uint64_t)rule->neighbourhood + rule->family);
        for (size_t i = 0; i < BG_TABLE_WORDS; i++)
            bg_pack_number(packer, rule->table.words[i]);
    } else {
        bg_pack_number(packer, AS_TEXT);
        bg_pack_text(packer, bg_rule_format(rule).text);
    }
}

bg_rule bg_rule_unpack(bg_unpacker *unpacker)
{
    const uint64_t number = bg_unpack_number(unpacker), spelling = number - FIRST_SPELLING;
    bg_rule rule;
    if (number == AS_TEXT && bg_rule_parse(bg_unpack_text(unpacker), &rule, NULL) == BG_OK)
        return rule;
    unpacker->failed |= number >= AS_TEXT;
    if (number < FIRST_SPELLING || unpacker->failed)
        return bg_rule_from_counts((bg_counts)number);
    bg_table table;
    for (size_t i = 0; i < BG_TABLE_WORDS; i++)
        table.words[i] = bg_unpack_number(unpacker);
    return bg_rule_from_table(&table, (bg_neighbourhood)(spelling / 3), (bg_family)(spelling % 3));
}

uint64_t bg_rule_digest(const bg_rule *rule)
{
    if (bg_is_life_like(rule))
        return rule->counts;
    bg_philox_block mixed = {{rule->states - 2U}};
    for (size_t i = 0; i < BG_TABLE_WORDS; i++)
        mixed = bg_philox(rule->table.words[i], mixed);
    for (const char *c = rule->long_range.text; *c; c++)
        mixed = bg_philox((unsigned char)*c, mixed);
    return UINT64_C(1) << 63 | (uint64_t)mixed.x[0] << 32 | mixed.x[1];
}

bool bg_rules_equal(const bg_rule *one, const bg_rule *other)
{
    return bg_tables_equal(&one->table, &other->table) && one->states == other->states &&
           one->range == other->range &&
           (one->range == 1 || strcmp(one->long_range.text, other->long_range.text) == 0);
}

bg_rule bg_orient_rule(const bg_rule *rule, bg_orientation orientation)
{
    if (bg_has_symmetry(rule, orientation))
        return *rule;
    const bg_table table = bg_orient_table(&rule->table, orientation);
    bg_rule oriented = bg_rule_from_table(&table, BG_MOORE, BG_MAP);
    oriented.states = rule->states;
    return oriented;
}

/* The rule for cells that are inverted before the generation, after it, or both. */
static bg_rule invert(const bg_rule *rule, bool before, bool after)
{
    bg_table table = {0};
    for (unsigned block = 0; block < BG_BLOCKS; block++)
        if (bg_rule_next(rule, before ? BG_BLOCKS - 1 - block : block) != after)
            bg_table_add(&table, block);
    return bg_rule_from_table(&table, rule->neighbourhood, rule->family);
}

void bg_rule_on_background(const bg_rule *rule, bg_rule by_parity[2])
{
    const bool alternates = bg_background_alternates(rule);
    by_parity[0] = bg_has_b0(rule) ? invert(rule, !alternates, true) : *rule;
    by_parity[1] = alternates ? invert(rule, true, false) : by_parity[0];
}
