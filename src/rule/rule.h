/* What a rule is, and its notation.
 *
 * A rule is an immutable value with no pointers, so it can be copied freely and sent to other
 * processes. Only this folder and circuit/ look inside it: the rest of the library asks the
 * questions below, and engines apply it through a stepper (kernel/stepper.h). Outside the library a
 * rule is only ever its text, so a new family needs no change to the public interface. */
#ifndef BG_RULE_RULE_H
#define BG_RULE_RULE_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/numbers.h"
#include "rule/table.h"

/* A B/S rule in 18 bits: bit n for a birth on n neighbours, and bit 9 + n for survival on n.
 * Checkpoints and parts store such rules in this form, so it never changes. */
typedef uint32_t bg_counts;

#define BG_COUNTS(births, survivals) ((bg_counts)(births) | (bg_counts)(survivals) << 9)
#define BG_ALL_COUNTS BG_COUNTS(0x1FF, 0x1FF)
#define BG_LIFE_COUNTS BG_COUNTS(0x008, 0x00C)

/* How a rule's births and survivals are written: by counts of neighbours, with letters for their
 * shapes, as a whole table, or by counts in a wider neighbourhood (rule/long_range.h). Parts store
 * these numbers, and those of bg_neighbourhood. */
typedef enum bg_family {
    BG_TOTALISTIC = 0,
    BG_ISOTROPIC = 1,
    BG_MAP = 2,
    BG_LARGER_THAN_LIFE = 3
} bg_family;

/* The longest text is Golly's limit too. */
enum { BG_MOST_STATES = 256, BG_LONGEST_RANGE = 500, BG_LONGEST_RULE = 2000 };

typedef struct bg_rule_name {
    char text[BG_LONGEST_RULE + 1];
} bg_rule_name;

/* A rule of any family may have more than two states. Then only state 1 is alive. A cell that does
 * not survive goes to state 2, on through the others whatever is near it, and at last to 0; and
 * only a cell in state 0 can be born. With range 1, that is a Generations rule. */
typedef struct bg_rule {
    /* Beyond range 1, only the blocks that are all dead and all alive have a meaning. */
    bg_table table;
    bg_counts counts; /* of a totalistic rule */
    uint16_t states, range;
    uint8_t family, neighbourhood;
    uint8_t symmetries; /* a bit for each bg_orientation that changes nothing */
    /* A Larger than Life rule's lists of counts have any length, and are kept as its canonical
     * text. In other rules this is empty. */
    bg_rule_name long_range;
} bg_rule;

/* How many of a rule's first bytes mean anything: all that need be kept, where there are many. */
size_t bg_rule_size(const bg_rule *rule);

/* Reads up to the colon, if there is one. A family that bitgrid does not run fails by its name,
 * with BG_ERROR_UNSUPPORTED. */
bg_status bg_rule_parse(const char *text, bg_rule *rule, bg_error *error);

/* How a text writes its rule, which may be finer than the rule needs: B3aceijknqry/S23 is Life. */
typedef struct bg_spelling {
    bg_family family;
    bg_neighbourhood neighbourhood;
} bg_spelling;

/* As bg_rule_parse, and also says that. */
bg_status bg_rule_parse_spelt(const char *text, bg_rule *rule, bg_spelling *spelling,
                              bg_error *error);

/* What follows the colon, or NULL. */
const char *bg_rule_suffix(const char *text);

/* Whether the text is <rule>History or <rule>Super. Such a rule runs as the plain one, but its
 * files mark cells with further states. */
bool bg_is_history_rule(const char *text);

/* Golly's canonical text, such as "B36/S23", "B2-a/S12", "B2/S34H" or "345/2/4". */
bg_rule_name bg_rule_format(const bg_rule *rule);

/* Its text as a MAP rule, whatever its family, if its range is 1. */
bg_rule_name bg_rule_format_map(const bg_rule *rule);

/* Catagolue's text, such as "b2-as12" or "g4b2s345". It is empty for a rule that Catagolue cannot
 * spell, such as one of the von Neumann neighbourhood, or a table that letters cannot give. */
bg_rule_name bg_rule_format_catagolue(const bg_rule *rule);

/* The same rule, spelt so that Golly reads it. Golly lacks the letters of hexagonal rules, and
 * before version 4 the HROT notation. */
bg_rule bg_rule_for_golly(const bg_rule *rule);

bg_rule bg_life(void);
bg_rule bg_rule_from_counts(bg_counts counts);

/* The table must ignore the cells outside the neighbourhood, and `family` must be able to spell it.
 * If counts alone can, the rule is totalistic, whatever `family` says. */
bg_rule bg_rule_from_table(const bg_table *table, bg_neighbourhood neighbourhood, bg_family family);

/* As bg_rule_from_counts, bg_rule_from_table and bg_rule_format, but in place. Returning a rule or
 * a name copies all of its long buffer for text, which would slow a sweep of very many rules. */
void bg_make_rule_from_counts(bg_rule *rule, bg_counts counts);
void bg_make_rule_from_table(bg_rule *rule, const bg_table *table, bg_neighbourhood neighbourhood,
                             bg_family family);
void bg_make_rule_name(bg_rule_name *name, const bg_rule *rule);

/* For a rule of range 1: its births and survivals, with another number of states. */
static inline bg_rule bg_rule_with_states(const bg_rule *rule, unsigned states)
{
    bg_rule changed = *rule;
    changed.states = (uint16_t)states;
    return changed;
}

static inline unsigned bg_states_of(const bg_rule *rule)
{
    return rule->states;
}

/* How many bit planes it takes to tell the dying states apart (grid/span.h). */
static inline unsigned bg_extra_planes_of(const bg_rule *rule)
{
    return bg_bit_length(rule->states - 2U);
}

/* How far a cell's neighbours are from it at most, along either axis. */
static inline unsigned bg_range_of(const bg_rule *rule)
{
    return rule->range;
}

static inline bg_family bg_family_of(const bg_rule *rule)
{
    return (bg_family)rule->family;
}

static inline bg_neighbourhood bg_neighbourhood_of(const bg_rule *rule)
{
    return (bg_neighbourhood)rule->neighbourhood;
}

/* Whether the rule has two states and only counts all eight neighbours. Only then do the counts say
 * all about it. */
static inline bool bg_is_life_like(const bg_rule *rule)
{
    return rule->family == BG_TOTALISTIC && rule->neighbourhood == BG_MOORE && rule->states == 2;
}

static inline bg_counts bg_rule_counts(const bg_rule *rule)
{
    return rule->counts;
}

static inline bool bg_is_life(const bg_rule *rule)
{
    return bg_is_life_like(rule) && rule->counts == BG_LIFE_COUNTS;
}

/* The neighbourhood that the rule really has, however it is spelt. A B/S rule has eight neighbours
 * even if, like B/S012345678, it ignores them; and a longer range is on the square grid. */
bg_neighbourhood bg_grid_of(const bg_rule *rule);

/* For a rule with all the symmetries of its grid: the same, spelt with counts and letters on the
 * Moore or the hexagonal grid, which is all that Catagolue knows. */
bg_rule bg_rule_for_catagolue(const bg_rule *rule);

/* The form in which results store a rule. */
void bg_rule_pack(const bg_rule *rule, bg_packer *packer);
bg_rule bg_rule_unpack(bg_unpacker *unpacker);

/* The number that stands for a rule in the digests of a job's key. */
uint64_t bg_rule_digest(const bg_rule *rule);

/* Whether they do the same. Rules of range 1 may be spelt differently. */
bool bg_rules_equal(const bg_rule *one, const bg_rule *other);

/* Whether the centre of a 3x3 block (rule/table.h) lives in the next generation, unless it is
 * dying. For range 1. */
static inline bool bg_rule_next(const bg_rule *rule, unsigned block)
{
    return bg_table_has(&rule->table, block);
}

/* Whether a pattern that is put into this orientation evolves just as it did, in that orientation.
 */
static inline bool bg_has_symmetry(const bg_rule *rule, bg_orientation orientation)
{
    return rule->symmetries >> orientation & 1;
}

/* Whether that holds for every rotation and reflection of the square grid. */
static inline bool bg_is_isotropic(const bg_rule *rule)
{
    return rule->symmetries == UINT8_MAX;
}

/* The rule under which a pattern in this orientation evolves as the original does under `rule`. */
bg_rule bg_orient_rule(const bg_rule *rule, bg_orientation orientation);

static inline bool bg_has_b0(const bg_rule *rule)
{
    return bg_rule_next(rule, 0);
}

/* With B0, all of the empty plane comes to life. If a live cell among live ones survives, that
 * background then stays alive; if not, it dies again, and so is alive in odd generations only. This
 * says whether it alternates in that way. */
static inline bool bg_background_alternates(const bg_rule *rule)
{
    return bg_has_b0(rule) && !bg_rule_next(rule, BG_BLOCKS - 1);
}

/* On the unbounded plane, engines store the cells that differ from the background, as Golly does.
 * Gives the rules that those cells follow, from an even generation and from an odd one. Neither has
 * B0, and for a rule without B0 both are the rule itself. For range 1; and with B0 for two states
 * only, since a background of dying cells has no such form. */
void bg_rule_on_background(const bg_rule *rule, bg_rule by_parity[2]);

#endif
