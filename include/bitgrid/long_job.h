/* Work that outlasts a process: checkpoints, and shards whose parts are merged.
 *
 * A job is known by what decides its results. Its total, threads, instruction set and engine are no
 * part of that, so a checkpoint continues on any machine, and a larger total extends it. */
#ifndef BITGRID_LONG_JOB_H
#define BITGRID_LONG_JOB_H

#include <bitgrid/runtime.h>

typedef struct bg_long_job {
    size_t struct_size;

    /* A file to continue from if it exists, and to save to: now and then, at the end, and when the
     * call is cancelled, which then fails with BG_SUSPENDED. Results for each item wait in
     * FILE.spool and reach their callback at the end. FILE.lock keeps a second job out, with
     * BG_ERROR_IO. A checkpoint that is damaged or another job's fails with BG_ERROR_INPUT, and is
     * left as it is. */
    const char *checkpoint;
    double checkpoint_seconds; /* between saves; default 60 */

    /* With `shards` above 0: does only share number `shard`, from 1, and writes its results to the
     * file `part`. No callback gets any, but those that are set decide how much the part keeps. */
    uint32_t shard, shards;
    const char *part;
    /* Anything that the caller wants back from bg_part_read. */
    const void *note;
    size_t note_bytes;

    /* Instead of computing, merges the parts of all the shards, given in any order. The other
     * options must be those of the shards, but no pattern or board that they name is read. Parts
     * that are damaged, missing, doubled or of different jobs fail with BG_ERROR_INPUT before any
     * callback. */
    const char *const *parts;
    size_t part_count;

    /* If not NULL, is set to the time spent computing, earlier calls' and all shards' included. */
    double *seconds;

    /* Not 0: bg_run, bg_measure, bg_census, bg_identify_many, bg_mines_measure and bg_mines_sweep
     * hand over what was finished also if they fail midway, as they do if they are cancelled. Set
     * the result to NULL before the call, to tell. */
    uint64_t keep_partial;
} bg_long_job;

typedef struct bg_part {
    /* "sweep", "enumeration", "measure", "census", "identify", "mines stats", "mines solve" or
     * "mines sweep" */
    const char *job;
    uint32_t shard, shards;
    uint64_t total; /* of the whole job's runs, states, soups or boards */
    const void *note;
    size_t note_bytes;
} bg_part;

/* Reads a part's header, and fails with BG_ERROR_INPUT if that is not one. The caller frees *part
 * with bg_part_free, which accepts NULL. Any thread may call these. */
BG_API bg_status bg_part_read(const char *path, const bg_runtime *runtime, bg_part **part,
                              bg_error *error);
BG_API void bg_part_free(bg_part *part);

#endif
