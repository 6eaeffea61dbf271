/* A program that was compiled against a release relies on these numbers, so they never change. They
 * are those of 64-bit machines. */
#include "support/test.h"

#define FIELD(type, field, offset) assert_int_equal(offsetof(type, field), offset)
#define SIZE(type, size) assert_int_equal(sizeof(type), size)

/* Options with a size, and results that only the library makes. */
static void structs_grow_only_at_their_end(void **state)
{
    (void)state;
    if (sizeof(void *) != 8)
        skip();
    FIELD(bg_identity, object_count, 64);
    FIELD(bg_census_options, long_job, 48);
    FIELD(bg_census_result, unsettled, 80);
    FIELD(bg_pattern, own_size, 36);
    FIELD(bg_turn, after, 72);
    FIELD(bg_game_file, context, 56);
    FIELD(bg_long_job, seconds, 72);
    FIELD(bg_part, note_bytes, 32);
    FIELD(bg_loaded_boards, count, 8);
    FIELD(bg_boards, no_guess, 60);
    FIELD(bg_generate_options, context, 24);
    FIELD(bg_board_measures, islands, 32);
    FIELD(bg_measure_options, long_job, 24);
    FIELD(bg_mines_statistics, bar_count, 40);
    FIELD(bg_played_game, game, 24);
    FIELD(bg_solve_options, long_job, 32);
    FIELD(bg_run_options, long_job, 72);
    FIELD(bg_progress, total, 24);
    FIELD(bg_runtime, team, 48);
    FIELD(bg_sweep_point, pattern, 40);
    FIELD(bg_sweep_run, population, 48);
    FIELD(bg_sweep_summary, cell_updates, 80);
    FIELD(bg_sweep_options, long_job, 144);
    FIELD(bg_enumeration, period_count, 56);
    FIELD(bg_world_options, engine, 36);
    FIELD(bg_random_fill, height, 32);
    FIELD(bg_world_info, threads, 64);
    FIELD(bg_world_summary, digest, 48);
}

static void structs_that_callers_make_or_index_never_grow(void **state)
{
    (void)state;
    if (sizeof(void *) != 8)
        skip();
    FIELD(bg_rect, height, 24);
    SIZE(bg_rect, 32);
    FIELD(bg_span, count, 24);
    SIZE(bg_span, 32);
    FIELD(bg_object_count, sample_count, 96);
    SIZE(bg_object_count, 104);
    FIELD(bg_soup_lifespan, lifespan, 8);
    SIZE(bg_soup_lifespan, 16);
    FIELD(bg_error, message, 16);
    SIZE(bg_error, 528);
    FIELD(bg_minefield, mines, 8);
    SIZE(bg_minefield, 16);
    FIELD(bg_move, column, 4);
    SIZE(bg_move, 8);
    FIELD(bg_game, move_count, 24);
    SIZE(bg_game, 32);
    FIELD(bg_outcome, remaining, 24);
    SIZE(bg_outcome, 32);
    FIELD(bg_histogram_bar, count, 8);
    SIZE(bg_histogram_bar, 16);
    FIELD(bg_position, cells, 16);
    SIZE(bg_position, 24);
    FIELD(bg_size, height, 8);
    SIZE(bg_size, 16);
    FIELD(bg_period_count, states, 8);
    SIZE(bg_period_count, 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(structs_grow_only_at_their_end),
                                       TEST(structs_that_callers_make_or_index_never_grow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
