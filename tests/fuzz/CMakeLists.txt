add_library(fuzz_targets STATIC classroom.c compiler.c harness.c jobs.c lists.c mines.c options.c
  patterns.c reports.c reseal.c rules.c)
target_include_directories(fuzz_targets PUBLIC ..)
target_link_libraries(fuzz_targets PUBLIC bitgrid_program ZLIB::ZLIB)
target_link_libraries(fuzz_replay_test PRIVATE fuzz_targets)

# Only Clang has libFuzzer. The preset `fuzz` compiles everything else for it.
if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  add_executable(bitgrid_fuzz EXCLUDE_FROM_ALL main.c)
  target_link_libraries(bitgrid_fuzz PRIVATE fuzz_targets)
  target_link_options(bitgrid_fuzz PRIVATE -fsanitize=fuzzer)
endif()
