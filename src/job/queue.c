#include "job/queue.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNKS_AHEAD_FOR_A_WORKER = 16 };

void bg_queue_init(bg_queue *queue, const bg_job *job, bg_schedule schedule, bg_receiver receiver)
{
    *queue = (bg_queue){job,
                        schedule,
                        receiver,
                        .workers = 1,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .fresh = schedule.next,
                        .failed_at = UINT64_MAX};
}

void bg_queue_free(bg_queue *queue)
{
    for (size_t i = queue->waiting.first; i < queue->waiting.end; i++)
        bg_packer_free(&queue->waiting.at[i].result);
    free(queue->waiting.at);
    free(queue->returned.at);
}

static size_t length_of(const bg_report_list *list)
{
    return list->end - list->first;
}

/* NULL if the list is empty. */
static bg_task_report *first_of(const bg_report_list *list)
{
    return length_of(list) > 0 ? &list->at[list->first] : NULL;
}

/* The place of the first report whose items start at `item` or later. */
static size_t find_place(const bg_report_list *list, uint64_t item)
{
    size_t low = list->first;
    for (size_t high = list->end; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (list->at[middle].items.first < item)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool insert(bg_report_list *list, const bg_task_report *report)
{
    if (!BG_RESERVE(list->at, list->capacity, list->end + 1))
        return false;
    const size_t place = find_place(list, report->items.first);
    memmove(list->at + place + 1, list->at + place, (list->end++ - place) * sizeof *list->at);
    list->at[place] = *report;
    return true;
}

/* Behind one slow item, 16 results wait for each worker of every process. So the rest move up only
 * when half the array is vacant. */
static void remove_first(bg_report_list *list)
{
    list->first++;
    if (list->first < length_of(list))
        return;
    memmove(list->at, list->at + list->first, length_of(list) * sizeof *list->at);
    list->end -= list->first;
    list->first = 0;
}

static bg_items take_returned(bg_queue *queue)
{
    bg_task_report *first = first_of(&queue->returned);
    const bg_items task = {first->items.first, bg_min(first->items.count, first->task_items),
                           first->items.detail};
    first->items.first += task.count;
    first->items.count -= task.count;
    if (first->items.count == 0)
        remove_first(&queue->returned);
    return task;
}

/* Tasks shrink towards the end of the job, so that all the workers finish together. A job that
 * works in batches keeps them full, as long as each worker gets one. */
static uint64_t fair_share(const bg_queue *queue)
{
    bg_schedule rest = queue->schedule;
    rest.next = queue->fresh;
    const uint64_t left = bg_count_items(queue->job, &rest);
    rest.next = 0;
    const uint64_t batch = bg_min(queue->job->batch_items,
                                  bg_divide_up(bg_count_items(queue->job, &rest), queue->workers));
    return queue->workers == 1 ? left : bg_max(bg_divide_up(left, 2 * queue->workers), batch);
}

/* The next fresh items, passing over those whose results came from a checkpoint. */
static bg_items find_fresh(bg_queue *queue)
{
    const bg_report_list *waiting = &queue->waiting;
    bg_items fresh = bg_items_from(queue->job, &queue->schedule, queue->fresh);
    for (size_t i = find_place(waiting, fresh.first); i < waiting->end; i++) {
        const bg_items *done = &waiting->at[i].items;
        if (done->first > fresh.first) {
            fresh.count = bg_min(fresh.count, done->first - fresh.first);
            break;
        }
        fresh = bg_items_from(queue->job, &queue->schedule, done->first + done->count);
    }
    queue->fresh = fresh.first;
    return fresh;
}

static bool is_in_window(const bg_queue *queue, uint64_t item)
{
    const uint64_t chunk = queue->job->chunk_items;
    const uint64_t oldest = bg_items_from(queue->job, &queue->schedule, queue->schedule.next).first;
    return (item / chunk - oldest / chunk) / queue->schedule.stride <
           CHUNKS_AHEAD_FOR_A_WORKER * queue->workers;
}

static bg_items choose_task(bg_queue *queue)
{
    const bg_task_report *returned = first_of(&queue->returned);
    if (returned && returned->items.first < queue->failed_at)
        return take_returned(queue);
    bg_items task = find_fresh(queue);
    if (task.count == 0 || task.first >= queue->failed_at || !is_in_window(queue, task.first))
        return (bg_items){0};
    task.count = bg_min(task.count, fair_share(queue));
    queue->fresh += task.count;
    return task;
}

static bool take(void *context, bg_items *items)
{
    bg_queue *queue = context;
    pthread_mutex_lock(&queue->lock);
    *items = choose_task(queue);
    pthread_mutex_unlock(&queue->lock);
    return items->count > 0;
}

static void note_failure(bg_queue *queue, const bg_task_report *news)
{
    if (news->items.first >= queue->failed_at)
        return;
    queue->failed_at = news->items.first;
    if (news->event == BG_ITEMS_FAILED)
        queue->failure = *news->failure;
    else
        (void)BG_FAIL_MEMORY(&queue->failure);
}

static void report(void *context, bg_task_report *news)
{
    bg_queue *queue = context;
    const bool is_finished = news->event == BG_ITEMS_FINISHED;
    pthread_mutex_lock(&queue->lock);
    if (news->event == BG_ITEMS_FAILED || news->result.failed ||
        !insert(is_finished ? &queue->waiting : &queue->returned, news)) {
        note_failure(queue, news);
        bg_packer_free(&news->result);
    } else if (is_finished) {
        queue->finished_items += news->items.count;
    }
    pthread_mutex_unlock(&queue->lock);
}

/* Removes the result that is next in order, if it is there. Otherwise, if a task that has failed is
 * what the delivery waits for, sets *failure. */
static bool take_next_result(bg_queue *queue, bg_task_report *next, bg_error *failure)
{
    pthread_mutex_lock(&queue->lock);
    const uint64_t due = bg_items_from(queue->job, &queue->schedule, queue->schedule.next).first;
    const bg_task_report *first = first_of(&queue->waiting);
    const bool is_there = first && first->items.first == due;
    if (is_there) {
        *next = *first;
        remove_first(&queue->waiting);
        queue->fresh = bg_max(queue->fresh, due + next->items.count);
    } else if (failure && queue->failed_at <= due) {
        *failure = queue->failure;
    }
    pthread_mutex_unlock(&queue->lock);
    return is_there;
}

/* Results that come meanwhile are left for the next call. The workers may be faster than the
 * receiver for good, and then it would never see an interruption or save a checkpoint. */
static bg_status deliver(bg_queue *queue, bg_error *failure, bg_error *error)
{
    pthread_mutex_lock(&queue->lock);
    size_t tries = length_of(&queue->waiting) + 1;
    pthread_mutex_unlock(&queue->lock);
    for (bg_task_report next; tries-- > 0 && take_next_result(queue, &next, failure);) {
        bg_unpacker result = bg_unpack(&next.result);
        const bg_status status =
            queue->receiver.take(queue->receiver.context, next.items, &result, error);
        bg_packer_free(&next.result);
        BG_TRY(status);
        pthread_mutex_lock(&queue->lock);
        queue->schedule.next = next.items.first + next.items.count;
        pthread_mutex_unlock(&queue->lock);
    }
    return BG_OK;
}

/* Only this thread changes the schedule, so it reads it without the lock. */
static bg_status attend(void *context, uint64_t wanted, bool *is_over, bg_error *error)
{
    (void)wanted;
    bg_queue *queue = context;
    bg_error failure;
    failure.status = BG_OK;
    BG_TRY(deliver(queue, &failure, error));
    BG_TRY(bg_error_pass(error, &failure));
    *is_over = bg_count_chunks(queue->job, &queue->schedule) == 0;
    return *is_over ? BG_OK : queue->receiver.tick(queue->receiver.context, error);
}

bg_dispatcher bg_queue_dispatcher(bg_queue *queue)
{
    return (bg_dispatcher){queue, take, report, attend};
}

bg_status bg_queue_drain(bg_queue *queue, bg_error *error)
{
    return deliver(queue, NULL, error);
}

void bg_queue_pack(bg_queue *queue, bg_packer *stored)
{
    pthread_mutex_lock(&queue->lock);
    bg_pack_number(stored, length_of(&queue->waiting));
    for (size_t i = queue->waiting.first; i < queue->waiting.end; i++) {
        bg_pack_number(stored, queue->waiting.at[i].items.first);
        bg_pack_number(stored, queue->waiting.at[i].items.count);
        bg_pack_nested(stored, &queue->waiting.at[i].result);
    }
    pthread_mutex_unlock(&queue->lock);
}

/* Whether the items come after `end`, and lie in one of this shard's chunks. */
static bool is_in_place(const bg_queue *queue, bg_items items, uint64_t end)
{
    const bg_items chunk = bg_items_from(queue->job, &queue->schedule, items.first);
    return items.count > 0 && items.first >= end && chunk.first == items.first &&
           items.count <= chunk.count;
}

void bg_queue_unpack(bg_queue *queue, bg_unpacker *stored)
{
    uint64_t end = queue->schedule.next;
    /* The first release stored none, and may have no byte left to say so. */
    for (uint64_t left = bg_bytes_left(stored) ? bg_unpack_number(stored) : 0; left > 0; left--) {
        bg_task_report news = {BG_ITEMS_FINISHED, .items.detail = queue->schedule.detail};
        news.items.first = bg_unpack_number(stored);
        news.items.count = bg_unpack_number(stored);
        const bg_unpacker result = bg_unpack_bytes(stored);
        if (stored->failed ||
            bg_add_saturating(news.items.first, news.items.count) > queue->job->total)
            return;
        if ((stored->failed = !is_in_place(queue, news.items, end)))
            return;
        end = news.items.first + news.items.count;
        bg_pack_raw(&news.result, result.at, bg_bytes_left(&result));
        report(queue, &news);
    }
}
