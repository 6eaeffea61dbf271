/* What is said of a feature that this build lacks. */
#ifndef BG_RENDER_LEFT_OUT_H
#define BG_RENDER_LEFT_OUT_H

#include "base/error.h"

static inline bg_status fail_left_out(const char *feature, const char *library, const char *option,
                                      bg_error *error)
{
    return BG_FAIL(error, BG_ERROR_UNSUPPORTED,
                   "this build has no %s; install %s and configure again with -D%s=ON", feature,
                   library, option);
}

#endif
