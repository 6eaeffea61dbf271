#include "census/objects/block_walk.h"

#include "base/numbers.h"

bool bg_next_block(bg_block_walk *walk)
{
    bg_point first = {0};
    unsigned places = 0;
    for (int place = 0; place < BG_BLOCK_CELLS; place++) {
        if (walk->passed[place] == walk->figure.count)
            continue;
        const bg_point cell = walk->figure.at[walk->passed[place]];
        const bg_point centre = {cell.x + 1 - place % 3, cell.y + 1 - place / 3};
        if (!places || bg_point_precedes(centre, first)) {
            first = centre;
            places = 0;
        }
        if (!bg_point_precedes(first, centre))
            places |= 1U << place;
    }
    walk->centre = first;
    walk->dying = 0;
    for (unsigned rest = places; rest; rest &= rest - 1) {
        const unsigned place = bg_lowest_bit(rest);
        if (bg_age_at(walk->figure, walk->passed[place]++) > 0)
            walk->dying |= 1U << place;
    }
    walk->live = places & ~walk->dying;
    return places != 0;
}
