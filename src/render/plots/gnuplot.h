/* Running gnuplot. No shell is involved, and no file's name reaches it. */
#ifndef BG_RENDER_PLOTS_GNUPLOT_H
#define BG_RENDER_PLOTS_GNUPLOT_H

#include "base/error.h"

#include <stdio.h>

/* Saves at `path` what the script draws. With a NULL path, only checks that it runs. */
bg_status run_gnuplot(FILE *script, const char *path, bg_error *error);

#endif
