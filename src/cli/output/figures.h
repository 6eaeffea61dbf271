/* Numbers as people like to read them, and lines that are put together from pieces. */
#ifndef BG_CLI_OUTPUT_FIGURES_H
#define BG_CLI_OUTPUT_FIGURES_H

#include "base/error.h"
#include "base/text.h"

#include <bitgrid/sweep.h>

bg_phrase describe_amount(double amount);    /* "153 G" */
bg_phrase describe_duration(double seconds); /* "1.25 s", "3 min 20 s" */
bg_phrase describe_digest(uint64_t digest);  /* sixteen hexadecimal digits */
bg_phrase describe_size(bg_size size);       /* "64x48" */

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* Adds to the end of `text`, as much as fits into its `room` bytes. */
void add_text(char *text, size_t room, const char *format, ...) BG_PRINTF(3);

/* The same for an item of a list with commas. An empty one adds nothing. */
void add_phrase(char *text, size_t room, const char *phrase);

#endif
