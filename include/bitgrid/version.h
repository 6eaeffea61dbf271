#ifndef BITGRID_VERSION_H
#define BITGRID_VERSION_H

#include <bitgrid/api.h>

/* The version of these headers. The build reads it from here. */
#define BG_VERSION "0.2.0"

/* The version of the library in use, as a static string. Any thread may call it. */
BG_API const char *bg_version(void);

#endif
