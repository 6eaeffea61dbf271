#include "formats/states.h"

bg_status bg_reduce_state(const bg_reading *reading, uint64_t state, const char *name, bool *lives,
                          bg_error *error)
{
    enum { KILLING_STATE = 6, LAST_HISTORY_STATE = 25 };
    if (state > (reading->has_history ? LAST_HISTORY_STATE : 1))
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "state '%s' needs more than two states; bitgrid runs rules whose cells are "
                       "dead or alive",
                       name);
    if (state == KILLING_STATE)
        return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                       "state '%s' kills its neighbours, so this history pattern does not reduce "
                       "to two states",
                       name);
    *lives = state % 2;
    return BG_OK;
}
