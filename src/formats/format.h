/* What a pattern format provides: bytes to spans, and back. */
#ifndef BG_FORMATS_FORMAT_H
#define BG_FORMATS_FORMAT_H

#include "base/output.h"
#include "base/source.h"
#include "grid/builder.h"
#include "grid/notes.h"

/* Longer lines of comment are cut. */
enum { BG_LONGEST_TEXT_LINE = 8192 };

/* What a file says before its cells. Whatever it does not say is zero. */
typedef struct bg_heading {
    const char *rule;
    uint64_t rule_line;
    uint64_t generation;
    /* Where the reader's (0, 0) belongs. Without that, a bounded board centres the pattern's size.
     */
    bool has_position;
    int64_t x, y;
    uint64_t width, height;
} bg_heading;

typedef struct bg_reading bg_reading;

struct bg_reading {
    bg_source *source;
    const bg_runtime *runtime;
    bg_notes notes;
    /* A reader calls this once, as early as it can: cells that come before it are held in memory.
     */
    bg_status (*begin)(bg_reading *reading, const bg_heading *heading, bg_error *error);
    bg_builder builder;
    bool has_history; /* whether the file's rule gives cells further states */
};

typedef struct bg_writing bg_writing;

struct bg_writing {
    bg_output *output;
    const char *rule; /* with its suffix */
    uint64_t generation;
    const bg_notes *notes;
    bg_rect box; /* around the live cells */
    /* Sends the live cells from top to bottom and from left to right. */
    bg_status (*send)(const bg_writing *writing, bg_sink sink, bg_error *error);
};

typedef struct bg_format {
    const char *extension;
    /* Whether the file states its rule, so that Golly would run it. */
    bool has_rule;
    /* Looks at the start of the source without taking anything. */
    bool (*recognises)(bg_source *source);
    bg_status (*read)(bg_reading *reading, bg_error *error);
    bg_status (*write)(const bg_writing *writing, bg_error *error);
} bg_format;

extern const bg_format bg_rle_format, bg_matrix_format;

/* Finds the format of a source by its content. */
bg_status bg_format_recognise(bg_source *source, const bg_format **format, bg_error *error);

/* Finds the format to write from `name`, such as "rle.gz", or if that is NULL from `path`. */
bg_status bg_format_choose(const char *path, const char *name, const bg_format **format, bool *gzip,
                           bg_error *error);

#endif
