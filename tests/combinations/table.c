#include "combinations/table.h"

#include "support/files.h"

#include <stdio.h>
#include <string.h>

typedef struct heading {
    const char *text;
    features set;
} heading;

static const heading columns[] = {
    {"Range 1", WITH(RANGE_1)},
    {"Larger than Life", WITH(LONG_RANGE)},
    {"B0", WITH(B0)},
    {"Dying states", WITH(DYING_STATES)},
    {"Unbounded plane", WITH(PLANE)},
    {"Tube, strip", WITH(TUBE)},
    {"Torus, dead edges", WITH(TORUS)},
    {"Shifted torus", WITH(SHIFTED)},
    {"Klein, cross, sphere", WITH(TWISTED)},
    {"Noise", WITH(NOISE)},
    {"Checkpoint", WITH(CHECKPOINT)},
    {"Shards", WITH(SHARD)},
    {"MPI", WITH(MPI)},
};

static const heading rows[] = {
    {"Larger than Life", WITH(LONG_RANGE)},
    {"B0 with dying states", WITH(B0) | WITH(DYING_STATES)},
    {"Noise", WITH(NOISE)},
    {"`run`", WITH(RUN)},
    {"`run` with MPI", WITH(RUN) | WITH(MPI)},
    {"`--engine dense`", WITH(DENSE)},
    {"`--engine tiles`", WITH(TILES)},
    {"`--engine range`", WITH(RANGE)},
    {"`--engine hash`", WITH(HASH)},
    {"`convert`", WITH(CONVERT)},
    {"Saving `.rle`, `.mc`, `.bgs`, `.npy`", WITH(TO_FULL_FORMAT)},
    {"Saving `.cells`, `.lif`, `.pbm`", WITH(TO_TWO_STATES)},
    {"Saving `.mcl`", WITH(TO_MCELL)},
    {"Saving `.png`", WITH(TO_PNG)},
    {"Saving `.gif`", WITH(TO_GIF)},
    {"`sweep`", WITH(SWEEP)},
    {"`sweep --exhaustive`", WITH(EXHAUSTIVE)},
    {"`measure`", WITH(MEASURE)},
    {"`census`", WITH(CENSUS)},
    {"`identify`", WITH(IDENTIFY)},
    {"`identify`, Larger than Life", WITH(IDENTIFY) | WITH(LONG_RANGE)},
    {"`identify --each`", WITH(EACH)},
    {"`identify --each`, Larger than Life", WITH(EACH) | WITH(LONG_RANGE)},
    {"`identify --box`", WITH(BOX)},
};

/* Moves *at from one bar to the next, and returns the text between them. */
static const char *next_cell(const char **at)
{
    const char *start = *at + 1 + strspn(*at + 1, " ");
    int length = (int)strcspn(start, "|\n");
    *at = start + length;
    if (**at != '|')
        fail_test("a row of the table in docs/limits.md is short");
    while (length > 0 && start[length - 1] == ' ')
        length--;
    return text_of("%.*s", length, start);
}

static void expect_cell(const char **at, const char *expected)
{
    const char *text = next_cell(at);
    if (strcmp(text, expected) != 0)
        fail_test("the table in docs/limits.md has '%s' in place of '%s'", text, expected);
}

static void read_cell(const char **at, heading row, heading column, table *found)
{
    const features pair = row.set | column.set;
    if (pair == row.set || !draw_features(&(rng){0}, pair)) {
        expect_cell(at, "");
        return;
    }
    const char *text = next_cell(at);
    table_cell *cell = &found->cells[found->count++];
    *cell = (table_cell){.pair = pair, .works = strcmp(text, "yes") == 0};
    snprintf(cell->name, sizeof cell->name, "%s + %s", row.text, column.text);
    if (!cell->works && strcmp(text, "**no**") != 0)
        fail_test("the table in docs/limits.md has '%s' for %s", text, cell->name);
}

static const char *next_line(const char *at)
{
    return at + strcspn(at, "\n") + (strchr(at, '\n') != NULL);
}

void read_table(table *found)
{
    _Static_assert(COUNT_OF(rows) * COUNT_OF(columns) <= COUNT_OF(found->cells), "too many cells");
    const char *at = strstr(read_file(source_path("docs/limits.md")), "| | Range 1 |");
    if (!at)
        fail_test("docs/limits.md has no table of combinations");
    expect_cell(&at, "");
    for (size_t c = 0; c < COUNT_OF(columns); c++)
        expect_cell(&at, columns[c].text);
    at = next_line(next_line(at));
    found->count = 0;
    for (size_t r = 0; r < COUNT_OF(rows); r++, at = next_line(at)) {
        expect_cell(&at, rows[r].text);
        for (size_t c = 0; c < COUNT_OF(columns); c++)
            read_cell(&at, rows[r], columns[c], found);
    }
    if (*at == '|')
        fail_test("the table in docs/limits.md has a row that is not tested: %.40s", at);
}

features conflicts_of(const table *all, features set)
{
    features conflicts = 0;
    for (size_t i = 0; i < all->count; i++)
        if (!all->cells[i].works && has_all(set, all->cells[i].pair))
            conflicts |= all->cells[i].pair;
    return conflicts;
}
