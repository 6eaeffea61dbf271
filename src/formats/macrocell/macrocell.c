/* Reads the lines of a macrocell file (see macrocell.h) into a tree. */
#include "formats/macrocell/macrocell.h"

#include "base/runtime.h"
#include "base/text.h"
#include "formats/macrocell/nodes.h"
#include "formats/states.h"

#include <stdio.h>
#include <string.h>

#define FAIL(error, ...) BG_FAIL(error, BG_ERROR_INPUT, __VA_ARGS__)

typedef struct reader {
    bg_reading *reading;
    bg_pattern_header header;
    char rule[BG_LONGEST_TEXT_LINE];
    bg_mc_nodes nodes;
    uint64_t root_line;
} reader;

static bool recognises(bg_source *source)
{
    return bg_source_starts_with(source, "[M2]");
}

static bg_status add_leaf(reader *in, const char *text, bg_error *error)
{
    uint64_t cells = 0;
    for (unsigned x = 0, y = 0; *text; text++) {
        if (!strchr(".*$", *text))
            return FAIL(error, "%s does not belong in a leaf, which is drawn with . * and $",
                        bg_describe_character((unsigned char)*text).text);
        if (*text == '*' && (x >= BG_MC_LEAF_SIDE || y >= BG_MC_LEAF_SIDE))
            return FAIL(error, "a leaf has a live cell outside its 8x8 square");
        if (*text == '*')
            cells |= UINT64_C(1) << (BG_MC_LEAF_SIDE * y + x);
        y += *text == '$';
        x = *text == '$' ? 0 : x + 1;
    }
    return bg_mc_add_leaf(&in->nodes, cells, error);
}

/* The four numbers of a node of level 1 are the states of its cells. */
static bg_status add_states(reader *in, const uint64_t stored[4], bg_error *error)
{
    unsigned states[4];
    for (unsigned i = 0; i < 4; i++)
        BG_TRY(bg_accept_state(in->reading, stored[i], NULL, &states[i], error));
    return bg_mc_add_states(&in->nodes, states, error);
}

static bg_status add_branch(reader *in, const char *text, bg_error *error)
{
    uint64_t level, parts[4];
    bool whole = bg_scan_unsigned(&text, &level) && level > 0;
    for (unsigned i = 0; i < 4; i++)
        whole = whole && bg_scan_unsigned(&text, &parts[i]);
    if (!whole || *text)
        return FAIL(error, "bad node; it needs a level and four numbers, as in 4 1 0 0 2");
    return level == 1 ? add_states(in, parts, error)
                      : bg_mc_add_branch(&in->nodes, level, parts, error);
}

static bg_status add_node(reader *in, const char *text, bg_error *error)
{
    if (!in->nodes.all)
        BG_TRY(bg_mc_start(&in->nodes, in->reading->states, in->reading->runtime, error));
    return (bg_is_digit(*text) ? add_branch : add_leaf)(in, text, error);
}

static bg_status take_hash_line(reader *in, char *text, uint64_t line, bg_error *error)
{
    if (strncmp(text, "#FRAME", strlen("#FRAME")) == 0)
        return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                       "this is a timeline of several frames; delete it in Golly and save one");
    if ((text[1] != 'R' && text[1] != 'G') || (bg_is_letter(text[2]) && !strchr(text, '/')))
        return bg_notes_add_hash_line(&in->reading->notes, text, error);
    const char *value = bg_skip_blanks(text + 2);
    if (in->root_line)
        return FAIL(error, "#%c must come before the first node", text[1]);
    if (text[1] == 'R') {
        snprintf(in->rule, sizeof in->rule, "%s", value);
        in->header.rule = *value ? in->rule : NULL;
        in->header.rule_line = line;
    } else if (!bg_scan_unsigned(&value, &in->header.generation) || *value) {
        return FAIL(error, "bad #G line; write it as in #G 10");
    }
    return BG_OK;
}

/* Reads a comment, a setting or a node. The header is handed over before the first node, since the
 * rule decides what the states mean. */
static bg_status read_line(reader *in, bg_error *error)
{
    bg_reading *reading = in->reading;
    char text[BG_LONGEST_TEXT_LINE];
    const uint64_t line = reading->source->line;
    const bool cut = bg_source_read_line(reading->source, text, sizeof text) >= sizeof text;
    if (text[0] == '#')
        return bg_at_line(reading, line, take_hash_line(in, bg_trim(text), line, error), error);
    if (bg_text_starts_with(text, "[M2]"))
        return BG_FAIL_AT(reading->source, line, error, BG_SECOND_PATTERN);
    if (cut)
        return BG_FAIL_AT(reading->source, line, error, "the line is too long for a node");
    if (!in->root_line)
        BG_TRY(reading->begin(reading, &in->header, error));
    in->root_line = line;
    return bg_at_line(reading, line, add_node(in, bg_trim(text), error), error);
}

static bg_status read_tree(reader *in, bg_error *error)
{
    bg_reading *reading = in->reading;
    char signature[8];
    bg_source_read_line(reading->source, signature, sizeof signature);
    while (bg_source_skip_space(reading->source), bg_source_peek(reading->source) != BG_END)
        BG_TRY(read_line(in, error));
    if (!in->root_line)
        return reading->begin(reading, &in->header, error);
    if (bg_source_failed(reading->source))
        return BG_OK;
    /* Nothing marks the end of the file, so one that was cut short still looks like a tree. */
    if (bg_mc_has_unused_nodes(&in->nodes))
        bg_warn(reading->runtime,
                "%s: the last node leaves out cells of the others; is the file cut short?",
                reading->source->name);
    bg_tree tree;
    bg_status status = bg_mc_make_tree(&in->nodes, &tree, error);
    bg_mc_free(&in->nodes);
    if (status == BG_OK)
        status = reading->take_tree(reading, &tree, error);
    bg_tree_free(&tree);
    return bg_at_line(reading, in->root_line, status, error);
}

static bg_status read_macrocell(bg_reading *reading, bg_error *error)
{
    reader in = {.reading = reading, .header.has_position = true};
    const bg_status status = read_tree(&in, error);
    bg_mc_free(&in.nodes);
    return status;
}

const bg_format bg_macrocell_format = {
    .extension = "mc",
    .has_rule = true,
    .has_generation = true,
    .has_states = true,
    .has_tree = true,
    .recognises = recognises,
    .read = read_macrocell,
    .write = bg_macrocell_write,
};
