/* Rules and topologies: one that is accepted has a canonical name that means the same, and all
 * engines agree on it. The same text is also tried as a range of rules. */
#include "fuzz/harness.h"

#include "base/error.h"
#include "base/numbers.h"
#include "rule/long_range.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ending {
    char name[BG_LONGEST_RULE + 64];
    uint64_t digest;
} ending;

/* The cells start in the board's corner, where the topology matters. */
static bg_status step_a_corner(bg_world *world, ending *end, bg_error *error)
{
    static const uint64_t rows[] = {0xB, 0x6, 0xD, 0x3};
    bg_world_info info = {.struct_size = sizeof info};
    bg_world_summary summary = {.struct_size = sizeof summary};
    bg_world_describe(world, &info);
    snprintf(end->name, sizeof end->name, "%s%s%s", info.rule, *info.topology ? ":" : "",
             info.topology);
    const bg_rect corner = {-(int64_t)(info.width / 2), -(int64_t)(info.height / 2),
                            info.width ? bg_min(info.width, 4) : 4,
                            info.height ? bg_min(info.height, 4) : 4};
    BG_TRY(bg_world_add_cells(world, &corner, rows, 1, error));
    BG_TRY(bg_world_step(world, 3, error));
    bg_world_summarize(world, &summary);
    end->digest = summary.digest;
    return BG_OK;
}

static bg_status run(const char *rule, bg_engine engine, ending *end)
{
    const bg_world_options options = {
        .struct_size = sizeof options, .rule = rule, .engine = engine};
    bg_runtime runtime = *hasty_runtime();
    runtime.max_memory = 1 << 19;
    bg_world *world;
    bg_error error;
    BG_TRY(explained(bg_world_create(&options, &runtime, &world, &error), &error));
    const bg_status status = explained(step_a_corner(world, end, &error), &error);
    bg_world_free(world);
    return status;
}

static bg_rule parsed(const char *text)
{
    bg_rule rule;
    REQUIRE(bg_rule_parse(text, &rule, NULL) == BG_OK);
    return rule;
}

static bool sets_equal(const bg_count_set *one, const bg_count_set *other)
{
    return one->length == other->length &&
           memcmp(one->intervals, other->intervals, one->length * sizeof *one->intervals) == 0;
}

/* A long-range rule keeps the notation that it came in, so it is compared by its counts. */
static void require_spelling_of(const bg_rule *rule, const char *text)
{
    const bg_rule again = parsed(text);
    if (bg_range_of(rule) == 1 || bg_range_of(&again) == 1) {
        REQUIRE(bg_rules_equal(&again, rule));
        return;
    }
    bg_long_range one, other;
    bg_expand_long_range(rule, &one);
    bg_expand_long_range(&again, &other);
    REQUIRE(one.range == other.range && one.states == other.states &&
            one.neighbourhood == other.neighbourhood);
    REQUIRE(sets_equal(&one.births, &other.births) && sets_equal(&one.survivals, &other.survivals));
}

/* Every text that is written for a rule, and its stored form, give that rule again. */
static void check_spellings(const bg_rule *rule)
{
    const bg_rule_name name = bg_rule_format(rule), catagolue = bg_rule_format_catagolue(rule);
    const bg_rule again = parsed(name.text), for_golly = bg_rule_for_golly(rule);
    REQUIRE(bg_rules_equal(&again, rule) && strcmp(bg_rule_format(&again).text, name.text) == 0);
    require_spelling_of(rule, bg_rule_format(&for_golly).text);
    if (bg_range_of(rule) == 1)
        require_spelling_of(rule, bg_rule_format_map(rule).text);
    if (*catagolue.text)
        require_spelling_of(rule, catagolue.text);
    bg_packer packed = {0};
    bg_rule_pack(rule, &packed);
    bg_unpacker stored = bg_unpack(&packed);
    const bg_rule unpacked = bg_rule_unpack(&stored);
    REQUIRE(!stored.failed && strcmp(bg_rule_format(&unpacked).text, name.text) == 0);
    bg_packer_free(&packed);
}

/* Each rule that is drawn from a range lies between its ends. */
static bg_status check_range(char *text, char *dots)
{
    const bg_rule_list_options options = {.struct_size = sizeof options, .sample = 2};
    bg_rule_list *list;
    bg_error error;
    BG_TRY(explained(bg_list_rules(text, &options, hasty_runtime(), &list, &error), &error));
    *dots = '\0';
    const bg_rule least = parsed(text), most = parsed(dots + 2);
    REQUIRE(list->count == 2 && strcmp(list->rules[0], list->rules[1]) != 0);
    for (size_t i = 0; i < list->count; i++) {
        const bg_rule rule = parsed(list->rules[i]);
        check_spellings(&rule);
        REQUIRE(bg_states_of(&rule) == bg_states_of(&least));
        for (unsigned block = 0; block < BG_BLOCKS; block++)
            REQUIRE(bg_rule_next(&least, block) <= bg_rule_next(&rule, block) &&
                    bg_rule_next(&rule, block) <= bg_rule_next(&most, block));
    }
    bg_rule_list_free(list);
    return BG_OK;
}

bg_status fuzz_rule(fuzz_input input)
{
    char *text = copy_as_text(input);
    ending first, again;
    bg_rule rule;
    if (bg_rule_parse(text, &rule, NULL) == BG_OK)
        check_spellings(&rule);
    const bg_status status = run(text, BG_ENGINE_AUTO, &first);
    char *dots = strstr(text, "..");
    const bool is_range = dots && check_range(text, dots) == BG_OK;
    free(text);
    if (is_range)
        return BG_OK;
    BG_TRY(status);
    REQUIRE(run(first.name, BG_ENGINE_AUTO, &again) == BG_OK);
    REQUIRE(strcmp(again.name, first.name) == 0 && again.digest == first.digest);
    for (bg_engine engine = BG_ENGINE_DENSE; engine <= BG_ENGINE_RANGE; engine++)
        REQUIRE(run(first.name, engine, &again) != BG_OK || again.digest == first.digest);
    return BG_OK;
}
