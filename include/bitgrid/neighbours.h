/* The number of live neighbours of each cell of a grid. */
#ifndef BITGRID_NEIGHBOURS_H
#define BITGRID_NEIGHBOURS_H

#include <bitgrid/runtime.h>

/* Row r of the grid starts at words[r * stride], packed as in cells.h; bits past the width are
 * ignored. Writes width * height counts from 0 to 8 into the caller's `counts`, row after row.
 * Opposite edges meet if `wrap` is true; otherwise the cells outside are dead. Any thread may call
 * it, and calls may share the grid, which is only read. It cannot be cancelled. It fails, before it
 * writes a count, for a stride that is too short, a wrong runtime, or lack of memory for a few
 * rows. */
BG_API bg_status bg_count_neighbours(const uint64_t *words, size_t stride, uint64_t width,
                                     uint64_t height, bool wrap, const bg_runtime *runtime,
                                     uint8_t *counts, bg_error *error);

#endif
