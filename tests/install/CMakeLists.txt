# These tests use this build's own tools, whatever the PATH holds.
add_library(test_installed STATIC installed.c)
target_link_libraries(test_installed PUBLIC test_support)
target_compile_definitions(test_installed PUBLIC
  BUILD_FOLDER="${PROJECT_BINARY_DIR}"
  CMAKE="${CMAKE_COMMAND}" CPACK="${CMAKE_CPACK_COMMAND}" C_COMPILER="${CMAKE_C_COMPILER}"
  LIBRARY_FOLDER="${CMAKE_INSTALL_LIBDIR}" HAS_MPI=$<TARGET_EXISTS:bitgrid-mpi>)

file(GLOB test_files CONFIGURE_DEPENDS *_test.c)
foreach(path IN LISTS test_files)
  bitgrid_add_test_file(${path})
  cmake_path(GET path STEM name)
  target_link_libraries(install_${name} PRIVATE test_installed)
endforeach()
target_link_libraries(install_descriptions_test PRIVATE bitgrid_program)
