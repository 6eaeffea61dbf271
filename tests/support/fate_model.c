#include "support/fate_model.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bg_fate model_fate(const model *start, uint64_t limit)
{
    const size_t size = start->area.width * start->area.height;
    unsigned char *past = malloc(size * (limit + 1));
    if (!past)
        fail_test("out of memory");
    model board = model_create(start->area.width, start->area.height, start->rule, start->wraps_x);
    memcpy(board.cells, start->cells, size);
    bg_fate fate = {0};
    for (uint64_t age = 0; age <= limit && fate.period == 0; age++) {
        model_step(&board, age > 0);
        memcpy(past + age * size, board.cells, size);
        for (uint64_t earlier = 0; earlier < age; earlier++)
            if (memcmp(past + earlier * size, board.cells, size) == 0)
                fate = (bg_fate){earlier, age - earlier, 0};
    }
    fate.population = model_population(&board);
    model_free(&board);
    free(past);
    return fate;
}

static const char *describe(bg_fate fate)
{
    return text_of("transient %" PRIu64 ", period %" PRIu64 ", population %" PRIu64, fate.transient,
                   fate.period, fate.population);
}

void expect_fate(bg_fate fate, bg_fate expected, const model *start, uint64_t limit)
{
    if (memcmp(&fate, &expected, sizeof fate) != 0)
        fail_test("%s:%c%" PRIu64 ",%" PRIu64 " within %" PRIu64 ": %s, not %s",
                  model_name_rule(start->rule).text, start->wraps_x ? 'T' : 'P', start->area.width,
                  start->area.height, limit, describe(fate), describe(expected));
}
