/* Measuring boards as a job. If the caller wants every board, the result of a task starts with six
 * numbers for each. It always ends with their totals: the sum of the openings, and then pairs
 * of a 3BV and the number of boards that have it. */
#include "base/dictionary.h"
#include "base/memory.h"
#include "base/moments.h"
#include "base/runtime.h"
#include "base/sized.h"
#include "mines/board/board_generator.h"
#include "mines/board/measures.h"

#include <math.h>

typedef struct totals {
    uint64_t openings;
    bg_dictionary bars; /* from a 3BV to its bg_histogram_bar */
} totals;

typedef struct measure_job {
    bg_mines_statistics result; /* first, so that the caller's pointer leads to the rest */
    bg_board_set set;
    bg_measure_options options;
    totals all;
    bool has_totals; /* false before the first merge, and after one that failed halfway */
} measure_job;

typedef struct worker {
    const measure_job *job;
    bg_board_generator generator;
    bg_measures_buffers buffers;
    totals sums; /* of the task so far */
} worker;

static bg_status add_to_bar(totals *into, uint64_t value, uint64_t count, bg_error *error)
{
    size_t number;
    into->bars.value_size = sizeof(bg_histogram_bar);
    BG_TRY(bg_dictionary_find(&into->bars, &value, sizeof value, &number, error));
    bg_histogram_bar *bar = bg_dictionary_value(&into->bars, number);
    *bar = (bg_histogram_bar){value, bar->count + count};
    return BG_OK;
}

static void pack_totals(const totals *sums, bg_packer *bytes)
{
    bg_pack_number(bytes, sums->openings);
    for (size_t i = 0; i < sums->bars.count; i++) {
        const bg_histogram_bar *bar = bg_dictionary_value(&sums->bars, i);
        bg_pack_number(bytes, bar->value);
        bg_pack_number(bytes, bar->count);
    }
}

static void end_worker(void *context)
{
    worker *self = context;
    bg_board_generator_free(&self->generator);
    bg_measures_buffers_free(&self->buffers);
    bg_dictionary_free(&self->sums.bars);
}

static bg_status begin_worker(void *blank, const void *job, const bg_runtime *runtime,
                              bg_error *error)
{
    worker *self = blank;
    self->job = job;
    bg_measures_buffers_init(&self->buffers, runtime);
    BG_TRY(bg_board_generator_init(&self->generator, &self->job->set, runtime, error));
    self->generator.draws_ahead = true;
    return BG_OK;
}

static bg_status work_item(void *context, uint64_t board, uint64_t detail, bg_packer *result,
                           bg_error *error)
{
    worker *self = context;
    const bool in_full = detail > 0;
    bg_board_measures found;
    BG_TRY(bg_generate_board(&self->generator, board, error));
    BG_TRY(bg_measure_field(&self->buffers, self->generator.kernel, &self->generator.field, in_full,
                            &found, error));
    BG_TRY(add_to_bar(&self->sums, found.three_bv, 1, error));
    self->sums.openings += found.openings;
    const uint64_t row[] = {found.width,    found.height,   found.mines,
                            found.three_bv, found.openings, found.islands};
    for (size_t i = 0; in_full && i < BG_COUNT_OF(row); i++)
        bg_pack_number(result, row[i]);
    return BG_OK;
}

static bg_status end_items(void *context, bg_items done, bg_packer *result, bg_error *error)
{
    (void)done, (void)error;
    worker *self = context;
    pack_totals(&self->sums, result);
    self->sums.openings = 0;
    bg_dictionary_clear(&self->sums.bars);
    return BG_OK;
}

static bg_status merge(void *context, bg_items items, bg_unpacker *result, bg_error *error)
{
    measure_job *job = context;
    for (uint64_t i = 0; items.detail > 0 && i < items.count && !result->failed; i++) {
        uint64_t row[6];
        for (size_t field = 0; field < BG_COUNT_OF(row); field++)
            row[field] = bg_unpack_number(result);
        const bg_board_measures found = {(uint32_t)row[0], (uint32_t)row[1], row[2],
                                         row[3],           row[4],           row[5]};
        if (job->options.on_board && !result->failed &&
            !job->options.on_board(job->options.context, items.first + i, &found))
            return BG_FAIL(error, BG_CANCELLED, "interrupted while measuring");
    }
    job->has_totals = false;
    job->all.openings += bg_unpack_number(result);
    while (!result->failed && result->at < result->end) {
        const uint64_t value = bg_unpack_number(result);
        BG_TRY(add_to_bar(&job->all, value, bg_unpack_number(result), error));
    }
    job->has_totals = true;
    return BG_OK;
}

static void pack_total(const void *job, bg_packer *result)
{
    pack_totals(&((const measure_job *)job)->all, result);
}

static void write_key(const void *job, bg_packer *key)
{
    bg_write_board_set_key(&((const measure_job *)job)->set, "mines stats", key);
}

static int compare_bars(const void *a, const void *b)
{
    const bg_histogram_bar *one = a, *other = b;
    return (one->value > other->value) - (one->value < other->value);
}

/* Works out the caller's statistics. The histogram is the dictionary's own array of values, sorted
 * in place, so nothing can be looked up after this. */
static void summarise(measure_job *job)
{
    bg_histogram_bar *bars = (bg_histogram_bar *)job->all.bars.values;
    const size_t count = job->all.bars.count;
    bg_moments moments = {0};
    if (bars)
        qsort(bars, count, sizeof *bars, compare_bars);
    for (size_t i = 0; bars && i < count; i++)
        bg_moments_add(&moments, bars[i].value, bars[i].count);
    job->result = (bg_mines_statistics){
        moments.count,
        bg_mean(&moments),
        bg_deviation(&moments),
        moments.count ? (double)job->all.openings / (double)moments.count : NAN,
        bars,
        count};
}

static bg_status run_measure_job(measure_job *task, const bg_boards *boards,
                                 const bg_measure_options *options, const bg_runtime *given,
                                 bg_error *error)
{
    bg_runtime runtime;
    BG_TRY(bg_runtime_resolve(&runtime, given, error));
    BG_TRY(bg_sized_read(&task->options, sizeof task->options, options, error));
    BG_TRY(bg_board_set_init(&task->set, boards, task->options.long_job, error));
    bg_job job = bg_board_set_job(&task->set, 1);
    job.worker_bytes *= 3;
    job.task = "measuring";
    job.context = task;
    job.worker_size = sizeof(worker);
    job.begin_worker = begin_worker;
    job.end_worker = end_worker;
    job.work_item = work_item;
    job.end_items = end_items;
    job.merge = merge;
    job.long_job = task->options.long_job;
    job.detail = task->options.on_board != NULL;
    job.write_key = write_key;
    job.pack_total = pack_total;
    return bg_job_run(&job, &runtime, error);
}

bg_status bg_mines_measure(const bg_boards *boards, const bg_measure_options *options,
                           const bg_runtime *runtime, bg_mines_statistics **statistics,
                           bg_error *error)
{
    measure_job *task = calloc(1, sizeof *task);
    if (!task)
        return BG_FAIL_MEMORY(error);
    const bg_status status = run_measure_job(task, boards, options, runtime, error);
    if (bg_hands_over_result(task->options.long_job, status, task->has_totals)) {
        summarise(task);
        *statistics = &task->result;
    } else {
        bg_mines_statistics_free(&task->result);
    }
    return status;
}

void bg_mines_statistics_free(bg_mines_statistics *statistics)
{
    if (statistics)
        bg_dictionary_free(&((measure_job *)statistics)->all.bars);
    free(statistics);
}
