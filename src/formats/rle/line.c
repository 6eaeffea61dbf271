/* A small pattern as one line of RLE, for a cell of a table. */
#include "formats/rle/rle.h"

static void write_item(bg_packer *line, uint64_t count, const char *tag)
{
    char item[24], *end = item + sizeof item, *at = end;
    if (count == 0)
        return;
    if (tag[1])
        *--at = tag[1];
    *--at = tag[0];
    for (uint64_t rest = count > 1 ? count : 0; rest > 0; rest /= 10)
        *--at = (char)('0' + rest % 10);
    bg_pack_raw(line, at, (size_t)(end - at));
}

static void write_state(bg_packer *line, uint64_t count, unsigned age)
{
    const char name[] = {(char)('o' + age / BG_STATE_LETTERS), (char)('A' + age % BG_STATE_LETTERS),
                         '\0'};
    write_item(line, count, name + (age < BG_STATE_LETTERS));
}

/* How many cells, from this one on, stand side by side in one state. */
static size_t measure_run(bg_figure figure, size_t first)
{
    const bg_point start = figure.at[first];
    size_t end = first + 1;
    while (end < figure.count && figure.at[end].y == start.y &&
           figure.at[end].x == start.x + (int64_t)(end - first) &&
           bg_age_at(figure, end) == bg_age_at(figure, first))
        end++;
    return end - first;
}

void bg_write_rle_line(bg_figure figure, bg_point corner, bg_packer *line)
{
    const bool has_states = bg_has_dying_cells(figure);
    bg_point next = corner;
    line->length = 0;
    for (size_t i = 0, length; i < figure.count; i += length) {
        const bg_point cell = figure.at[i];
        length = measure_run(figure, i);
        write_item(line, (uint64_t)(cell.y - next.y), "$");
        write_item(line, (uint64_t)(cell.x - (cell.y == next.y ? next.x : corner.x)),
                   has_states ? "." : "b");
        if (has_states)
            write_state(line, length, bg_age_at(figure, i));
        else
            write_item(line, length, "o");
        next = (bg_point){cell.x + (int64_t)length, cell.y};
    }
    /* A lone '!' would be taken for a comment of the plaintext format. */
    bg_pack_text(line, figure.count ? "!" : "b!");
}
