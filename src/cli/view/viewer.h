/* The loop of bitgrid view: keys, steps and drawing. */
#ifndef BG_CLI_VIEW_VIEWER_H
#define BG_CLI_VIEW_VIEWER_H

#include "cli/run/board_options.h"

typedef struct view_request {
    const char *title;
    uint64_t speed;
    bool paused;
} view_request;

/* Opens the board, with a progress callback of its own in place of the runtime's. Returns when the
 * user quits or a step fails, with the terminal as it was. */
bg_status watch_board(const board_request *board, bg_runtime runtime, const view_request *request,
                      bg_error *error);

#endif
