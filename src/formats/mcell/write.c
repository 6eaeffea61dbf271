/* Writing an MCell file (see mcell.h). */
#include "formats/mcell/mcell.h"
#include "formats/rle/rle.h"
#include "rule/topology.h"

#include <inttypes.h>
#include <string.h>

static void write_counts(bg_output *output, bg_counts counts)
{
    for (unsigned count = 0; count <= 8; count++)
        if (counts >> count & 1)
            bg_output_format(output, "%u", count);
}

/* A rule that MCell's three main families cannot spell goes on the line that Golly has added. So
 * does Larger than Life on the unbounded plane, since Golly takes its #GAME to mean a bounded
 * board. */
static void write_rule(bg_output *output, const bg_rule *rule, const bg_topology *board)
{
    const bg_rule_name name = bg_rule_format(rule);
    if (bg_is_life_like(rule)) {
        bg_output_text(output, "#GAME Life\n#RULE ");
        write_counts(output, bg_rule_counts(rule) >> 9);
        bg_output_text(output, "/");
        write_counts(output, bg_rule_counts(rule));
        bg_output_text(output, "\n");
    } else if (bg_family_of(rule) == BG_TOTALISTIC && bg_neighbourhood_of(rule) == BG_MOORE) {
        bg_output_format(output, "#GAME Generations\n#RULE %s\n", name.text);
    } else if (bg_family_of(rule) == BG_LARGER_THAN_LIFE && bg_is_finite(board)) {
        bg_output_format(output, "#GAME Larger than Life\n#%s %s\n",
                         strstr(name.text, "..") ? "RULE" : "GOLLY", name.text);
    } else {
        bg_output_format(output, "#GOLLY %s\n", name.text);
    }
}

bg_status bg_mcell_write(const bg_writing *writing, bg_error *error)
{
    bg_rule rule;
    bg_topology board = {0};
    BG_TRY(bg_rule_parse(writing->rule, &rule, error));
    if (bg_rule_suffix(writing->rule))
        BG_TRY(bg_topology_parse(bg_rule_suffix(writing->rule), &board, error));
    bg_output_text(writing->output, "#MCell 4.20\n");
    write_rule(writing->output, &rule, &board);
    if (bg_is_finite(&board))
        bg_output_format(writing->output, "#BOARD %" PRIu64 "x%" PRIu64 "\n#WRAP %d\n", board.width,
                         board.height, board.surface == BG_TORUS);
    bg_notes_write_labelled(writing->notes, "#D ", writing->output);
    return bg_write_state_runs(writing, (bg_run_style){"#L ", 'a', '\0'}, error);
}
