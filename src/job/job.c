/* Decides where a job's results go.
 *
 * Some jobs need only totals, which add up in any order. Those are always merged, and a
 * checkpoint or a shard's part holds just their sum. Other jobs report each item, in order. Their
 * results go straight to the merge, or for a shard to its part; but with a checkpoint they first
 * wait in the spool, so that a job that is continued still reports all its items in one go. */
#include "job/job.h"

#include "base/machine.h"
#include "base/numbers.h"
#include "base/runtime.h"
#include "base/sized.h"
#include "base/text.h"
#include "job/checkpoint.h"
#include "job/key.h"
#include "job/part.h"
#include "job/transport.h"

#include <stdio.h>

typedef struct job_run {
    bg_job job;
    const bg_runtime *runtime;
    bg_long_job plan;
    bg_packer key, total;
    bg_checkpoint checkpoint;
    bg_record_writer part; /* without an output unless this is a shard */
    bg_job_position position;
    bg_queue queue;
    uint64_t share, done, done_before; /* items of this shard: all, delivered, and when resumed */
    uint64_t noted_items; /* the queue's finished items when the checkpoint last heard of them */
    bool has_refused;     /* whether a result could not be taken */
    double clock;         /* when `position.seconds` was last brought up to date */
} job_run;

bool bg_is_merging(const bg_long_job *long_job)
{
    bg_long_job plan;
    return bg_sized_read(&plan, sizeof plan, long_job, NULL) == BG_OK && plan.part_count > 0;
}

bool bg_hands_over_result(const bg_long_job *long_job, bg_status status, bool has_work)
{
    bg_long_job plan;
    if (status == BG_OK || status == BG_CANCELLED)
        return true;
    return has_work && status != BG_SUSPENDED && status != BG_ERROR_INPUT &&
           bg_sized_read(&plan, sizeof plan, long_job, NULL) == BG_OK && plan.keep_partial;
}

bg_status bg_merge_result(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    const bg_job *job = context;
    if (items.first <= job->total && items.count <= job->total - items.first) {
        BG_TRY(job->merge(job->context, items, result, error));
        if (!result->failed)
            return BG_OK;
    }
    return BG_FAIL(error, BG_ERROR_INPUT, "a stored result is damaged");
}

static bg_schedule schedule_from(const job_run *self, uint64_t next)
{
    const bool is_shard = self->plan.shards > 0;
    return (bg_schedule){next, is_shard ? self->plan.shard - 1 : 0,
                         is_shard ? self->plan.shards : 1, self->position.detail};
}

static uint64_t items_from(const job_run *self, uint64_t next)
{
    const bg_schedule schedule = schedule_from(self, next);
    return bg_count_items(&self->job, &schedule);
}

static bool is_summed(const job_run *self)
{
    return bg_is_summed(&self->job, self->position.detail);
}

static void pack_total(job_run *self)
{
    self->total.length = 0;
    if (is_summed(self))
        self->job.pack_total(self->job.context, &self->total);
}

static void read_clock(job_run *self)
{
    const double now = bg_seconds();
    self->position.seconds += now - self->clock;
    self->clock = now;
}

static bg_status write_checkpoint(job_run *self, bg_packer *state, bg_error *error)
{
    bg_output *output;
    BG_TRY(bg_checkpoint_pack(&self->checkpoint, &self->key, &self->position, state, error));
    pack_total(self);
    bg_pack_nested(state, &self->total);
    bg_queue_pack(&self->queue, state);
    BG_TRY(bg_end_block(state, error));
    BG_TRY(bg_output_open_locked(self->checkpoint.path, &output, error));
    bg_write_preamble(output, &bg_checkpoint_kind);
    bg_write_block(output, state->bytes, state->length, 0);
    return bg_output_finish(output, BG_OK, error);
}

static bg_status save(void *context, bg_error *error)
{
    bg_packer state = {0};
    read_clock(context);
    const bg_status status = write_checkpoint(context, &state, error);
    bg_packer_free(&state);
    return status;
}

static bg_status publish(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    job_run *self = context;
    return self->part.output ? bg_write_record(&self->part, items, *result, error)
                             : bg_merge_result(&self->job, items, result, error);
}

static bg_status take(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    job_run *self = context;
    const bg_status status = is_summed(self) ? bg_merge_result(&self->job, items, result, error)
                             : self->checkpoint.path
                                 ? bg_spool_add(&self->checkpoint, items, *result, error)
                                 : publish(self, items, result, error);
    self->position.next = items.first + items.count;
    self->done += items.count;
    self->checkpoint.is_current = false;
    self->checkpoint.is_spoiled = self->has_refused = status != BG_OK;
    return status;
}

static uint64_t count_finished(const job_run *self)
{
    return self->done_before + self->queue.finished_items;
}

/* A result that still waits in the queue is new work for the checkpoint too. */
static void note_finished_items(job_run *self)
{
    const uint64_t finished = self->queue.finished_items;
    self->checkpoint.is_current &= finished == self->noted_items;
    self->noted_items = finished;
}

static bg_status tick(void *context, bg_error *error)
{
    job_run *self = context;
    note_finished_items(self);
    BG_TRY(bg_checkpoint_save_if_due(&self->checkpoint, error));
    const bg_status status = bg_report(
        self->runtime,
        (bg_progress){self->job.task, self->job.unit, count_finished(self), self->share}, error);
    /* An interruption saves at once, and again when the workers have stopped. One in another
     * process that is stuck or has died never does. */
    return status == BG_OK ? BG_OK : bg_checkpoint_conclude(&self->checkpoint, status, true, error);
}

static void start_queue(job_run *self)
{
    bg_queue_init(&self->queue, &self->job, schedule_from(self, self->position.next),
                  (bg_receiver){self, take, tick});
}

static bg_status check_position(const job_run *self, bg_error *error)
{
    if (self->position.next > self->job.total)
        return BG_FAIL(error, BG_ERROR_INPUT, "it has reached %s %s, more than the %s asked for",
                       bg_describe_count(self->position.next).text, self->job.unit,
                       bg_describe_count(self->job.total).text);
    if (self->position.detail < self->job.detail)
        return BG_FAIL(error, BG_ERROR_INPUT, "it has kept %s",
                       self->position.detail ? "no moves" : "only totals");
    return BG_OK;
}

/* Checksums do not show that a spool has each item once and in order, which merges rely on. */
typedef struct spool_check {
    const job_run *self;
    uint64_t next;
    bool is_wrong;
} spool_check;

static bg_status check_record(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    (void)result;
    (void)error;
    spool_check *check = context;
    const job_run *self = check->self;
    const bg_schedule left = schedule_from(self, check->next);
    check->next = bg_add_saturating(items.first, items.count);
    check->is_wrong |= is_summed(self) || items.detail != left.detail ||
                       items.first != bg_items_at(&self->job, &left, 0).first;
    return BG_OK;
}

static bg_status resume(job_run *self, bg_record_reader *in, bg_error *error)
{
    BG_TRY(bg_open_records(in, self->checkpoint.path, &bg_checkpoint_kind, self->runtime, error));
    BG_TRY(bg_read_block(&in->blocks, 0, error));
    BG_TRY(bg_expect_end(&in->blocks, error));
    bg_unpacker state = bg_unpack_block(&in->blocks);
    spool_check spool = {.self = self};
    BG_TRY(bg_checkpoint_restore(&self->checkpoint, &self->key, &state, &self->position,
                                 check_record, &spool, error));
    BG_TRY(bg_checkpoint_refuse(&self->checkpoint, check_position(self, error), error));
    BG_TRY(bg_checkpoint_expect_spool(
        &self->checkpoint,
        !spool.is_wrong && (is_summed(self) || spool.next == self->position.next), error));
    bg_unpacker total = bg_unpack_bytes(&state);
    start_queue(self);
    bg_queue_unpack(&self->queue, &state);
    if (state.failed)
        return BG_FAIL_DAMAGED(&in->blocks, "its results make no sense", error);
    self->noted_items = self->queue.finished_items;
    self->done = self->done_before = self->share - items_from(self, self->position.next);
    return is_summed(self)
               ? bg_merge_result(&self->job, (bg_items){0, self->done, 0}, &total, error)
               : BG_OK;
}

static bg_status run_workers(job_run *self, bg_error *error)
{
    const bg_transport *transport = bg_extension_of(self->runtime).transport;
    const bg_dispatcher dispatcher = bg_queue_dispatcher(&self->queue);
    uint32_t threads;
    BG_TRY(bg_count_workers(&self->job, self->share - count_finished(self), self->runtime, &threads,
                            error));
    self->queue.workers = threads;
    return transport ? transport->lead(&self->queue, threads, self->runtime, error)
                     : bg_run_threads(&self->job, &dispatcher, threads, self->runtime, error);
}

static bg_status compute(job_run *self, bg_error *error)
{
    self->clock = bg_seconds();
    const bg_status status = run_workers(self, error);
    read_clock(self);
    if (status == BG_CANCELLED && !self->has_refused)
        BG_TRY(bg_queue_drain(&self->queue, error));
    note_finished_items(self);
    return bg_checkpoint_conclude(&self->checkpoint, status, count_finished(self) > 0, error);
}

static bg_status begin_part(job_run *self, bg_packer *key, bg_error *error)
{
    const unsigned char *note = self->plan.note;
    self->job.write_key(self->job.context, key);
    const bg_part_header header = {
        bg_unpack(key),       {note, note ? note + self->plan.note_bytes : NULL, false},
        self->plan.shard,     self->plan.shards,
        self->job.total,      self->job.chunk_items,
        self->position.detail};
    BG_TRY(bg_output_open_named(self->plan.part, &self->part.output, error));
    return key->failed ? BG_FAIL_MEMORY(error) : bg_begin_part(&self->part, &header, error);
}

static bg_status end_part(job_run *self, bg_error *error)
{
    pack_total(self);
    if (self->total.failed)
        return BG_FAIL_MEMORY(error);
    if (is_summed(self) && self->done > 0)
        BG_TRY(bg_write_record(&self->part, (bg_items){0, self->done, 0}, bg_unpack(&self->total),
                               error));
    return bg_end_part(&self->part, self->position.seconds, error);
}

static bg_status open_checkpoint(job_run *self, bg_error *error)
{
    char shard[32] = "the whole";
    if (self->plan.shards)
        snprintf(shard, sizeof shard, "%u/%u", self->plan.shard, self->plan.shards);
    self->job.write_key(self->job.context, &self->key);
    bg_key_add_text(&self->key, "shard", shard);
    if (self->plan.shards)
        bg_key_add_number(&self->key, "chunk", self->job.chunk_items);
    BG_TRY(bg_checkpoint_open(&self->checkpoint, &self->plan, save, self, self->runtime, error));
    bg_record_reader in;
    return self->checkpoint.exists ? bg_close_records(&in, resume(self, &in, error), error) : BG_OK;
}

static bg_status run_share(job_run *self, bg_error *error)
{
    self->share = items_from(self, 0);
    start_queue(self);
    if (self->plan.checkpoint)
        BG_TRY(open_checkpoint(self, error));
    if (self->plan.shards) {
        bg_packer key = {0};
        const bg_status status = begin_part(self, &key, error);
        bg_packer_free(&key);
        BG_TRY(status);
    }
    BG_TRY(compute(self, error));
    if (self->plan.checkpoint)
        BG_TRY(bg_spool_replay(&self->checkpoint, publish, self, error));
    return self->plan.shards ? end_part(self, error) : BG_OK;
}

static bg_status merge_parts(job_run *self, bg_error *error)
{
    self->job.write_key(self->job.context, &self->key);
    if (self->key.failed)
        return BG_FAIL_MEMORY(error);
    return bg_merge_parts(&self->job, &self->key, &self->plan, self->runtime,
                          &self->position.seconds, error);
}

static bg_status check_plan(const bg_long_job *plan, bg_error *error)
{
    if (plan->shards ? plan->shard == 0 || plan->shard > plan->shards || !plan->part
                     : plan->shard != 0)
        return BG_FAIL(
            error, BG_ERROR_ARGUMENT,
            "a shard needs a number from 1 to the number of shards, and a part to write");
    if (plan->part_count && (plan->shards || plan->checkpoint))
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "a merge has no shard or checkpoint of its own");
    return BG_OK;
}

bg_status bg_job_run(const bg_job *job, const bg_runtime *runtime, bg_error *error)
{
    const bg_transport *transport = bg_extension_of(runtime).transport;
    if (transport && !transport->leads)
        return transport->follow(job, runtime, error);
    job_run self = {*job, runtime, .position.detail = job->detail};
    BG_TRY(bg_sized_read(&self.plan, sizeof self.plan, job->long_job, error));
    BG_TRY(check_plan(&self.plan, error));
    bg_status status = (self.plan.part_count ? merge_parts : run_share)(&self, error);
    status = bg_checkpoint_explain(&self.checkpoint,
                                   bg_output_finish(self.part.output, status, error), error);
    if (status == BG_SUSPENDED)
        bg_error_append(error, " after %s of %s %s", bg_describe_count(count_finished(&self)).text,
                        bg_describe_count(self.share).text, job->unit);
    if (status == BG_CANCELLED && self.plan.shards)
        bg_error_append(error, "; no part was written, and only a checkpoint keeps a shard's work");
    if (self.plan.seconds)
        *self.plan.seconds = self.position.seconds;
    bg_queue_free(&self.queue);
    bg_checkpoint_close(&self.checkpoint);
    bg_packer_free(&self.part.block);
    bg_packer_free(&self.key);
    bg_packer_free(&self.total);
    return status;
}
