/* Checkpoints, spools and parts. An input is files end to end: a checkpoint and its spool, or the
 * parts of a job. The jobs are those of tests/data/stored and tests/data/seeds/job, some with more
 * to do. */
#include "fuzz/reseal.h"

#include "base/numbers.h"
#include "cli/core/shard_note.h"

#include <string.h>

typedef bg_status job(const bg_long_job *plan, bg_error *error);

static bool take_run(void *context, const bg_sweep_run *run)
{
    (void)context;
    REQUIRE(run->point->rule && run->point->size.width > 0);
    return true;
}

static bool take_point(void *context, const bg_sweep_summary *summary)
{
    (void)context;
    const uint64_t *endings = summary->endings;
    REQUIRE(summary->point && summary->point->rule);
    REQUIRE(endings[0] + endings[1] + endings[2] + endings[3] == summary->runs);
    return true;
}

static bg_status sweep(bg_sweep_options options, const bg_long_job *plan, bg_error *error)
{
    options.struct_size = sizeof options;
    options.limit = 100000;
    options.on_run = take_run;
    options.on_point = take_point;
    options.long_job = plan;
    return bg_sweep(&options, hasty_runtime(), error);
}

static bg_status sweep_soups(const bg_long_job *plan, bg_error *error)
{
    return sweep((bg_sweep_options){.sizes = (bg_size[]){{8, 8}, {9, 7}},
                                    .size_count = 2,
                                    .densities = (double[]){0.3, 0.5},
                                    .density_count = 2,
                                    .runs = 5,
                                    .seed = 1},
                 plan, error);
}

static bg_status sweep_patterns(const bg_long_job *plan, bg_error *error)
{
    return sweep((bg_sweep_options){.sizes = &(bg_size){12, 12},
                                    .size_count = 1,
                                    .patterns = (const char *[]){"glider", "r-pentomino"},
                                    .pattern_count = 2},
                 plan, error);
}

static bool take_measurement(void *context, const bg_measurement *found)
{
    (void)context;
    const size_t count = found->layout->generation_count * found->layout->measure_count;
    for (size_t i = 0; i < count; i++)
        REQUIRE(found->estimates[i].mean >= 0 && (found->runs == 1 || found->estimates[i].sd >= 0));
    return true;
}

/* measure --size 8 --density 0.4 --noise 0,0.01 -g 3 --of live,entropy --runs 3 */
static bg_status measure_soups(const bg_long_job *plan, bg_error *error)
{
    const bg_measurement_options options = {.struct_size = sizeof options,
                                            .sizes = &(bg_size){8, 8},
                                            .size_count = 1,
                                            .densities = &(double){0.4},
                                            .density_count = 1,
                                            .noises = (double[]){0, 0.01},
                                            .noise_count = 2,
                                            .runs = 3,
                                            .seed = 1,
                                            .generations = 3,
                                            .of = "live,entropy",
                                            .on_point = take_measurement,
                                            .long_job = plan};
    return bg_measure(&options, hasty_runtime(), error);
}

static bg_status enumerate(const bg_long_job *plan, bg_error *error)
{
    const bg_world_options options = {.struct_size = sizeof options, .width = 3, .height = 4};
    bg_enumeration *result = NULL;
    const bg_status status = bg_enumerate(&options, plan, hasty_runtime(), &result, error);
    for (size_t i = 1; result && i < result->period_count; i++)
        REQUIRE(result->periods[i - 1].period < result->periods[i].period);
    bg_enumeration_free(result);
    return status;
}

/* Programs print codes and patterns as they are. */
static void require_one_word(const char *text)
{
    for (; *text; text++)
        REQUIRE(*text > ' ' && *text < 0x7F);
}

static bg_status take_census(const bg_long_job *plan, bg_error *error)
{
    const bg_census_options options = {.struct_size = sizeof options, .soups = 6, .long_job = plan};
    bg_census_result *result = NULL;
    const bg_status status = bg_census(&options, hasty_runtime(), &result, error);
    for (size_t i = 0; result && i < result->object_count; i++) {
        require_one_word(result->objects[i].code);
        REQUIRE(result->objects[i].sample_count <= BG_CENSUS_SAMPLES);
    }
    bg_census_result_free(result);
    return status;
}

static bool take_pattern(void *context, const bg_identify_row *row)
{
    const bg_identity *found = row->identity;
    (void)context;
    require_one_word(row->pattern);
    require_one_word(found->apgcode ? found->apgcode : "");
    for (size_t i = 0; i < found->object_count; i++)
        require_one_word(found->objects[i].code);
    return true;
}

static bg_status identify(bg_identify_options options, const bg_long_job *plan, bg_error *error)
{
    bg_runtime runtime = *hasty_runtime();
    runtime.max_memory *= 4; /* A box keeps a table of successors. */
    bg_identify_result *result = NULL;
    options.struct_size = sizeof options;
    options.long_job = plan;
    const bg_status status = bg_identify_many(&options, &runtime, &result, error);
    for (size_t i = 0; result && i < result->object_count; i++)
        require_one_word(result->objects[i].code);
    for (size_t i = 0; result && i < result->longest_count; i++)
        require_one_word(result->longest[i].pattern);
    bg_identify_result_free(result);
    return status;
}

/* identify --each FILE, which holds `list` */
static bg_status identify_list(const bg_long_job *plan, bg_error *error)
{
    static const char list[] = "xq4_153\n2o$o!\n";
    const bg_pattern file = {sizeof file, "list", list, .byte_count = sizeof list - 1};
    return identify((bg_identify_options){.each = &file, .on_pattern = take_pattern}, plan, error);
}

/* identify --box 2x2 --json */
static bg_status identify_box(const bg_long_job *plan, bg_error *error)
{
    return identify((bg_identify_options){.box_width = 2, .box_height = 2}, plan, error);
}

static bg_boards beginner(uint64_t count, bg_start start)
{
    return (bg_boards){sizeof(bg_boards), count,     .width = 9,    .height = 9,
                       .mines = 10,       .seed = 1, .start = start};
}

static bool take_board(void *context, uint64_t board, const bg_board_measures *measures)
{
    (void)measures;
    REQUIRE(board == (*(uint64_t *)context)++);
    return true;
}

static bg_status measure(bool rows, const bg_long_job *plan, bg_error *error)
{
    uint64_t next = 0;
    const bg_boards boards = beginner(13, BG_START_ANY);
    const bg_measure_options options = {sizeof options, rows ? take_board : NULL, &next, plan};
    bg_mines_statistics *result = NULL;
    const bg_status status = bg_mines_measure(&boards, &options, hasty_runtime(), &result, error);
    bg_mines_statistics_free(result);
    return status;
}

static bg_status measure_rows(const bg_long_job *plan, bg_error *error)
{
    return measure(true, plan, error);
}

static bg_status measure_totals(const bg_long_job *plan, bg_error *error)
{
    return measure(false, plan, error);
}

static bool take_game(void *context, uint64_t board, const bg_played_game *played)
{
    bg_outcome outcome;
    REQUIRE(board == (*(uint64_t *)context)++);
    REQUIRE(bg_mines_judge(played->game, 1, BG_REVEAL_FLOOD, hasty_runtime(), &outcome, NULL) ==
            BG_OK);
    return true;
}

static bg_status solve(const bg_long_job *plan, bg_error *error)
{
    uint64_t next = 0, games, wins;
    const bg_boards boards = beginner(4, BG_START_SAFE);
    const bg_solve_options options = {sizeof options, BG_STRATEGY_FAST, 1, take_game, &next, plan};
    return bg_mines_solve(&boards, &options, hasty_runtime(), &games, &wins, error);
}

static bool take_win_rate(void *context, const bg_mines_point *point)
{
    (void)context;
    REQUIRE(point->wins <= point->games && point->mean_cleared >= 0 && point->mean_cleared <= 1);
    return true;
}

/* mines sweep --size 5x4 --density 0.1,0.2 --count 3 */
static bg_status sweep_mines(const bg_long_job *plan, bg_error *error)
{
    const bg_mines_sweep_options options = {.struct_size = sizeof options,
                                            .sizes = &(bg_size){5, 4},
                                            .size_count = 1,
                                            .densities = (double[]){0.1, 0.2},
                                            .density_count = 2,
                                            .count = 3,
                                            .seed = 1,
                                            .start = BG_START_SAFE,
                                            .on_point = take_win_rate,
                                            .long_job = plan};
    return bg_mines_sweep(&options, hasty_runtime(), error);
}

static bool take_population(void *context, uint64_t generation, uint64_t population)
{
    (void)population;
    REQUIRE(generation == 2 * (*(uint64_t *)context)++);
    return true;
}

static bg_status run(bg_run_options options, const bg_long_job *plan, bg_error *error)
{
    uint64_t next = 0, stepped;
    bg_world *world;
    options.struct_size = sizeof options;
    options.generations = 12;
    options.context = &next;
    options.long_job = plan;
    const bg_status status = bg_run(&options, hasty_runtime(), &world, &stepped, error);
    REQUIRE(status != BG_OK || stepped == options.generations);
    bg_world_free(world);
    return status;
}

static bg_status run_soup(const bg_long_job *plan, bg_error *error)
{
    const bg_random_fill fill = {.struct_size = sizeof fill, .density = 0.4, .seed = 1};
    const bg_world_options board = {.struct_size = sizeof board, .width = 70, .height = 9};
    return run(
        (bg_run_options){
            .fill = &fill, .world = &board, .every = 2, .on_population = take_population},
        plan, error);
}

static bg_status run_pattern(const bg_long_job *plan, bg_error *error)
{
    const bg_pattern acorn = {.struct_size = sizeof acorn, .name = "acorn"};
    return run((bg_run_options){.pattern = &acorn}, plan, error);
}

/* run glider --rule 345/2/4 --engine hash -g 1 */
static bg_status run_tree(const bg_long_job *plan, bg_error *error)
{
    const bg_pattern glider = {.struct_size = sizeof glider, .name = "glider"};
    const bg_world_options board = {sizeof board, "345/2/4", .engine = BG_ENGINE_HASH};
    return run((bg_run_options){.pattern = &glider, .world = &board}, plan, error);
}

static bool mentions(fuzz_input input, const char *text)
{
    const size_t length = strlen(text);
    for (size_t at = 0; at + length <= input.count; at++)
        if (memcmp(input.bytes + at, text, length) == 0)
            return true;
    return false;
}

static bg_record_mark put_resealed(const char *path, fuzz_input file, const bg_record_mark *spool)
{
    bg_packer sealed = {0};
    const bg_record_mark mark = reseal(file, spool, &sealed);
    put_file(path, (fuzz_input){sealed.bytes, sealed.length});
    bg_packer_free(&sealed);
    return mark;
}

static bg_status resume(job *work, fuzz_input input)
{
    const bg_long_job plan = {.struct_size = sizeof plan, .checkpoint = "kept"};
    const fuzz_input checkpoint = take_file(&input);
    const bg_record_mark spool = put_resealed("kept.spool", input, NULL);
    bg_error error;
    put_resealed(plan.checkpoint, checkpoint, input.count ? &spool : NULL);
    return explained(work(&plan, &error), &error);
}

/* The command line that `bitgrid merge` finds in a part. */
static void read_note(const char *path)
{
    bg_part *part;
    arguments recalled;
    bg_error error;
    if (explained(bg_part_read(path, hasty_runtime(), &part, &error), &error) != BG_OK)
        return;
    const unsigned char *note = part->note;
    explained(read_noted_arguments((bg_unpacker){note, note + part->note_bytes, false}, false,
                                   &recalled, &error),
              &error);
    free_arguments(&recalled);
    bg_part_free(part);
}

static bg_status merge(job *work, fuzz_input input)
{
    static const char *const paths[] = {"part1", "part2", "part3"};
    bg_long_job plan = {.struct_size = sizeof plan, .parts = paths};
    bg_error error;
    while (input.count > 0 && plan.part_count < BG_COUNT_OF(paths))
        put_resealed(paths[plan.part_count++], take_file(&input), NULL);
    read_note(paths[0]);
    return explained(work(&plan, &error), &error);
}

bg_status fuzz_job(fuzz_input input)
{
    /* A word of each job's identity, so that no time goes on jobs that refuse the file at once. */
    static const struct {
        const char *word;
        job *work;
    } jobs[] = {{"number of runs", sweep_soups}, {"b4390cad", sweep_patterns},
                {"enumeration", enumerate},      {"census", take_census},
                {"mines stats", measure_rows},   {"mines stats", measure_totals},
                {"mines solve", solve},          {"65536ths", run_soup},
                {"a pattern", run_pattern},      {"synchrony", measure_soups},
                {"identify", identify_list},     {"identify", identify_box},
                {"mines sweep", sweep_mines},    {"345/2/4", run_tree}};
    bg_status best = BG_ERROR_INPUT;
    for (size_t i = 0; i < BG_COUNT_OF(jobs); i++) {
        if (!mentions(input, jobs[i].word))
            continue;
        const bg_status status =
            (is_of_kind(input, &bg_part_kind) ? merge : resume)(jobs[i].work, input);
        best = best == BG_OK ? best : status;
    }
    return best;
}
