/* Golly's macrocell format: a quadtree in which equal squares are written only once.
 *
 * Each line after the header is a node, and nodes are numbered from 1 in the order of the file. A
 * leaf is a square of 8x8 cells, drawn with . and * and with $ after each row. Any other node gives
 * its level and the numbers of its north-west, north-east, south-west and south-east quarters,
 * where 0 is an empty square. The last node is the root. So this is a 16x16 square with a glider in
 * two of its quarters:
 *
 *     [M2]
 *     .*$..*$***$
 *     4 1 0 0 1
 *
 * Files with more than two states have no leaves, but nodes of level 1 that give four states.
 *
 * Since nodes are shared, a file of a few lines can hold more cells than any memory. So it is
 * handed over as a tree (nodes.h), and listed only if an engine needs that. */
#ifndef BG_FORMATS_MACROCELL_MACROCELL_H
#define BG_FORMATS_MACROCELL_MACROCELL_H

#include "formats/format.h"

bg_status bg_macrocell_write(const bg_writing *writing, bg_error *error);

#endif
