/* A run as a GIF, with a frame every so many generations. */
#ifndef BG_CLI_RUN_ANIMATION_H
#define BG_CLI_RUN_ANIMATION_H

#include "cli/output/ending.h"
#include "cli/run/saving.h"
#include "render/pictures/gif_file.h"

/* The caller sets the request and the runtime, which are borrowed, and the two counts of
 * generations, and zeroes the rest. */
typedef struct animation {
    const save_request *request;
    const bg_runtime *runtime;
    uint64_t generations, every;

    uint64_t frames;
    bg_output *output;
    gif_file *gif;
} animation;

/* Fails if there would be more frames than anyone would watch. */
bg_status check_frame_count(uint64_t generations, uint64_t every, bg_error *error);

/* The first call finds the area that holds every frame, for which a copy of an unbounded world
 * makes the whole run, unless the request has a region. */
bg_status add_frame(animation *movie, bg_world *world, bg_error *error);

/* As finish_results, for an animation with any number of frames. `added` is what add_frame last
 * returned. Returns false if the frames could not be kept. */
bool finish_animation(ending *end, animation *movie, bg_status added);

#endif
