/* A snapshot's cells as a tree. Each distinct node that has cells is a record: its level, and then
 * a leaf's planes or a branch's quarters. Each level numbers its records from 1, a node comes after
 * its quarters, and the root is last. */
#include "base/memory.h"
#include "base/runtime.h"
#include "formats/snapshot/snapshot.h"
#include "formats/states.h"
#include "tree/walk.h"

enum { BRANCH_WORDS = 2, BLOCK_WORDS = 1 << 13 };

static size_t record_words(uint64_t level, unsigned extra_planes)
{
    return 1 + (level == BG_LEAF_LEVEL ? (1 + extra_planes) * BG_LEAF_WORDS : BRANCH_WORDS);
}

typedef struct writer {
    const bg_writing *writing;
    uint64_t words[BLOCK_WORDS];
    size_t used;
    uint64_t blocks;
    uint32_t counts[BG_LEVELS];
} writer;

static bg_status end_block(writer *out, bg_error *error)
{
    bg_swap_words(out->words, out->used);
    bg_write_block(out->writing->output, out->words, out->used * sizeof(uint64_t), ++out->blocks);
    out->used = 0;
    BG_TRY(
        bg_report(out->writing->runtime, (bg_progress){"saving", "blocks", out->blocks, 0}, error));
    return bg_output_status(out->writing->output, error);
}

static bg_status start_record(writer *out, unsigned level, uint64_t **content, uint32_t *number,
                              bg_error *error)
{
    const size_t words = record_words(level, out->writing->extra_planes);
    if (out->used + words > BLOCK_WORDS)
        BG_TRY(end_block(out, error));
    out->words[out->used] = level;
    *content = out->words + out->used + 1;
    out->used += words;
    *number = ++out->counts[level];
    return BG_OK;
}

static bg_status write_leaf(void *context, const bg_leaf *planes, uint32_t *number, bg_error *error)
{
    writer *out = context;
    uint64_t *content;
    BG_TRY(start_record(out, BG_LEAF_LEVEL, &content, number, error));
    bg_leaf_to_words(planes, out->writing->extra_planes, content);
    return BG_OK;
}

static bg_status write_branch(void *out, unsigned level, bg_quarters quarters, uint32_t *number,
                              bg_error *error)
{
    uint64_t *content;
    BG_TRY(start_record(out, level, &content, number, error));
    for (size_t i = 0; i < BRANCH_WORDS; i++)
        content[i] = quarters.at[2 * i] | (uint64_t)quarters.at[2 * i + 1] << 32;
    return BG_OK;
}

static bg_status write_records(writer *out, bg_error *error)
{
    uint32_t root;
    BG_TRY(bg_tree_send_nodes(out->writing->tree, (bg_node_sink){write_leaf, write_branch, out},
                              &root, error));
    if (out->used > 0)
        BG_TRY(end_block(out, error));
    return end_block(out, error);
}

bg_status bg_snapshot_write_tree(const bg_writing *writing, bg_error *error)
{
    writer *out = bg_allocate_zeroed(1, sizeof *out);
    if (!out)
        return BG_FAIL_MEMORY(error);
    out->writing = writing;
    const bg_status status = write_records(out, error);
    free(out);
    return status;
}

typedef struct reader {
    bg_reading *reading;
    bg_block_reader *in;
    unsigned extra_planes; /* of the file; the tree has the rule's */
    bg_tree tree;
} reader;

static bg_status read_leaf(reader *from, const uint64_t *content, uint32_t *number, bg_error *error)
{
    const bg_plane_span words = {0, 0, content, BG_LEAF_WORDS, from->extra_planes, BG_LEAF_WORDS};
    BG_TRY(bg_check_span_states(from->reading->states, &words, error));
    bg_leaf leaf[1 + BG_MOST_EXTRA_PLANES];
    for (unsigned plane = 0; plane <= from->tree.extra_planes; plane++)
        for (size_t y = 0; y < BG_LEAF_SIDE; y++)
            leaf[plane].rows[y] = (uint32_t)(bg_span_word(&words, plane, y / 2) >> y % 2 * 32);
    return bg_tree_add_leaf(&from->tree, leaf, number, error);
}

/* Every record is a new node, so the tree numbers them as the file does. */
static bg_status read_record(reader *from, unsigned level, const uint64_t *content, bg_error *error)
{
    bg_tree *tree = &from->tree;
    const uint64_t expected = bg_max(tree->levels[level].count, 1);
    bg_quarters quarters;
    for (size_t i = 0; level > BG_LEAF_LEVEL && i < 4; i++) {
        quarters.at[i] = (uint32_t)(content[i / 2] >> i % 2 * 32);
        if (quarters.at[i] >= tree->levels[level - 1].count)
            return BG_FAIL_DAMAGED(from->in, "a node comes before its quarters", error);
    }
    const bg_status status = level == BG_LEAF_LEVEL
                                 ? read_leaf(from, content, &tree->root, error)
                                 : bg_tree_add_node(tree, level, quarters, &tree->root, error);
    BG_TRY(bg_at_line(from->reading, 0, status, error));
    tree->root_level = level;
    return tree->root == expected ? BG_OK
                                  : BG_FAIL_DAMAGED(from->in, "a node is empty or repeated", error);
}

static bg_status read_records(reader *from, bg_error *error)
{
    bg_block_reader *in = from->in;
    for (uint64_t block = 1; block == 1 || in->count > 0; block++) {
        BG_TRY(bg_read_block(in, block, error));
        bg_swap_words(in->words, in->count);
        for (size_t at = 0, words; at < in->count; at += words) {
            const uint64_t level = in->words[at];
            words = record_words(level, from->extra_planes);
            if (level < BG_LEAF_LEVEL || level > BG_HIGHEST_ROOT || words > in->count - at)
                return BG_FAIL_DAMAGED(in, "a node makes no sense", error);
            BG_TRY(read_record(from, (unsigned)level, in->words + at + 1, error));
        }
    }
    if (from->tree.root_level < BG_LOWEST_ROOT)
        return BG_FAIL_DAMAGED(in, "the tree has no root", error);
    bg_reading *reading = from->reading;
    return bg_at_line(reading, 0, reading->take_tree(reading, &from->tree, error), error);
}

bg_status bg_snapshot_read_tree(bg_reading *reading, bg_block_reader *in, unsigned extra_planes,
                                bg_error *error)
{
    reader from = {reading, in, extra_planes, {0}};
    bg_status status =
        bg_tree_init(&from.tree, bg_bit_length(reading->states - 2), reading->runtime, error);
    if (status == BG_OK)
        status = read_records(&from, error);
    bg_tree_free(&from.tree);
    return status;
}
