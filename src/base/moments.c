#include "base/moments.h"

#include "base/numbers.h"

#include <math.h>

double bg_mean(const bg_moments *moments)
{
    return moments->count ? (double)moments->sum / (double)moments->count : NAN;
}

double bg_deviation(const bg_moments *moments)
{
    if (moments->count < 2)
        return NAN;
    /* Squares about the mean's whole part are exact, so nothing large cancels in floating point. */
    const bg_wide whole = moments->sum / moments->count, left = moments->sum % moments->count;
    const bg_wide about_whole = moments->squares - whole * (moments->sum + left);
    const double count = (double)moments->count;
    return sqrt(((double)about_whole - (double)left * (double)left / count) / (count - 1));
}

/* The 97.5% point. Beyond the table, Fisher's series in 1 / freedom is right to five decimals. */
static double student_t(uint64_t freedom)
{
    static const double table[] = {12.706205, 4.302653, 3.182446, 2.776445, 2.570582,
                                   2.446912,  2.364624, 2.306004, 2.262157, 2.228139};
    if (freedom <= BG_COUNT_OF(table))
        return table[freedom - 1];
    const double x = 1 / (double)freedom;
    return 1.959964 + x * (2.372271 + x * (2.822499 + x * (2.555850 + x * 1.589534)));
}

double bg_interval(const bg_moments *moments)
{
    if (moments->count < 2)
        return NAN;
    return student_t(moments->count - 1) * bg_deviation(moments) / sqrt((double)moments->count);
}
