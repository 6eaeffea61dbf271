#include "cli/bench/request.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/threads.h"
#include "cli/core/runtime_options.h"
#include "cli/output/console.h"
#include "cli/run/board_options.h"

#include <inttypes.h>
#include <string.h>

static bg_status check_room(const char *name, size_t count, bg_error *error)
{
    if (count == LONGEST_BENCH_LIST)
        return BG_FAIL(error, BG_ERROR_ARGUMENT, "--%s lists more than %d values", name,
                       LONGEST_BENCH_LIST);
    return BG_OK;
}

static bg_status read_threads(const char *text, bench_request *request, bg_error *error)
{
    const uint64_t all = bg_plan_threads(0, BG_MAX_THREADS);
    for (uint64_t threads = 1; !text && threads / 2 < all; threads *= 2)
        request->threads[request->thread_count++] = bg_min(threads, all);
    for (list_walk list = {.rest = text}; next_item(&list);) {
        BG_TRY(check_room("threads", request->thread_count, error));
        BG_TRY(parse_count("threads", list.item, 1, BG_MAX_THREADS,
                           &request->threads[request->thread_count++], error));
    }
    return BG_OK;
}

static bg_status read_isas(const char *text, bench_request *request, bg_error *error)
{
    if (bg_text_equals(text, "all")) {
        for (bg_isa isa = BG_ISA_SCALAR; bg_isa_name(isa); isa++)
            if (bg_isa_available(isa))
                request->isas[request->isa_count++] = isa;
        return BG_OK;
    }
    for (list_walk list = {.rest = text}; next_item(&list);) {
        BG_TRY(check_room("isa", request->isa_count, error));
        BG_TRY(parse_isa(list.item, &request->isas[request->isa_count++], error));
    }
    return BG_OK;
}

bg_world_options bench_board(const bench_request *request, bg_size size, uint64_t threads)
{
    bg_world_options options = request->options;
    options.width = size.width;
    options.height = bg_multiply_saturating(size.height, request->weak ? threads : 1);
    return options;
}

const char *name_bench_isa(const bench_request *request, bg_isa isa)
{
    return bg_isa_name(isa == BG_ISA_AUTO ? request->rule->isa : isa);
}

static bg_status check_size(const bench_request *request, bg_size size, bg_error *error)
{
    bg_runtime runtime = request->runtime;
    for (size_t i = 0; i < request->isa_count; i++) {
        for (size_t t = 0; t < request->thread_count; t++) {
            const bg_world_options options =
                bench_board(request, size, request->threads[t] * request->ranks);
            runtime.isa = request->isas[i];
            runtime.threads = (uint32_t)request->threads[t];
            BG_TRY(bg_world_check(&options, &runtime, error));
        }
    }
    return BG_OK;
}

static const char *default_sizes(const bench_request *request)
{
    if (request->options.engine == BG_ENGINE_RANGE)
        return "2048,8192";
    return request->weak ? "1024,4096,16384" : "256,1024,4096,16384,65536";
}

/* A default size that does not fit into memory is left out; one that was asked for is an error. */
static bg_status read_sizes(const char *text, bench_request *request, bg_error *error)
{
    for (list_walk list = {.rest = text ? text : default_sizes(request)}; next_item(&list);) {
        bg_size size;
        BG_TRY(check_room("size", request->size_count, error));
        BG_TRY(parse_size("size", list.item, &size, error));
        const bg_status status = check_size(request, size, error);
        if (status == BG_OK)
            request->sizes[request->size_count++] = size;
        else if (status == BG_ERROR_MEMORY && !text && request->size_count > 0)
            remark("leaving out size %s, for lack of memory", list.item);
        else
            return status;
    }
    return BG_OK;
}

static bg_status read_rule(const char *text, bench_request *request, bg_error *error)
{
    if (text && strchr(text, ':'))
        return BG_FAIL(
            error, BG_ERROR_ARGUMENT,
            "bench takes its boards from --size and --edges; leave out the rule's suffix");
    BG_TRY(bg_rule_describe(text, &request->runtime, &request->rule, error));
    request->options.rule = request->rule->rule;
    request->options.engine = request->rule->range > 1 ? BG_ENGINE_RANGE : BG_ENGINE_DENSE;
    return BG_OK;
}

/* The tour is for a user who has not said which boards to time. CSV has no place for it. */
static bool wants_tour(const arguments *given)
{
    return !has_option(given, "size") && !has_option(given, "rule") && !has_option(given, "weak") &&
           (!has_option(given, "csv") || has_option(given, "output"));
}

bg_status read_bench_request(const arguments *given, bench_request *request, bg_error *error)
{
    *request = (bench_request){.options.struct_size = sizeof request->options,
                               .repeats = 5,
                               .ranks = given->other_ranks + 1,
                               .weak = has_option(given, "weak"),
                               .has_tour = wants_tour(given)};
    const char *isas = option_text(given, "isa");
    BG_TRY(read_general_options(given, &request->runtime, error));
    BG_TRY(read_rule(option_text(given, "rule"), request, error));
    BG_TRY(read_edges(given, &request->options.edges, error));
    BG_TRY(read_seed(given, &request->seed, error));
    BG_TRY(option_count(given, "repeat", 1, MOST_REPEATS, &request->repeats, error));
    BG_TRY(option_count(given, "generations", 1, UINT32_MAX, &request->generations, error));
    BG_TRY(read_threads(option_text(given, "threads"), request, error));
    BG_TRY(read_isas(isas ? isas : "auto", request, error));
    return read_sizes(option_text(given, "size"), request, error);
}
