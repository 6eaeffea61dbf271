/* A symmetry of a grid is a linear map that takes a cell's neighbours to its neighbours. The square
 * grid has 8. The hexagonal one has 12, most of which shear the square cells that it is stored in.
 * Each takes the steps (1, 0) and (0, 1) to neighbours, so its entries are -1, 0 or 1, and trying
 * those 81 maps finds them all. */
#include "census/objects/lattice.h"

#include <stdlib.h>

/* Leaves out the cells that land outside the block. */
static unsigned map_block(bg_linear_map map, unsigned block)
{
    unsigned image = 0;
    for (; block; block &= block - 1) {
        const int64_t cell = bg_lowest_bit(block);
        const bg_point to = bg_map_point(map, (bg_point){cell % 3 - 1, cell / 3 - 1});
        if (llabs(to.x) <= 1 && llabs(to.y) <= 1)
            image |= bg_block_of_cell(to);
    }
    return image;
}

static bool keeps_rule(bg_linear_map map, const bg_rule *rule, unsigned neighbours)
{
    const unsigned seen = neighbours | 1U << BG_CENTRE;
    for (unsigned block = seen; block; block = (block - 1) & seen)
        if (bg_rule_next(rule, block) != bg_rule_next(rule, map_block(map, block)))
            return false;
    return true;
}

bg_lattice bg_lattice_of(const bg_rule *rule)
{
    bg_lattice lattice = {.neighbourhood = bg_grid_of(rule)};
    const unsigned neighbours = bg_neighbour_mask(lattice.neighbourhood);
    for (int i = 0; i < 81; i++) {
        const bg_linear_map map = {(int8_t)(i % 3 - 1), (int8_t)(i / 3 % 3 - 1),
                                   (int8_t)(i / 9 % 3 - 1), (int8_t)(i / 27 - 1)};
        if (map_block(map, neighbours) == neighbours &&
            (bg_is_isotropic(rule) || keeps_rule(map, rule, neighbours)))
            lattice.symmetries[lattice.symmetry_count++] = map;
    }
    return lattice;
}
