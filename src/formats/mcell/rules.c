/* MCell's families of rules. Three have notations that bitgrid reads anyway. Several more describe
 * a rule of range 1 in another way, and are turned into its truth table. */
#include "base/text.h"
#include "formats/mcell/mcell.h"

#include <stdio.h>
#include <string.h>

typedef struct translation {
    bg_table table;
    uint64_t states;
} translation;

static bool is_alive(unsigned block)
{
    return block >> BG_CENTRE & 1;
}

/* A number whose bit i says whether cells[i] of the block is alive. */
static unsigned index_of(unsigned block, const unsigned *cells, size_t count)
{
    unsigned index = 0;
    for (size_t i = 0; i < count; i++)
        index |= (block >> cells[i] & 1) << i;
    return index;
}

/* The counts of all nine cells with which a cell lives, as in 46789. */
static bool read_vote(const char *text, translation *rule)
{
    for (unsigned block = 0; block < BG_BLOCKS; block++)
        if (strchr(text, '0' + (int)bg_count_bits(block)))
            bg_table_add(&rule->table, block);
    return !text[strspn(text, "0123456789")];
}

enum { LARGEST_SUM = 256 };

typedef struct weighting {
    int64_t weights[BG_BLOCK_CELLS];
    bool lives[2][LARGEST_SUM + 1]; /* by the cell's state and the sum */
} weighting;

static bool scan_weighting_item(const char **text, weighting *found, uint64_t *states)
{
    static const char *const cells[] = {"NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"};
    for (size_t i = 0; i < BG_COUNT_OF(cells); i++)
        if (bg_scan_word(text, cells[i]))
            return bg_scan_signed(text, &found->weights[i]) && found->weights[i] >= -LARGEST_SUM &&
                   found->weights[i] <= LARGEST_SUM;
    if (bg_scan_word(text, "HI"))
        return bg_scan_unsigned(text, states);
    const bool survives = bg_scan_word(text, "RS");
    uint64_t sum;
    if (!(survives || bg_scan_word(text, "RB")) || !bg_scan_unsigned(text, &sum) ||
        sum > LARGEST_SUM)
        return false;
    found->lives[survives][sum] = survives || sum > 0;
    return true;
}

/* A weight for each cell, the number of states, and the sums for survival and birth, as in
 * NW5,NN1,...,HI0,RS2,RB7. As in MCell, a negative sum counts as 0, and 0 gives no birth. */
static bool read_weighted(const char *text, translation *rule)
{
    weighting found = {.weights = {1, 1, 1, 1, 0, 1, 1, 1, 1}};
    for (; *text; bg_scan_word(&text, ","))
        if (!scan_weighting_item(&text, &found, &rule->states))
            return false;
    for (unsigned block = 0; block < BG_BLOCKS; block++) {
        int64_t sum = 0;
        for (unsigned cell = 0; cell < BG_BLOCK_CELLS; cell++)
            sum += block >> cell & 1 ? found.weights[cell] : 0;
        if (sum <= LARGEST_SUM && found.lives[is_alive(block)][bg_max_signed(sum, 0)])
            bg_table_add(&rule->table, block);
    }
    return true;
}

/* Runs of a for false and b for true, as in 3ab12a. */
static bool scan_truths(const char **text, bool *truths, uint64_t most)
{
    for (uint64_t done = 0, count = 1; **text && **text != ','; count = 1) {
        bg_scan_unsigned(text, &count);
        const bool truth = bg_scan_word(text, "b");
        if ((!truth && !bg_scan_word(text, "a")) || count > most - done)
            return false;
        while (count-- > 0)
            truths[done++] = truth;
    }
    return true;
}

/* States, neighbourhood, and a truth for each set of neighbours, as in C48,NM,Sb255a,Babb253a. */
static bool read_general_binary(const char *text, translation *rule)
{
    static const unsigned moore[] = {BG_N, BG_NE, BG_E, BG_SE, BG_S, BG_SW, BG_W, BG_NW},
                          von_neumann[] = {BG_N, BG_E, BG_S, BG_W};
    bool lives[2][BG_BLOCKS / 2] = {{false}};
    if (!bg_scan_word(&text, "C") || !bg_scan_unsigned(&text, &rule->states) ||
        !bg_scan_word(&text, ","))
        return false;
    const bool is_moore = bg_scan_word(&text, "NM");
    const unsigned count = is_moore ? 8 : 4;
    if (!is_moore && !bg_scan_word(&text, "NN"))
        return false;
    while (bg_scan_word(&text, ",")) {
        const bool survives = bg_scan_word(&text, "S");
        if (!(survives || bg_scan_word(&text, "B")) ||
            !scan_truths(&text, lives[survives], 1U << count))
            return false;
    }
    for (unsigned block = 0; block < BG_BLOCKS; block++)
        if (lives[is_alive(block)][index_of(block, is_moore ? moore : von_neumann, count)])
            bg_table_add(&rule->table, block);
    return !*text;
}

/* The number of states, and then the next state for each of the five cells' states. With more than
 * two, those are no dying states. */
static bool read_neumann_binary(const char *text, translation *rule)
{
    static const unsigned cells[] = {BG_W, BG_S, BG_E, BG_N, BG_CENTRE};
    enum { ENTRIES = 32 };
    if (*text++ != '2' || strspn(text, "01") != ENTRIES || text[ENTRIES])
        return false;
    for (unsigned block = 0; block < BG_BLOCKS; block++)
        if (text[index_of(block, cells, BG_COUNT_OF(cells))] == '1')
            bg_table_add(&rule->table, block);
    return true;
}

/* Three settings, and then for each state its next one with 0 to 9 live cells near it. Zeros at the
 * end are left out. Such a table is one of our rules if a cell can only be born, survive or age. */
static bool read_rules_table(const char *text, translation *rule)
{
    enum { NEIGHBOURHOOD, COUNTS_CENTRE, COUNTS_ODD_STATES, SETTINGS, COUNTS = 10 };
    uint8_t numbers[SETTINGS + COUNTS * BG_MOST_STATES] = {0};
    for (uint64_t i = 0, number; *text; i++, bg_scan_word(&text, ",")) {
        if (i == sizeof numbers || !bg_scan_unsigned(&text, &number) || number > UINT8_MAX)
            return false;
        numbers[i] = (uint8_t)number;
        rule->states = bg_max(rule->states, i < SETTINGS ? 0 : number + 1);
    }
    const unsigned counted =
        bg_neighbour_mask(numbers[NEIGHBOURHOOD] == 2 ? BG_VON_NEUMANN : BG_MOORE) |
        (numbers[COUNTS_CENTRE] ? 1U << BG_CENTRE : 0);
    for (unsigned block = 0; block < BG_BLOCKS; block++) {
        const uint8_t *next = numbers + SETTINGS + bg_count_bits(block & counted);
        if (is_alive(block) ? next[COUNTS] != 1 && next[COUNTS] != 2 % rule->states : next[0] > 1)
            return false;
        if (next[is_alive(block) ? COUNTS : 0] == 1)
            bg_table_add(&rule->table, block);
        for (size_t state = 2; !is_alive(block) && state < rule->states; state++)
            if (next[COUNTS * state] != (state + 1) % rule->states)
                return false;
    }
    return !numbers[COUNTS_ODD_STATES] || rule->states <= 3;
}

/* In the shortest notation that can say it. */
static bg_rule_name name_of(const translation *found)
{
    const bg_neighbourhood neighbourhood = bg_smallest_neighbourhood(&found->table);
    bg_rule rule = bg_rule_from_table(&found->table, neighbourhood, BG_MAP);
    if (bg_family_of(&rule) == BG_MAP)
        rule = bg_rule_from_table(&found->table, BG_MOORE,
                                  bg_is_isotropic(&rule) ? BG_ISOTROPIC : BG_MAP);
    rule = bg_rule_with_states(&rule, (unsigned)bg_max(found->states, 2));
    return bg_rule_format(&rule);
}

/* MCell's users knew LifeHistory as this table, to which some added further states. */
#define HISTORY_TABLE "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"

static const struct game {
    const char *name;
    bool (*read)(const char *text, translation *rule); /* NULL if the text is ours already */
} games[] = {
    {"Life", NULL},
    {"Generations", NULL},
    {"Larger than Life", NULL},
    {"Vote for Life", read_vote},
    {"Vote", read_vote},
    {"Weighted Life", read_weighted},
    {"General binary", read_general_binary},
    {"Neumann binary", read_neumann_binary},
    {"Rules table", read_rules_table},
    {"Rules tables", read_rules_table},
};

bg_status bg_translate_mcell_rule(const char *game, const char *text, bg_rule_name *name,
                                  bg_error *error)
{
    const struct game *found = games;
    while (found < games + BG_COUNT_OF(games) && !bg_text_equals(game, found->name))
        found++;
    if (found == games + BG_COUNT_OF(games))
        return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                       "bitgrid does not run MCell's family '%.60s'; to use only the cells, give "
                       "another rule",
                       game);
    if (!*text && found != games)
        return BG_FAIL(error, BG_ERROR_INPUT, "the file has no #RULE; add one, or give a rule");
    if (found->read == read_rules_table && bg_text_starts_with(text, HISTORY_TABLE)) {
        *name = (bg_rule_name){"LifeHistory"};
        return BG_OK;
    }
    translation rule = {.states = 2};
    if (found->read ? !found->read(text, &rule) || rule.states > BG_MOST_STATES
                    : strlen(text) > BG_LONGEST_RULE)
        return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                       "this #RULE of MCell's family '%s' is faulty, or has states that do more "
                       "than decay; to use only the cells, give another rule",
                       found->name);
    if (found->read)
        *name = name_of(&rule);
    else
        snprintf(name->text, sizeof name->text, "%s", *text ? text : "B3/S23");
    return BG_OK;
}
