/* The line of figures under the picture of bitgrid view. */
#ifndef BG_CLI_RUN_STATUS_LINE_H
#define BG_CLI_RUN_STATUS_LINE_H

#include "cli/run/step_timer.h"
#include "render/pictures/layout.h"

typedef struct view_status {
    bg_world_info info;
    bg_full_count population;
    const step_timer *timer;
    picture_scale scale;
    bool is_paused, is_sampled;
    const char *title;
} view_status;

typedef struct status_line {
    char text[512];
} status_line;

/* The numbers are exact if they all fit into `columns`. Otherwise the long ones are rounded. */
status_line make_status_line(const view_status *status, uint64_t columns);

#endif
