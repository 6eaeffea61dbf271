/* What a pattern format provides: bytes to spans, and back. */
#ifndef BG_FORMATS_FORMAT_H
#define BG_FORMATS_FORMAT_H

#include "base/bytes.h"
#include "grid/builder.h"
#include "grid/notes.h"
#include "grid/stored_rows.h"
#include "io/output.h"
#include "io/source.h"
#include "rule/rule.h"
#include "tree/tree.h"

/* Longer lines of comment are cut. */
enum { BG_LONGEST_TEXT_LINE = 8192 };

#define BG_SECOND_PATTERN "a second pattern starts here; keep one to a file"

/* What a file says before its cells. Whatever it does not say is zero. */
typedef struct bg_pattern_header {
    const char *rule;
    uint64_t rule_line;
    uint64_t generation;
    /* Where the reader's (0, 0) belongs. Without that, a bounded board centres it by its size. */
    bool has_position;
    int64_t x, y;
    uint64_t width, height;
} bg_pattern_header;

typedef struct bg_reading bg_reading;

struct bg_reading {
    bg_source *source;
    const bg_runtime *runtime;
    bg_notes notes;
    /* A reader calls this once, and as early as it can, since earlier cells are held in memory. */
    bg_status (*begin)(bg_reading *reading, const bg_pattern_header *header, bg_error *error);
    /* May be NULL. Offers the rest of the file to be read in place; sets *shared if it was. */
    bg_status (*share_rows)(bg_reading *reading, bg_stored_rows rows, bool *shared,
                            bg_error *error);
    /* After `begin`, a reader gives its cells either to the builder, or all at once to this. The
     * tree has the planes that `states` need, and the reader still frees it. */
    bg_status (*take_tree)(bg_reading *reading, bg_tree *tree, bg_error *error);
    bg_builder builder;
    /* How many the rule has. Until `begin`, that is the caller's rule, or else Life. */
    unsigned states;
    bool has_history;   /* whether the file's rule gives cells further states */
    bool is_rule_given; /* whether the caller overrides the file's rule */
    bool needs_size;    /* whether, for a file without a rule, the size decides where it goes */
};

typedef struct bg_writing bg_writing;

struct bg_writing {
    bg_output *output;
    const bg_runtime *runtime;
    const char *rule;              /* with its suffix */
    unsigned states, extra_planes; /* of the rule */
    uint64_t generation, population;
    const bg_notes *notes;
    bg_rect box;   /* around the live cells */
    bg_rect frame; /* what a picture shows: the board where it is bounded, or else the box */
    /* Sends the live cells from top to bottom and from left to right. */
    bg_status (*send)(const bg_writing *writing, bg_sink sink, bg_error *error);
    bg_tree *tree; /* If not NULL, the cells are to be written from this instead. */
    /* For a snapshot; both may be NULL. `state` is what a checkpoint adds to the header, and
     * `share_rows` offers the rows to be written in place, by several processes. */
    const bg_packer *state;
    bg_status (*share_rows)(const bg_writing *writing, bg_stored_rows rows, bool *shared,
                            bg_error *error);
};

typedef struct bg_format {
    const char *extension;
    /* Whether the file states its rule. If it is text too, Golly would run it. */
    bool has_rule;
    bool has_generation;
    bool has_states; /* whether it can hold dying cells */
    bool has_tree;   /* whether it can hold a tree without listing its cells */
    /* Whether it is read as bytes. Text is decoded, and white space at its start is skipped. */
    bool is_binary;
    /* Whether it needs only the frame, so that a full board need not be searched for its box. */
    bool ignores_box;
    /* What each cell of the frame takes, if it writes the dead ones too; otherwise 0. */
    unsigned bits_per_cell;
    /* Looks at the start of the source without taking anything. */
    bool (*recognises)(bg_source *source);
    bg_status (*read)(bg_reading *reading, bg_error *error);
    bg_status (*write)(const bg_writing *writing, bg_error *error);
} bg_format;

extern const bg_format bg_rle_format, bg_pasted_rle_format, bg_plaintext_format, bg_lif_format,
    bg_macrocell_format, bg_apgcode_format, bg_plain_pbm_format, bg_raw_pbm_format, bg_npy_format,
    bg_snapshot_format, bg_mcell_format, bg_matrix_format;

/* Finds the format of the reading's source by its content. */
bg_status bg_format_recognise(bg_reading *reading, const bg_format **format, bg_error *error);

/* Limits how far gzip may inflate, so that a small file cannot keep a reader busy for long. Any
 * file may give BG_FREE_INFLATION bytes. A grid of `cells` that would fit into memory adds the
 * `bytes` that it takes in the file. */
enum { BG_FREE_INFLATION = 64 << 20 };
void bg_limit_inflation(bg_reading *reading, uint64_t cells, uint64_t bytes);

/* Names the source and `line` in a failure that came from elsewhere, such as the builder. */
static inline bg_status bg_at_line(const bg_reading *reading, uint64_t line, bg_status status,
                                   bg_error *error)
{
    if (status != BG_OK)
        bg_error_locate(error, reading->source->name, line);
    return status;
}

/* Finds the format to write from `name`, such as "rle.gz", or if that is NULL from `path`. */
bg_status bg_format_choose(const char *path, const char *name, const bg_format **format, bool *gzip,
                           bg_error *error);

#endif
