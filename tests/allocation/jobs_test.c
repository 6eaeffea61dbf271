/* Long jobs when memory runs out: plainly, with checkpoints, as shards and as merges. */
#include "allocation/trials.h"

#include "base/error.h"

typedef struct job {
    const char *name;
    /* With `is_short`, a job that can be extended does only some of its items. */
    bg_status (*run)(trial *self, const bg_long_job *plan, bool is_short);
} job;

static bool note_run(void *self, const bg_sweep_run *run)
{
    NOTE(self, run->seed, run->transient, run->period, run->population);
    return true;
}

static bg_status sweep_with(trial *self, bg_sweep_options options, const bg_long_job *plan)
{
    options.struct_size = sizeof options;
    options.on_run = note_run;
    options.context = self;
    options.long_job = plan;
    return bg_sweep(&options, &self->runtime, &self->error);
}

static bg_status sweep_soups(trial *self, const bg_long_job *plan, bool is_short)
{
    (void)is_short;
    return sweep_with(self,
                      (bg_sweep_options){.rules = (const char *[]){"B3/S23", "B36/S23"},
                                         .rule_count = 2,
                                         .sizes = &(bg_size){9, 7},
                                         .size_count = 1,
                                         .densities = &(double){0.4},
                                         .density_count = 1,
                                         .runs = 5,
                                         .limit = 200},
                      plan);
}

/* The first rule runs in a batch with planes, and the second on a world that keeps digests. */
static bg_status sweep_other_families(trial *self, const bg_long_job *plan, bool is_short)
{
    (void)is_short;
    return sweep_with(self,
                      (bg_sweep_options){.rules = (const char *[]){"345/2/4", "R2,C3,S5-9,B7-8"},
                                         .rule_count = 2,
                                         .sizes = &(bg_size){9, 7},
                                         .size_count = 1,
                                         .densities = &(double){0.4},
                                         .density_count = 1,
                                         .limit = 40},
                      plan);
}

/* The second size is too large for a batch. */
static bg_status sweep_patterns(trial *self, const bg_long_job *plan, bool is_short)
{
    (void)is_short;
    return sweep_with(self,
                      (bg_sweep_options){.sizes = (bg_size[]){{12, 12}, {3000, 3000}},
                                         .size_count = 2,
                                         .patterns = (const char *[]){"toad"},
                                         .pattern_count = 1,
                                         .limit = 20},
                      plan);
}

/* A period above 2 takes a batch a second run. */
static bg_status sweep_a_glider(trial *self, const bg_long_job *plan, bool is_short)
{
    (void)is_short;
    return sweep_with(self,
                      (bg_sweep_options){.sizes = &(bg_size){8, 8},
                                         .size_count = 1,
                                         .patterns = (const char *[]){"glider"},
                                         .pattern_count = 1,
                                         .limit = 200},
                      plan);
}

static bool note_measurement(void *self, const bg_measurement *found)
{
    note_text(self, found->point->rule);
    NOTE(self, found->runs);
    note_bytes(self, found->estimates,
               found->layout->generation_count * found->layout->measure_count *
                   sizeof *found->estimates);
    return true;
}

static bg_status measure_patterns(trial *self, const bg_long_job *plan, bool is_short)
{
    return bg_measure(&SIZED(bg_measurement_options, .sizes = &(bg_size){12, 12}, .size_count = 1,
                             .patterns = (const char *[]){"toad"}, .pattern_count = 1,
                             .noises = (double[]){0, 1e-3}, .noise_count = 2,
                             .runs = is_short ? 2 : 3, .generations = 4,
                             .of = "entropy,damage,extent", .on_point = note_measurement,
                             .context = self, .long_job = plan),
                      &self->runtime, &self->error);
}

/* The second rule runs on worlds, and not in a batch. */
static bg_status average_soups(trial *self, const bg_long_job *plan, bool is_short)
{
    return bg_measure(
        &SIZED(bg_measurement_options, .rules = (const char *[]){"345/2/4", "R2,C3,S5-9,B7-8"},
               .rule_count = 2, .sizes = &(bg_size){9, 7}, .size_count = 1,
               .runs = is_short ? 2 : 3, .generations = 2, .burn_in = &(uint64_t){1},
               .of = "activity", .on_point = note_measurement, .context = self, .long_job = plan),
        &self->runtime, &self->error);
}

static bg_status enumerate(trial *self, const bg_long_job *plan, bool is_short)
{
    (void)is_short;
    bg_enumeration *found = NULL;
    const bg_status status = bg_enumerate(&SIZED(bg_world_options, .width = 3, .height = 3), plan,
                                          &self->runtime, &found, &self->error);
    BG_TRY(given_if_ok(status, found));
    NOTE(self, found->states, found->fixed_points, found->longest_example);
    note_bytes(self, found->periods, found->period_count * sizeof *found->periods);
    bg_enumeration_free(found);
    return BG_OK;
}

static bg_status take_census(trial *self, const bg_long_job *plan, bool is_short)
{
    enum { SHORT_LIVED_SOUPS = 3 };
    bg_census_result *found = NULL;
    const bg_status status = bg_census(&SIZED(bg_census_options, .first = SHORT_LIVED_SOUPS,
                                              .soups = is_short ? 1 : 2, .long_job = plan),
                                       &self->runtime, &found, &self->error);
    BG_TRY(given_if_ok(status, found));
    NOTE(self, found->soups, found->unsettled_count);
    note_bytes(self, found->longest, found->longest_count * sizeof *found->longest);
    for (size_t i = 0; i < found->object_count; i++) {
        note_text(self, found->objects[i].code);
        NOTE(self, found->objects[i].count, found->objects[i].sample_count);
    }
    char haul[1000];
    NOTE(self, bg_census_haul(found, haul, sizeof haul));
    note_text(self, haul);
    bg_census_result_free(found);
    return BG_OK;
}

static bool note_row(void *self, const bg_identify_row *row)
{
    note_text(self, row->pattern);
    NOTE(self, row->index, row->identity->lifespan, row->identity->object_count);
    return true;
}

static bg_status identify_with(trial *self, bg_identify_options options, const bg_long_job *plan)
{
    bg_identify_result *found = NULL;
    options.struct_size = sizeof options;
    options.context = self;
    options.long_job = plan;
    const bg_status status = bg_identify_many(&options, &self->runtime, &found, &self->error);
    BG_TRY(given_if_ok(status, found));
    NOTE(self, found->patterns, found->object_count, found->longest_count);
    for (size_t i = 0; i < found->longest_count; i++)
        note_text(self, found->longest[i].pattern);
    bg_identify_result_free(found);
    return BG_OK;
}

static bg_status identify_list(trial *self, const bg_long_job *plan, bool is_short)
{
    (void)is_short;
    static const char list[] = "xp2_7\nx = 2, y = 2, rule = B3/S23:T6,6\n2o$o!";
    const bg_pattern file = SIZED(bg_pattern, .bytes = list, .byte_count = sizeof list - 1);
    return identify_with(self, (bg_identify_options){.each = &file, .on_pattern = note_row}, plan);
}

static bg_status identify_box(trial *self, const bg_long_job *plan, bool is_short)
{
    (void)is_short;
    return identify_with(self, (bg_identify_options){.box_width = 5, .box_height = 1}, plan);
}

static bg_boards some_boards(uint64_t count)
{
    return SIZED(bg_boards, .count = count, .width = 9, .height = 9, .mines = 16, .seed = 1,
                 .start = BG_START_SAFE);
}

static bool note_board(void *self, uint64_t board, const bg_board_measures *measures)
{
    NOTE(self, board, measures->three_bv, measures->islands);
    return true;
}

static bg_status measure(trial *self, bg_measure_options options, uint64_t count)
{
    const bg_boards boards = some_boards(count);
    bg_mines_statistics *found = NULL;
    const bg_status status =
        bg_mines_measure(&boards, &options, &self->runtime, &found, &self->error);
    BG_TRY(given_if_ok(status, found));
    note_bytes(self, found->histogram_3bv, found->bar_count * sizeof *found->histogram_3bv);
    bg_mines_statistics_free(found);
    return BG_OK;
}

static bg_status measure_rows(trial *self, const bg_long_job *plan, bool is_short)
{
    return measure(
        self, SIZED(bg_measure_options, .on_board = note_board, .context = self, .long_job = plan),
        is_short ? 5 : 60);
}

static bg_status measure_totals(trial *self, const bg_long_job *plan, bool is_short)
{
    return measure(self, SIZED(bg_measure_options, .long_job = plan), is_short ? 5 : 60);
}

static bool note_game(void *self, uint64_t board, const bg_played_game *played)
{
    NOTE(self, board, played->won, played->guesses, played->three_bv);
    note_bytes(self, played->game->moves, played->game->move_count * sizeof(bg_move));
    return true;
}

static bg_status solve(trial *self, const bg_long_job *plan, bool is_short)
{
    const bg_boards boards = some_boards(is_short ? 1 : 3);
    const bg_solve_options options = SIZED(bg_solve_options, .keep_moves = 1, .on_game = note_game,
                                           .context = self, .long_job = plan);
    uint64_t games, wins;
    BG_TRY(bg_mines_solve(&boards, &options, &self->runtime, &games, &wins, &self->error));
    NOTE(self, games, wins);
    return BG_OK;
}

static bool note_mines_point(void *self, const bg_mines_point *point)
{
    NOTE(self, point->mines, point->games, point->wins);
    note_bytes(self, &point->mean_cleared, sizeof point->mean_cleared);
    return true;
}

static bg_status sweep_mines(trial *self, const bg_long_job *plan, bool is_short)
{
    const bg_mines_sweep_options options = SIZED(
        bg_mines_sweep_options, .sizes = &(bg_size){5, 4}, .size_count = 1,
        .densities = (double[]){0.1, 0.2}, .density_count = 2, .count = is_short ? 1 : 2,
        .start = BG_START_SAFE, .on_point = note_mines_point, .context = self, .long_job = plan);
    return bg_mines_sweep(&options, &self->runtime, &self->error);
}

static bool note_population(void *self, uint64_t generation, uint64_t population)
{
    NOTE(self, generation, population);
    return true;
}

static bg_status run_with(trial *self, bg_run_options options, const bg_long_job *plan)
{
    bg_world *world = NULL;
    uint64_t stepped;
    options.struct_size = sizeof options;
    options.every = 3;
    options.on_population = note_population;
    options.context = self;
    options.long_job = plan;
    const bg_status status = bg_run(&options, &self->runtime, &world, &stepped, &self->error);
    BG_TRY(given_if_ok(status, world));
    note_world(self, world);
    bg_world_free(world);
    return BG_OK;
}

static bg_status run_pattern(trial *self, const bg_long_job *plan, bool is_short)
{
    return run_with(self,
                    (bg_run_options){.pattern = &SIZED(bg_pattern, .name = "acorn"),
                                     .world = &SIZED(bg_world_options, .rule = "B1/S"),
                                     .generations = is_short ? 10 : 160},
                    plan);
}

static bg_status run_soup(trial *self, const bg_long_job *plan, bool is_short)
{
    return run_with(self,
                    (bg_run_options){.fill = &SIZED(bg_random_fill, .density = 0.4),
                                     .world = &SIZED(bg_world_options, .width = 70, .height = 30),
                                     .generations = is_short ? 10 : 120},
                    plan);
}

static bg_status run_dying_cells(trial *self, const bg_long_job *plan, bool is_short)
{
    return run_with(
        self,
        (bg_run_options){.pattern = &SIZED(bg_pattern, .name = "acorn"),
                         .world = &SIZED(bg_world_options, .rule = "R2,C4,M0,S2..3,B1..1,NM"),
                         .generations = is_short ? 5 : 20},
        plan);
}

static const job jobs[] = {{"a sweep of soups", sweep_soups},
                           {"a sweep of patterns", sweep_patterns},
                           {"a sweep of other families", sweep_other_families},
                           {"a sweep of a glider", sweep_a_glider},
                           {"a series of measures", measure_patterns},
                           {"time averages", average_soups},
                           {"an enumeration", enumerate},
                           {"a census", take_census},
                           {"a list of patterns", identify_list},
                           {"a box of patterns", identify_box},
                           {"measuring rows", measure_rows},
                           {"measuring totals", measure_totals},
                           {"solving", solve},
                           {"a sweep of mines", sweep_mines},
                           {"a pattern's run", run_pattern},
                           {"a soup's run", run_soup},
                           {"a run with dying cells", run_dying_cells}};
enum { JOBS_WITH_SHARDS = COUNT_OF(jobs) - 3 };

static bg_status run_job(trial *self, bg_long_job plan, bool is_short)
{
    plan.struct_size = sizeof plan;
    return ((const job *)self->subject)->run(self, &plan, is_short);
}

static void on_each_job(size_t count, trial plan)
{
    for (size_t i = 0; i < count; i++) {
        plan.name = jobs[i].name;
        plan.subject = &jobs[i];
        fail_each_allocation(plan);
    }
}

static bg_status run_plainly(trial *self)
{
    return run_job(self, (bg_long_job){0}, false);
}

static void plain_jobs(void **state)
{
    (void)state;
    on_each_job(COUNT_OF(jobs), (trial){.call = run_plainly});
    fail_each_allocation((trial){"two threads", NULL, run_plainly, &jobs[1], .threads = 2});
}

static bg_status begin_checkpoint(trial *self)
{
    return run_job(self, (bg_long_job){.checkpoint = "out.kept"}, true);
}

static bg_status finish_checkpoint(trial *self)
{
    return run_job(self, (bg_long_job){.checkpoint = "out.kept"}, false);
}

static void new_checkpoints(void **state)
{
    (void)state;
    on_each_job(COUNT_OF(jobs), (trial){.call = finish_checkpoint, .keeps_progress = true});
}

static void continued_checkpoints(void **state)
{
    (void)state;
    on_each_job(
        COUNT_OF(jobs),
        (trial){.prepare = begin_checkpoint, .call = finish_checkpoint, .keeps_progress = true});
}

static const char *const parts[] = {"out.1", "out.2.gz"};

static bg_status write_parts(trial *self)
{
    for (uint32_t i = 0; i < COUNT_OF(parts); i++)
        BG_TRY(run_job(self,
                       (bg_long_job){.shard = i + 1, .shards = COUNT_OF(parts), .part = parts[i]},
                       false));
    return BG_OK;
}

static bg_status shard_and_merge(trial *self)
{
    bg_part *part = NULL;
    BG_TRY(write_parts(self));
    const bg_status status = bg_part_read(parts[1], &self->runtime, &part, &self->error);
    BG_TRY(given_if_ok(status, part));
    note_text(self, part->job);
    bg_part_free(part);
    return run_job(self, (bg_long_job){.parts = parts, .part_count = COUNT_OF(parts)}, false);
}

static void shards_and_merges(void **state)
{
    (void)state;
    on_each_job(JOBS_WITH_SHARDS, (trial){.call = shard_and_merge, .keeps_progress = true});
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(plain_jobs), TEST(new_checkpoints),
                                       TEST(continued_checkpoints), TEST(shards_and_merges)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
