/* Builds the tree from the bottom up, while the cells come row after row.
 *
 * Each level collects the items for one band, which is a row of its squares: words of cells at the
 * leaves' level, and child nodes above it. When an item arrives that belongs to a lower band, the
 * old band is complete. Its items are sorted from left to right and joined into nodes, and each
 * node becomes an item of the level above. */
#include "formats/macrocell/join.h"

#include "base/memory.h"
#include "base/runtime.h"

/* The columns that each word takes: one for each plane, rounded up to a power of two. */
enum { WORD_COLUMNS = 16 };

/* A word of cells at the leaves' level, and otherwise a child's number. The column and row count
 * from the root's top-left corner, in units of the item's own width and height. */
typedef struct item {
    uint64_t column, row, value;
} item;

typedef struct band {
    item *items;
    size_t count, capacity;
} band;

typedef struct joiner {
    const bg_writing *writing;
    bg_mc_sink sink;
    unsigned root_level;
    band bands[BG_HIGHEST_ROOT + 1];
} joiner;

static bg_status add_item(joiner *out, unsigned level, item part, bg_error *error);

/* Words that lie above one another make up to eight leaves side by side. */
static bg_status join_words(joiner *out, const item *words, size_t count, bg_error *error)
{
    enum { LEAVES = 64 / BG_MC_LEAF_SIDE };
    for (unsigned place = 0; place < LEAVES; place++) {
        bg_mc_leaf leaf = {{0}};
        uint64_t any = 0;
        for (size_t i = 0; i < count; i++) {
            const uint64_t row =
                words[i].value >> BG_MC_LEAF_SIDE * place & bg_low_bits(BG_MC_LEAF_SIDE);
            leaf.planes[words[i].column % WORD_COLUMNS] |=
                row << BG_MC_LEAF_SIDE * (words[i].row % BG_MC_LEAF_SIDE);
            any |= row;
        }
        if (!any)
            continue;
        uint32_t number;
        BG_TRY(out->sink.take_leaf(out->sink.context, &leaf, &number, error));
        const item node = {words->column / WORD_COLUMNS * LEAVES + place,
                           words->row / BG_MC_LEAF_SIDE, number};
        BG_TRY(add_item(out, BG_MC_LEAF_LEVEL + 1, node, error));
    }
    return BG_OK;
}

static bg_status join_children(joiner *out, unsigned level, const item *children, size_t count,
                               bg_error *error)
{
    uint32_t quarters[4] = {0}, number;
    for (size_t i = 0; i < count; i++)
        quarters[2 * (children[i].row % 2) + children[i].column % 2] = (uint32_t)children[i].value;
    BG_TRY(out->sink.take_branch(out->sink.context, level, quarters, &number, error));
    if (level == out->root_level)
        return BG_OK;
    return add_item(out, level + 1, (item){children->column / 2, children->row / 2, number}, error);
}

static int compare_columns(const void *a, const void *b)
{
    const uint64_t left = ((const item *)a)->column, right = ((const item *)b)->column;
    return (left > right) - (left < right);
}

static bg_status finish_band(joiner *out, unsigned level, bg_error *error)
{
    band *held = &out->bands[level];
    const bool leaves = level == BG_MC_LEAF_LEVEL;
    const uint64_t columns = leaves ? WORD_COLUMNS : 2;
    if (held->count > 1)
        qsort(held->items, held->count, sizeof *held->items, compare_columns);
    for (size_t start = 0, end = 0; start < held->count; start = end) {
        const item *first = &held->items[start];
        while (end < held->count && held->items[end].column / columns == first->column / columns)
            end++;
        BG_TRY(leaves ? join_words(out, first, end - start, error)
                      : join_children(out, level, first, end - start, error));
    }
    held->count = 0;
    return BG_OK;
}

static bg_status add_item(joiner *out, unsigned level, item part, bg_error *error)
{
    band *held = &out->bands[level];
    const uint64_t rows = level == BG_MC_LEAF_LEVEL ? BG_MC_LEAF_SIDE : 2;
    if (held->count > 0 && held->items->row / rows != part.row / rows)
        BG_TRY(finish_band(out, level, error));
    BG_TRY(bg_check_memory(out->writing->runtime, (held->count + 1) * sizeof part,
                           "a band of the macrocell tree", error));
    if (!BG_RESERVE(held->items, held->capacity, held->count + 1))
        return BG_FAIL_MEMORY(error);
    held->items[held->count++] = part;
    return BG_OK;
}

/* The cells that a root of this level covers. */
static bg_rect root_area(unsigned level)
{
    const int64_t half = INT64_C(1) << (level - 1);
    return (bg_rect){-half, BG_ROOT_CENTRE_Y - half, UINT64_C(1) << level, UINT64_C(1) << level};
}

static unsigned root_level_for(const bg_rect *box)
{
    for (unsigned level = BG_LOWEST_ROOT; level < BG_HIGHEST_ROOT; level++) {
        const bg_rect area = root_area(level);
        if (bg_contains(&area, box))
            return level;
    }
    return BG_HIGHEST_ROOT;
}

static bg_status take_span(void *context, const bg_plane_span *span, bg_error *error)
{
    joiner *out = context;
    const bg_rect root = root_area(out->root_level);
    for (size_t i = 0; i < span->count; i++) {
        const uint64_t column = (uint64_t)(span->x + 64 * (int64_t)i - root.x) / 64 * WORD_COLUMNS;
        for (unsigned plane = 0; plane <= span->extra_planes; plane++) {
            const item word = {column + plane, (uint64_t)(span->y - root.y),
                               bg_span_word(span, plane, i)};
            if (word.value)
                BG_TRY(add_item(out, BG_MC_LEAF_LEVEL, word, error));
        }
    }
    return BG_OK;
}

bg_status bg_join_cells(const bg_writing *writing, bg_mc_sink sink, bg_error *error)
{
    joiner out = {.writing = writing, .sink = sink, .root_level = root_level_for(&writing->box)};
    bg_status status = writing->send(writing, (bg_sink){take_span, &out}, error);
    for (unsigned level = BG_MC_LEAF_LEVEL; level <= out.root_level && status == BG_OK; level++)
        status = finish_band(&out, level, error);
    for (size_t level = 0; level <= BG_HIGHEST_ROOT; level++)
        free(out.bands[level].items);
    return status;
}
