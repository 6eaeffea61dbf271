option(BITGRID_EMULATED_TESTS "Test other processors under qemu, where it is installed" ON)

if(NOT BITGRID_PROGRAM)
  message(FATAL_ERROR "The tests run the program: BITGRID_TESTS needs BITGRID_PROGRAM")
endif()
pkg_check_modules(test_libraries REQUIRED IMPORTED_TARGET cmocka jansson)

# The 512-bit code with portable stand-ins for its intrinsics, so that any processor can test it.
# Nothing times it, and it compiles much sooner at -O1.
bitgrid_add_kernel(portable512 AVX512 512 -Wno-psabi -O1)
# clang-tidy checks a file once for each of its commands, and has seen this code in the other kernels.
set_target_properties(bitgrid_kernel_portable512 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# The exit status of a test that could not run in full.
set(skipped_status 77)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources} $<TARGET_OBJECTS:bitgrid_kernel_portable512>)
target_include_directories(test_support PUBLIC .)
target_include_directories(test_support SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(test_support PRIVATE
  PROGRAM_FOLDER="$<TARGET_FILE_DIR:bitgrid>" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  SKIPPED_STATUS=${skipped_status})
target_link_libraries(test_support PUBLIC
  bitgrid_settings bitgrid_static PkgConfig::test_libraries m)

# Tests use more threads than there are processors, so waiting threads must not spin.
function(bitgrid_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES
    TIMEOUT 300
    SKIP_RETURN_CODE ${skipped_status}
    ENVIRONMENT "OMP_WAIT_POLICY=passive;UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1")
endfunction()

# Stands in for tests that cannot be built without `tool`, and ends as require_tool would end them.
function(bitgrid_add_missing_test name tool)
  bitgrid_add_test(${name} sh -c
    "echo 'this needs ${tool}' && test -z \"$BITGRID_REQUIRE_TOOLS\" && exit ${skipped_status}")
endfunction()

# job/shard_test.c becomes the program job_shard_test and the test job/shard.
function(bitgrid_add_test_file path)
  file(RELATIVE_PATH source ${PROJECT_SOURCE_DIR}/tests ${path})
  string(REGEX REPLACE "_test\\.c$" "" name ${source})
  string(REPLACE "/" "_" target ${name}_test)
  add_executable(${target} ${path})
  target_link_libraries(${target} PRIVATE test_support)
  add_dependencies(${target} bitgrid)
  if(name MATCHES "^mpi/")
    add_dependencies(${target} bitgrid-mpi)
  endif()
  bitgrid_add_test(${name} ${target} ${ARGN})
endfunction()

file(GLOB test_files CONFIGURE_DEPENDS */*_test.c)
list(FILTER test_files EXCLUDE REGEX "/(emulated|install)/[^/]*$")
if(NOT TARGET bitgrid-mpi)
  list(FILTER test_files EXCLUDE REGEX "/mpi/[^/]*$")
  if(BITGRID_MPI)
    bitgrid_add_missing_test(mpi/all MPI)
  endif()
endif()
foreach(path IN LISTS test_files)
  bitgrid_add_test_file(${path})
endforeach()

if(TARGET bitgrid-mpi)
  add_library(mock_affinity MODULE mpi/mock_affinity.c)
  set_target_properties(mock_affinity PROPERTIES C_VISIBILITY_PRESET default)
  add_dependencies(mpi_processors_test mock_affinity)
  target_compile_definitions(mpi_processors_test PRIVATE
    MOCK_AFFINITY="$<TARGET_FILE:mock_affinity>")
endif()

target_link_libraries(cli_main_test PRIVATE bitgrid_program) # for the table of commands
target_link_libraries(render_plot_test PRIVATE bitgrid_program)
target_link_libraries(render_mines_test PRIVATE bitgrid_program)
target_link_libraries(cli_gallery_test PRIVATE bitgrid_program)
target_link_libraries(cli_bench_rates_test PRIVATE bitgrid_program)
# mmap64 is the name that glibc gives mmap for 64-bit offsets.
target_link_options(circuit_executable_memory_test PRIVATE
  LINKER:--wrap=mmap64 LINKER:--wrap=mprotect LINKER:--wrap=munmap)

include(render/optional.cmake)
add_subdirectory(allocation)
add_subdirectory(combinations)
add_subdirectory(fuzz)

# The address space that a sanitizer reserves is more than qemu can map, and a sanitized library
# does not load into other people's programs.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
if("${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}" MATCHES "-fsanitize")
  return()
endif()
if(BITGRID_EMULATED_TESTS AND BITGRID_X86_64)
  add_subdirectory(emulated)
endif()
if(BITGRID_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(install)
endif()
