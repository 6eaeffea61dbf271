/* The share of games won, and its intervals. */
#include "base/moments.h"

#include <bitgrid/mines.h>

#include <math.h>

/* The lower end of Wilson's score interval, in a form that is exactly 0 for no wins. */
static double wilson_low(double games, double wins)
{
    const double z = 1.959963984540054;
    const double reach = z * sqrt(wins * (games - wins) / games + z * z / 4);
    return wins * wins / games / (wins + z * z / 2 + reach);
}

double bg_mines_win_rate(uint64_t games, uint64_t wins, double *low, double *high, double *ci95)
{
    if (low)
        *low = games ? wilson_low((double)games, (double)wins) : NAN;
    if (high)
        *high = games ? 1 - wilson_low((double)games, (double)(games - wins)) : NAN;
    /* Each game counts as 1 or 0, so the sum of the squares is the sum. */
    const bg_moments moments = {.count = games, .sum = wins, .squares = wins};
    if (ci95)
        *ci95 = bg_interval(&moments);
    return bg_mean(&moments);
}
