/* One generation of a part of two rows, for threads that share out the length of the rows. */
#include "kernel/life/decay.h"
#include "kernel/life/rows.h"

void KERNEL(step_row_pair)(const bg_stepper *stepper, const bg_row_pair *pair)
{
    const row_window rows = {(const vector *)pair->from[0], (const vector *)pair->from[1],
                             (const vector *)pair->from[2], (const vector *)pair->from[3],
                             (vector *)pair->to[0],         (vector *)pair->to[1]};
    WITH_CIRCUIT(stepper, step_two_rows, rows, pair->vectors)
    const unsigned states = bg_states_of(&stepper->rule);
    for (size_t i = 0; states > 2 && i < 2; i++) {
        const planes before = {(vector *)pair->from[1 + i] + 1, pair->plane_vectors};
        const planes after = {(vector *)pair->to[i] + 1, pair->plane_vectors};
        KERNEL(decay)(states, before, after.at, after, pair->vectors);
    }
}
