#include "render/terminal/colour.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BLACK_ON(colour) "\033[38;5;16;48;5;" #colour "m"
#define WHITE_ON(colour) "\033[38;5;231;48;5;" #colour "m"

bool wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && terminal && *terminal &&
           strcmp(terminal, "dumb") != 0;
}

/* Most guesses are between low risks, so the steps are finer there. */
const char *colour_of_risk(double chance)
{
    static const struct {
        double below;
        const char *colour;
    } steps[] = {{0.1, BLACK_ON(193)},
                 {0.2, BLACK_ON(229)},
                 {0.35, BLACK_ON(221)},
                 {0.6, BLACK_ON(215)},
                 {1, BLACK_ON(203)}};
    if (chance == 0)
        return BLACK_ON(77);
    for (size_t i = 0; i < BG_COUNT_OF(steps); i++)
        if (chance < steps[i].below)
            return steps[i].colour;
    return WHITE_ON(124);
}
