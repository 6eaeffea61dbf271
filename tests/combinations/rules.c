/* Rules, boards and noise for a case, each as the model has it and as a user would write it. */
#include "combinations/trial.h"

/* A set of counts has bit n for n neighbours. */
static const char *digits_of(unsigned counts)
{
    const char *text = "";
    for (unsigned n = 0; n <= 8; n++)
        text = counts >> n & 1 ? text_of("%s%u", text, n) : text;
    return text;
}

static void set_entry(model_rule *rule, unsigned block, bool lives)
{
    rule->table[block / 64] &= ~(UINT64_C(1) << block % 64);
    rule->table[block / 64] |= (uint64_t)lives << block % 64;
}

/* `neighbours` has the bits of a block that count. */
static model_rule table_of(model_rule counts, unsigned neighbours)
{
    model_rule rule = {.has_table = true};
    for (unsigned block = 0; block < 512; block++)
        set_entry(&rule, block, model_next(&counts, block & (neighbours | 16)));
    return rule;
}

/* Life, or Life with B6 or S8, settles. So does any rule that needs half of the neighbours for a
 * birth and lets few cells survive. */
static model_rule draw_counts(trial *test, unsigned neighbours, bool settles)
{
    const unsigned all = (2U << neighbours) - 1;
    model_rule counts = {.births = between(test, 0, all) & ~1U, .survivals = between(test, 0, all)};
    if (settles && neighbours == 8)
        counts = (model_rule){.births = 010 | (counts.births & 0100),
                              .survivals = 014 | (counts.survivals & 0400)};
    else if (settles)
        counts.births &= ~0U << neighbours / 2;
    counts.births |= has(test, B0);
    return counts;
}

static void spell(trial *test, const char *births, const char *survivals, const char *letter)
{
    test->rule_text = test->rule.states > 2
                          ? text_of("%s/%s/%u%s", survivals, births, test->rule.states, letter)
                          : text_of("B%s/S%s%s", births, survivals, letter);
}

static void draw_totalistic(trial *test, unsigned states, bool settles)
{
    static const struct {
        const char *letter;
        unsigned neighbours;
    } kinds[] = {{"", 0757}, {"", 0757}, {"V", 0252}, {"H", 0653}};
    const size_t kind = between(test, 0, COUNT_OF(kinds) - 1);
    const unsigned neighbours = kinds[kind].neighbours;
    model_rule counts = draw_counts(test, (unsigned)__builtin_popcount(neighbours), settles);
    if (kind == 0 && !has(test, B0))
        counts = MODEL_LIFE;
    test->rule = table_of(counts, neighbours);
    test->rule.states = states;
    spell(test, digits_of(counts.births), digits_of(counts.survivals), kinds[kind].letter);
}

/* Survival with two neighbours, except in one of Hensel's shapes. */
static void draw_hensel(trial *test, unsigned states, bool settles)
{
    static const struct {
        char letter;
        unsigned blocks[4];
    } shapes[] = {
        {'c', {0005, 0101, 0404, 0500}},
        {'e', {0012, 0042, 0210, 0240}},
        {'i', {0050, 0050, 0202, 0202}},
        {'n', {0104, 0104, 0401, 0401}},
    };
    const size_t shape = between(test, 0, COUNT_OF(shapes) - 1);
    model_rule counts = draw_counts(test, 8, settles);
    counts.survivals |= 4;
    test->rule = table_of(counts, 0757);
    test->rule.states = states;
    for (size_t i = 0; i < 4; i++)
        set_entry(&test->rule, shapes[shape].blocks[i] | 16, false);
    spell(test, digits_of(counts.births),
          text_of("%s-%c%s", digits_of(counts.survivals & 7), shapes[shape].letter,
                  digits_of(counts.survivals & ~7U)),
          "");
}

static void draw_table(trial *test, unsigned states, bool settles)
{
    test->rule = table_of(draw_counts(test, 8, settles), 0757);
    test->rule.states = states;
    for (int i = 0; i < (settles ? 12 : 200); i++)
        set_entry(&test->rule, between(test, 1, 511), !settles && one_in(test, 2));
    test->rule_text = text_of("%s", model_name_rule(test->rule).text);
}

static void draw_long_range(trial *test, unsigned states, bool settles)
{
    const unsigned range = between(test, 2, settles ? 2 : 4);
    model_rule rule = model_long_range_rule(&test->random, range);
    rule.states = states;
    if (settles)
        rule = (model_rule){.states = states,
                            .range = 2,
                            .shape = 'M',
                            .interval_counts = {1, 1},
                            .intervals = {{{11, 16}}, {{between(test, 2, 5), 13}}}};
    if (has(test, B0)) {
        rule.interval_counts[0] += rule.interval_counts[0] == 0;
        rule.intervals[0][0][0] = 0;
    }
    test->rule = rule;
    test->rule_text = text_of("%s", model_name_rule(rule).text);
}

void draw_rule(trial *test, bool settles)
{
    static void (*const families[])(trial *, unsigned, bool) = {draw_totalistic, draw_totalistic,
                                                                draw_hensel, draw_table};
    static const unsigned many[] = {3, 3, 4, 5, 6, 10, 24, 130, 256};
    const unsigned states =
        has(test, DYING_STATES) ? many[between(test, 0, settles ? 4 : COUNT_OF(many) - 1)] : 2;
    if (has(test, LONG_RANGE))
        draw_long_range(test, states, settles);
    else
        RNG_PICK(&test->random, families)(test, states, settles);
}

void draw_board(trial *test, unsigned longest_side)
{
    const char *letters = has(test, TWISTED) ? "KKCS" : has(test, SHIFTED) ? "T" : "PT";
    surface *board = &test->board;
    do
        *board = random_surface(&test->random, letters, 1, longest_side);
    while (has(test, SHIFTED) && !board->shift_x && !board->shift_y);
    if (!has(test, SHIFTED) && !has(test, TWISTED))
        board->shift_x = board->shift_y = 0;
    if (has(test, TUBE))
        *(one_in(test, 2) ? &board->width : &board->height) = 0;
    if (has(test, PLANE))
        *board = (surface){.letter = 'P'};
}

const char *rule_with_board(const trial *test)
{
    return text_of("%s%s", test->rule_text, has(test, PLANE) ? "" : surface_suffix(&test->board));
}

const char *draw_chance(trial *test, model_chance *chance)
{
    *chance = (model_chance){.synchrony = 1, .seed = between(test, 0, UINT32_MAX)};
    if (!has(test, NOISE))
        return "";
    while (chance->synchrony == 1 && chance->noise == 0)
        *chance = model_random_chance(&test->random);
    return text_of("--synchrony %.17g --noise %.17g --seed %" PRIu64, chance->synchrony,
                   chance->noise, chance->seed);
}

void step_model(const trial *test, model *cells, model_chance chance, uint64_t from, uint64_t count)
{
    for (uint64_t generation = from; generation < from + count; generation++) {
        model before = model_copy(cells);
        model_step_on(&test->board, cells, generation, 1);
        if (has(test, NOISE))
            model_apply_chance(cells, before.cells, chance, generation);
        model_free(&before);
    }
}
