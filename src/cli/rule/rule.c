/* bitgrid rule */
#include "cli/core/runtime_options.h"
#include "cli/output/json.h"
#include "cli/rule/explain.h"

static bg_status print_json(const bg_rule_info *info, bg_error *error)
{
    json_t *symmetries = json_array();
    for (unsigned n = 1; symmetry_name(n); n++)
        if (info->symmetries >> n & 1)
            symmetries = append(symmetries, json_string(symmetry_name(n)));
    record out = {0};
    put(&out, "rule", json_string(info->rule));
    put(&out, "topology", json_text_or_null(info->topology));
    put(&out, "name", json_text_or_null(info->name));
    put(&out, "family", json_string(info->family));
    put(&out, "states", json_count(info->states));
    put(&out, "range", json_count(info->range));
    put(&out, "neighbourhood", json_string(info->neighbourhood));
    put(&out, "neighbours", json_count(info->neighbours));
    put(&out, "has_b0", json_boolean(info->has_b0));
    put(&out, "symmetries", symmetries);
    put(&out, "catagolue", json_text_or_null(info->catagolue));
    put(&out, "map", json_text_or_null(info->map));
    put(&out, "isa", json_string(bg_isa_name(info->isa)));
    if (info->range == 1)
        put(&out, "operations", json_count(info->operations));
    put(&out, "uses_jit", json_boolean(info->uses_jit));
    return print_record(&out, error);
}

static bg_status describe_rule(const arguments *given, bg_error *error)
{
    bg_runtime runtime;
    bg_rule_info *info;
    BG_TRY(read_runtime(given, &runtime, error));
    BG_TRY(bg_rule_describe(operand(given, 0), &runtime, &info, error));
    const bg_status status =
        has_option(given, "json") ? print_json(info, error) : explain_rule(info, error);
    bg_rule_info_free(info);
    return status;
}

static const option_group rule_options = {
    "Options:",
    (const option[]){
        {"json", 0, NULL, "print one JSON object", OPTION_STYLE},
        {0},
    },
};

const command rule_command = {
    .name = "rule",
    .operands = "RULE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Explain a rule, and give its other spellings",
    .details = "A RULE is births and survivals, as in B36/S23; with Hensel's letters, B2-a/S12;\n"
               "with V or H for 4 or 6 neighbours, B2/S34H; a MAP table; or a name, such as Maze.\n"
               "A Generations rule adds its number of states, as in B2/S345/4 or 345/2/4.\n"
               "Larger than Life is R5,C0,M1,S34..58,B34..45,NM, or R2,C3,S4,7-12,B6,9-10.",
    .examples = "  bitgrid rule tlife\n"
                "  bitgrid rule 'Star Wars'\n"
                "  bitgrid rule b2-as12 --json\n"
                "  bitgrid rule B2/S34H --isa scalar\n",
    .groups = {&rule_options, &processor_options, &compiler_options, &general_options},
    .run = describe_rule,
};
