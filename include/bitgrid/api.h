/* Linkage of the public functions. Everything else in the library is hidden. */
#ifndef BITGRID_API_H
#define BITGRID_API_H

#ifdef __cplusplus
#define BG_API extern "C" __attribute__((visibility("default")))
#else
#define BG_API __attribute__((visibility("default")))
#endif

#endif
