#include "cli/core/long_options.h"

#include "base/numbers.h"
#include "base/text.h"
#include "cli/core/runtime_options.h"
#include "cli/core/shard_note.h"
#include "cli/core/values.h"
#include "cli/output/console.h"
#include "cli/output/destinations.h"
#include "io/target.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

static const option options[] = {
    {"shard", 0, "I/N", "do share I of N, from 1, and save it with -o for bitgrid merge",
     OPTION_LOCAL},
    {"checkpoint", 0, "FILE", "save progress; the same command again continues from it",
     OPTION_LOCAL},
    {"checkpoint-every", 0, "SECONDS", "default 60", OPTION_LOCAL},
    {0},
};

const option_group checkpoint_options = {"Long runs:", options + 1},
                   long_options = {"Long jobs:", options};

/* Fails if an operand, an input or an output is the file at `path`. */
static bg_status check_unused(const arguments *given, const char *path, bg_error *error)
{
    for (const given_option *item = given->items; item != given->items + given->count; item++)
        if ((!item->which || has_flags(item, OPTION_INPUT | OPTION_OUTPUT)) &&
            bg_same_target(path, item->value))
            return BG_FAIL(error, BG_ERROR_ARGUMENT,
                           "--checkpoint and %s%s would both use %.200s; give each its own file",
                           item->which ? "--" : "", item->which ? item->which->name : "the input",
                           item->value);
    return BG_OK;
}

/* A checkpoint takes up to three files, and the command may use none of them for anything else. */
static bg_status check_checkpoint_files(const arguments *given, const char *checkpoint,
                                        bg_error *error)
{
    static const char *const suffixes[] = {"", ".spool", ".lock"};
    if (is_standard_output(checkpoint))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "--checkpoint needs a file, not standard output");
    for (size_t i = 0; i < BG_COUNT_OF(suffixes); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%s", checkpoint, suffixes[i]);
        BG_TRY(check_unused(given, path, error));
    }
    return BG_OK;
}

static bg_status read_checkpoint(const arguments *given, bg_long_job *job, bg_error *error)
{
    job->checkpoint = option_text(given, "checkpoint");
    BG_TRY(require_for(given, "checkpoint-every", "checkpoint", error));
    BG_TRY(option_decimal(given, "checkpoint-every", &job->checkpoint_seconds, error));
    if (job->checkpoint_seconds < 0)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "--checkpoint-every takes seconds, 0 or more");
    if (job->checkpoint_seconds == 0 && has_option(given, "checkpoint-every"))
        job->checkpoint_seconds = DBL_MIN; /* To the library, 0 is the default. */
    return job->checkpoint ? check_checkpoint_files(given, job->checkpoint, error) : BG_OK;
}

static bg_status read_shard(const arguments *given, bg_long_job *job, bg_error *error)
{
    const char *text = option_text(given, "shard"), *at = text;
    uint64_t shard, shards;
    if (!bg_scan_unsigned(&at, &shard) || !bg_scan_word(&at, "/") ||
        !bg_scan_unsigned(&at, &shards) || *bg_skip_blanks(at) || shard == 0 || shard > shards ||
        shards > UINT32_MAX)
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--shard takes I/N with I from 1 to N, such as 2/8, not '%.60s'", text);
    if (!has_option(given, "output"))
        return BG_FAIL(error, BG_ERROR_ARGUMENT,
                       "--shard needs -o, the part file to write for bitgrid merge");
    BG_TRY(check_binary_destination(option_text(given, "output"), error));
    job->shard = (uint32_t)shard;
    job->shards = (uint32_t)shards;
    job->part = option_text(given, "output");
    const option *each;
    for (size_t i = 0; (each = nth_option_with(given->command, OPTION_OUTPUT, i)); i++)
        if (strcmp(each->name, "output") != 0 && has_option(given, each->name))
            remark("a shard writes only its part; give --%s to bitgrid merge", each->name);
    return BG_OK;
}

bg_status read_long_request(const arguments *given, long_request *request, bg_error *error)
{
    *request = (long_request){.job = {.struct_size = sizeof request->job,
                                      .parts = given->parts,
                                      .part_count = given->part_count,
                                      .seconds = &request->seconds,
                                      .keep_partial = 1},
                              .reports = !has_option(given, "shard") && !given->follows};
    BG_TRY(read_checkpoint(given, &request->job, error));
    if (!has_option(given, "shard"))
        return BG_OK;
    BG_TRY(read_shard(given, &request->job, error));
    note_arguments(given, &request->note);
    return attach_note(request, error);
}

bg_status attach_note(long_request *request, bg_error *error)
{
    request->job.note = request->note.bytes;
    request->job.note_bytes = request->note.length;
    return request->note.failed ? BG_FAIL_MEMORY(error) : BG_OK;
}

bg_status run_long_job(const arguments *given, long_command *work, bg_error *error)
{
    bg_runtime runtime;
    long_request request;
    const bg_long_job *job = &request.job;
    BG_TRY(read_runtime(given, &runtime, error));
    const option *each;
    for (size_t i = 0; (each = nth_option_with(given->command, OPTION_OUTPUT, i)); i++)
        BG_TRY(check_inputs_are_spared(given, (const char *[]){each->name, NULL}, error));
    bg_status status = read_long_request(given, &request, error);
    if (status == BG_OK)
        status = work(given, &request, &runtime, error);
    if (status == BG_OK && job->shards && !is_standard_output(job->part))
        remark("shard %u/%u is in %s; bitgrid merge joins the parts", job->shard, job->shards,
               job->part);
    bg_packer_free(&request.note);
    return status;
}
