/* The public constants and functions, for layout_test.c, which explains the entries. */

VALUE(BG_CENSUS_SAMPLES, 10)
VALUE(BG_CENSUS_LONGEST, 10)
VALUE(BG_CENSUS_UNSETTLED, 1000)

VALUE(BG_SOUP_GENERATIONS, 120000)
VALUE(BG_SOUP_POPULATION, 100000)

VALUE(BG_KIND_UNSETTLED, 0)
VALUE(BG_KIND_STILL_LIFE, 1)
VALUE(BG_KIND_OSCILLATOR, 2)
VALUE(BG_KIND_SPACESHIP, 3)
VALUE(BG_KIND_SETTLES, 4)
VALUE(BG_KIND_DIES, 5)
VALUE(BG_KIND_GROWS, 6)

VALUE(BG_OK, 0)
VALUE(BG_ERROR_ARGUMENT, 1)
VALUE(BG_ERROR_INPUT, 2)
VALUE(BG_ERROR_UNSUPPORTED, 3)
VALUE(BG_ERROR_MEMORY, 4)
VALUE(BG_ERROR_IO, 5)
VALUE(BG_ERROR_OUTSIDE, 6)
VALUE(BG_ERROR_LIMIT, 7)
VALUE(BG_CANCELLED, 8)
VALUE(BG_SUSPENDED, 9)

VALUE(BG_REASON_NONE, 0)
VALUE(BG_REASON_MEMORY_LIMIT, 1)
VALUE(BG_REASON_UNKNOWN_FORMAT, 2)
VALUE(BG_REASON_NO_SUCH_PATTERN, 3)
VALUE(BG_REASON_NEEDS_REPAIR, 4)
VALUE(BG_REASON_NO_MINE_COUNT, 5)

VALUE(BG_LONGEST_PICTURE_SIDE, 1048576)
VALUE(BG_DENSITY_LEVELS, 128)

VALUE(BG_LONGEST_MINEFIELD_SIDE, 32768)

VALUE(BG_REVEAL_RING, 0)
VALUE(BG_REVEAL_FLOOD, 1)

VALUE(BG_UNFINISHED, 0)
VALUE(BG_WON, 1)
VALUE(BG_LOST, 2)

VALUE(BG_START_ANY, 0)
VALUE(BG_START_SAFE, 1)
VALUE(BG_START_OPENING, 2)

VALUE(BG_NO_GUESS_CELLS, 16777216)
VALUE(BG_MOST_SOLVED_CELLS, 4194304)

VALUE(BG_PLAY_FIRST_CLICK, 0)
VALUE(BG_PLAY_WON, 1)
VALUE(BG_PLAY_LOST, 2)
VALUE(BG_PLAY_UNFINISHED, 3)
VALUE(BG_PLAY_MIXED, 4)

VALUE(BG_LEVEL_BEGINNER, 0)
VALUE(BG_LEVEL_INTERMEDIATE, 1)
VALUE(BG_LEVEL_EXPERT, 2)

VALUE(BG_GAME_FORMAT_CLASSROOM, 0)
VALUE(BG_GAME_FORMAT_MBF, 1)
VALUE(BG_GAME_FORMAT_NPY, 2)
VALUE(BG_LONGEST_MBF_SIDE, 255)

VALUE(BG_STRATEGY_FAST, 0)
VALUE(BG_STRATEGY_STRONG, 1)
VALUE(BG_STRATEGY_BEST, 2)
VALUE(BG_STRATEGY_LOGIC, 3)
VALUE(BG_ADVICE_FINISHED, 0)
VALUE(BG_ADVICE_SAFE, 1)
VALUE(BG_ADVICE_ENDGAME, 2)
VALUE(BG_ADVICE_SEALED_REGION, 3)
VALUE(BG_ADVICE_FORCED_GUESS, 4)
VALUE(BG_ADVICE_LOOK_AHEAD, 5)
VALUE(BG_ADVICE_SAFEST, 6)

VALUE(BG_HIDDEN, 9)

VALUE(BG_ISA_AUTO, 0)
VALUE(BG_ISA_SCALAR, 1)
VALUE(BG_ISA_SSE2, 2)
VALUE(BG_ISA_AVX2, 3)
VALUE(BG_ISA_AVX512, 4)
VALUE(BG_ISA_NEON, 5)

VALUE(BG_MAX_THREADS, 4096)

VALUE(BG_UNSETTLED, 0)
VALUE(BG_EXTINCT, 1)
VALUE(BG_STILL, 2)
VALUE(BG_PERIODIC, 3)

VALUE(BG_MOST_ENUMERATED_CELLS, 40)

VALUE(BG_EDGES_DEFAULT, 0)
VALUE(BG_EDGES_WRAP, 1)
VALUE(BG_EDGES_DEAD, 2)

VALUE(BG_ENGINE_AUTO, 0)
VALUE(BG_ENGINE_DENSE, 1)
VALUE(BG_ENGINE_TILES, 2)
VALUE(BG_ENGINE_RANGE, 3)
VALUE(BG_ENGINE_HASH, 4)

FUNCTION(bg_identify, bg_status, bg_world *, uint64_t, bg_identity **, bg_error *)
FUNCTION(bg_identify_fully, bg_status, bg_world *, uint64_t, bg_identity **, bg_error *)
FUNCTION(bg_identity_free, void, bg_identity *)
FUNCTION(bg_identify_many, bg_status, const bg_identify_options *, const bg_runtime *,
         bg_identify_result **, bg_error *)
FUNCTION(bg_identify_result_free, void, bg_identify_result *)
VALUE(BG_IDENTIFY_LONGEST, 10)
VALUE(BG_MOST_BOX_CELLS, 40)
VALUE(BG_IDENTIFY_GAIN, 200000)
FUNCTION(bg_census, bg_status, const bg_census_options *, const bg_runtime *, bg_census_result **,
         bg_error *)
FUNCTION(bg_census_haul, size_t, const bg_census_result *, char *, size_t)
FUNCTION(bg_census_check_haul, bg_status, const char *, bg_error *)
FUNCTION(bg_object_name, const char *, const char *, const char *)
FUNCTION(bg_census_result_free, void, bg_census_result *)
FUNCTION(bg_world_create_soup, bg_status, const bg_census_options *, const bg_runtime *,
         bg_world **, bg_error *)

FUNCTION(bg_world_load, bg_status, const bg_pattern *, const bg_world_options *, const bg_runtime *,
         bg_world **, bg_error *)
FUNCTION(bg_world_save, bg_status, bg_world *, const char *, const char *, bg_error *)
FUNCTION(bg_world_write, bg_status, bg_world *, const char *,
         bool (*)(void *, const void *, size_t), void *, bg_error *)
FUNCTION(bg_world_check_save, bg_status, const char *, const char *, bg_error *)
FUNCTION(bg_format_is_binary, bool, const char *, const char *)
FUNCTION(bg_bundled_pattern, const char *, size_t, const char **)

FUNCTION(bg_mines_judge, bg_status, const bg_game *, size_t, bg_reveal, const bg_runtime *,
         bg_outcome *, bg_error *)
FUNCTION(bg_mines_judge_file, bg_status, const bg_game_file *, const bg_runtime *, bg_error *)

FUNCTION(bg_part_read, bg_status, const char *, const bg_runtime *, bg_part **, bg_error *)
FUNCTION(bg_part_free, void, bg_part *)

FUNCTION(bg_mines_load_boards, bg_status, const char *const *, size_t, const bg_runtime *,
         bg_loaded_boards **, bg_error *)
FUNCTION(bg_loaded_boards_free, void, bg_loaded_boards *)
FUNCTION(bg_mines_load_position, bg_status, const char *, const bg_runtime *, bg_position **,
         bg_error *)
FUNCTION(bg_mines_load_position_rows, bg_status, const char *, uint64_t, const bg_runtime *,
         bg_position **, bg_error *)
FUNCTION(bg_mines_load_game, bg_status, const char *, uint64_t, const bg_runtime *,
         bg_loaded_boards **, bg_error *)
FUNCTION(bg_position_free, void, bg_position *)
FUNCTION(bg_game_format_of, bg_game_format, const char *)
FUNCTION(bg_game_writer_open, bg_status, const char *, bg_game_format, uint64_t, const bg_runtime *,
         bg_game_writer **, bg_error *)
FUNCTION(bg_game_writer_add, bg_status, bg_game_writer *, const bg_game *, bg_error *)
FUNCTION(bg_game_writer_finish, bg_status, bg_game_writer *, bg_error *)
FUNCTION(bg_game_writer_finish_partial, bg_status, bg_game_writer *, bool *, bg_error *)
FUNCTION(bg_game_writer_free, void, bg_game_writer *)

VALUE(BG_AUTORESET_NEXT_STEP, 0)
VALUE(BG_AUTORESET_SAME_STEP, 1)
FUNCTION(bg_mines_env_create, bg_status, const bg_boards *, const bg_mines_env_options *,
         const bg_runtime *, bg_mines_env **, bg_error *)
FUNCTION(bg_mines_env_free, void, bg_mines_env *)
FUNCTION(bg_mines_env_reset, void, bg_mines_env *, const uint64_t *)
FUNCTION(bg_mines_env_step, bg_status, bg_mines_env *, const int64_t *,
         const bg_mines_env_results *, bg_error *)
FUNCTION(bg_mines_env_observe, void, const bg_mines_env *, int8_t *)

FUNCTION(bg_mines_set_level, bg_status, bg_boards *, bg_level, bg_error *)
FUNCTION(bg_mines_usual_first_click, bg_move, const bg_boards *)
FUNCTION(bg_mines_win_rate, double, uint64_t, uint64_t, double *, double *, double *)
FUNCTION(bg_mines_generate, bg_status, const bg_boards *, const bg_generate_options *,
         const bg_runtime *, bg_error *)
FUNCTION(bg_mines_measure, bg_status, const bg_boards *, const bg_measure_options *,
         const bg_runtime *, bg_mines_statistics **, bg_error *)
FUNCTION(bg_mines_statistics_free, void, bg_mines_statistics *)
FUNCTION(bg_mines_solve, bg_status, const bg_boards *, const bg_solve_options *, const bg_runtime *,
         uint64_t *, uint64_t *, bg_error *)
FUNCTION(bg_mines_sweep, bg_status, const bg_mines_sweep_options *, const bg_runtime *, bg_error *)
FUNCTION(bg_mines_advise, bg_status, const bg_position *, const bg_runtime *, double *, bg_move *,
         bg_advice *, bg_error *)
FUNCTION(bg_mines_replay, bg_status, const bg_game *, bg_reveal, const bg_runtime *, uint8_t *,
         bg_outcome *, bg_error *)
FUNCTION(bg_mines_odds, bg_status, const bg_position *, const bg_runtime *, double *, bg_move *,
         bg_error *)

FUNCTION(bg_count_neighbours, bg_status, const uint64_t *, size_t, uint64_t, uint64_t, bool,
         const bg_runtime *, uint8_t *, bg_error *)

FUNCTION(bg_run, bg_status, const bg_run_options *, const bg_runtime *, bg_world **, uint64_t *,
         bg_error *)

FUNCTION(bg_world_draw, bg_status, bg_world *, const bg_picture_options *, const bg_runtime *,
         bg_picture_info *, bg_error *)

FUNCTION(bg_rule_describe, bg_status, const char *, const bg_runtime *, bg_rule_info **, bg_error *)
FUNCTION(bg_rule_info_free, void, bg_rule_info *)
FUNCTION(bg_list_rules, bg_status, const char *, const bg_rule_list_options *, const bg_runtime *,
         bg_rule_list **, bg_error *)
FUNCTION(bg_rule_list_free, void, bg_rule_list *)

FUNCTION(bg_isa_name, const char *, bg_isa)
FUNCTION(bg_isa_available, bool, bg_isa)
FUNCTION(bg_measure_ceiling, bg_status, const bg_runtime *, double, double *, bg_error *)

FUNCTION(bg_sweep, bg_status, const bg_sweep_options *, const bg_runtime *, bg_error *)
FUNCTION(bg_enumerate, bg_status, const bg_world_options *, const bg_long_job *, const bg_runtime *,
         bg_enumeration **, bg_error *)
FUNCTION(bg_enumeration_free, void, bg_enumeration *)

FUNCTION(bg_version, const char *, void)

FUNCTION(bg_engine_name, const char *, bg_engine)
FUNCTION(bg_world_create, bg_status, const bg_world_options *, const bg_runtime *, bg_world **,
         bg_error *)
FUNCTION(bg_world_create_random, bg_status, const bg_random_fill *, const bg_world_options *,
         const bg_runtime *, bg_world **, bg_error *)
FUNCTION(bg_world_bounds, bg_rect, bg_world *)
FUNCTION(bg_world_check, bg_status, const bg_world_options *, const bg_runtime *, bg_error *)
FUNCTION(bg_world_copy, bg_status, bg_world *, bg_world **, bg_error *)
FUNCTION(bg_world_free, void, bg_world *)
FUNCTION(bg_world_add_cells, bg_status, bg_world *, const bg_rect *, const uint64_t *, size_t,
         bg_error *)
FUNCTION(bg_world_get_cells, bg_status, bg_world *, const bg_rect *, uint64_t *, size_t, bg_error *)
FUNCTION(bg_world_set_states, bg_status, bg_world *, const bg_rect *, const uint8_t *, size_t,
         bg_error *)
FUNCTION(bg_world_get_states, bg_status, bg_world *, const bg_rect *, uint8_t *, size_t, bg_error *)
FUNCTION(bg_world_count_fully, bg_status, bg_world *, bg_full_count *, size_t, bg_error *)
FUNCTION(bg_world_visit, bg_status, bg_world *, const bg_rect *, bool (*)(void *, const bg_span *),
         void *, bg_error *)
FUNCTION(bg_world_step, bg_status, bg_world *, uint64_t, bg_error *)
FUNCTION(bg_world_population, uint64_t, bg_world *)
FUNCTION(bg_world_describe, void, const bg_world *, bg_world_info *)
FUNCTION(bg_world_summarize, void, bg_world *, bg_world_summary *)
FUNCTION(bg_world_set_cell, bg_status, bg_world *, int64_t, int64_t, uint8_t, bg_error *)
FUNCTION(bg_world_flip_cell, bg_status, bg_world *, int64_t, int64_t, bg_error *)

FUNCTION(bg_world_settle, bg_status, bg_world *, uint64_t, bg_settling *, bg_error *)

FUNCTION(bg_step_stack, bg_status, const bg_stack_options *, const uint8_t *, const bg_runtime *,
         uint8_t *, bg_error *)

FUNCTION(bg_measure, bg_status, const bg_measurement_options *, const bg_runtime *, bg_error *)

VALUE(BG_THEME_DARK, 0)
VALUE(BG_THEME_LIGHT, 1)

VALUE(BG_GROWTH_NONE, 0)
VALUE(BG_GROWTH_LINEAR, 1)
VALUE(BG_GROWTH_REPLICATOR, 2)
VALUE(BG_GROWTH_QUADRATIC, 3)
VALUE(BG_GROWTH_EXPLOSIVE, 4)
