/* What the commands that draw a board have in common. */
#ifndef BG_CLI_MINES_PICTURE_OPTIONS_H
#define BG_CLI_MINES_PICTURE_OPTIONS_H

#include "cli/core/arguments.h"
#include "render/mines/board_picture.h"

#define SCALE_HELP "pixels to a cell in a picture (default: to suit the board)"

/* Sets *is_wanted to whether -o names a picture. If so, checks that this build can write it, and
 * fills in `picture` but for the size of the board. */
bg_status read_picture_options(const arguments *given, const bg_runtime *runtime, bool *is_wanted,
                               board_picture *picture, bg_error *error);

#endif
