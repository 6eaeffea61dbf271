#include "cli/run/step_timer.h"

#include "base/error.h"
#include "base/machine.h"
#include "base/numbers.h"
#include "render/pictures/layout.h"

#include <math.h>

#define BATCH_SECONDS 0.05
#define RATE_SECONDS 1.0

/* A jump of HashLife goes through the whole pattern however short it is, so a large pattern gets
 * ahead only in batches that are allowed much longer. */
#define JUMP_SECONDS 1.0

/* In shorter steps than this, `auto` gives HashLife up and does not try it again. */
enum { SHORTEST_JUMP = 64 };

void restart_timer(step_timer *timer)
{
    timer->stepped_to = timer->counted_since = bg_seconds();
    timer->counted = 0;
    timer->rate = 0;
}

static uint64_t nth_speed(unsigned n)
{
    static const uint64_t round[] = {1, 2, 5, 10, 20, 50, 100, 200, 500, LAST_ROUND_SPEED};
    return n < BG_COUNT_OF(round) ? round[n] : UINT64_C(2048) << (n - BG_COUNT_OF(round));
}

void speed_up(step_timer *timer)
{
    unsigned n = 0;
    while (nth_speed(n) <= timer->speed)
        n++;
    timer->speed = bg_min(nth_speed(n), TOP_SPEED);
    restart_timer(timer);
}

void slow_down(step_timer *timer)
{
    unsigned n = 0;
    while (nth_speed(n + 1) < timer->speed)
        n++;
    timer->speed = nth_speed(n);
    restart_timer(timer);
}

double seconds_to_next_step(const step_timer *timer)
{
    return timer->stepped_to + 1 / (double)timer->speed - bg_seconds();
}

static void count_generations(step_timer *timer, uint64_t generations, double now)
{
    timer->counted += generations;
    if (now - timer->counted_since < RATE_SECONDS)
        return;
    timer->rate = (double)timer->counted / (now - timer->counted_since);
    timer->counted_since = now;
    timer->counted = 0;
}

static double affordable_batch(const bg_world_info *info, double rate)
{
    if (info->engine == BG_ENGINE_HASH)
        return rate * JUMP_SECONDS;
    const bool may_try_hashlife = info->engine == BG_ENGINE_TILES && !*info->topology;
    return fmax(rate * BATCH_SECONDS,
                may_try_hashlife ? fmin(rate * JUMP_SECONDS, SHORTEST_JUMP) : 1);
}

/* The next batch is sized from the time that this one took. It at most doubles, since a growing
 * pattern makes that time a poor guide. */
static void resize_batch(step_timer *timer, const bg_world_info *info, uint64_t generations,
                         double seconds)
{
    const double affordable = affordable_batch(info, (double)generations / fmax(seconds, 1e-9));
    const uint64_t most = bg_min(bg_max(2 * generations, timer->batch), TOP_SPEED);
    timer->batch = (uint64_t)fmax(fmin(affordable, (double)most), 1);
}

/* Generations that are due but do not fit the batch are not made up later, or the world would race
 * ahead as soon as it became cheaper to step. HashLife takes a power of two at a time, since what
 * it remembers of such a jump also serves the longer ones. */
bg_status step_when_due(step_timer *timer, bg_world *world, bg_error *error)
{
    const double start = bg_seconds(), speed = (double)timer->speed;
    const uint64_t due = (uint64_t)fmin(fmax((start - timer->stepped_to) * speed, 0), 0x1p63);
    if (due == 0)
        return BG_OK;
    const bg_world_info before = describe_world(world);
    const bool jumps = before.engine == BG_ENGINE_HASH;
    const uint64_t most = bg_min(due, bg_max(timer->batch, jumps ? SHORTEST_JUMP : 1));
    const uint64_t generations = jumps ? UINT64_C(1) << bg_highest_bit(most) : most;
    const bg_status status = bg_world_step(world, generations, error);
    const double now = bg_seconds();
    const bg_world_info after = describe_world(world);
    if (status == BG_OK)
        resize_batch(timer, &after, generations, now - start);
    timer->stepped_to = most < due ? start : timer->stepped_to + (double)generations / speed;
    count_generations(timer, after.generation - before.generation, now);
    return status == BG_CANCELLED ? BG_OK : status;
}
