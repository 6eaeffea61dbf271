/* Writes the lines of a macrocell file (see macrocell.h). A node is written when it first comes,
 * and so always after its children, as the format requires. A hash table of the nodes so far lets
 * an equal square reuse the number. */
#include "base/memory.h"
#include "base/runtime.h"
#include "formats/macrocell/join.h"
#include "formats/macrocell/macrocell.h"
#include "grid/states.h"
#include "tree/walk.h"

#include <bitgrid/version.h>

#include <inttypes.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* What makes two nodes equal. A leaf has its cells in `north` and LEAF in `south`, and so has a
 * node of level 1, with a byte for each state. Any other node has the numbers of two children in
 * each, the western one in the low half. */
#define LEAF UINT64_MAX
typedef struct node_content {
    uint64_t north, south;
} node_content;

typedef struct known_node {
    node_content content;
    uint32_t number; /* 0 in a free slot */
} known_node;

typedef struct writer {
    const bg_writing *writing;
    uint32_t written, branches;
    known_node *table;
    size_t slots, known;
} writer;

static known_node *find_slot(known_node *table, size_t slots, node_content content)
{
    size_t i = XXH3_64bits(&content, sizeof content) & (slots - 1);
    while (table[i].number &&
           (table[i].content.north != content.north || table[i].content.south != content.south))
        i = (i + 1) & (slots - 1);
    return &table[i];
}

/* The board needs its memory too, so the table stops at an eighth of the limit. A node that it has
 * no room for is written again when it recurs: the file is then larger, but means the same. */
static void grow_table(writer *out)
{
    const size_t slots = 2 * out->slots;
    if (slots * sizeof(known_node) > out->writing->runtime->max_memory / 8)
        return;
    known_node *table = bg_allocate_zeroed(slots, sizeof *table);
    if (!table)
        return;
    for (size_t i = 0; i < out->slots; i++)
        if (out->table[i].number)
            *find_slot(table, slots, out->table[i].content) = out->table[i];
    free(out->table);
    out->table = table;
    out->slots = slots;
}

static void write_leaf(bg_output *output, uint64_t cells)
{
    char line[BG_MC_LEAF_SIDE * (BG_MC_LEAF_SIDE + 1) + 1], *end = line;
    for (; cells; cells >>= BG_MC_LEAF_SIDE) {
        for (uint64_t row = cells & bg_low_bits(BG_MC_LEAF_SIDE); row; row >>= 1)
            *end++ = ".*"[row & 1];
        *end++ = '$';
    }
    *end++ = '\n';
    bg_output_write(output, line, (size_t)(end - line));
}

static void write_states(bg_output *output, uint64_t states)
{
    bg_output_count(output, 1, ' ');
    for (unsigned i = 0; i < 4; i++)
        bg_output_count(output, states >> 8 * i & UINT8_MAX, i < 3 ? ' ' : '\n');
}

static void write_branch(bg_output *output, unsigned level, node_content content)
{
    bg_output_count(output, level, ' ');
    bg_output_count(output, content.north & UINT32_MAX, ' ');
    bg_output_count(output, content.north >> 32, ' ');
    bg_output_count(output, content.south & UINT32_MAX, ' ');
    bg_output_count(output, content.south >> 32, '\n');
}

/* Sets *number to that of the node with this content, and writes the node if it is new. */
static bg_status number_node(writer *out, unsigned level, node_content content, uint32_t *number,
                             bg_error *error)
{
    known_node *slot = find_slot(out->table, out->slots, content);
    *number = slot->number;
    if (*number)
        return BG_OK;
    if (out->written == UINT32_MAX - 1)
        return BG_FAIL(error, BG_ERROR_LIMIT, "the tree has too many nodes; save as .rle or .bgs");
    *number = ++out->written;
    if (level == 1)
        write_states(out->writing->output, content.north);
    else if (content.south == LEAF)
        write_leaf(out->writing->output, content.north);
    else
        write_branch(out->writing->output, level, content);
    if (out->known < out->slots / 2) {
        *slot = (known_node){content, *number};
        if (++out->known == out->slots / 2)
            grow_table(out);
    }
    return BG_OK;
}

static bg_status take_branch(void *context, unsigned level, const uint32_t quarters[4],
                             uint32_t *number, bg_error *error)
{
    writer *out = context;
    const node_content content = {quarters[0] | (uint64_t)quarters[1] << 32,
                                  quarters[2] | (uint64_t)quarters[3] << 32};
    BG_TRY(number_node(out, level, content, number, error));
    return bg_output_status(out->writing->output, error);
}

/* With more than two states the format has no leaves, so one is taken apart down to squares of 2x2.
 * This numbers the square of the leaf that starts at the bit `corner`. */
static bg_status number_square(writer *out, const bg_plane_span *leaf, unsigned level,
                               unsigned corner, uint32_t *number, bg_error *error)
{
    uint32_t parts[4], any = 0;
    for (unsigned i = 0; i < 4; i++) {
        const unsigned start = corner + bg_quarter_start(i, level);
        if (level == 1)
            parts[i] = bg_span_state(leaf, 0, start);
        else
            BG_TRY(number_square(out, leaf, level - 1, start, &parts[i], error));
        any |= parts[i];
    }
    *number = 0;
    if (!any)
        return BG_OK;
    if (level > 1)
        return take_branch(out, level, parts, number, error);
    const uint32_t states = parts[0] | parts[1] << 8 | parts[2] << 16 | parts[3] << 24;
    return number_node(out, level, (node_content){states, LEAF}, number, error);
}

static bg_status take_leaf(void *context, const bg_mc_leaf *leaf, uint32_t *number, bg_error *error)
{
    writer *out = context;
    const bg_plane_span cells = {0, 0, leaf->planes, 1, out->writing->extra_planes, 1};
    if (cells.extra_planes > 0)
        return number_square(out, &cells, BG_MC_LEAF_LEVEL, 0, number, error);
    return number_node(out, BG_MC_LEAF_LEVEL, (node_content){leaf->planes[0], LEAF}, number, error);
}

/* Numbers the square of a tree's leaf that has this level and its corner at (x, y). */
static bg_status number_part(writer *out, const bg_leaf *planes, unsigned level, bg_point corner,
                             uint32_t *number, bg_error *error)
{
    const int64_t half = INT64_C(1) << (level - 1);
    uint32_t parts[4] = {0};
    bg_mc_leaf leaf = {{0}};
    uint64_t any = 0;
    for (unsigned i = 0; level > BG_MC_LEAF_LEVEL && i < 4; i++) {
        const bg_point at = {corner.x + i % 2 * half, corner.y + i / 2 * half};
        BG_TRY(number_part(out, planes, level - 1, at, &parts[i], error));
        any |= parts[i];
    }
    for (unsigned p = 0; level == BG_MC_LEAF_LEVEL && p <= out->writing->extra_planes; p++)
        for (int row = 0; row < BG_MC_LEAF_SIDE; row++)
            any |= leaf.planes[p] |= (uint64_t)(uint8_t)(planes[p].rows[corner.y + row] >> corner.x)
                                     << BG_MC_LEAF_SIDE * row;
    *number = 0;
    return !any                       ? BG_OK
           : level > BG_MC_LEAF_LEVEL ? take_branch(out, level, parts, number, error)
                                      : take_leaf(out, &leaf, number, error);
}

static bg_status take_tree_leaf(void *out, const bg_leaf *planes, uint32_t *number, bg_error *error)
{
    return number_part(out, planes, BG_LEAF_LEVEL, (bg_point){0}, number, error);
}

static bg_status take_tree_branch(void *context, unsigned level, bg_quarters quarters,
                                  uint32_t *number, bg_error *error)
{
    enum { NODES_BETWEEN_REPORTS = 1 << 14 };
    writer *out = context;
    if (++out->branches % NODES_BETWEEN_REPORTS == 0)
        BG_TRY(bg_report(out->writing->runtime, (bg_progress){"saving", "nodes", out->written, 0},
                         error));
    return take_branch(out, level, quarters.at, number, error);
}

static bg_status write_tree(writer *out, bg_error *error)
{
    const bg_writing *writing = out->writing;
    bg_output_format(writing->output, "[M2] (bitgrid " BG_VERSION ")\n#R %s\n", writing->rule);
    if (writing->generation > 0)
        bg_output_format(writing->output, "#G %" PRIu64 "\n", writing->generation);
    bg_notes_write_hash_lines(writing->notes, writing->output);
    uint32_t root;
    if (writing->tree)
        return bg_tree_send_nodes(
            writing->tree, (bg_node_sink){take_tree_leaf, take_tree_branch, out}, &root, error);
    return bg_join_cells(writing, (bg_mc_sink){take_leaf, take_branch, out}, error);
}

bg_status bg_macrocell_write(const bg_writing *writing, bg_error *error)
{
    enum { FIRST_SLOTS = 256 };
    writer out = {.writing = writing,
                  .table = bg_allocate_zeroed(FIRST_SLOTS, sizeof *out.table),
                  .slots = FIRST_SLOTS};
    const bg_status status = out.table ? write_tree(&out, error) : BG_FAIL_MEMORY(error);
    free(out.table);
    return status;
}
