/* Stepping a world at a chosen number of generations a second. The generations that fall due are
 * stepped in batches, each short enough for the picture to keep moving. */
#ifndef BG_CLI_VIEW_STEP_TIMER_H
#define BG_CLI_VIEW_STEP_TIMER_H

#include <bitgrid/world.h>

#define TOP_SPEED (UINT64_C(1) << 62)

/* Above this, the speeds are powers of two. */
enum { LAST_ROUND_SPEED = 1000 };

typedef struct step_timer {
    uint64_t speed;    /* the generations a second that are wanted */
    double rate;       /* and those achieved lately; 0 until it is known */
    uint64_t batch;    /* the most generations to step at once */
    double stepped_to; /* the generations that were due up to this time have been stepped */
    /* For measuring `rate`: the generations stepped since that time. */
    double counted_since;
    uint64_t counted;
} step_timer;

/* Forgets what is due and the rate so far. Call it after a pause. */
void restart_timer(step_timer *timer);

/* Each moves to the neighbouring speed among 1, 2, 5, 10, 20 ... 1000, 2^11, 2^12 ... */
void speed_up(step_timer *timer);
void slow_down(step_timer *timer);

double seconds_to_next_step(const step_timer *timer);

/* Steps the generations that are due, but no more than one batch. It is no failure if the
 * world's progress callback cuts that short. */
bg_status step_when_due(step_timer *timer, bg_world *world, bg_error *error);

#endif
