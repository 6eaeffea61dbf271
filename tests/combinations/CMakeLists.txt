add_library(combination_checks STATIC
  boards.c cases.c features.c files.c launch.c objects.c rules.c sweeps.c table.c)
target_link_libraries(combination_checks PUBLIC test_support)
target_link_libraries(combinations_one_process_test PRIVATE combination_checks)
if(TARGET bitgrid-mpi)
  target_link_libraries(mpi_combinations_test PRIVATE combination_checks)
endif()
