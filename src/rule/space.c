#include "rule/space.h"

#include "base/numbers.h"
#include "rule/letters.h"
#include "rule/notation.h"

#include <stdio.h>
#include <string.h>

typedef struct range_end {
    bg_rule rule;
    bg_spelling spelling;
} range_end;

static bg_status read_end(const char *text, size_t length, range_end *end, bg_error *error)
{
    char copy[BG_LONGEST_RULE + 1];
    if (length >= sizeof copy)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "an end of a range has at most %d characters",
                       BG_LONGEST_RULE);
    snprintf(copy, sizeof copy, "%.*s", (int)length, text);
    BG_TRY(bg_rule_parse_spelt(copy, &end->rule, &end->spelling, error));
    if (memchr(text, ':', length))
        return BG_FAIL(
            error, BG_ERROR_ARGUMENT,
            "rule '%.100s' has a suffix, which the end of a range cannot have; leave the "
            "suffix out",
            copy);
    return BG_OK;
}

static bg_status refuse_long_range(bg_error *error)
{
    return BG_FAIL(error, BG_ERROR_ARGUMENT,
                   "a range of rules is one MIN..MAX, with no comma and no Larger than Life rule; "
                   "list such rules one by one");
}

static bg_status read_ends(const char *text, range_end *least, range_end *most, bg_error *error)
{
    const char *dots = strstr(text, "..");
    if (text[strcspn(text, ",:")] == ',') /* One in a suffix gets its own error. */
        return refuse_long_range(error);
    if (!dots || dots == text || !dots[2])
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "'%.200s' is not a range of rules; write MIN..MAX, as in B3/S23..B36/S238, "
                       "or 'all' for every B/S rule",
                       text);
    BG_TRY(read_end(text, (size_t)(dots - text), least, error));
    BG_TRY(read_end(dots + 2, strlen(dots + 2), most, error));
    if (least->spelling.family == BG_LARGER_THAN_LIFE ||
        most->spelling.family == BG_LARGER_THAN_LIFE)
        return refuse_long_range(error);
    if (least->rule.states != most->rule.states)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "the ends of a range need the same number of states, and have %u and %u",
                       least->rule.states, most->rule.states);
    return BG_OK;
}

typedef struct transition {
    bg_table blocks;
    unsigned number; /* the count, or the entry */
    bool is_survival;
    char letter; /* or 0 */
} transition;

/* Finds the nth of a spelling's transitions, or returns false if it has no more. */
static bool find_transition(bg_spelling spelling, unsigned states, unsigned n, transition *found)
{
    const bg_neighbourhood around = spelling.neighbourhood;
    const unsigned counts = bg_count_neighbours_in(around) + 1;
    *found = (transition){.number = n};
    if (spelling.family == BG_MAP) {
        for (unsigned block = 0; block < BG_BLOCKS; block++)
            if (bg_map_entry(around, states, block) == n)
                bg_table_add(&found->blocks, block);
        return n < 1U << counts;
    }
    for (unsigned i = 0; i < 2 * counts; i++) {
        const unsigned count = i % counts;
        const char *letters = spelling.family == BG_ISOTROPIC ? bg_letters_for(around, count) : "";
        const unsigned shapes = (unsigned)bg_max(strlen(letters), 1);
        if (n >= shapes) {
            n -= shapes;
            continue;
        }
        *found = (transition){.number = count, .is_survival = i < counts, .letter = letters[n]};
        if (found->letter)
            bg_add_shape(&found->blocks, around, count, n, found->is_survival);
        else
            found->blocks = bg_table_of_counts(
                BG_COUNTS(!found->is_survival, found->is_survival) << count, around);
        return true;
    }
    return false;
}

typedef enum share { NONE_OF_IT, PART_OF_IT, ALL_OF_IT } share;

static share share_of(const transition *each, const range_end *end)
{
    uint64_t present = 0, absent = 0;
    for (size_t i = 0; i < BG_TABLE_WORDS; i++) {
        present |= each->blocks.words[i] & end->rule.table.words[i];
        absent |= each->blocks.words[i] & ~end->rule.table.words[i];
    }
    return !present ? NONE_OF_IT : absent ? PART_OF_IT : ALL_OF_IT;
}

static bool spells_both(bg_spelling spelling, const range_end *least, const range_end *most)
{
    transition each;
    for (unsigned n = 0; find_transition(spelling, least->rule.states, n, &each); n++)
        if (share_of(&each, least) == PART_OF_IT || share_of(&each, most) == PART_OF_IT)
            return false;
    return true;
}

/* The finer of the two families. The neighbourhoods may differ where one can spell both ends, as in
 * B/S..B24/S13H. */
static bg_status choose_spelling(const range_end *least, const range_end *most,
                                 bg_spelling *spelling, bg_error *error)
{
    *spelling = (bg_spelling){(bg_family)bg_max(least->spelling.family, most->spelling.family),
                              most->spelling.neighbourhood};
    if (spells_both(*spelling, least, most))
        return BG_OK;
    spelling->neighbourhood = least->spelling.neighbourhood;
    if (spells_both(*spelling, least, most))
        return BG_OK;
    return BG_FAIL(error, BG_ERROR_ARGUMENT,
                   "the ends of a range need the same neighbourhood, and %s and %s differ in it",
                   bg_rule_format(&least->rule).text, bg_rule_format(&most->rule).text);
}

static bg_status refuse_ends(const range_end *least, const range_end *most, bg_family family,
                             const transition *missing, bg_error *error)
{
    char name[32];
    if (family == BG_MAP)
        snprintf(name, sizeof name, "entry %u of the table", missing->number);
    else
        snprintf(name, sizeof name, "%c%u%.1s", missing->is_survival ? 'S' : 'B', missing->number,
                 &missing->letter);
    return BG_FAIL(error, BG_ERROR_ARGUMENT,
                   "a range's first rule must be within its last, but %s has %s and %s does not",
                   bg_rule_format(&least->rule).text, name, bg_rule_format(&most->rule).text);
}

bg_status bg_rule_space_parse(const char *text, bool without_b0, bg_rule_space *space,
                              bg_error *error)
{
    range_end least, most;
    text = strcmp(text, "all") == 0 ? "B/S..B012345678/S012345678" : text;
    BG_TRY(read_ends(text, &least, &most, error));
    BG_TRY(choose_spelling(&least, &most, &space->spelling, error));
    if (without_b0 && bg_has_b0(&least.rule))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "every rule of the range '%.200s' has B0", text);
    space->least = least.rule.table;
    space->states = least.rule.states;
    space->free_count = 0;
    transition each;
    for (unsigned n = 0; find_transition(space->spelling, space->states, n, &each); n++) {
        const share in_least = share_of(&each, &least), in_most = share_of(&each, &most);
        if (in_least > in_most)
            return refuse_ends(&least, &most, space->spelling.family, &each, error);
        if (in_least < in_most && !(without_b0 && bg_table_has(&each.blocks, 0)))
            space->free[space->free_count++] = each.blocks;
    }
    return BG_OK;
}

void bg_rule_in_space(const bg_rule_space *space, const bg_rule_choice *choice, bg_rule *rule)
{
    bg_table table = space->least;
    for (size_t word = 0; word < BG_TABLE_WORDS; word++) {
        for (uint64_t rest = choice->words[word]; rest; rest &= rest - 1) {
            const bg_table *added = &space->free[64 * word + bg_lowest_bit(rest)];
            for (size_t i = 0; i < BG_TABLE_WORDS; i++)
                table.words[i] |= added->words[i];
        }
    }
    bg_make_rule_from_table(rule, &table, space->spelling.neighbourhood, space->spelling.family);
    rule->states = space->states;
}
